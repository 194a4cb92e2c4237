"""The numbers and dates in a text, in a form that does not depend on how they were written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import combinations, pairwise
from math import ceil, floor

from whilom.domain.errors import WhilomError
from whilom.domain.moments import Moment, Precision, in_zone, parse_moment
from whilom_ingest.dates.vocabulary import MONTHS, WEEKDAYS
from whilom_ingest.dates.words import Word, words_of

_ISO_DATE = re.compile(r"(?<![\d-])\d{4}-(?:0[1-9]|1[0-2])(?:-\d\d)?(?!\d)")
_NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
# These are more often no number: "the one who", "at first", "a second".
_IDIOMS = ("one", "first", "second")
_DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "year": 365.25, "decade": 3652.5}
_MOST_TIMES = 60


def figures(text: str, *, with_idioms: bool = True) -> set[str]:
    """Numbers as plain decimals. An ISO date gives its year, its month's name and its day."""
    found = calendar_words(iso_dates(text))
    text = _ISO_DATE.sub(" ", text)
    for word in words_of(text):
        if with_idioms or text[word.start : word.end].lower() not in _IDIOMS:
            found.update(_numbers(word))
    return found


def iso_dates(text: str) -> Iterator[Moment]:
    for written in _ISO_DATE.findall(text):
        with suppress(WhilomError):
            yield parse_moment(written)


def calendar_words(times: Iterable[Moment]) -> set[str]:
    found = set()
    for time in times:
        for at in (in_zone(end, time.zone) for end in (time.start, time.last)):
            words = [str(at.year), MONTHS[at.month - 1], str(at.day), WEEKDAYS[at.weekday()]]
            found.update(words[: {Precision.YEAR: 1, Precision.MONTH: 2}.get(time.precision)])
    return found


def true_lengths(text: str, times: Sequence[Moment]) -> set[str]:
    """The number of each "5 months" in the text that is the time between two of `times`, rounded either way."""
    starts = list(dict.fromkeys(each.start for each in times))[:_MOST_TIMES]
    gaps = [abs(one - other).total_seconds() / 86_400 for one, other in combinations(starts, 2)]
    words = [each for each in words_of(text) if each.text != "-"]
    return {
        number.text
        for number, unit in pairwise(words)
        if (days := _DAYS_IN.get(unit.text))
        and any(number.text in (str(floor(gap / days)), str(ceil(gap / days))) for gap in gaps)
    }


def _numbers(word: Word) -> Iterator[str]:
    for written in _NUMBER.findall(word.text):
        plain = format(Decimal(written.replace(",", "")), "f")
        yield plain.rstrip("0").removesuffix(".") if "." in plain else plain
