"""The durable work of reading one window."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto


class Stage(StrEnum):
    """Embedding has workers of its own, so that a slow or failing LLM never holds up search."""

    EMBED = auto()
    EXTRACT = auto()


class JobState(StrEnum):
    """Mirrors `JobState` in the protos, which says what each one means."""

    QUEUED = auto()
    RUNNING = auto()
    RETRYING = auto()
    WAITING_ON_QUOTA = auto()
    FAILED = auto()
    NO_FACTS = auto()
    DONE = auto()
    OVER_BUDGET = auto()
    AWAITING_BATCH = auto()


DEFERRED = (JobState.WAITING_ON_QUOTA, JobState.RETRYING)
TROUBLED = (JobState.FAILED, *DEFERRED, JobState.OVER_BUDGET)
HELD = (JobState.OVER_BUDGET, JobState.AWAITING_BATCH)
"""They are unread, and nobody should wait for them."""
PENDING = (JobState.QUEUED, JobState.RUNNING, *DEFERRED)


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    space: str
    state: JobState
    episode_ids: tuple[str, ...]
    reason: str
    attempts: int
    retry_time: datetime | None
    claims: int
    dropped: dict[str, int]
    input_tokens: int
    output_tokens: int


@dataclass(frozen=True, slots=True)
class Ingestion:
    """Totals over jobs, with a few of those that have a reason to show."""

    jobs: dict[JobState, int]
    claims: int
    dropped: int
    input_tokens: int
    output_tokens: int
    examples: list[Job]
    month_tokens: int

    @property
    def is_degraded(self) -> bool:
        return any(state in self.jobs for state in TROUBLED)
