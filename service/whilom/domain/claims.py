"""What one source said. A claim never changes once it is stored."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, JsonValue, model_validator

from whilom.domain.errors import invalid
from whilom.domain.identifiers import digest, normal_name
from whilom.domain.moments import Moment, require_order

_QUANTITY = re.compile(
    r"(?P<sign>[$€£¥])?\s?(?P<number>-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?)"
    r"\s?(?P<unit>[^\W\d_]{1,20}|[%$€£¥])?"
)
# Where euros are used, "1.200" is usually twelve hundred.
_AMBIGUOUS_POINT = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_DATE = re.compile(r"\d{4}-\d\d(-\d\d(T\d\d:\d\d\S*)?)?")
# "$", "¥" and "pounds" each name several things, so they stay as they were written.
_UNITS = {"€": "EUR", "euro": "EUR", "euros": "EUR", "eur": "EUR", "£": "GBP", "percent": "%"}


MERGE, SPLIT, ALIAS, FIRST_NAME = IDENTITY = "whilom:merge", "whilom:split", "whilom:alias", "whilom:first_name"
"""The predicates of identity claims, whose roles are `entity` and `into`. They give no facts.

Callers make merges and splits. Text gives aliases, and first names, which hold only within its thread.
"""
EMPTY_RECORD = "whilom:empty"
"""Stands for a business record that is deleted, or says nothing. It gives no facts."""
MEMO = "whilom:memo:"
"""How the predicates of memos start."""
RESERVED = "whilom:"
"""How the ids of memos and outcomes start, and so no caller's may."""


def require_unreserved(id_: str) -> None:
    if id_.startswith(RESERVED):
        raise invalid(f"ids that start with {RESERVED!r} are reserved; choose another")


class Kind(StrEnum):
    STATE = auto()
    EVENT = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    type: str = ""
    key: str = ""
    scope: str = ""
    """For a mere description ("the new hire"): the thread within which it means one thing."""
    claim: str = ""
    """For a fact about a fact: the id of the claim that it stands for."""

    @property
    def entity_id(self) -> str:
        """Types are no part of it, because sources disagree about them far more than about names."""
        if self.claim:
            return digest(self.claim)
        if self.key:
            return digest("key", self.key.casefold() if "@" in self.key else self.key)
        return digest("name", normal_name(self.name), self.scope)


@dataclass(frozen=True, slots=True)
class Participant:
    role: str
    mention: Mention


@dataclass(frozen=True, slots=True)
class Value:
    """A literal, kept as it was written. Its type follows from that spelling."""

    name: str
    text: str

    @property
    def quantity(self) -> tuple[Decimal, str] | None:
        """The number and its unit, which may be empty."""
        found = _QUANTITY.fullmatch(self.text)
        if not found or (found["sign"] and found["unit"]):
            return None
        unit = found["sign"] or found["unit"] or ""
        if unit and _AMBIGUOUS_POINT.fullmatch(found["number"]) and _UNITS.get(unit.lower()) == "EUR":
            return None
        return Decimal(found["number"].replace(",", "")), _UNITS.get(unit.lower(), unit)

    @property
    def is_date(self) -> bool:
        return bool(_DATE.fullmatch(self.text))

    @property
    def identity(self) -> str:
        """Equal for two spellings of one value, such as "€9,000" and "9000 euros"."""
        if not (quantity := self.quantity):
            return normal_name(self.text)
        number, unit = quantity
        # With no unit it may be a version, where 1.10 is not 1.1. In a short unit, case matters: mW and MW.
        return f"{number.normalize() if unit else number:f} {unit if len(unit) < 3 else normal_name(unit)}"


@dataclass(frozen=True, slots=True)
class Carrier:
    """The mail that brought an attachment or a forwarded message."""

    id: str
    time: Moment
    sender: str = ""
    recipients: tuple[str, ...] = ()


class Origin(NamedTuple):
    """Where a mention was made, on which its meaning may depend."""

    source_id: str = ""
    thread: str = ""


class Ground(NamedTuple):
    """One version of an episode or claim."""

    id: str
    revision: int
    is_episode: bool = True


class Claim(BaseModel):
    """Its JSON form is stored in the graph, so a change to these fields needs a migration."""

    model_config = ConfigDict(defer_build=True, frozen=True)

    id: str
    source_id: str
    """The caller's own id: that of the episode that it was read from, or else its own."""
    predicate: str
    participants: tuple[Participant, ...]
    values: tuple[Value, ...] = ()
    kind: Kind | None = None
    text: str
    quote: str = ""
    valid_from: Moment | None = None
    valid_to: Moment | None = None
    ongoing: bool = False
    ends: Moment | None = None
    denied_until: Moment | None = None
    """Makes it a denial: whatever was said earlier, the statement was not so from `ends` until then."""
    said: Moment
    thread: str = ""
    """If it was read from a turn of a conversation."""
    position: int = 0
    """Its source's place in its thread, which orders claims that were said at one time."""
    speaker: str = ""
    tags: tuple[str, ...] = ()
    metadata: dict[str, JsonValue] = {}
    extractor: str = ""
    concerns: dict[str, str] = {}
    """The ids of the claims that a correction corrects, or of the sources whose mentions a split moves, with salts."""
    erased_concerns: tuple[str, ...] = ()
    """The commitments that stand for those which have been erased."""
    carries_on: bool = False
    """It only resumes those claims after a corrected part, and so counts only while one of them does."""
    carrier: Carrier | None = None
    is_planned: bool = False
    """It was still to come when it was said."""
    is_undated: bool = False
    """Nobody knows when it was said, so it yields to every claim that is dated."""
    rests_on: tuple[Ground, ...] = ()
    """What it was made from, and is erased with."""

    @model_validator(mode="after")
    def _period_is_possible(self) -> Self:
        require_order(self.valid_from, self.valid_to)
        return self

    @property
    def told(self) -> Moment:
        """When it reached us, which is what `said_by` asks."""
        return self.carrier.time if self.carrier else self.said

    @property
    def gives_facts(self) -> bool:
        return self.predicate not in (*IDENTITY, EMPTY_RECORD) and not self.is_memo

    @property
    def is_memo(self) -> bool:
        return self.predicate.startswith(MEMO)

    @property
    def is_about_identity(self) -> bool:
        return self.predicate in IDENTITY

    @property
    def is_merge_or_split(self) -> bool:
        """These only rearrange mentions, and name no entity themselves."""
        return self.predicate in (MERGE, SPLIT)

    @property
    def origin(self) -> Origin:
        return Origin(self.source_id, self.thread)

    @property
    def handles(self) -> set[str]:
        """The entities that it mentions, before any merge or split."""
        return {participant.mention.entity_id for participant in self.participants}


def sentence(
    predicate: str, participants: tuple[Participant, ...], values: tuple[Value, ...], ended: bool = False
) -> str:
    """Plain words for a claim that came with none: "Mira lent Oren (witness: Ada; amount: 40 EUR)."."""
    names: dict[str, list[str]] = {}
    for participant in participants:
        names.setdefault(participant.role, []).append(participant.mention.name)
    parts = [(role, " and ".join(members)) for role, members in names.items()]
    parts += [(value.name, value.text) for value in values]
    subject, *rest = parts
    verb = ("no longer " if ended else "") + predicate.replace("_", " ")
    core = " ".join([subject[1], verb, *(text for _, text in rest[:1])])
    details = "; ".join(f"{name.replace('_', ' ')}: {text}" for name, text in rest[1:])
    return f"{core} ({details})." if details else f"{core.removesuffix('.')}."
