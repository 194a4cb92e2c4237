from whilom.v1 import audit_pb2 as _audit_pb2
from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListDuplicatesRequest(_message.Message):
    __slots__ = ("space", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class Duplicate(_message.Message):
    __slots__ = ("entity", "into", "reasons")
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    INTO_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    entity: _knowledge_pb2.Entity
    into: _knowledge_pb2.Entity
    reasons: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, entity: _Optional[_Union[_knowledge_pb2.Entity, _Mapping]] = ..., into: _Optional[_Union[_knowledge_pb2.Entity, _Mapping]] = ..., reasons: _Optional[_Iterable[str]] = ...) -> None: ...

class ListDuplicatesResponse(_message.Message):
    __slots__ = ("revision", "duplicates", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    duplicates: _containers.RepeatedCompositeFieldContainer[Duplicate]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., duplicates: _Optional[_Iterable[_Union[Duplicate, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListIdentityClaimsRequest(_message.Message):
    __slots__ = ("space", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListIdentityClaimsResponse(_message.Message):
    __slots__ = ("revision", "claims", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    claims: _containers.RepeatedCompositeFieldContainer[_audit_pb2.StoredClaim]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., claims: _Optional[_Iterable[_Union[_audit_pb2.StoredClaim, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SuggestOntologyRequest(_message.Message):
    __slots__ = ("space", "limit")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    space: str
    limit: int
    def __init__(self, space: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class Suggestion(_message.Message):
    __slots__ = ("predicate", "reason", "change", "effect")
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    predicate: str
    reason: str
    change: _knowledge_pb2.Ontology
    effect: _writes_pb2.Effect
    def __init__(self, predicate: _Optional[str] = ..., reason: _Optional[str] = ..., change: _Optional[_Union[_knowledge_pb2.Ontology, _Mapping]] = ..., effect: _Optional[_Union[_writes_pb2.Effect, _Mapping]] = ...) -> None: ...

class SuggestOntologyResponse(_message.Message):
    __slots__ = ("revision", "suggestions", "ontology")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    ONTOLOGY_FIELD_NUMBER: _ClassVar[int]
    revision: int
    suggestions: _containers.RepeatedCompositeFieldContainer[Suggestion]
    ontology: _knowledge_pb2.Ontology
    def __init__(self, revision: _Optional[int] = ..., suggestions: _Optional[_Iterable[_Union[Suggestion, _Mapping]]] = ..., ontology: _Optional[_Union[_knowledge_pb2.Ontology, _Mapping]] = ...) -> None: ...
