from google.protobuf import timestamp_pb2 as _timestamp_pb2
from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SourceKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SOURCE_KIND_UNSPECIFIED: _ClassVar[SourceKind]
    SOURCE_KIND_MESSAGE: _ClassVar[SourceKind]
    SOURCE_KIND_MAIL: _ClassVar[SourceKind]
    SOURCE_KIND_DOCUMENT: _ClassVar[SourceKind]
    SOURCE_KIND_RECORD: _ClassVar[SourceKind]
    SOURCE_KIND_CLAIM: _ClassVar[SourceKind]

class TimeOrder(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TIME_ORDER_UNSPECIFIED: _ClassVar[TimeOrder]
    TIME_ORDER_FIRST: _ClassVar[TimeOrder]
    TIME_ORDER_LATEST: _ClassVar[TimeOrder]
    TIME_ORDER_DATED: _ClassVar[TimeOrder]
SOURCE_KIND_UNSPECIFIED: SourceKind
SOURCE_KIND_MESSAGE: SourceKind
SOURCE_KIND_MAIL: SourceKind
SOURCE_KIND_DOCUMENT: SourceKind
SOURCE_KIND_RECORD: SourceKind
SOURCE_KIND_CLAIM: SourceKind
TIME_ORDER_UNSPECIFIED: TimeOrder
TIME_ORDER_FIRST: TimeOrder
TIME_ORDER_LATEST: TimeOrder
TIME_ORDER_DATED: TimeOrder

class Bounds(_message.Message):
    __slots__ = ("valid_at", "during", "all_time", "known_at", "tags", "said_by")
    VALID_AT_FIELD_NUMBER: _ClassVar[int]
    DURING_FIELD_NUMBER: _ClassVar[int]
    ALL_TIME_FIELD_NUMBER: _ClassVar[int]
    KNOWN_AT_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    SAID_BY_FIELD_NUMBER: _ClassVar[int]
    valid_at: str
    during: str
    all_time: bool
    known_at: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    said_by: str
    def __init__(self, valid_at: _Optional[str] = ..., during: _Optional[str] = ..., all_time: bool = ..., known_at: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., said_by: _Optional[str] = ...) -> None: ...

class Filter(_message.Message):
    __slots__ = ("threads", "speakers", "sources", "metadata", "predicates", "entity_types")
    class MetadataEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    THREADS_FIELD_NUMBER: _ClassVar[int]
    SPEAKERS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    PREDICATES_FIELD_NUMBER: _ClassVar[int]
    ENTITY_TYPES_FIELD_NUMBER: _ClassVar[int]
    threads: _containers.RepeatedScalarFieldContainer[str]
    speakers: _containers.RepeatedScalarFieldContainer[str]
    sources: _containers.RepeatedScalarFieldContainer[SourceKind]
    metadata: _containers.ScalarMap[str, str]
    predicates: _containers.RepeatedScalarFieldContainer[str]
    entity_types: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, threads: _Optional[_Iterable[str]] = ..., speakers: _Optional[_Iterable[str]] = ..., sources: _Optional[_Iterable[_Union[SourceKind, str]]] = ..., metadata: _Optional[_Mapping[str, str]] = ..., predicates: _Optional[_Iterable[str]] = ..., entity_types: _Optional[_Iterable[str]] = ...) -> None: ...

class OtherSpace(_message.Message):
    __slots__ = ("space", "known_at")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    KNOWN_AT_FIELD_NUMBER: _ClassVar[int]
    space: str
    known_at: str
    def __init__(self, space: _Optional[str] = ..., known_at: _Optional[str] = ...) -> None: ...

class Backlog(_message.Message):
    __slots__ = ("unread", "failed")
    UNREAD_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    unread: int
    failed: int
    def __init__(self, unread: _Optional[int] = ..., failed: _Optional[int] = ...) -> None: ...

class ValidRange(_message.Message):
    __slots__ = ("start_time", "end_time", "past_events")
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    PAST_EVENTS_FIELD_NUMBER: _ClassVar[int]
    start_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    past_events: bool
    def __init__(self, start_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., past_events: bool = ...) -> None: ...

class RecallRequest(_message.Message):
    __slots__ = ("space", "question", "bounds", "limit", "depth", "filter", "also", "asked_at", "explain", "floor", "with_faded")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    ASKED_AT_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    FLOOR_FIELD_NUMBER: _ClassVar[int]
    WITH_FADED_FIELD_NUMBER: _ClassVar[int]
    space: str
    question: str
    bounds: Bounds
    limit: int
    depth: int
    filter: Filter
    also: _containers.RepeatedCompositeFieldContainer[OtherSpace]
    asked_at: str
    explain: bool
    floor: float
    with_faded: bool
    def __init__(self, space: _Optional[str] = ..., question: _Optional[str] = ..., bounds: _Optional[_Union[Bounds, _Mapping]] = ..., limit: _Optional[int] = ..., depth: _Optional[int] = ..., filter: _Optional[_Union[Filter, _Mapping]] = ..., also: _Optional[_Iterable[_Union[OtherSpace, _Mapping]]] = ..., asked_at: _Optional[str] = ..., explain: bool = ..., floor: _Optional[float] = ..., with_faded: bool = ...) -> None: ...

