"""The numbers and dates in a text, in a form that does not depend on how they were written."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import combinations, pairwise
from math import ceil, floor

from whilom.domain.errors import WhilomError
from whilom.domain.moments import Moment, Precision, in_zone, parse_moment
from whilom_ingest.dates.vocabulary import MONTHS, WEEKDAYS
from whilom_ingest.dates.words import Word, words_of

_ISO_DATE = re.compile(r"(?<![\d-])\d{4}-(?:0[1-9]|1[0-2])(?:-\d\d)?(?!\d)")
_DATE_IN_DIGITS = re.compile(
    r"""(?<![\d.,/-])(?:
        (?P<year>\d{4}) (?:-(?=[01]\d)|/|[年년]\ ?) (?P<month>1[0-2]|0?[1-9]) (?:(?:[-/]|[月월]\ ?) (?P<day>\d\d?))?
      | (?P<one>\d\d?) [./-] (?P<other>\d\d?) [./-] (?P<last>\d{4})
    )(?!\d)""",
    re.VERBOSE,
)
_YEARS = re.compile(r"\b([12]\d)(\d\d)[-/\N{EN DASH}](\d\d)\b(?![-/])")
_NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
# These are more often no number: "the one who", "at first", "a second".
_IDIOMS = ("one", "first", "second")
_DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "year": 365.25, "decade": 3652.5}
_MOST_TIMES = 60
_NEAR = 3
"""In words: the first day of "3 to 5 March"."""


def figures(text: str, *, with_idioms: bool = True) -> set[str]:
    """Numbers as plain decimals. Those of ISO dates are left out."""
    text = _ISO_DATE.sub(" ", text)
    kept = (each for each in words_of(text) if with_idioms or text[each.start : each.end].lower() not in _IDIOMS)
    return {number for word in kept for number in _numbers(word)}


def abridged_years(text: str) -> set[str]:
    """The 2005 of "2003-05"."""
    return {century + last for century, first, last in _YEARS.findall(text) if last > first}


def iso_dates(text: str) -> Iterator[Moment]:
    for written in _ISO_DATE.findall(text):
        with suppress(WhilomError):
            yield parse_moment(written)


class Calendar:
    """What a sentence may say of some times. The 5 of 5 March supports a date, and not "5 kayaks"."""

    def __init__(self, times: Iterable[Moment]) -> None:
        self.words: set[str] = set()
        """Years, months and weekdays."""
        self._dates: set[tuple[int, ...]] = set()
        self._starts = list(dict.fromkeys(self._note(each) for each in times))[:_MOST_TIMES]

    def _note(self, time: Moment) -> float:
        known = {Precision.YEAR: 1, Precision.MONTH: 2}.get(time.precision, 3)
        for at in (in_zone(end, time.zone) for end in (time.start, time.last)):
            self.words.update([str(at.year), MONTHS[at.month - 1], WEEKDAYS[at.weekday()]][:known])
            self._dates.update((at.year, at.month, at.day)[:length] for length in range(1, known + 1))
        return time.start.timestamp()

    def false_dates(self, text: str, stated: set[str]) -> list[str]:
        """Those in digits. `stated` is the words of the evidence, which may spell out a date that nothing resolved."""

        def is_known(year: int, month: int, *day: int) -> bool:
            is_stated = 1 <= month <= len(MONTHS) and {str(year), MONTHS[month - 1], *map(str, day)} <= stated
            return is_stated or (year, month, *day) in self._dates

        found = (each for each in _DATE_IN_DIGITS.finditer(text) if each[0] not in stated)
        return [each[0] for each in found if not any(is_known(*reading) for reading in _readings(each))]

    def true_numbers(self, text: str) -> set[str]:
        """Each day beside its month; and each length, as in "5 months", that lies between two of the times."""
        words = [each for each in words_of(text) if each.text != "-"]
        days = {(MONTHS[date[1] - 1], str(date[2])) for date in self._dates if date[2:]}
        found = {
            number
            for at, word in enumerate(words)
            for number in _numbers(word)
            if any((near.text, number) in days for near in words[max(0, at - _NEAR) : at + _NEAR + 1])
        }
        gaps = [abs(one - other) / 86_400 for one, other in combinations(self._starts, 2)]
        return found | {
            number.text
            for number, unit in pairwise(words)
            if (length := _DAYS_IN.get(unit.text))
            and any(number.text in (str(floor(gap / length)), str(ceil(gap / length))) for gap in gaps)
        }


def without_dates(text: str) -> str:
    return _DATE_IN_DIGITS.sub(" ", text)


def _readings(date: re.Match[str]) -> list[tuple[int, ...]]:
    numbers = [int(each) for each in date.groups() if each]
    if date["year"]:
        return [tuple(numbers)]
    one, other, year = numbers
    return [(year, one, other), (year, other, one)]


def _numbers(word: Word) -> Iterator[str]:
    for written in _NUMBER.findall(word.text):
        plain = format(Decimal(written.replace(",", "")), "f")
        yield plain.rstrip("0").removesuffix(".") if "." in plain else plain
