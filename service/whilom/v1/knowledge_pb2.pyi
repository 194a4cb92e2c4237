from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    KIND_UNSPECIFIED: _ClassVar[Kind]
    KIND_STATE: _ClassVar[Kind]
    KIND_EVENT: _ClassVar[Kind]

class Precision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PRECISION_UNSPECIFIED: _ClassVar[Precision]
    PRECISION_YEAR: _ClassVar[Precision]
    PRECISION_MONTH: _ClassVar[Precision]
    PRECISION_DAY: _ClassVar[Precision]
    PRECISION_INSTANT: _ClassVar[Precision]

class Layer(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LAYER_UNSPECIFIED: _ClassVar[Layer]
    LAYER_DOMAIN: _ClassVar[Layer]
    LAYER_CATEGORY: _ClassVar[Layer]
    LAYER_TRACE: _ClassVar[Layer]
    LAYER_EPISODE: _ClassVar[Layer]
    LAYER_ENTITY: _ClassVar[Layer]
KIND_UNSPECIFIED: Kind
KIND_STATE: Kind
KIND_EVENT: Kind
PRECISION_UNSPECIFIED: Precision
PRECISION_YEAR: Precision
PRECISION_MONTH: Precision
PRECISION_DAY: Precision
PRECISION_INSTANT: Precision
LAYER_UNSPECIFIED: Layer
LAYER_DOMAIN: Layer
LAYER_CATEGORY: Layer
LAYER_TRACE: Layer
LAYER_EPISODE: Layer
LAYER_ENTITY: Layer

class Episode(_message.Message):
    __slots__ = ("id", "text", "thread", "speaker", "speaker_type", "speaker_key", "role", "title", "time", "zone", "tags", "metadata", "quoted", "sections", "time_source", "envelope", "carrier", "origin")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_TYPE_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_KEY_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    QUOTED_FIELD_NUMBER: _ClassVar[int]
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    TIME_SOURCE_FIELD_NUMBER: _ClassVar[int]
    ENVELOPE_FIELD_NUMBER: _ClassVar[int]
    CARRIER_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    thread: str
    speaker: str
    speaker_type: str
    speaker_key: str
    role: str
    title: str
    time: str
    zone: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    metadata: _struct_pb2.Struct
    quoted: str
    sections: _containers.RepeatedCompositeFieldContainer[Section]
    time_source: str
    envelope: Envelope
    carrier: Carrier
    origin: str
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., thread: _Optional[str] = ..., speaker: _Optional[str] = ..., speaker_type: _Optional[str] = ..., speaker_key: _Optional[str] = ..., role: _Optional[str] = ..., title: _Optional[str] = ..., time: _Optional[str] = ..., zone: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., metadata: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., quoted: _Optional[str] = ..., sections: _Optional[_Iterable[_Union[Section, _Mapping]]] = ..., time_source: _Optional[str] = ..., envelope: _Optional[_Union[Envelope, _Mapping]] = ..., carrier: _Optional[_Union[Carrier, _Mapping]] = ..., origin: _Optional[str] = ...) -> None: ...

class Section(_message.Message):
    __slots__ = ("offset", "label")
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    offset: int
    label: str
    def __init__(self, offset: _Optional[int] = ..., label: _Optional[str] = ...) -> None: ...

class Envelope(_message.Message):
    __slots__ = ("to", "cc", "bcc", "references")
    TO_FIELD_NUMBER: _ClassVar[int]
    CC_FIELD_NUMBER: _ClassVar[int]
    BCC_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    to: _containers.RepeatedCompositeFieldContainer[Mention]
    cc: _containers.RepeatedCompositeFieldContainer[Mention]
    bcc: _containers.RepeatedCompositeFieldContainer[Mention]
    references: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, to: _Optional[_Iterable[_Union[Mention, _Mapping]]] = ..., cc: _Optional[_Iterable[_Union[Mention, _Mapping]]] = ..., bcc: _Optional[_Iterable[_Union[Mention, _Mapping]]] = ..., references: _Optional[_Iterable[str]] = ...) -> None: ...

class Carrier(_message.Message):
    __slots__ = ("id", "sender", "recipients", "time")
    ID_FIELD_NUMBER: _ClassVar[int]
    SENDER_FIELD_NUMBER: _ClassVar[int]
    RECIPIENTS_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    sender: str
    recipients: _containers.RepeatedScalarFieldContainer[str]
    time: str
    def __init__(self, id: _Optional[str] = ..., sender: _Optional[str] = ..., recipients: _Optional[_Iterable[str]] = ..., time: _Optional[str] = ...) -> None: ...

