from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from whilom.v1 import reads_pb2 as _reads_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Term(_message.Message):
    __slots__ = ("name", "text")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    name: str
    text: str
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class Pattern(_message.Message):
    __slots__ = ("predicate", "roles", "values", "period", "any_time", "absent")
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    ROLES_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    ANY_TIME_FIELD_NUMBER: _ClassVar[int]
    ABSENT_FIELD_NUMBER: _ClassVar[int]
    predicate: str
    roles: _containers.RepeatedCompositeFieldContainer[Term]
    values: _containers.RepeatedCompositeFieldContainer[Term]
    period: str
    any_time: bool
    absent: bool
    def __init__(self, predicate: _Optional[str] = ..., roles: _Optional[_Iterable[_Union[Term, _Mapping]]] = ..., values: _Optional[_Iterable[_Union[Term, _Mapping]]] = ..., period: _Optional[str] = ..., any_time: bool = ..., absent: bool = ...) -> None: ...

class MatchQuery(_message.Message):
    __slots__ = ("patterns", "where", "select", "order_by", "distinct", "limit")
    PATTERNS_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    SELECT_FIELD_NUMBER: _ClassVar[int]
    ORDER_BY_FIELD_NUMBER: _ClassVar[int]
    DISTINCT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    patterns: _containers.RepeatedCompositeFieldContainer[Pattern]
    where: _containers.RepeatedScalarFieldContainer[str]
    select: _containers.RepeatedScalarFieldContainer[str]
    order_by: _containers.RepeatedScalarFieldContainer[str]
    distinct: bool
    limit: int
    def __init__(self, patterns: _Optional[_Iterable[_Union[Pattern, _Mapping]]] = ..., where: _Optional[_Iterable[str]] = ..., select: _Optional[_Iterable[str]] = ..., order_by: _Optional[_Iterable[str]] = ..., distinct: bool = ..., limit: _Optional[int] = ...) -> None: ...

class MatchRequest(_message.Message):
    __slots__ = ("space", "query", "bounds", "filter", "also", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    query: MatchQuery
    bounds: _reads_pb2.Bounds
    filter: _reads_pb2.Filter
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., query: _Optional[_Union[MatchQuery, _Mapping]] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., filter: _Optional[_Union[_reads_pb2.Filter, _Mapping]] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class Cell(_message.Message):
    __slots__ = ("text", "entity", "value", "period", "space")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    text: str
    entity: _knowledge_pb2.Entity
    value: _knowledge_pb2.Value
    period: _knowledge_pb2.Period
    space: str
    def __init__(self, text: _Optional[str] = ..., entity: _Optional[_Union[_knowledge_pb2.Entity, _Mapping]] = ..., value: _Optional[_Union[_knowledge_pb2.Value, _Mapping]] = ..., period: _Optional[_Union[_knowledge_pb2.Period, _Mapping]] = ..., space: _Optional[str] = ...) -> None: ...

class Grounds(_message.Message):
    __slots__ = ("space", "fact_ids")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    FACT_IDS_FIELD_NUMBER: _ClassVar[int]
    space: str
    fact_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, space: _Optional[str] = ..., fact_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class MatchRow(_message.Message):
    __slots__ = ("cells", "valid", "grounds")
    CELLS_FIELD_NUMBER: _ClassVar[int]
    VALID_FIELD_NUMBER: _ClassVar[int]
    GROUNDS_FIELD_NUMBER: _ClassVar[int]
    cells: _containers.RepeatedCompositeFieldContainer[Cell]
    valid: _knowledge_pb2.Period
    grounds: _containers.RepeatedCompositeFieldContainer[Grounds]
    def __init__(self, cells: _Optional[_Iterable[_Union[Cell, _Mapping]]] = ..., valid: _Optional[_Union[_knowledge_pb2.Period, _Mapping]] = ..., grounds: _Optional[_Iterable[_Union[Grounds, _Mapping]]] = ...) -> None: ...

class MatchResponse(_message.Message):
    __slots__ = ("revision", "revisions", "period", "columns", "rows", "facts", "facts_truncated", "next_page_token", "backlog", "hint")
    class RevisionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    FACTS_TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    revisions: _containers.ScalarMap[str, int]
    period: _reads_pb2.ValidRange
    columns: _containers.RepeatedScalarFieldContainer[str]
    rows: _containers.RepeatedCompositeFieldContainer[MatchRow]
    facts: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Fact]
    facts_truncated: bool
    next_page_token: str
    backlog: _reads_pb2.Backlog
    hint: str
    def __init__(self, revision: _Optional[int] = ..., revisions: _Optional[_Mapping[str, int]] = ..., period: _Optional[_Union[_reads_pb2.ValidRange, _Mapping]] = ..., columns: _Optional[_Iterable[str]] = ..., rows: _Optional[_Iterable[_Union[MatchRow, _Mapping]]] = ..., facts: _Optional[_Iterable[_Union[_knowledge_pb2.Fact, _Mapping]]] = ..., facts_truncated: bool = ..., next_page_token: _Optional[str] = ..., backlog: _Optional[_Union[_reads_pb2.Backlog, _Mapping]] = ..., hint: _Optional[str] = ...) -> None: ...
