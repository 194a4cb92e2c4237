from google.protobuf import timestamp_pb2 as _timestamp_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class JobState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    JOB_STATE_UNSPECIFIED: _ClassVar[JobState]
    JOB_STATE_QUEUED: _ClassVar[JobState]
    JOB_STATE_RUNNING: _ClassVar[JobState]
    JOB_STATE_RETRYING: _ClassVar[JobState]
    JOB_STATE_WAITING_ON_QUOTA: _ClassVar[JobState]
    JOB_STATE_FAILED: _ClassVar[JobState]
    JOB_STATE_NO_FACTS: _ClassVar[JobState]
    JOB_STATE_DONE: _ClassVar[JobState]
    JOB_STATE_OVER_BUDGET: _ClassVar[JobState]
    JOB_STATE_AWAITING_BATCH: _ClassVar[JobState]
JOB_STATE_UNSPECIFIED: JobState
JOB_STATE_QUEUED: JobState
JOB_STATE_RUNNING: JobState
JOB_STATE_RETRYING: JobState
JOB_STATE_WAITING_ON_QUOTA: JobState
JOB_STATE_FAILED: JobState
JOB_STATE_NO_FACTS: JobState
JOB_STATE_DONE: JobState
JOB_STATE_OVER_BUDGET: JobState
JOB_STATE_AWAITING_BATCH: JobState

class Space(_message.Message):
    __slots__ = ("name", "revision", "zone", "create_time", "retention_days", "legal_hold", "monthly_tokens", "batch_backfills", "redact_secrets", "frozen", "consolidate", "fade_days")
    NAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    RETENTION_DAYS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_HOLD_FIELD_NUMBER: _ClassVar[int]
    MONTHLY_TOKENS_FIELD_NUMBER: _ClassVar[int]
    BATCH_BACKFILLS_FIELD_NUMBER: _ClassVar[int]
    REDACT_SECRETS_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    CONSOLIDATE_FIELD_NUMBER: _ClassVar[int]
    FADE_DAYS_FIELD_NUMBER: _ClassVar[int]
    name: str
    revision: int
    zone: str
    create_time: _timestamp_pb2.Timestamp
    retention_days: int
    legal_hold: bool
    monthly_tokens: int
    batch_backfills: bool
    redact_secrets: bool
    frozen: bool
    consolidate: bool
    fade_days: int
    def __init__(self, name: _Optional[str] = ..., revision: _Optional[int] = ..., zone: _Optional[str] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., retention_days: _Optional[int] = ..., legal_hold: bool = ..., monthly_tokens: _Optional[int] = ..., batch_backfills: bool = ..., redact_secrets: bool = ..., frozen: bool = ..., consolidate: bool = ..., fade_days: _Optional[int] = ...) -> None: ...

class ListSpacesRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSpacesResponse(_message.Message):
    __slots__ = ("spaces", "next_page_token")
    SPACES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    spaces: _containers.RepeatedCompositeFieldContainer[Space]
    next_page_token: str
    def __init__(self, spaces: _Optional[_Iterable[_Union[Space, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class UpdateSpaceRequest(_message.Message):
    __slots__ = ("space", "zone", "retention_days", "legal_hold", "change", "monthly_tokens", "batch_backfills", "redact_secrets", "frozen", "consolidate", "fade_days")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ZONE_FIELD_NUMBER: _ClassVar[int]
    RETENTION_DAYS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_HOLD_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    MONTHLY_TOKENS_FIELD_NUMBER: _ClassVar[int]
    BATCH_BACKFILLS_FIELD_NUMBER: _ClassVar[int]
    REDACT_SECRETS_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    CONSOLIDATE_FIELD_NUMBER: _ClassVar[int]
    FADE_DAYS_FIELD_NUMBER: _ClassVar[int]
    space: str
    zone: str
    retention_days: int
    legal_hold: bool
    change: _writes_pb2.Change
    monthly_tokens: int
    batch_backfills: bool
    redact_secrets: bool
    frozen: bool
    consolidate: bool
    fade_days: int
    def __init__(self, space: _Optional[str] = ..., zone: _Optional[str] = ..., retention_days: _Optional[int] = ..., legal_hold: bool = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ..., monthly_tokens: _Optional[int] = ..., batch_backfills: bool = ..., redact_secrets: bool = ..., frozen: bool = ..., consolidate: bool = ..., fade_days: _Optional[int] = ...) -> None: ...

class UpdateSpaceResponse(_message.Message):
    __slots__ = ("space", "expiring")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    EXPIRING_FIELD_NUMBER: _ClassVar[int]
    space: Space
    expiring: int
    def __init__(self, space: _Optional[_Union[Space, _Mapping]] = ..., expiring: _Optional[int] = ...) -> None: ...

class DeleteSpaceRequest(_message.Message):
    __slots__ = ("space",)
    SPACE_FIELD_NUMBER: _ClassVar[int]
    space: str
    def __init__(self, space: _Optional[str] = ...) -> None: ...

class DeleteSpaceResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Job(_message.Message):
    __slots__ = ("id", "space", "state", "reason", "episode_ids", "attempts", "retry_time", "claims", "dropped", "input_tokens", "output_tokens")
    class DroppedEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    EPISODE_IDS_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    RETRY_TIME_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    DROPPED_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    id: str
    space: str
    state: JobState
    reason: str
    episode_ids: _containers.RepeatedScalarFieldContainer[str]
    attempts: int
    retry_time: _timestamp_pb2.Timestamp
    claims: int
    dropped: _containers.ScalarMap[str, int]
    input_tokens: int
    output_tokens: int
    def __init__(self, id: _Optional[str] = ..., space: _Optional[str] = ..., state: _Optional[_Union[JobState, str]] = ..., reason: _Optional[str] = ..., episode_ids: _Optional[_Iterable[str]] = ..., attempts: _Optional[int] = ..., retry_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., claims: _Optional[int] = ..., dropped: _Optional[_Mapping[str, int]] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ...) -> None: ...

class Ingestion(_message.Message):
    __slots__ = ("queued", "running", "retrying", "waiting_on_quota", "failed", "no_facts", "done", "claims", "dropped", "input_tokens", "output_tokens", "examples", "over_budget", "awaiting_batch", "month_tokens")
    QUEUED_FIELD_NUMBER: _ClassVar[int]
    RUNNING_FIELD_NUMBER: _ClassVar[int]
    RETRYING_FIELD_NUMBER: _ClassVar[int]
    WAITING_ON_QUOTA_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    NO_FACTS_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    DROPPED_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    OVER_BUDGET_FIELD_NUMBER: _ClassVar[int]
    AWAITING_BATCH_FIELD_NUMBER: _ClassVar[int]
    MONTH_TOKENS_FIELD_NUMBER: _ClassVar[int]
    queued: int
    running: int
    retrying: int
    waiting_on_quota: int
    failed: int
    no_facts: int
    done: int
    claims: int
    dropped: int
    input_tokens: int
    output_tokens: int
    examples: _containers.RepeatedCompositeFieldContainer[Job]
    over_budget: int
    awaiting_batch: int
    month_tokens: int
    def __init__(self, queued: _Optional[int] = ..., running: _Optional[int] = ..., retrying: _Optional[int] = ..., waiting_on_quota: _Optional[int] = ..., failed: _Optional[int] = ..., no_facts: _Optional[int] = ..., done: _Optional[int] = ..., claims: _Optional[int] = ..., dropped: _Optional[int] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[Job, _Mapping]]] = ..., over_budget: _Optional[int] = ..., awaiting_batch: _Optional[int] = ..., month_tokens: _Optional[int] = ...) -> None: ...

class GetIngestionRequest(_message.Message):
    __slots__ = ("space", "states", "episode_ids", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    EPISODE_IDS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    states: _containers.RepeatedScalarFieldContainer[JobState]
    episode_ids: _containers.RepeatedScalarFieldContainer[str]
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., states: _Optional[_Iterable[_Union[JobState, str]]] = ..., episode_ids: _Optional[_Iterable[str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetIngestionResponse(_message.Message):
    __slots__ = ("revision", "ingestion", "jobs", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    INGESTION_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    ingestion: Ingestion
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., ingestion: _Optional[_Union[Ingestion, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WaitIngestionRequest(_message.Message):
    __slots__ = ("space", "revision", "timeout_seconds")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TIMEOUT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    space: str
    revision: int
    timeout_seconds: float
    def __init__(self, space: _Optional[str] = ..., revision: _Optional[int] = ..., timeout_seconds: _Optional[float] = ...) -> None: ...

class WaitIngestionResponse(_message.Message):
    __slots__ = ("revision", "ingestion", "settled", "awaited_revision")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    INGESTION_FIELD_NUMBER: _ClassVar[int]
    SETTLED_FIELD_NUMBER: _ClassVar[int]
    AWAITED_REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    ingestion: Ingestion
    settled: bool
    awaited_revision: int
    def __init__(self, revision: _Optional[int] = ..., ingestion: _Optional[_Union[Ingestion, _Mapping]] = ..., settled: bool = ..., awaited_revision: _Optional[int] = ...) -> None: ...

class RetryIngestionRequest(_message.Message):
    __slots__ = ("space", "episode_ids", "include_no_facts")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    EPISODE_IDS_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_NO_FACTS_FIELD_NUMBER: _ClassVar[int]
    space: str
    episode_ids: _containers.RepeatedScalarFieldContainer[str]
    include_no_facts: bool
    def __init__(self, space: _Optional[str] = ..., episode_ids: _Optional[_Iterable[str]] = ..., include_no_facts: bool = ...) -> None: ...

class RetryIngestionResponse(_message.Message):
    __slots__ = ("queued",)
    QUEUED_FIELD_NUMBER: _ClassVar[int]
    queued: int
    def __init__(self, queued: _Optional[int] = ...) -> None: ...

class GetStatusRequest(_message.Message):
    __slots__ = ("space",)
    SPACE_FIELD_NUMBER: _ClassVar[int]
    space: str
    def __init__(self, space: _Optional[str] = ...) -> None: ...

class GetStatusResponse(_message.Message):
    __slots__ = ("version", "extractor", "embedder", "degraded", "ingestion", "principal")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    EXTRACTOR_FIELD_NUMBER: _ClassVar[int]
    EMBEDDER_FIELD_NUMBER: _ClassVar[int]
    DEGRADED_FIELD_NUMBER: _ClassVar[int]
    INGESTION_FIELD_NUMBER: _ClassVar[int]
    PRINCIPAL_FIELD_NUMBER: _ClassVar[int]
    version: str
    extractor: str
    embedder: str
    degraded: bool
    ingestion: Ingestion
    principal: str
    def __init__(self, version: _Optional[str] = ..., extractor: _Optional[str] = ..., embedder: _Optional[str] = ..., degraded: bool = ..., ingestion: _Optional[_Union[Ingestion, _Mapping]] = ..., principal: _Optional[str] = ...) -> None: ...