class Mention(_message.Message):
    __slots__ = ("role", "name", "type", "key", "claim")
    ROLE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    role: str
    name: str
    type: str
    key: str
    claim: str
    def __init__(self, role: _Optional[str] = ..., name: _Optional[str] = ..., type: _Optional[str] = ..., key: _Optional[str] = ..., claim: _Optional[str] = ...) -> None: ...

class Value(_message.Message):
    __slots__ = ("name", "text", "number", "unit", "is_date")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    IS_DATE_FIELD_NUMBER: _ClassVar[int]
    name: str
    text: str
    number: float
    unit: str
    is_date: bool
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ..., number: _Optional[float] = ..., unit: _Optional[str] = ..., is_date: bool = ...) -> None: ...

class Claim(_message.Message):
    __slots__ = ("id", "predicate", "mentions", "values", "text", "kind", "valid_from", "valid_to", "ongoing", "ends", "said_at", "tags", "metadata", "episode")
    ID_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    MENTIONS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    VALID_FROM_FIELD_NUMBER: _ClassVar[int]
    VALID_TO_FIELD_NUMBER: _ClassVar[int]
    ONGOING_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    SAID_AT_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    EPISODE_FIELD_NUMBER: _ClassVar[int]
    id: str
    predicate: str
    mentions: _containers.RepeatedCompositeFieldContainer[Mention]
    values: _containers.RepeatedCompositeFieldContainer[Value]
    text: str
    kind: Kind
    valid_from: str
    valid_to: str
    ongoing: bool
    ends: str
    said_at: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    metadata: _struct_pb2.Struct
    episode: str
    def __init__(self, id: _Optional[str] = ..., predicate: _Optional[str] = ..., mentions: _Optional[_Iterable[_Union[Mention, _Mapping]]] = ..., values: _Optional[_Iterable[_Union[Value, _Mapping]]] = ..., text: _Optional[str] = ..., kind: _Optional[_Union[Kind, str]] = ..., valid_from: _Optional[str] = ..., valid_to: _Optional[str] = ..., ongoing: bool = ..., ends: _Optional[str] = ..., said_at: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., metadata: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., episode: _Optional[str] = ...) -> None: ...

class Period(_message.Message):
    __slots__ = ("start_time", "end_time", "start_precision", "end_precision", "start_inferred", "text")
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    START_PRECISION_FIELD_NUMBER: _ClassVar[int]
    END_PRECISION_FIELD_NUMBER: _ClassVar[int]
    START_INFERRED_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    start_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    start_precision: Precision
    end_precision: Precision
    start_inferred: bool
    text: str
    def __init__(self, start_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., start_precision: _Optional[_Union[Precision, str]] = ..., end_precision: _Optional[_Union[Precision, str]] = ..., start_inferred: bool = ..., text: _Optional[str] = ...) -> None: ...

class Entity(_message.Message):
    __slots__ = ("id", "name", "type", "key")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    type: str
    key: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., type: _Optional[str] = ..., key: _Optional[str] = ...) -> None: ...

class Participant(_message.Message):
    __slots__ = ("role", "entity_id", "name", "claim")
    ROLE_FIELD_NUMBER: _ClassVar[int]
    ENTITY_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    role: str
    entity_id: str
    name: str
    claim: str
    def __init__(self, role: _Optional[str] = ..., entity_id: _Optional[str] = ..., name: _Optional[str] = ..., claim: _Optional[str] = ...) -> None: ...

class Evidence(_message.Message):
    __slots__ = ("source_id", "quote", "speaker", "said_at", "claim_id", "passage_id", "carrier", "undated")
    SOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    QUOTE_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    SAID_AT_FIELD_NUMBER: _ClassVar[int]
    CLAIM_ID_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    CARRIER_FIELD_NUMBER: _ClassVar[int]
    UNDATED_FIELD_NUMBER: _ClassVar[int]
    source_id: str
    quote: str
    speaker: str
    said_at: str
    claim_id: str
    passage_id: str
    carrier: Carrier
    undated: bool
    def __init__(self, source_id: _Optional[str] = ..., quote: _Optional[str] = ..., speaker: _Optional[str] = ..., said_at: _Optional[str] = ..., claim_id: _Optional[str] = ..., passage_id: _Optional[str] = ..., carrier: _Optional[_Union[Carrier, _Mapping]] = ..., undated: bool = ...) -> None: ...

