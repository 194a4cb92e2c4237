"""Lengths of time: "three years", "a couple of weeks", "an hour and a half"."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from whilom.domain.moments import Moment
from whilom_ingest.dates.spans import Span, Unit, shifted
from whilom_ingest.dates.vocabulary import HEDGE, UNIT

_COUNT = r"\d{1,4}(?:\.5| and a half)?|half a|(?:a )?couple(?: of)?|(?:a )?few|a"
_TERM = re.compile(rf"(?:({_COUNT}) )?({UNIT})( and a half)?(?:(?: ,)?(?: and)? (?=\d)| and (?=a )|$)")
_HEDGES = re.compile(rf"(?:(?:{HEDGE}) )*")
_WORDED_COUNTS = {"half": 0.5, "couple": 2, "few": 3}
_MINUTES = {"minute": 1, "hour": 60}
_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120, "century": 1200}
_GRAINS = {
    **dict.fromkeys(("week", "fortnight"), Unit.WEEK),
    "month": Unit.MONTH,
    "quarter": Unit.QUARTER,
    **dict.fromkeys(("year", "decade", "century"), Unit.YEAR),
}
_FINEST_FIRST = list(Unit)
_DAYS_IN_MONTH = 30


@dataclass(frozen=True, slots=True)
class Duration:
    months: int
    days: int
    minutes: int
    grain: Unit
    """The finest unit of the calendar that the words name."""

    def day_from(self, day: date, sign: int) -> date:
        if self.minutes:
            raise ValueError("hours cannot be counted from a whole day")
        return shifted(day, sign * self.months, sign * self.days)

    def span_from(self, day: date, sign: int) -> Span:
        return self.grain.around(self.day_from(day, sign))

    def moment_from(self, said: Moment, sign: int) -> Moment:
        today = said.local().date()
        if not self.minutes:
            return self.span_from(today, sign).moment(said.zone)
        whole_days = shifted(today, sign * self.months, sign * self.days) - today
        return Moment.instant(said.start + whole_days + sign * timedelta(minutes=self.minutes), said.zone)


def read_duration(words: str, *, count_optional: bool = False) -> Duration | None:
    """`count_optional` is for "the past week". Elsewhere "weeks" alone is too vague."""
    hedges = _HEDGES.match(words)
    at, terms = hedges.end() if hedges else 0, []
    while at < len(words):
        term = _TERM.match(words, at)
        if not term or not (term[1] or count_optional):
            return None
        terms.append((_count(term[1] or "a") + (0.5 if term[3] else 0), term[2]))
        at = term.end()
    return _total(terms) if terms else None


def _count(words: str) -> float:
    if words[0].isdigit():
        return float(words.replace(" and a half", ".5"))
    return next((count for name, count in _WORDED_COUNTS.items() if name in words), 1)


def _total(terms: list[tuple[float, str]]) -> Duration:
    months, days, minutes = (
        sum(count * sizes.get(unit, 0) for count, unit in terms) for sizes in (_MONTHS, _DAYS, _MINUTES)
    )
    grain = min((_grain(count, unit) for count, unit in terms), key=_FINEST_FIRST.index)
    return Duration(int(months), int(days + months % 1 * _DAYS_IN_MONTH), int(minutes), grain)


def _grain(count: float, unit: str) -> Unit:
    if unit == "year" and count % 1:
        return Unit.MONTH
    return _GRAINS.get(unit, Unit.DAY)
