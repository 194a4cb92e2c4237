"""What follows from the claims, as it is derived and as reads return it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from whilom.domain.claims import Kind, Value
from whilom.domain.moments import TICK, Moment, Precision, spell


class EndRule(StrEnum):
    """Why a state stopped."""

    STATED = auto()
    ENDED = auto()
    SUPERSEDED = auto()


@dataclass(frozen=True, slots=True)
class Bound:
    at: datetime
    precision: Precision
    zone: str

    @classmethod
    def start_of(cls, moment: Moment) -> "Bound":
        return cls(moment.start, moment.precision, moment.zone)

    @classmethod
    def end_of(cls, moment: Moment) -> "Bound":
        return cls(moment.end, moment.precision, moment.zone)


@dataclass(frozen=True, slots=True)
class Period:
    """Half-open. No end means that it still holds."""

    start: Bound
    end: Bound | None = None
    start_inferred: bool = False
    """Nobody said when it began, so it starts when it was first heard of."""

    def describe(self, kind: Kind) -> str:
        """Each bound at its own precision: "2018 to 2019" for [2018-01-01, 2020-01-01)."""
        first = spell(self.start.at, self.start.precision, self.start.zone)
        if not self.end:
            return f"since at least {first}" if self.start_inferred else f"since {first}"
        is_coarse = self.end.precision is not Precision.INSTANT
        last = spell(self.end.at - TICK if is_coarse else self.end.at, self.end.precision, self.end.zone)
        span = first if first == last else f"{first} to {last}"
        if not self.start_inferred:
            return span
        return f"reported {span}" if kind is Kind.EVENT else f"at least {span}"


@dataclass(frozen=True, slots=True)
class Version:
    """A fact as it is derived, before it has a record interval."""

    content: str
    """A digest of its statement, period and details. While that stays the same, so does the version."""
    statement: str
    slot: str
    predicate: str
    kind: Kind
    participants: tuple[tuple[str, str], ...]
    """Role and entity id."""
    values: tuple[Value, ...]
    period: Period
    supports: frozenset[str]
    ended_by: str
    end_rule: EndRule | None
    text: str
    keywords: str
    """Its predicate, names and values, which its text may not spell out."""


@dataclass(frozen=True, slots=True)
class Path:
    fact_ids: tuple[str, ...]
    entity_ids: tuple[str, ...]
    """The entity through which each fact was reached; empty where search found the fact directly."""


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    name: str
    type: str = ""
    key: str = ""


@dataclass(frozen=True, slots=True)
class Evidence:
    claim_id: str
    source_id: str
    passage_id: str
    quote: str
    speaker: str
    said: Moment


@dataclass(frozen=True, slots=True)
class Fact:
    id: str
    statement_id: str
    predicate: str
    kind: Kind
    text: str
    participants: tuple[tuple[str, Entity], ...]
    """Each with its role."""
    values: tuple[Value, ...]
    period: Period
    record_from: int
    evidence: tuple[Evidence, ...]
    """The latest-said few of the `evidence_count` claims that support it."""
    evidence_count: int
    ended_by: Evidence | None = None