class Fact(_message.Message):
    __slots__ = ("id", "predicate", "text", "participants", "values", "valid", "evidence", "evidence_count", "ended_by", "kind", "statement_id", "record_from", "score", "upcoming", "planned", "space", "replaced", "score_parts", "standing")
    class ScorePartsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PARTICIPANTS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    VALID_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_COUNT_FIELD_NUMBER: _ClassVar[int]
    ENDED_BY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    STATEMENT_ID_FIELD_NUMBER: _ClassVar[int]
    RECORD_FROM_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    UPCOMING_FIELD_NUMBER: _ClassVar[int]
    PLANNED_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    SCORE_PARTS_FIELD_NUMBER: _ClassVar[int]
    STANDING_FIELD_NUMBER: _ClassVar[int]
    id: str
    predicate: str
    text: str
    participants: _containers.RepeatedCompositeFieldContainer[Participant]
    values: _containers.RepeatedCompositeFieldContainer[Value]
    valid: Period
    evidence: _containers.RepeatedCompositeFieldContainer[Evidence]
    evidence_count: int
    ended_by: Evidence
    kind: Kind
    statement_id: str
    record_from: int
    score: float
    upcoming: bool
    planned: bool
    space: str
    replaced: _containers.RepeatedCompositeFieldContainer[Fact]
    score_parts: _containers.ScalarMap[str, float]
    standing: Standing
    def __init__(self, id: _Optional[str] = ..., predicate: _Optional[str] = ..., text: _Optional[str] = ..., participants: _Optional[_Iterable[_Union[Participant, _Mapping]]] = ..., values: _Optional[_Iterable[_Union[Value, _Mapping]]] = ..., valid: _Optional[_Union[Period, _Mapping]] = ..., evidence: _Optional[_Iterable[_Union[Evidence, _Mapping]]] = ..., evidence_count: _Optional[int] = ..., ended_by: _Optional[_Union[Evidence, _Mapping]] = ..., kind: _Optional[_Union[Kind, str]] = ..., statement_id: _Optional[str] = ..., record_from: _Optional[int] = ..., score: _Optional[float] = ..., upcoming: bool = ..., planned: bool = ..., space: _Optional[str] = ..., replaced: _Optional[_Iterable[_Union[Fact, _Mapping]]] = ..., score_parts: _Optional[_Mapping[str, float]] = ..., standing: _Optional[_Union[Standing, _Mapping]] = ...) -> None: ...

class Passage(_message.Message):
    __slots__ = ("id", "episode_id", "text", "speaker", "time", "score", "thread", "title", "offset", "outdated", "section", "quoted", "carrier", "undated", "space", "path", "score_parts", "standing")
    class ScorePartsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    OUTDATED_FIELD_NUMBER: _ClassVar[int]
    SECTION_FIELD_NUMBER: _ClassVar[int]
    QUOTED_FIELD_NUMBER: _ClassVar[int]
    CARRIER_FIELD_NUMBER: _ClassVar[int]
    UNDATED_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    SCORE_PARTS_FIELD_NUMBER: _ClassVar[int]
    STANDING_FIELD_NUMBER: _ClassVar[int]
    id: str
    episode_id: str
    text: str
    speaker: str
    time: str
    score: float
    thread: str
    title: str
    offset: int
    outdated: bool
    section: str
    quoted: bool
    carrier: Carrier
    undated: bool
    space: str
    path: _containers.RepeatedCompositeFieldContainer[Hop]
    score_parts: _containers.ScalarMap[str, float]
    standing: Standing
    def __init__(self, id: _Optional[str] = ..., episode_id: _Optional[str] = ..., text: _Optional[str] = ..., speaker: _Optional[str] = ..., time: _Optional[str] = ..., score: _Optional[float] = ..., thread: _Optional[str] = ..., title: _Optional[str] = ..., offset: _Optional[int] = ..., outdated: bool = ..., section: _Optional[str] = ..., quoted: bool = ..., carrier: _Optional[_Union[Carrier, _Mapping]] = ..., undated: bool = ..., space: _Optional[str] = ..., path: _Optional[_Iterable[_Union[Hop, _Mapping]]] = ..., score_parts: _Optional[_Mapping[str, float]] = ..., standing: _Optional[_Union[Standing, _Mapping]] = ...) -> None: ...

class Hop(_message.Message):
    __slots__ = ("source_id", "through")
    SOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    THROUGH_FIELD_NUMBER: _ClassVar[int]
    source_id: str
    through: str
    def __init__(self, source_id: _Optional[str] = ..., through: _Optional[str] = ...) -> None: ...

class Path(_message.Message):
    __slots__ = ("fact_ids", "entity_ids", "source_id")
    FACT_IDS_FIELD_NUMBER: _ClassVar[int]
    ENTITY_IDS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    fact_ids: _containers.RepeatedScalarFieldContainer[str]
    entity_ids: _containers.RepeatedScalarFieldContainer[str]
    source_id: str
    def __init__(self, fact_ids: _Optional[_Iterable[str]] = ..., entity_ids: _Optional[_Iterable[str]] = ..., source_id: _Optional[str] = ...) -> None: ...

