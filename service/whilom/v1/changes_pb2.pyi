from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Sources(_message.Message):
    __slots__ = ("ids", "threads", "except_ids")
    IDS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    EXCEPT_IDS_FIELD_NUMBER: _ClassVar[int]
    ids: _containers.RepeatedScalarFieldContainer[str]
    threads: _containers.RepeatedScalarFieldContainer[str]
    except_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, ids: _Optional[_Iterable[str]] = ..., threads: _Optional[_Iterable[str]] = ..., except_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class RetractRequest(_message.Message):
    __slots__ = ("space", "sources", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    sources: Sources
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., sources: _Optional[_Union[Sources, _Mapping]] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class RetractResponse(_message.Message):
    __slots__ = ("revision", "effect", "unchanged")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: _writes_pb2.Effect
    unchanged: bool
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., unchanged: bool = ...) -> None: ...

class RestoreRequest(_message.Message):
    __slots__ = ("space", "sources", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    sources: Sources
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., sources: _Optional[_Union[Sources, _Mapping]] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class RestoreResponse(_message.Message):
    __slots__ = ("revision", "effect", "unchanged")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: _writes_pb2.Effect
    unchanged: bool
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., unchanged: bool = ...) -> None: ...

class CorrectFactRequest(_message.Message):
    __slots__ = ("space", "fact_id", "mentions", "values", "valid_from", "valid_to", "ongoing", "during", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    FACT_ID_FIELD_NUMBER: _ClassVar[int]
    MENTIONS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    VALID_FROM_FIELD_NUMBER: _ClassVar[int]
    VALID_TO_FIELD_NUMBER: _ClassVar[int]
    ONGOING_FIELD_NUMBER: _ClassVar[int]
    DURING_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    fact_id: str
    mentions: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Mention]
    values: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Value]
    valid_from: str
    valid_to: str
    ongoing: bool
    during: str
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., fact_id: _Optional[str] = ..., mentions: _Optional[_Iterable[_Union[_knowledge_pb2.Mention, _Mapping]]] = ..., values: _Optional[_Iterable[_Union[_knowledge_pb2.Value, _Mapping]]] = ..., valid_from: _Optional[str] = ..., valid_to: _Optional[str] = ..., ongoing: bool = ..., during: _Optional[str] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class CorrectFactResponse(_message.Message):
    __slots__ = ("revision", "effect", "id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: _writes_pb2.Effect
    id: str
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., id: _Optional[str] = ...) -> None: ...

class MergeEntitiesRequest(_message.Message):
    __slots__ = ("space", "entity", "into", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    INTO_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    entity: str
    into: str
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., entity: _Optional[str] = ..., into: _Optional[str] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class MergeEntitiesResponse(_message.Message):
    __slots__ = ("revision", "effect", "id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: _writes_pb2.Effect
    id: str
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., id: _Optional[str] = ...) -> None: ...

class SplitEntityRequest(_message.Message):
    __slots__ = ("space", "entity", "source_ids", "key", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    SOURCE_IDS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    entity: str
    source_ids: _containers.RepeatedScalarFieldContainer[str]
    key: str
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., entity: _Optional[str] = ..., source_ids: _Optional[_Iterable[str]] = ..., key: _Optional[str] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class SplitEntityResponse(_message.Message):
    __slots__ = ("revision", "effect", "id", "entity_id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ENTITY_ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: _writes_pb2.Effect
    id: str
    entity_id: str
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., id: _Optional[str] = ..., entity_id: _Optional[str] = ...) -> None: ...

class SettleConflictRequest(_message.Message):
    __slots__ = ("space", "conflict_id", "keep", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_ID_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    conflict_id: str
    keep: str
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., conflict_id: _Optional[str] = ..., keep: _Optional[str] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class SettleConflictResponse(_message.Message):
    __slots__ = ("revision", "effect", "id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    effect: _writes_pb2.Effect
    id: str
    def __init__(self, revision: _Optional[int] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., id: _Optional[str] = ...) -> None: ...

class EraseRequest(_message.Message):
    __slots__ = ("space", "sources", "person_key", "whole_space", "receipt", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    PERSON_KEY_FIELD_NUMBER: _ClassVar[int]
    WHOLE_SPACE_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    sources: Sources
    person_key: str
    whole_space: bool
    receipt: ErasureReceipt
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., sources: _Optional[_Union[Sources, _Mapping]] = ..., person_key: _Optional[str] = ..., whole_space: bool = ..., receipt: _Optional[_Union[ErasureReceipt, _Mapping]] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class EraseResponse(_message.Message):
    __slots__ = ("receipt",)
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    receipt: ErasureReceipt
    def __init__(self, receipt: _Optional[_Union[ErasureReceipt, _Mapping]] = ...) -> None: ...

class ErasureReceipt(_message.Message):
    __slots__ = ("spaces",)
    SPACES_FIELD_NUMBER: _ClassVar[int]
    spaces: _containers.RepeatedCompositeFieldContainer[SpaceErasure]
    def __init__(self, spaces: _Optional[_Iterable[_Union[SpaceErasure, _Mapping]]] = ...) -> None: ...

class SpaceErasure(_message.Message):
    __slots__ = ("space", "revision", "episodes", "claims", "tombstones", "source_ids", "effect", "commitments")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    TOMBSTONES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_IDS_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    COMMITMENTS_FIELD_NUMBER: _ClassVar[int]
    space: str
    revision: int
    episodes: int
    claims: int
    tombstones: _containers.RepeatedScalarFieldContainer[str]
    source_ids: _containers.RepeatedScalarFieldContainer[str]
    effect: _writes_pb2.Effect
    commitments: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, space: _Optional[str] = ..., revision: _Optional[int] = ..., episodes: _Optional[int] = ..., claims: _Optional[int] = ..., tombstones: _Optional[_Iterable[str]] = ..., source_ids: _Optional[_Iterable[str]] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., commitments: _Optional[_Iterable[str]] = ...) -> None: ...
