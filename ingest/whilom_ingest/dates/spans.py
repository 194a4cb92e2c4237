"""Calendar arithmetic on local dates. What the calendar lacks raises one of `NO_SUCH_TIME`."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum

from whilom.domain.moments import Moment, Precision

NO_SUCH_TIME = (ValueError, OverflowError)


@dataclass(frozen=True, slots=True)
class Span:
    """`length` whole days, months or years."""

    first: date
    precision: Precision = Precision.DAY
    length: int = 1
    stops_on_the_clock: bool = False
    """Its last day counts only up to the time of day at which it was said, as in "the past three days"."""

    @classmethod
    def of_days(cls, first: date, last: date, *, stops_on_the_clock: bool = False) -> "Span":
        if last < first:
            raise ValueError("it ends before it starts")
        return cls(first, Precision.DAY, (last - first).days + 1, stops_on_the_clock)

    @property
    def months(self) -> int:
        return self.length * {Precision.YEAR: 12, Precision.MONTH: 1}.get(self.precision, 0)

    @property
    def last(self) -> date:
        try:
            return shifted(self.first, self.months, -1 if self.months else self.length - 1)
        except NO_SUCH_TIME:
            return date.max

    @property
    def is_day(self) -> bool:
        return self.precision is Precision.DAY and self.length == 1

    def moment(self, zone: str) -> Moment:
        return Moment.period(datetime.combine(self.first, time()), self.precision, zone, self.length)


class Unit(Enum):
    DAY = Precision.DAY, 1
    WEEK = Precision.DAY, 7
    MONTH = Precision.MONTH, 1
    QUARTER = Precision.MONTH, 3
    YEAR = Precision.YEAR, 1
    DECADE = Precision.YEAR, 10
    CENTURY = Precision.YEAR, 100

    def around(self, day: date, steps: int = 0) -> Span:
        """The calendar's week, month and so on that holds `day`, or the one `steps` after that."""
        precision, length = self.value
        if precision is Precision.DAY:
            # Day 1 of the calendar was a Monday, so weeks start on Mondays.
            first = date.fromordinal(((day.toordinal() - 1) // length + steps) * length + 1)
        elif precision is Precision.MONTH:
            first = shifted(date(day.year, 1, 1), months=((day.month - 1) // length + steps) * length)
        else:
            first = date((day.year // length + steps) * length, 1, 1)
        return Span(first, precision, length)


def shifted(day: date, months: int = 0, days: int = 0) -> date:
    if months:
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        day = date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    return day + timedelta(days)
