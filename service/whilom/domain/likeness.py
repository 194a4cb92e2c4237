"""Why two names may be one entity's. Likeness only proposes; nothing is merged by it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import regex
from anyascii import anyascii
from rapidfuzz.distance import DamerauLevenshtein

from whilom.domain.identifiers import normal_name
from whilom.domain.terms import is_unspaced

_TRIMMINGS = frozenset(
    """the mr mrs ms dr prof jr
    inc incorporated ltd limited llc plc corp corporation co company gmbh ag sa bv nv oy ab""".split()
)
_LINKS = frozenset({"of", "for", "and", "de"})


class Likeness(Enum):
    """The likeliest first."""

    SAME = "they have the same name"
    SPELLING = "their names differ only in script, accents or punctuation"
    TRIMMINGS = "their names differ only in a title or a legal form"
    ORDER = "their names have the same words in another order"
    TYPO = "their names differ by a letter or two"
    INITIALS = "one name has initials or middle names where the other has not"
    ABBREVIATION = "one name is the initials of the other"
    CLIPPED = "one name is the other cut short"
    PART = "one name is the start or the end of the other"


@dataclass(frozen=True)
class Spelled:
    name: str

    @cached_property
    def normal(self) -> str:
        return normal_name(self.name)

    @cached_property
    def words(self) -> list[str]:
        return regex.findall(r"[a-z]+|\d+", regex.sub(r"['`]", "", anyascii(self.name).lower()))

    @cached_property
    def core(self) -> list[str]:
        return [word for word in self.words if word not in _TRIMMINGS] or self.words

    @cached_property
    def joined(self) -> str:
        return "".join(self.core)

    @cached_property
    def numbers(self) -> list[str]:
        return [word for word in self.core if word.isdigit()]

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.core), len(self.name)

    @cached_property
    def is_unspaced(self) -> bool:
        return is_unspaced(self.name)

    @cached_property
    def initials(self) -> str:
        return "".join(word[0] for word in self.core if word not in _LINKS)

    def buckets(self) -> set[str]:
        """Names that are alike share at least one, so that not every pair need be compared."""
        joined = self.joined
        digits = "".join(filter(str.isdigit, joined))
        keys = {joined, f"{joined[:5]}-", f"-{joined[-5:]}", self.initials, *(word for word in self.core if word[1:])}
        keys |= {f"{joined[:2]}-", f"-{joined[-2:]}"} if len(joined) <= 10 else set()
        return {f"{digits} {each}" for each in keys if len(each) > 1}


def likeness(one: Spelled, other: Spelled) -> Likeness | None:
    """Names that differ in a number are never alike. A large space asks this a million times."""
    if one.normal == other.normal:
        return Likeness.SAME
    if not (one.core and other.core) or one.numbers != other.numbers:
        return None
    short, long = (one, other) if one.size <= other.size else (other, one)
    if one.is_unspaced and other.is_unspaced:
        # Many characters sound the same.
        return Likeness.PART if len(short.name) > 1 and short.name in long.name else None
    for why, holds in _TESTS:
        if holds(short, long):
            return why
    return None


def _is_a_typo(one: Spelled, other: Spelled) -> bool:
    if len(one.core) != len(other.core):
        return False
    differing = [(a, b) for a, b in zip(one.core, other.core, strict=True) if a != b]
    size = min(map(len, differing[0])) if len(differing) == 1 else 0
    return size >= (3 if one.core[1:] else 5) and DamerauLevenshtein.distance(*differing[0]) <= (2 if size > 8 else 1)


def _has_initials(short: Spelled, long: Spelled) -> bool:
    """Or leaves out middle names."""
    if len(short.core) < 2 or short.core[-1] != long.core[-1] or len(short.core[-1]) < 2:
        return False
    given = zip(short.core[:-1], long.core, strict=False)
    return all(a == b or a == b[0] or a[0] == b for a, b in given)


def _is_an_abbreviation(short: Spelled, long: Spelled) -> bool:
    return short.joined == long.initials and len(short.joined) > 1 and short.name.isupper()


def _is_clipped(short: Spelled, long: Spelled) -> bool:
    a, b = short.joined, long.joined
    return b.startswith(a) and 2 < len(a) < len(b) - 1 and not long.core[1:] and long.name.istitle()


def _is_a_proper_part(short: Spelled, long: Spelled) -> bool:
    """Of a name, and not of "Mira's bike" or "green tea"."""
    size = len(short.core)
    if short.core not in (long.core[:size], long.core[-size:]) or len(short.joined) <= 2:
        return False
    is_name = not any(each.name.islower() or regex.search(r"['\u2019]s ", each.name) for each in (short, long))
    return is_name and len(long.core) <= size + 1 and _LINKS.isdisjoint(long.core)


_TESTS: Sequence[tuple[Likeness, Callable[[Spelled, Spelled], bool]]] = (
    (Likeness.SPELLING, lambda short, long: "".join(short.words) == "".join(long.words)),
    (Likeness.TRIMMINGS, lambda short, long: short.joined == long.joined),
    (Likeness.ORDER, lambda short, long: sorted(short.core) == sorted(long.core)),
    (Likeness.TYPO, _is_a_typo),
    (Likeness.INITIALS, _has_initials),
    (Likeness.ABBREVIATION, _is_an_abbreviation),
    (Likeness.CLIPPED, _is_clipped),
    (Likeness.PART, _is_a_proper_part),
)
