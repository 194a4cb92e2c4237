"""Spots the names in running text by their capitals, so that passages are joined whatever an extractor made of them."""

from collections.abc import Iterator, Sequence

import regex

from whilom.domain.terms import terms
from whilom_ingest.dates.vocabulary import MONTHS, PREPOSITIONS, WEEKDAYS

LONGEST_NAME = 12
"""In terms."""

_WORD = r"\p{Lu}[\p{L}\p{M}\p{N}'\u2019-]*+(?:(?<=\b\p{Lu}|\b[SJD]r|\b[SM]t) ?\.)?"
_JOINER = r"(?:of|the|and|for|on|in|de|del|della|der|den|di|da|du|la|le|van|von|bin|ibn|al|el|y|&)"
_NAME = regex.compile(rf"\b{_WORD}(?:(?: {_JOINER}){{0,2}} ?{_WORD})*")
_JOINT = regex.compile(rf"((?: {_JOINER})+ |(?<=['\u2019]s) )")
_SENTENCE_START = regex.compile(r"(?r)(?:^|[.!?:\n])[\s\"“(]*\Z")
_QUALIFIER = regex.compile(r"[(,].*")
_CALENDAR = {*MONTHS, *WEEKDAYS, *PREPOSITIONS}
_MOST_PARTS = 4
_LONGEST_KEY = 200  # The index cuts a term at 255 characters.


def names_in(text: str) -> dict[str, str]:
    """Each as it is spelled, by its key. "Bertha of Tuscany" may be one name or two, so it gives all three."""
    found: dict[str, str] = {}
    for run in _NAME.finditer(text):
        readings = list(_readings(run[0]))
        if _SENTENCE_START.match(text, max(0, run.start() - 8), run.start()):
            # Any word has a capital there: "Thanks Mira".
            readings = [name for name in readings if " " in name or not run[0].startswith(name)]
            readings += _NAME.findall(run[0].partition(" ")[2])
        for name in (each for each in readings if not _CALENDAR.issuperset(each.lower().split())):
            found.setdefault(name_key(terms(name)), name)
    found.pop("", None)
    return found


def subjects_of(title: str, opening: str) -> set[str]:
    """The keys of the names that a text is about: its title, also bare of a qualifier, and any that it opens with."""
    first = _NAME.match(opening)
    names = title, _QUALIFIER.sub("", title), first[0] if first and len(terms(first[0])) > 1 else ""
    return {name_key(terms(name)) for name in names} - {""}


def name_key(words: Sequence[str]) -> str:
    """One term for a name with these terms. Empty if it is too long for a name."""
    key = "_".join(words)
    return key if len(words) <= LONGEST_NAME and len(key) <= _LONGEST_KEY else ""


def _readings(run: str) -> Iterator[str]:
    pieces = _JOINT.split(run)
    for start in range(0, len(pieces), 2):
        for end in range(start + 1, min(len(pieces), start + 2 * _MOST_PARTS) + 1, 2):
            yield "".join(pieces[start:end])
