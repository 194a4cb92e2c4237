from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_HELPED: _ClassVar[Verdict]
    VERDICT_WRONG: _ClassVar[Verdict]
    VERDICT_PIN: _ClassVar[Verdict]
    VERDICT_UNPIN: _ClassVar[Verdict]
VERDICT_UNSPECIFIED: Verdict
VERDICT_HELPED: Verdict
VERDICT_WRONG: Verdict
VERDICT_PIN: Verdict
VERDICT_UNPIN: Verdict

class GiveFeedbackRequest(_message.Message):
    __slots__ = ("space", "verdict", "ids", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    verdict: Verdict
    ids: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., verdict: _Optional[_Union[Verdict, str]] = ..., ids: _Optional[_Iterable[str]] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class GiveFeedbackResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...
