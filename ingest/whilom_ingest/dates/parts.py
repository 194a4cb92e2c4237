"""Parts of a span: its early, middle or late stage, and its first, second or last week, day or half."""

from datetime import date

from whilom.domain.moments import Precision
from whilom_ingest.dates.spans import Span, Unit, shifted
from whilom_ingest.dates.vocabulary import WEEKDAYS

LAST = -1

_THIRDS = {"early": 0, "start": 0, "mid": 1, "late": 2, "end": 2}
_HALF_MONTH = 15
_THIRDS_OF_WEEK = ((0, 3), (1, 3), (3, 4))
"""People divide the working week, so Thursday is already late. Each is a first day and a length."""


def stage(which: str, whole: Span) -> Span:
    """A third, but a half for either side of a month and for early or late in a year: too wide beats too narrow."""
    index = _THIRDS[which]
    if whole == Unit.MONTH.around(whole.first) and which != "mid":
        first_half = Span(whole.first, length=_HALF_MONTH)
        return Span.of_days(shifted(first_half.last, days=1), whole.last) if index else first_half
    if whole == Unit.YEAR.around(whole.first) and which in ("early", "late"):
        return ranked(LAST if index else 1, "half", whole)
    if whole == Unit.WEEK.around(whole.first):
        skipped, length = _THIRDS_OF_WEEK[index]
        return Span(shifted(whole.first, days=skipped), length=length)
    return whole if whole.is_day else _share(index, 3, whole)


def ranked(rank: int, kind: str, whole: Span) -> Span:
    """The `rank`th, or the `LAST`, day, Friday, week, weekend, month, quarter or half of `whole`."""
    if kind == "half":
        return _share(1 if rank == LAST else rank - 1, 2, whole)
    if kind == "week":
        # As in ISO 8601, a week belongs where most of its days are, which is where its Thursday is.
        return Unit.WEEK.around(_ranked_weekday(rank, "thursday", whole))
    if kind == "weekend":
        return Span(_ranked_weekday(rank, "saturday", whole), length=2)
    if kind in WEEKDAYS:
        return Span(_ranked_weekday(rank, kind, whole))
    unit = Unit[kind.upper()]
    part = unit.around(whole.last) if rank == LAST else unit.around(whole.first, rank - 1)
    _require_inside(part.first, whole)
    return part


def edge(side: str, count: int, kind: str, whole: Span) -> Span:
    """The first or last `count` days, weeks, months or years of `whole`."""
    precision, length = Unit[kind.upper()].value
    part = Span(whole.first, precision, length * count)
    _require_inside(part.last, whole)
    if side != "last":
        return part
    first = shifted(shifted(whole.last, days=1), -part.months, 0 if part.months else -part.length)
    return Span(first, precision, part.length)


def _share(index: int, shares: int, whole: Span) -> Span:
    """Measured in the coarsest unit of which `whole` has enough."""
    if not 0 <= index < shares:
        raise ValueError("there is no such share")
    if whole.precision is Precision.YEAR and whole.length >= shares:
        precision, count, months_each = Precision.YEAR, whole.length, 12
    elif whole.months >= shares:
        precision, count, months_each = Precision.MONTH, whole.months, 1
    else:
        precision, count, months_each = Precision.DAY, (whole.last - whole.first).days + 1, 0
    skipped = count * index // shares
    first = shifted(whole.first, months=skipped * months_each, days=0 if months_each else skipped)
    return Span(first, precision, max(count * (index + 1) // shares - skipped, 1))


def _ranked_weekday(rank: int, name: str, whole: Span) -> date:
    weekday = WEEKDAYS.index(name)
    if rank == LAST:
        day = shifted(whole.last, days=-((whole.last.weekday() - weekday) % 7))
    else:
        day = shifted(whole.first, days=(weekday - whole.first.weekday()) % 7 + 7 * (rank - 1))
    _require_inside(day, whole)
    return day


def _require_inside(day: date, whole: Span) -> None:
    if not whole.first <= day <= whole.last:
        raise ValueError("there is no such part")
