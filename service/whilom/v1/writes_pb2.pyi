from whilom.v1 import errors_pb2 as _errors_pb2
from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    OUTCOME_STORED: _ClassVar[Outcome]
    OUTCOME_UNCHANGED: _ClassVar[Outcome]
    OUTCOME_REPLACED: _ClassVar[Outcome]
    OUTCOME_ERASED: _ClassVar[Outcome]
    OUTCOME_DELETED: _ClassVar[Outcome]
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_STORED: Outcome
OUTCOME_UNCHANGED: Outcome
OUTCOME_REPLACED: Outcome
OUTCOME_ERASED: Outcome
OUTCOME_DELETED: Outcome

class Change(_message.Message):
    __slots__ = ("actor", "reason", "expected_revision", "dry_run")
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_REVISION_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    actor: str
    reason: str
    expected_revision: int
    dry_run: bool
    def __init__(self, actor: _Optional[str] = ..., reason: _Optional[str] = ..., expected_revision: _Optional[int] = ..., dry_run: bool = ...) -> None: ...

class Effect(_message.Message):
    __slots__ = ("added_count", "removed_count", "added", "removed")
    ADDED_COUNT_FIELD_NUMBER: _ClassVar[int]
    REMOVED_COUNT_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    added_count: int
    removed_count: int
    added: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    removed: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    def __init__(self, added_count: _Optional[int] = ..., removed_count: _Optional[int] = ..., added: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ..., removed: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ...) -> None: ...

class AddEpisodesRequest(_message.Message):
    __slots__ = ("space", "episodes", "request_id", "allow_partial", "change", "backfill", "already_read")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ALLOW_PARTIAL_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    BACKFILL_FIELD_NUMBER: _ClassVar[int]
    ALREADY_READ_FIELD_NUMBER: _ClassVar[int]
    space: str
    episodes: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Episode]
    request_id: str
    allow_partial: bool
    change: Change
    backfill: bool
    already_read: bool
    def __init__(self, space: _Optional[str] = ..., episodes: _Optional[_Iterable[_Union[_knowledge_pb2.Episode, _Mapping]]] = ..., request_id: _Optional[str] = ..., allow_partial: bool = ..., change: _Optional[_Union[Change, _Mapping]] = ..., backfill: bool = ..., already_read: bool = ...) -> None: ...

class AddEpisodesResponse(_message.Message):
    __slots__ = ("revision", "receipts", "rejections", "effect", "estimated_tokens")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ESTIMATED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    receipts: _containers.RepeatedCompositeFieldContainer[Receipt]
    rejections: _containers.RepeatedCompositeFieldContainer[_errors_pb2.Rejection]
    effect: Effect
    estimated_tokens: int
    def __init__(self, revision: _Optional[int] = ..., receipts: _Optional[_Iterable[_Union[Receipt, _Mapping]]] = ..., rejections: _Optional[_Iterable[_Union[_errors_pb2.Rejection, _Mapping]]] = ..., effect: _Optional[_Union[Effect, _Mapping]] = ..., estimated_tokens: _Optional[int] = ...) -> None: ...

class StreamEpisodesRequest(_message.Message):
    __slots__ = ("space", "episodes", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    episodes: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Episode]
    change: Change
    def __init__(self, space: _Optional[str] = ..., episodes: _Optional[_Iterable[_Union[_knowledge_pb2.Episode, _Mapping]]] = ..., change: _Optional[_Union[Change, _Mapping]] = ...) -> None: ...

class StreamEpisodesResponse(_message.Message):
    __slots__ = ("revision", "stored", "unchanged", "rejections")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    STORED_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    stored: int
    unchanged: int
    rejections: _containers.RepeatedCompositeFieldContainer[_errors_pb2.Rejection]
    def __init__(self, revision: _Optional[int] = ..., stored: _Optional[int] = ..., unchanged: _Optional[int] = ..., rejections: _Optional[_Iterable[_Union[_errors_pb2.Rejection, _Mapping]]] = ...) -> None: ...

class Receipt(_message.Message):
    __slots__ = ("id", "outcome", "job_ids")
    ID_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    JOB_IDS_FIELD_NUMBER: _ClassVar[int]
    id: str
    outcome: Outcome
    job_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., job_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class AssertClaimsRequest(_message.Message):
    __slots__ = ("space", "claims", "request_id", "allow_partial", "default_said_at", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ALLOW_PARTIAL_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_SAID_AT_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    claims: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Claim]
    request_id: str
    allow_partial: bool
    default_said_at: str
    change: Change
    def __init__(self, space: _Optional[str] = ..., claims: _Optional[_Iterable[_Union[_knowledge_pb2.Claim, _Mapping]]] = ..., request_id: _Optional[str] = ..., allow_partial: bool = ..., default_said_at: _Optional[str] = ..., change: _Optional[_Union[Change, _Mapping]] = ...) -> None: ...

class AssertClaimsResponse(_message.Message):
    __slots__ = ("revision", "receipts", "rejections", "default_said_at", "effect")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_SAID_AT_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    receipts: _containers.RepeatedCompositeFieldContainer[Receipt]
    rejections: _containers.RepeatedCompositeFieldContainer[_errors_pb2.Rejection]
    default_said_at: str
    effect: Effect
    def __init__(self, revision: _Optional[int] = ..., receipts: _Optional[_Iterable[_Union[Receipt, _Mapping]]] = ..., rejections: _Optional[_Iterable[_Union[_errors_pb2.Rejection, _Mapping]]] = ..., default_said_at: _Optional[str] = ..., effect: _Optional[_Union[Effect, _Mapping]] = ...) -> None: ...

class SetOntologyRequest(_message.Message):
    __slots__ = ("space", "ontology", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ONTOLOGY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    ontology: _knowledge_pb2.Ontology
    request_id: str
    change: Change
    def __init__(self, space: _Optional[str] = ..., ontology: _Optional[_Union[_knowledge_pb2.Ontology, _Mapping]] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[Change, _Mapping]] = ...) -> None: ...

class SetOntologyResponse(_message.Message):
    __slots__ = ("revision", "effect")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: Effect
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[Effect, _Mapping]] = ...) -> None: ...