class RecallResponse(_message.Message):
    __slots__ = ("revision", "period", "facts", "passages", "entities", "paths", "hint", "revisions", "understood", "summaries")
    class RevisionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    PATHS_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    UNDERSTOOD_FIELD_NUMBER: _ClassVar[int]
    SUMMARIES_FIELD_NUMBER: _ClassVar[int]
    revision: int
    period: ValidRange
    facts: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    passages: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Passage]
    entities: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Entity]
    paths: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Path]
    hint: str
    revisions: _containers.ScalarMap[str, int]
    understood: UnderstoodTime
    summaries: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Node]
    def __init__(self, revision: _Optional[int] = ..., period: _Optional[_Union[ValidRange, _Mapping]] = ..., facts: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ..., passages: _Optional[_Iterable[_Union[_knowledge_pb2.Passage, _Mapping]]] = ..., entities: _Optional[_Iterable[_Union[_knowledge_pb2.Entity, _Mapping]]] = ..., paths: _Optional[_Iterable[_Union[_knowledge_pb2.Path, _Mapping]]] = ..., hint: _Optional[str] = ..., revisions: _Optional[_Mapping[str, int]] = ..., understood: _Optional[_Union[UnderstoodTime, _Mapping]] = ..., summaries: _Optional[_Iterable[_Union[_knowledge_pb2.Node, _Mapping]]] = ...) -> None: ...

class UnderstoodTime(_message.Message):
    __slots__ = ("phrase", "start_time", "end_time", "dated_by", "order")
    PHRASE_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    DATED_BY_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    phrase: str
    start_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    dated_by: str
    order: TimeOrder
    def __init__(self, phrase: _Optional[str] = ..., start_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., dated_by: _Optional[str] = ..., order: _Optional[_Union[TimeOrder, str]] = ...) -> None: ...

class ListFactsRequest(_message.Message):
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
    bounds: Bounds
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., about: _Optional[str] = ..., predicate: _Optional[str] = ..., bounds: _Optional[_Union[Bounds, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListFactsResponse(_message.Message):
    __slots__ = ("revision", "period", "facts", "next_page_token", "backlog", "hint")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    period: ValidRange
    facts: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    next_page_token: str
    backlog: Backlog
    hint: str
    def __init__(self, revision: _Optional[int] = ..., period: _Optional[_Union[ValidRange, _Mapping]] = ..., facts: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[Backlog, _Mapping]] = ..., hint: _Optional[str] = ...) -> None: ...

class GetNeighbourhoodRequest(_message.Message):
    __slots__ = ("space", "entity", "bounds", "depth", "limit")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    space: str
    entity: str
    bounds: Bounds
    depth: int
    limit: int
    def __init__(self, space: _Optional[str] = ..., entity: _Optional[str] = ..., bounds: _Optional[_Union[Bounds, _Mapping]] = ..., depth: _Optional[int] = ..., limit: _Optional[int] = ...) -> None: ...

class GetNeighbourhoodResponse(_message.Message):
    __slots__ = ("revision", "period", "facts", "entities", "truncated", "backlog")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    revision: int
    period: ValidRange
    facts: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    entities: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Entity]
    truncated: bool
    backlog: Backlog
    def __init__(self, revision: _Optional[int] = ..., period: _Optional[_Union[ValidRange, _Mapping]] = ..., facts: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ..., entities: _Optional[_Iterable[_Union[_knowledge_pb2.Entity, _Mapping]]] = ..., truncated: bool = ..., backlog: _Optional[_Union[Backlog, _Mapping]] = ...) -> None: ...

class FindPathsRequest(_message.Message):
    __slots__ = ("space", "source", "target", "bounds", "depth", "limit")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    space: str
    source: str
    target: str
    bounds: Bounds
    depth: int
    limit: int
    def __init__(self, space: _Optional[str] = ..., source: _Optional[str] = ..., target: _Optional[str] = ..., bounds: _Optional[_Union[Bounds, _Mapping]] = ..., depth: _Optional[int] = ..., limit: _Optional[int] = ...) -> None: ...

class FindPathsResponse(_message.Message):
    __slots__ = ("revision", "period", "paths", "facts", "entities", "backlog")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    PATHS_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    revision: int
    period: ValidRange
    paths: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Path]
    facts: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    entities: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Entity]
    backlog: Backlog
    def __init__(self, revision: _Optional[int] = ..., period: _Optional[_Union[ValidRange, _Mapping]] = ..., paths: _Optional[_Iterable[_Union[_knowledge_pb2.Path, _Mapping]]] = ..., facts: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ..., entities: _Optional[_Iterable[_Union[_knowledge_pb2.Entity, _Mapping]]] = ..., backlog: _Optional[_Union[Backlog, _Mapping]] = ...) -> None: ...

class ListEpisodesRequest(_message.Message):
    __slots__ = ("space", "thread", "bounds", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    thread: str
    bounds: Bounds
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., thread: _Optional[str] = ..., bounds: _Optional[_Union[Bounds, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListEpisodesResponse(_message.Message):
    __slots__ = ("revision", "episodes", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    episodes: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Episode]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., episodes: _Optional[_Iterable[_Union[_knowledge_pb2.Episode, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetOntologyRequest(_message.Message):
    __slots__ = ("space", "with_starter")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    WITH_STARTER_FIELD_NUMBER: _ClassVar[int]
    space: str
    with_starter: bool
    def __init__(self, space: _Optional[str] = ..., with_starter: bool = ...) -> None: ...

class GetOntologyResponse(_message.Message):
    __slots__ = ("revision", "ontology")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ONTOLOGY_FIELD_NUMBER: _ClassVar[int]
    revision: int
    ontology: _knowledge_pb2.Ontology
    def __init__(self, revision: _Optional[int] = ..., ontology: _Optional[_Union[_knowledge_pb2.Ontology, _Mapping]] = ...) -> None: ...