class Ontology(_message.Message):
    __slots__ = ("predicates", "types", "strict")
    class PredicatesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Predicate
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Predicate, _Mapping]] = ...) -> None: ...
    class TypesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: EntityType
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[EntityType, _Mapping]] = ...) -> None: ...
    PREDICATES_FIELD_NUMBER: _ClassVar[int]
    TYPES_FIELD_NUMBER: _ClassVar[int]
    STRICT_FIELD_NUMBER: _ClassVar[int]
    predicates: _containers.MessageMap[str, Predicate]
    types: _containers.MessageMap[str, EntityType]
    strict: bool
    def __init__(self, predicates: _Optional[_Mapping[str, Predicate]] = ..., types: _Optional[_Mapping[str, EntityType]] = ..., strict: bool = ...) -> None: ...

class EntityType(_message.Message):
    __slots__ = ("description", "is_a")
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    IS_A_FIELD_NUMBER: _ClassVar[int]
    description: str
    is_a: str
    def __init__(self, description: _Optional[str] = ..., is_a: _Optional[str] = ...) -> None: ...

class Predicate(_message.Message):
    __slots__ = ("kind", "description", "roles", "one_per", "identified_by", "aliases", "wordings", "start_wordings", "end_wordings", "source_ranks", "inverses", "symmetric")
    KIND_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    ROLES_FIELD_NUMBER: _ClassVar[int]
    ONE_PER_FIELD_NUMBER: _ClassVar[int]
    IDENTIFIED_BY_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    WORDINGS_FIELD_NUMBER: _ClassVar[int]
    START_WORDINGS_FIELD_NUMBER: _ClassVar[int]
    END_WORDINGS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_RANKS_FIELD_NUMBER: _ClassVar[int]
    INVERSES_FIELD_NUMBER: _ClassVar[int]
    SYMMETRIC_FIELD_NUMBER: _ClassVar[int]
    kind: Kind
    description: str
    roles: _containers.RepeatedCompositeFieldContainer[Role]
    one_per: _containers.RepeatedScalarFieldContainer[str]
    identified_by: _containers.RepeatedScalarFieldContainer[str]
    aliases: _containers.RepeatedScalarFieldContainer[str]
    wordings: _containers.RepeatedScalarFieldContainer[str]
    start_wordings: _containers.RepeatedScalarFieldContainer[str]
    end_wordings: _containers.RepeatedScalarFieldContainer[str]
    source_ranks: _containers.RepeatedScalarFieldContainer[str]
    inverses: _containers.RepeatedScalarFieldContainer[str]
    symmetric: bool
    def __init__(self, kind: _Optional[_Union[Kind, str]] = ..., description: _Optional[str] = ..., roles: _Optional[_Iterable[_Union[Role, _Mapping]]] = ..., one_per: _Optional[_Iterable[str]] = ..., identified_by: _Optional[_Iterable[str]] = ..., aliases: _Optional[_Iterable[str]] = ..., wordings: _Optional[_Iterable[str]] = ..., start_wordings: _Optional[_Iterable[str]] = ..., end_wordings: _Optional[_Iterable[str]] = ..., source_ranks: _Optional[_Iterable[str]] = ..., inverses: _Optional[_Iterable[str]] = ..., symmetric: bool = ...) -> None: ...

class Role(_message.Message):
    __slots__ = ("name", "type", "aliases", "choices")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    name: str
    type: str
    aliases: _containers.RepeatedScalarFieldContainer[str]
    choices: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., type: _Optional[str] = ..., aliases: _Optional[_Iterable[str]] = ..., choices: _Optional[_Iterable[str]] = ...) -> None: ...

class Node(_message.Message):
    __slots__ = ("id", "layer", "title", "text", "source_ids", "size", "notes", "time", "space")
    ID_FIELD_NUMBER: _ClassVar[int]
    LAYER_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_IDS_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    id: str
    layer: Layer
    title: str
    text: str
    source_ids: _containers.RepeatedScalarFieldContainer[str]
    size: int
    notes: _containers.RepeatedCompositeFieldContainer[Fact]
    time: str
    space: str
    def __init__(self, id: _Optional[str] = ..., layer: _Optional[_Union[Layer, str]] = ..., title: _Optional[str] = ..., text: _Optional[str] = ..., source_ids: _Optional[_Iterable[str]] = ..., size: _Optional[int] = ..., notes: _Optional[_Iterable[_Union[Fact, _Mapping]]] = ..., time: _Optional[str] = ..., space: _Optional[str] = ...) -> None: ...

class Standing(_message.Message):
    __slots__ = ("helped", "wrong", "pinned")
    HELPED_FIELD_NUMBER: _ClassVar[int]
    WRONG_FIELD_NUMBER: _ClassVar[int]
    PINNED_FIELD_NUMBER: _ClassVar[int]
    helped: int
    wrong: int
    pinned: bool
    def __init__(self, helped: _Optional[int] = ..., wrong: _Optional[int] = ..., pinned: bool = ...) -> None: ...
