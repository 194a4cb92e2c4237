from whilom.v1 import reads_pb2 as _reads_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ContextPart(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CONTEXT_PART_UNSPECIFIED: _ClassVar[ContextPart]
    CONTEXT_PART_BLOCKS: _ClassVar[ContextPart]
    CONTEXT_PART_RULES: _ClassVar[ContextPart]
    CONTEXT_PART_STEP: _ClassVar[ContextPart]
    CONTEXT_PART_PAGES: _ClassVar[ContextPart]
    CONTEXT_PART_OUTCOMES: _ClassVar[ContextPart]
    CONTEXT_PART_PROFILE: _ClassVar[ContextPart]
    CONTEXT_PART_SUMMARY: _ClassVar[ContextPart]
    CONTEXT_PART_FACTS: _ClassVar[ContextPart]
    CONTEXT_PART_PASSAGES: _ClassVar[ContextPart]
    CONTEXT_PART_TURNS: _ClassVar[ContextPart]
CONTEXT_PART_UNSPECIFIED: ContextPart
CONTEXT_PART_BLOCKS: ContextPart
CONTEXT_PART_RULES: ContextPart
CONTEXT_PART_STEP: ContextPart
CONTEXT_PART_PAGES: ContextPart
CONTEXT_PART_OUTCOMES: ContextPart
CONTEXT_PART_PROFILE: ContextPart
CONTEXT_PART_SUMMARY: ContextPart
CONTEXT_PART_FACTS: ContextPart
CONTEXT_PART_PASSAGES: ContextPart
CONTEXT_PART_TURNS: ContextPart

class ContextRequest(_message.Message):
    __slots__ = ("space", "also", "thread", "question", "budget", "user", "without")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    thread: str
    question: str
    budget: int
    user: str
    without: _containers.RepeatedScalarFieldContainer[ContextPart]
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., thread: _Optional[str] = ..., question: _Optional[str] = ..., budget: _Optional[int] = ..., user: _Optional[str] = ..., without: _Optional[_Iterable[_Union[ContextPart, str]]] = ...) -> None: ...

class ContextResponse(_message.Message):
    __slots__ = ("text", "tokens", "references", "left_out", "revisions")
    class RevisionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    text: str
    tokens: int
    references: _containers.RepeatedCompositeFieldContainer[Reference]
    left_out: _containers.RepeatedCompositeFieldContainer[Omission]
    revisions: _containers.ScalarMap[str, int]
    def __init__(self, text: _Optional[str] = ..., tokens: _Optional[int] = ..., references: _Optional[_Iterable[_Union[Reference, _Mapping]]] = ..., left_out: _Optional[_Iterable[_Union[Omission, _Mapping]]] = ..., revisions: _Optional[_Mapping[str, int]] = ...) -> None: ...

class Reference(_message.Message):
    __slots__ = ("number", "part", "space", "id", "source_ids")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_IDS_FIELD_NUMBER: _ClassVar[int]
    number: int
    part: ContextPart
    space: str
    id: str
    source_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, number: _Optional[int] = ..., part: _Optional[_Union[ContextPart, str]] = ..., space: _Optional[str] = ..., id: _Optional[str] = ..., source_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class Omission(_message.Message):
    __slots__ = ("part", "count", "reason")
    PART_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    part: ContextPart
    count: int
    reason: str
    def __init__(self, part: _Optional[_Union[ContextPart, str]] = ..., count: _Optional[int] = ..., reason: _Optional[str] = ...) -> None: ...
