from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class UnfoldRequest(_message.Message):
    __slots__ = ("space", "node", "predicate", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    node: str
    predicate: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., node: _Optional[str] = ..., predicate: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class UnfoldResponse(_message.Message):
    __slots__ = ("revision", "node", "children", "next_page_token", "hint")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    revision: int
    node: _knowledge_pb2.Node
    children: _containers.RepeatedCompositeFieldContainer[_knowledge_pb2.Node]
    next_page_token: str
    hint: str
    def __init__(self, revision: _Optional[int] = ..., node: _Optional[_Union[_knowledge_pb2.Node, _Mapping]] = ..., children: _Optional[_Iterable[_Union[_knowledge_pb2.Node, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., hint: _Optional[str] = ...) -> None: ...
