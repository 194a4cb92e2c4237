"""What a write tells its caller."""

from dataclasses import dataclass
from enum import StrEnum, auto

from whilom.domain.errors import Reason
from whilom.domain.facts import Fact


class Outcome(StrEnum):
    STORED = auto()
    UNCHANGED = auto()
    REPLACED = auto()
    ERASED = auto()
    DELETED = auto()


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
class Effect:
    """What a write does to the facts. Only a dry run lists them."""

    added_count: int = 0
    removed_count: int = 0
    added: tuple[Fact, ...] = ()
    removed: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class Written:
    """Each kind of write fills in the parts that it has."""

    receipts: tuple[Receipt, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    default_said_at: str = ""
    estimated_tokens: int = 0
    id: str = ""
    entity_id: str = ""
    proposal_id: str = ""
    erasure: "Erasure | None" = None
    revision: int = 0
    unchanged: bool = False
    effect: Effect = Effect()


@dataclass(frozen=True, slots=True)
class Erasure:
    episodes: int
    claims: int
    tombstones: tuple[str, ...]
    commitments: tuple[str, ...]
    source_ids: tuple[str, ...]
