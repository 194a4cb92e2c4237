from google.protobuf import timestamp_pb2 as _timestamp_pb2
from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from whilom.v1 import reads_pb2 as _reads_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EndRule(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    END_RULE_UNSPECIFIED: _ClassVar[EndRule]
    END_RULE_STATED: _ClassVar[EndRule]
    END_RULE_ENDED: _ClassVar[EndRule]
    END_RULE_SUPERSEDED: _ClassVar[EndRule]
    END_RULE_OUTRANKED: _ClassVar[EndRule]
    END_RULE_CORRECTED: _ClassVar[EndRule]
END_RULE_UNSPECIFIED: EndRule
END_RULE_STATED: EndRule
END_RULE_ENDED: EndRule
END_RULE_SUPERSEDED: EndRule
END_RULE_OUTRANKED: EndRule
END_RULE_CORRECTED: EndRule

class Revision(_message.Message):
    __slots__ = ("number", "time", "action", "actor", "reason", "hash", "added", "retracted", "erased", "facts_added", "facts_removed", "source_ids", "principal")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    RETRACTED_FIELD_NUMBER: _ClassVar[int]
    ERASED_FIELD_NUMBER: _ClassVar[int]
    FACTS_ADDED_FIELD_NUMBER: _ClassVar[int]
    FACTS_REMOVED_FIELD_NUMBER: _ClassVar[int]
    SOURCE_IDS_FIELD_NUMBER: _ClassVar[int]
    PRINCIPAL_FIELD_NUMBER: _ClassVar[int]
    number: int
    time: _timestamp_pb2.Timestamp
    action: str
    actor: str
    reason: str
    hash: str
    added: int
    retracted: int
    erased: int
    facts_added: int
    facts_removed: int
    source_ids: _containers.RepeatedScalarFieldContainer[str]
    principal: str
    def __init__(self, number: _Optional[int] = ..., time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., action: _Optional[str] = ..., actor: _Optional[str] = ..., reason: _Optional[str] = ..., hash: _Optional[str] = ..., added: _Optional[int] = ..., retracted: _Optional[int] = ..., erased: _Optional[int] = ..., facts_added: _Optional[int] = ..., facts_removed: _Optional[int] = ..., source_ids: _Optional[_Iterable[str]] = ..., principal: _Optional[str] = ...) -> None: ...

class FactVersion(_message.Message):
    __slots__ = ("fact", "record_from_time", "record_to", "record_to_time")
    FACT_FIELD_NUMBER: _ClassVar[int]
    RECORD_FROM_TIME_FIELD_NUMBER: _ClassVar[int]
    RECORD_TO_FIELD_NUMBER: _ClassVar[int]
    RECORD_TO_TIME_FIELD_NUMBER: _ClassVar[int]
    fact: _knowledge_pb2.Fact
    record_from_time: _timestamp_pb2.Timestamp
    record_to: int
    record_to_time: _timestamp_pb2.Timestamp
    def __init__(self, fact: _Optional[_Union[_knowledge_pb2.Fact, _Mapping]] = ..., record_from_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., record_to: _Optional[int] = ..., record_to_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetHistoryRequest(_message.Message):
    __slots__ = ("space", "about", "predicate", "fact_id", "bounds", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    FACT_ID_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    about: str
    predicate: str
    fact_id: str
    bounds: _reads_pb2.Bounds
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., about: _Optional[str] = ..., predicate: _Optional[str] = ..., fact_id: _Optional[str] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetHistoryResponse(_message.Message):
    __slots__ = ("revision", "versions", "next_page_token", "backlog")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    revision: int
    versions: _containers.RepeatedCompositeFieldContainer[FactVersion]
    next_page_token: str
    backlog: _reads_pb2.Backlog
    def __init__(self, revision: _Optional[int] = ..., versions: _Optional[_Iterable[_Union[FactVersion, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[_reads_pb2.Backlog, _Mapping]] = ...) -> None: ...

class StoredClaim(_message.Message):
    __slots__ = ("claim", "evidence", "extractor", "record_from", "actor", "passage")
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    EXTRACTOR_FIELD_NUMBER: _ClassVar[int]
    RECORD_FROM_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    claim: _knowledge_pb2.Claim
    evidence: _knowledge_pb2.Evidence
    extractor: str
    record_from: int
    actor: str
    passage: _knowledge_pb2.Passage
    def __init__(self, claim: _Optional[_Union[_knowledge_pb2.Claim, _Mapping]] = ..., evidence: _Optional[_Union[_knowledge_pb2.Evidence, _Mapping]] = ..., extractor: _Optional[str] = ..., record_from: _Optional[int] = ..., actor: _Optional[str] = ..., passage: _Optional[_Union[_knowledge_pb2.Passage, _Mapping]] = ...) -> None: ...

class ExplainFactRequest(_message.Message):
    __slots__ = ("space", "fact_id", "bounds", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    FACT_ID_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    fact_id: str
    bounds: _reads_pb2.Bounds
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., fact_id: _Optional[str] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ExplainFactResponse(_message.Message):
    __slots__ = ("revision", "version", "claims", "ended_by", "end_rule", "removed_by", "next_page_token", "backlog")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    ENDED_BY_FIELD_NUMBER: _ClassVar[int]
    END_RULE_FIELD_NUMBER: _ClassVar[int]
    REMOVED_BY_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    revision: int
    version: FactVersion
    claims: _containers.RepeatedCompositeFieldContainer[StoredClaim]
    ended_by: StoredClaim
    end_rule: EndRule
    removed_by: Revision
    next_page_token: str
    backlog: _reads_pb2.Backlog
    def __init__(self, revision: _Optional[int] = ..., version: _Optional[_Union[FactVersion, _Mapping]] = ..., claims: _Optional[_Iterable[_Union[StoredClaim, _Mapping]]] = ..., ended_by: _Optional[_Union[StoredClaim, _Mapping]] = ..., end_rule: _Optional[_Union[EndRule, str]] = ..., removed_by: _Optional[_Union[Revision, _Mapping]] = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[_reads_pb2.Backlog, _Mapping]] = ...) -> None: ...

class DiffFactsRequest(_message.Message):
    __slots__ = ("space", "before", "after", "about", "predicate", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    before: _reads_pb2.Bounds
    after: _reads_pb2.Bounds
    about: str
    predicate: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., before: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., after: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., about: _Optional[str] = ..., predicate: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class Difference(_message.Message):
    __slots__ = ("added", "fact")
    ADDED_FIELD_NUMBER: _ClassVar[int]
    FACT_FIELD_NUMBER: _ClassVar[int]
    added: bool
    fact: _knowledge_pb2.Fact
    def __init__(self, added: bool = ..., fact: _Optional[_Union[_knowledge_pb2.Fact, _Mapping]] = ...) -> None: ...

class DiffFactsResponse(_message.Message):
    __slots__ = ("before_revision", "revision", "differences", "next_page_token", "backlog")
    BEFORE_REVISION_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    before_revision: int
    revision: int
    differences: _containers.RepeatedCompositeFieldContainer[Difference]
    next_page_token: str
    backlog: _reads_pb2.Backlog
    def __init__(self, before_revision: _Optional[int] = ..., revision: _Optional[int] = ..., differences: _Optional[_Iterable[_Union[Difference, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[_reads_pb2.Backlog, _Mapping]] = ...) -> None: ...

class ListMentionsRequest(_message.Message):
    __slots__ = ("space", "entity", "bounds", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    entity: str
    bounds: _reads_pb2.Bounds
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., entity: _Optional[str] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMentionsResponse(_message.Message):
    __slots__ = ("revision", "passages", "next_page_token", "backlog")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    revision: int
    passages: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Passage]
    next_page_token: str
    backlog: _reads_pb2.Backlog
    def __init__(self, revision: _Optional[int] = ..., passages: _Optional[_Iterable[_Union[_knowledge_pb2.Passage, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[_reads_pb2.Backlog, _Mapping]] = ...) -> None: ...

class Conflict(_message.Message):
    __slots__ = ("id", "predicate", "period", "winner", "loser", "by_rank")
    ID_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    LOSER_FIELD_NUMBER: _ClassVar[int]
    BY_RANK_FIELD_NUMBER: _ClassVar[int]
    id: str
    predicate: str
    period: _knowledge_pb2.Period
    winner: StoredClaim
    loser: StoredClaim
    by_rank: bool
    def __init__(self, id: _Optional[str] = ..., predicate: _Optional[str] = ..., period: _Optional[_Union[_knowledge_pb2.Period, _Mapping]] = ..., winner: _Optional[_Union[StoredClaim, _Mapping]] = ..., loser: _Optional[_Union[StoredClaim, _Mapping]] = ..., by_rank: bool = ...) -> None: ...

class ListConflictsRequest(_message.Message):
    __slots__ = ("space", "about", "predicate", "bounds", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    about: str
    predicate: str
    bounds: _reads_pb2.Bounds
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., about: _Optional[str] = ..., predicate: _Optional[str] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListConflictsResponse(_message.Message):
    __slots__ = ("revision", "conflicts", "next_page_token", "backlog")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    revision: int
    conflicts: _containers.RepeatedCompositeFieldContainer[Conflict]
    next_page_token: str
    backlog: _reads_pb2.Backlog
    def __init__(self, revision: _Optional[int] = ..., conflicts: _Optional[_Iterable[_Union[Conflict, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[_reads_pb2.Backlog, _Mapping]] = ...) -> None: ...

class ListRevisionsRequest(_message.Message):
    __slots__ = ("space", "after", "known_at", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    KNOWN_AT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    after: int
    known_at: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., after: _Optional[int] = ..., known_at: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRevisionsResponse(_message.Message):
    __slots__ = ("revision", "revisions", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    revisions: _containers.RepeatedCompositeFieldContainer[Revision]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., revisions: _Optional[_Iterable[_Union[Revision, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WatchRevisionsRequest(_message.Message):
    __slots__ = ("space", "after")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    space: str
    after: int
    def __init__(self, space: _Optional[str] = ..., after: _Optional[int] = ...) -> None: ...

class WatchRevisionsResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: Revision
    def __init__(self, revision: _Optional[_Union[Revision, _Mapping]] = ...) -> None: ...

class VerifySpaceRequest(_message.Message):
    __slots__ = ("space", "head")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    space: str
    head: str
    def __init__(self, space: _Optional[str] = ..., head: _Optional[str] = ...) -> None: ...

class VerifySpaceResponse(_message.Message):
    __slots__ = ("revision", "intact", "difference", "head")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    INTACT_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    revision: int
    intact: bool
    difference: str
    head: str
    def __init__(self, revision: _Optional[int] = ..., intact: bool = ..., difference: _Optional[str] = ..., head: _Optional[str] = ...) -> None: ...

class ExportSpaceRequest(_message.Message):
    __slots__ = ("space",)
    SPACE_FIELD_NUMBER: _ClassVar[int]
    space: str
    def __init__(self, space: _Optional[str] = ...) -> None: ...

class ExportSpaceResponse(_message.Message):
    __slots__ = ("data",)
    DATA_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    def __init__(self, data: _Optional[bytes] = ...) -> None: ...

class ImportSpaceRequest(_message.Message):
    __slots__ = ("space", "data")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    space: str
    data: bytes
    def __init__(self, space: _Optional[str] = ..., data: _Optional[bytes] = ...) -> None: ...

class ImportSpaceResponse(_message.Message):
    __slots__ = ("revision", "head")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    revision: int
    head: str
    def __init__(self, revision: _Optional[int] = ..., head: _Optional[str] = ...) -> None: ...
