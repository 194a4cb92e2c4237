"""What follows from the claims, as it is derived and as reads return it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from whilom.domain.claims import Carrier, Claim, Kind, Value
from whilom.domain.moments import FOREVER, Moment, Precision, just_before, spell
from whilom.domain.standing import NO_FEEDBACK, Standing
from whilom.domain.terms import terms

MOST_EVIDENCE = 20


class EndRule(StrEnum):
    """Why a state stopped."""

    STATED = auto()
    ENDED = auto()
    SUPERSEDED = auto()
    OUTRANKED = auto()
    CORRECTED = auto()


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

    def spelled_as_end(self) -> str:
        """A coarse end is named by the last period that it includes."""
        return spell(
            self.at if self.precision is Precision.INSTANT else just_before(self.at), self.precision, self.zone
        )

    def exactly(self) -> Moment:
        """As a claim's bound: shown at this precision, and with no uncertainty left to place."""
        return Moment(self.at, self.at, self.precision, self.zone)


@dataclass(frozen=True, slots=True)
class Period:
    """Half-open. No end means that it still holds."""

    start: Bound
    end: Bound | None = None
    start_inferred: bool = False
    """Nobody said when it began, so it starts when it was first heard of."""

    @property
    def end_at(self) -> datetime:
        return self.end.at if self.end else FOREVER

    def describe(self, kind: Kind) -> str:
        """Each bound at its own precision: "2018 to 2019" for [2018-01-01, 2020-01-01)."""
        first = spell(self.start.at, self.start.precision, self.start.zone)
        if not self.end:
            return f"since at least {first}" if self.start_inferred else f"since {first}"
        last = self.end.spelled_as_end()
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
    """Its predicate, roles, names and values, which its text may not spell out."""

    @property
    def order(self) -> str:
        """Sorts facts by start, in a way that does not depend on when they were stored."""
        return f"{self.period.start.at.isoformat(timespec='microseconds')} {self.content}"

    def terms(self) -> list[str]:
        return list(dict.fromkeys(terms(f"{self.text} {self.keywords}")))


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
    claim: str = ""


@dataclass(frozen=True, slots=True)
class Evidence:
    claim_id: str
    source_id: str
    passage_id: str
    quote: str
    speaker: str
    said: Moment
    carrier: Carrier | None = None
    is_undated: bool = False
    is_planned: bool = False

    @classmethod
    def of(cls, claim: Claim, passage_id: str) -> "Evidence":
        return cls(
            claim.id,
            claim.source_id,
            passage_id,
            claim.quote or claim.text,
            claim.speaker,
            claim.said,
            claim.carrier,
            claim.is_undated,
            claim.is_planned,
        )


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
    standing: Standing = NO_FEEDBACK

    @property
    def last_told(self) -> datetime:
        return max((each.carrier.time if each.carrier else each.said).start for each in self.evidence)
