"""Why two names may be one entity's. Likeness only proposes; nothing is merged by it."""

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
    def words(self) -> list[str]:
        return regex.findall(r"[a-z]+|\d+", regex.sub(r"['`]", "", anyascii(self.name).lower()))

    @cached_property
    def core(self) -> list[str]:
        return [word for word in self.words if word not in _TRIMMINGS] or self.words

    @cached_property
    def initials(self) -> str:
        return "".join(word[0] for word in self.core if word not in _LINKS)

    def buckets(self) -> set[str]:
        """Names that are alike share at least one, so that not every pair need be compared."""
        joined = "".join(self.core)
        digits = "".join(filter(str.isdigit, joined))
        keys = {joined, f"{joined[:5]}-", f"-{joined[-5:]}", self.initials, *(word for word in self.core if word[1:])}
        keys |= {f"{joined[:2]}-", f"-{joined[-2:]}"} if len(joined) <= 10 else set()
        return {f"{digits} {each}" for each in keys if len(each) > 1}


def likeness(one: Spelled, other: Spelled) -> Likeness | None:
    """Names that differ in a number are never alike."""
    short, long = sorted((one, other), key=lambda each: (len(each.core), len(each.name)))
    if normal_name(one.name) == normal_name(other.name):
        return Likeness.SAME
    if not short.core or [*filter(str.isdigit, short.core)] != [*filter(str.isdigit, long.core)]:
        return None
    if is_unspaced(one.name) and is_unspaced(other.name):
        # Many characters sound the same.
        return Likeness.PART if len(short.name) > 1 and short.name in long.name else None
    a, b = "".join(short.core), "".join(long.core)
    tests = {
        Likeness.SPELLING: "".join(short.words) == "".join(long.words),
        Likeness.TRIMMINGS: a == b,
        Likeness.ORDER: sorted(short.core) == sorted(long.core),
        Likeness.TYPO: _is_a_typo(short.core, long.core),
        Likeness.INITIALS: _has_initials(short.core, long.core),
        Likeness.ABBREVIATION: short.name.isupper() and len(a) > 1 and a == long.initials,
        Likeness.CLIPPED: not long.core[1:] and long.name.istitle() and 2 < len(a) < len(b) - 1 and b.startswith(a),
        Likeness.PART: _is_a_proper_part(short, long),
    }
    return next((why for why, holds in tests.items() if holds), None)


def _is_a_typo(one: list[str], other: list[str]) -> bool:
    if len(one) != len(other):
        return False
    differing = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    size = min(map(len, differing[0])) if len(differing) == 1 else 0
    return size >= (3 if one[1:] else 5) and DamerauLevenshtein.distance(*differing[0]) <= (2 if size > 8 else 1)


def _has_initials(short: list[str], long: list[str]) -> bool:
    """Or leaves out middle names."""
    if len(short) < 2 or short[-1] != long[-1] or len(short[-1]) < 2:
        return False
    given = zip(short[:-1], long, strict=False)
    return all(a == b or a == b[0] or a[0] == b for a, b in given)


def _is_a_proper_part(short: Spelled, long: Spelled) -> bool:
    """Of a name, and not of "Mira's bike" or "green tea"."""
    size = len(short.core)
    is_name = not any(each.name.islower() or regex.search(r"['\u2019]s ", each.name) for each in (short, long))
    is_name = is_name and len(long.core) <= size + 1 and _LINKS.isdisjoint(long.core)
    return is_name and len("".join(short.core)) > 2 and short.core in (long.core[:size], long.core[-size:])
