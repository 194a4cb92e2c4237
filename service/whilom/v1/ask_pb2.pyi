from whilom.v1 import reads_pb2 as _reads_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AskRequest(_message.Message):
    __slots__ = ("space", "question", "bounds", "filter", "also", "asked_at", "max_steps")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    ASKED_AT_FIELD_NUMBER: _ClassVar[int]
    MAX_STEPS_FIELD_NUMBER: _ClassVar[int]
    space: str
    question: str
    bounds: _reads_pb2.Bounds
    filter: _reads_pb2.Filter
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    asked_at: str
    max_steps: int
    def __init__(self, space: _Optional[str] = ..., question: _Optional[str] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., filter: _Optional[_Union[_reads_pb2.Filter, _Mapping]] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., asked_at: _Optional[str] = ..., max_steps: _Optional[int] = ...) -> None: ...

class AskResponse(_message.Message):
    __slots__ = ("step", "sentence", "outcome")
    STEP_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    step: AskStep
    sentence: Sentence
    outcome: AskOutcome
    def __init__(self, step: _Optional[_Union[AskStep, _Mapping]] = ..., sentence: _Optional[_Union[Sentence, _Mapping]] = ..., outcome: _Optional[_Union[AskOutcome, _Mapping]] = ...) -> None: ...

class AskStep(_message.Message):
    __slots__ = ("number", "question", "tags", "match", "kept", "found", "error", "during", "hint")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    DURING_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    number: int
    question: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    match: str
    kept: _containers.RepeatedCompositeFieldContainer[Citation]
    found: _containers.RepeatedCompositeFieldContainer[Citation]
    error: str
    during: str
    hint: str
    def __init__(self, number: _Optional[int] = ..., question: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., match: _Optional[str] = ..., kept: _Optional[_Iterable[_Union[Citation, _Mapping]]] = ..., found: _Optional[_Iterable[_Union[Citation, _Mapping]]] = ..., error: _Optional[str] = ..., during: _Optional[str] = ..., hint: _Optional[str] = ...) -> None: ...

class Sentence(_message.Message):
    __slots__ = ("text", "citations")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    CITATIONS_FIELD_NUMBER: _ClassVar[int]
    text: str
    citations: _containers.RepeatedCompositeFieldContainer[Citation]
    def __init__(self, text: _Optional[str] = ..., citations: _Optional[_Iterable[_Union[Citation, _Mapping]]] = ...) -> None: ...

class Citation(_message.Message):
    __slots__ = ("space", "source_id", "quote", "speaker", "said_at", "passage_id", "fact_id")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    QUOTE_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    SAID_AT_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    FACT_ID_FIELD_NUMBER: _ClassVar[int]
    space: str
    source_id: str
    quote: str
    speaker: str
    said_at: str
    passage_id: str
    fact_id: str
    def __init__(self, space: _Optional[str] = ..., source_id: _Optional[str] = ..., quote: _Optional[str] = ..., speaker: _Optional[str] = ..., said_at: _Optional[str] = ..., passage_id: _Optional[str] = ..., fact_id: _Optional[str] = ...) -> None: ...

class AskOutcome(_message.Message):
    __slots__ = ("unknown", "dropped", "revisions", "model_calls", "input_tokens", "output_tokens")
    class RevisionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    DROPPED_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    MODEL_CALLS_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    unknown: bool
    dropped: int
    revisions: _containers.ScalarMap[str, int]
    model_calls: int
    input_tokens: int
    output_tokens: int
    def __init__(self, unknown: bool = ..., dropped: _Optional[int] = ..., revisions: _Optional[_Mapping[str, int]] = ..., model_calls: _Optional[int] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ...) -> None: ...
