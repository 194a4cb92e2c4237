from whilom.v1 import knowledge_pb2 as _knowledge_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Template(_message.Message):
    __slots__ = ("prefix", "zone", "retention_days", "monthly_tokens", "batch_backfills", "redact_secrets", "ontology", "consolidate", "fade_days")
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    RETENTION_DAYS_FIELD_NUMBER: _ClassVar[int]
    MONTHLY_TOKENS_FIELD_NUMBER: _ClassVar[int]
    BATCH_BACKFILLS_FIELD_NUMBER: _ClassVar[int]
    REDACT_SECRETS_FIELD_NUMBER: _ClassVar[int]
    ONTOLOGY_FIELD_NUMBER: _ClassVar[int]
    CONSOLIDATE_FIELD_NUMBER: _ClassVar[int]
    FADE_DAYS_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    zone: str
    retention_days: int
    monthly_tokens: int
    batch_backfills: bool
    redact_secrets: bool
    ontology: _knowledge_pb2.Ontology
    consolidate: bool
    fade_days: int
    def __init__(self, prefix: _Optional[str] = ..., zone: _Optional[str] = ..., retention_days: _Optional[int] = ..., monthly_tokens: _Optional[int] = ..., batch_backfills: bool = ..., redact_secrets: bool = ..., ontology: _Optional[_Union[_knowledge_pb2.Ontology, _Mapping]] = ..., consolidate: bool = ..., fade_days: _Optional[int] = ...) -> None: ...

class SetTemplateRequest(_message.Message):
    __slots__ = ("template",)
    TEMPLATE_FIELD_NUMBER: _ClassVar[int]
    template: Template
    def __init__(self, template: _Optional[_Union[Template, _Mapping]] = ...) -> None: ...

class SetTemplateResponse(_message.Message):
    __slots__ = ("template", "previous")
    TEMPLATE_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_FIELD_NUMBER: _ClassVar[int]
    template: Template
    previous: Template
    def __init__(self, template: _Optional[_Union[Template, _Mapping]] = ..., previous: _Optional[_Union[Template, _Mapping]] = ...) -> None: ...

class ListTemplatesRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTemplatesResponse(_message.Message):
    __slots__ = ("templates", "next_page_token")
    TEMPLATES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    templates: _containers.RepeatedCompositeFieldContainer[Template]
    next_page_token: str
    def __init__(self, templates: _Optional[_Iterable[_Union[Template, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteTemplateRequest(_message.Message):
    __slots__ = ("prefix",)
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    def __init__(self, prefix: _Optional[str] = ...) -> None: ...

class DeleteTemplateResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ApplyTemplatesRequest(_message.Message):
    __slots__ = ("prefix", "change", "page_size", "page_token")
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    change: _writes_pb2.Change
    page_size: int
    page_token: str
    def __init__(self, prefix: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ApplyTemplatesResponse(_message.Message):
    __slots__ = ("changes", "next_page_token")
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    changes: _containers.RepeatedCompositeFieldContainer[TemplateChange]
    next_page_token: str
    def __init__(self, changes: _Optional[_Iterable[_Union[TemplateChange, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TemplateChange(_message.Message):
    __slots__ = ("space", "fields", "expiring", "frozen")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    EXPIRING_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    fields: _containers.RepeatedScalarFieldContainer[str]
    expiring: int
    frozen: bool
    def __init__(self, space: _Optional[str] = ..., fields: _Optional[_Iterable[str]] = ..., expiring: _Optional[int] = ..., frozen: bool = ...) -> None: ...
