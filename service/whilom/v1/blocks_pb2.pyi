from google.protobuf import timestamp_pb2 as _timestamp_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Block(_message.Message):
    __slots__ = ("name", "thread", "text", "description", "limit", "expire_time", "version", "pages", "update_time", "id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    thread: str
    text: str
    description: str
    limit: int
    expire_time: _timestamp_pb2.Timestamp
    version: int
    pages: _containers.RepeatedCompositeFieldContainer[BlockPage]
    update_time: _timestamp_pb2.Timestamp
    id: str
    def __init__(self, name: _Optional[str] = ..., thread: _Optional[str] = ..., text: _Optional[str] = ..., description: _Optional[str] = ..., limit: _Optional[int] = ..., expire_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., version: _Optional[int] = ..., pages: _Optional[_Iterable[_Union[BlockPage, _Mapping]]] = ..., update_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., id: _Optional[str] = ...) -> None: ...

class BlockPage(_message.Message):
    __slots__ = ("episode_id", "text")
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    text: str
    def __init__(self, episode_id: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class ListBlocksRequest(_message.Message):
    __slots__ = ("space", "thread", "name", "history", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    thread: str
    name: str
    history: bool
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., thread: _Optional[str] = ..., name: _Optional[str] = ..., history: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListBlocksResponse(_message.Message):
    __slots__ = ("revision", "blocks", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    blocks: _containers.RepeatedCompositeFieldContainer[Block]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., blocks: _Optional[_Iterable[_Union[Block, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class EditBlockRequest(_message.Message):
    __slots__ = ("space", "name", "thread", "text", "append", "page_in", "replace", "page_out", "delete", "description", "limit", "expires", "expected_version", "overwrite", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    APPEND_FIELD_NUMBER: _ClassVar[int]
    PAGE_IN_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    PAGE_OUT_FIELD_NUMBER: _ClassVar[int]
    DELETE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_VERSION_FIELD_NUMBER: _ClassVar[int]
    OVERWRITE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    name: str
    thread: str
    text: str
    append: str
    page_in: str
    replace: Replacement
    page_out: str
    delete: bool
    description: str
    limit: int
    expires: str
    expected_version: int
    overwrite: bool
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., name: _Optional[str] = ..., thread: _Optional[str] = ..., text: _Optional[str] = ..., append: _Optional[str] = ..., page_in: _Optional[str] = ..., replace: _Optional[_Union[Replacement, _Mapping]] = ..., page_out: _Optional[str] = ..., delete: bool = ..., description: _Optional[str] = ..., limit: _Optional[int] = ..., expires: _Optional[str] = ..., expected_version: _Optional[int] = ..., overwrite: bool = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class Replacement(_message.Message):
    __slots__ = ("old_text", "new_text")
    OLD_TEXT_FIELD_NUMBER: _ClassVar[int]
    NEW_TEXT_FIELD_NUMBER: _ClassVar[int]
    old_text: str
    new_text: str
    def __init__(self, old_text: _Optional[str] = ..., new_text: _Optional[str] = ...) -> None: ...

class EditBlockResponse(_message.Message):
    __slots__ = ("revision", "block", "episode_id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    BLOCK_FIELD_NUMBER: _ClassVar[int]
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    block: Block
    episode_id: str
    def __init__(self, revision: _Optional[int] = ..., block: _Optional[_Union[Block, _Mapping]] = ..., episode_id: _Optional[str] = ...) -> None: ...
