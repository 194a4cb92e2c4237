"""What a write tells its caller."""

from dataclasses import dataclass
from enum import StrEnum, auto

from whilom.domain.errors import Reason


class Outcome(StrEnum):
    STORED = auto()
    UNCHANGED = auto()
    REPLACED = auto()


@dataclass(frozen=True, slots=True)
class Receipt:
    id: str
    outcome: Outcome
    job_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Rejection:
    index: int
    reason: Reason
    message: str


@dataclass(frozen=True, slots=True)
class Written:
    revision: int
    receipts: tuple[Receipt, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    default_said_at: str = ""
