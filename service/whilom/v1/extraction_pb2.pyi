from whilom.v1 import changes_pb2 as _changes_pb2
from whilom.v1 import errors_pb2 as _errors_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ReprocessEpisodesRequest(_message.Message):
    __slots__ = ("space", "sources", "dry_run")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    space: str
    sources: _changes_pb2.Sources
    dry_run: bool
    def __init__(self, space: _Optional[str] = ..., sources: _Optional[_Union[_changes_pb2.Sources, _Mapping]] = ..., dry_run: bool = ...) -> None: ...

class ReprocessEpisodesResponse(_message.Message):
    __slots__ = ("episodes", "jobs", "estimated_tokens")
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    ESTIMATED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    episodes: int
    jobs: int
    estimated_tokens: int
    def __init__(self, episodes: _Optional[int] = ..., jobs: _Optional[int] = ..., estimated_tokens: _Optional[int] = ...) -> None: ...

class ListPromptsRequest(_message.Message):
    __slots__ = ("space", "model", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    model: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., model: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListPromptsResponse(_message.Message):
    __slots__ = ("lines", "next_page_token")
    LINES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedScalarFieldContainer[str]
    next_page_token: str
    def __init__(self, lines: _Optional[_Iterable[str]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AnswerPromptsRequest(_message.Message):
    __slots__ = ("space", "lines")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    space: str
    lines: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, space: _Optional[str] = ..., lines: _Optional[_Iterable[str]] = ...) -> None: ...

class AnswerPromptsResponse(_message.Message):
    __slots__ = ("revision", "answered", "unneeded", "rejections")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_FIELD_NUMBER: _ClassVar[int]
    UNNEEDED_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    answered: int
    unneeded: int
    rejections: _containers.RepeatedCompositeFieldContainer[_errors_pb2.Rejection]
    def __init__(self, revision: _Optional[int] = ..., answered: _Optional[int] = ..., unneeded: _Optional[int] = ..., rejections: _Optional[_Iterable[_Union[_errors_pb2.Rejection, _Mapping]]] = ...) -> None: ...
