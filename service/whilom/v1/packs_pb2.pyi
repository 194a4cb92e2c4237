from whilom.v1 import reads_pb2 as _reads_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ExportPackRequest(_message.Message):
    __slots__ = ("space", "bounds", "question", "limit", "depth")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    BOUNDS_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    space: str
    bounds: _reads_pb2.Bounds
    question: str
    limit: int
    depth: int
    def __init__(self, space: _Optional[str] = ..., bounds: _Optional[_Union[_reads_pb2.Bounds, _Mapping]] = ..., question: _Optional[str] = ..., limit: _Optional[int] = ..., depth: _Optional[int] = ...) -> None: ...

class ExportPackResponse(_message.Message):
    __slots__ = ("data",)
    DATA_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    def __init__(self, data: _Optional[bytes] = ...) -> None: ...

class LoadPackRequest(_message.Message):
    __slots__ = ("space", "data", "replace", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    data: bytes
    replace: bool
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., data: _Optional[bytes] = ..., replace: bool = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class LoadPackResponse(_message.Message):
    __slots__ = ("revision", "unchanged", "effect", "erased")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    ERASED_FIELD_NUMBER: _ClassVar[int]
    revision: int
    unchanged: bool
    effect: _writes_pb2.Effect
    erased: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, revision: _Optional[int] = ..., unchanged: bool = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ..., erased: _Optional[_Iterable[int]] = ...) -> None: ...

class UndoPackRequest(_message.Message):
    __slots__ = ("space", "revision", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    revision: int
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., revision: _Optional[int] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class UndoPackResponse(_message.Message):
    __slots__ = ("revision", "unchanged", "effect")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    unchanged: bool
    effect: _writes_pb2.Effect
    def __init__(self, revision: _Optional[int] = ..., unchanged: bool = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ...) -> None: ...
