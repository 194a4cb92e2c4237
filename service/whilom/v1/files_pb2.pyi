from google.protobuf import struct_pb2 as _struct_pb2
from whilom.v1 import errors_pb2 as _errors_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RemarkKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REMARK_KIND_UNSPECIFIED: _ClassVar[RemarkKind]
    REMARK_KIND_FAILURE: _ClassVar[RemarkKind]
    REMARK_KIND_SKIPPED: _ClassVar[RemarkKind]
    REMARK_KIND_NOTICE: _ClassVar[RemarkKind]
REMARK_KIND_UNSPECIFIED: RemarkKind
REMARK_KIND_FAILURE: RemarkKind
REMARK_KIND_SKIPPED: RemarkKind
REMARK_KIND_NOTICE: RemarkKind

class UploadFileRequest(_message.Message):
    __slots__ = ("space", "name", "data", "options", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    name: str
    data: bytes
    options: ReadOptions
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., name: _Optional[str] = ..., data: _Optional[bytes] = ..., options: _Optional[_Union[ReadOptions, _Mapping]] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class ReadOptions(_message.Message):
    __slots__ = ("time", "zone", "date_order", "encoding", "password", "type", "mapping", "tags", "include", "exclude")
    TIME_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    DATE_ORDER_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    PASSWORD_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    MAPPING_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    time: str
    zone: str
    date_order: str
    encoding: str
    password: str
    type: str
    mapping: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    include: _containers.RepeatedScalarFieldContainer[str]
    exclude: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, time: _Optional[str] = ..., zone: _Optional[str] = ..., date_order: _Optional[str] = ..., encoding: _Optional[str] = ..., password: _Optional[str] = ..., type: _Optional[str] = ..., mapping: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., include: _Optional[_Iterable[str]] = ..., exclude: _Optional[_Iterable[str]] = ...) -> None: ...

class UploadFileResponse(_message.Message):
    __slots__ = ("revision", "stored", "replaced", "unchanged", "erased", "deleted", "skipped", "failed", "remarks", "estimated_tokens")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    STORED_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    ERASED_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    REMARKS_FIELD_NUMBER: _ClassVar[int]
    ESTIMATED_TOKENS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    stored: int
    replaced: int
    unchanged: int
    erased: int
    deleted: int
    skipped: int
    failed: int
    remarks: _containers.RepeatedCompositeFieldContainer[Remark]
    estimated_tokens: int
    def __init__(self, revision: _Optional[int] = ..., stored: _Optional[int] = ..., replaced: _Optional[int] = ..., unchanged: _Optional[int] = ..., erased: _Optional[int] = ..., deleted: _Optional[int] = ..., skipped: _Optional[int] = ..., failed: _Optional[int] = ..., remarks: _Optional[_Iterable[_Union[Remark, _Mapping]]] = ..., estimated_tokens: _Optional[int] = ...) -> None: ...

class Remark(_message.Message):
    __slots__ = ("place", "kind", "message")
    PLACE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    place: str
    kind: RemarkKind
    message: str
    def __init__(self, place: _Optional[str] = ..., kind: _Optional[_Union[RemarkKind, str]] = ..., message: _Optional[str] = ...) -> None: ...

class AddRecordsRequest(_message.Message):
    __slots__ = ("space", "mapping", "records", "definition", "request_id", "allow_partial", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    MAPPING_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ALLOW_PARTIAL_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    mapping: str
    records: _containers.RepeatedCompositeFieldContainer[_struct_pb2.Struct]
    definition: str
    request_id: str
    allow_partial: bool
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., mapping: _Optional[str] = ..., records: _Optional[_Iterable[_Union[_struct_pb2.Struct, _Mapping]]] = ..., definition: _Optional[str] = ..., request_id: _Optional[str] = ..., allow_partial: bool = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class AddRecordsResponse(_message.Message):
    __slots__ = ("revision", "receipts", "rejections", "effect")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    receipts: _containers.RepeatedCompositeFieldContainer[_writes_pb2.Receipt]
    rejections: _containers.RepeatedCompositeFieldContainer[_errors_pb2.Rejection]
    effect: _writes_pb2.Effect
    def __init__(self, revision: _Optional[int] = ..., receipts: _Optional[_Iterable[_Union[_writes_pb2.Receipt, _Mapping]]] = ..., rejections: _Optional[_Iterable[_Union[_errors_pb2.Rejection, _Mapping]]] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ...) -> None: ...

class SetMappingRequest(_message.Message):
    __slots__ = ("space", "name", "definition", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    name: str
    definition: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., name: _Optional[str] = ..., definition: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class SetMappingResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class GetMappingsRequest(_message.Message):
    __slots__ = ("space",)
    SPACE_FIELD_NUMBER: _ClassVar[int]
    space: str
    def __init__(self, space: _Optional[str] = ...) -> None: ...

class GetMappingsResponse(_message.Message):
    __slots__ = ("revision", "definitions")
    class DefinitionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DEFINITIONS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    definitions: _containers.ScalarMap[str, str]
    def __init__(self, revision: _Optional[int] = ..., definitions: _Optional[_Mapping[str, str]] = ...) -> None: ...
