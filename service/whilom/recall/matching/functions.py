"""The operators, functions and aggregates that expressions may use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial, reduce

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.facts import Bound, Period
from whilom.domain.identifiers import normal_name
from whilom.domain.moments import Moment, Precision, in_zone, parse_moment, parse_range, spell
from whilom.recall.matching import arithmetic, periods
from whilom.recall.matching.comparing import as_date, compare, equal, sort_keys, unlike
from whilom.recall.matching.data import NO_END, Datum, Quantity, Span, Thing, described, plain, spelled


@dataclass(frozen=True, slots=True)
class Function:
    """It gives nothing if one of its arguments is nothing."""

    usage: str
    arities: tuple[int, ...]
    apply: Callable[..., Datum]
    """Takes the read's present moment, in the first space's zone, and then the arguments."""


def _wrong(datum: Datum, needed: str) -> WhilomError:
    return invalid(f"{described(datum)} is not {needed}; check which variable is meant")


def _date(now: Moment, datum: Datum) -> Moment:
    if date := _start(now, datum) if isinstance(datum, Span) else as_date(datum, now.zone):
        return date
    raise _wrong(datum, "a date")


def _period(now: Moment, datum: Datum) -> Period:
    if isinstance(datum, Span):
        return datum.period
    if isinstance(datum, str) and ".." in datum:
        first, last = parse_range(datum, now.zone)
    elif not (first := (last := as_date(datum, now.zone))):
        raise _wrong(datum, "a period, such as '2024-07..2024-09'")
    return Period(Bound.start_of(first) if first else periods.ALWAYS.start, Bound.end_of(last) if last else None)


def _start(now: Moment, datum: Datum) -> Moment:
    start = _period(now, datum).start
    return parse_moment(spell(start.at, start.precision, start.zone), start.zone)


def _end(now: Moment, datum: Datum) -> Moment:
    end = _period(now, datum).end
    return parse_moment(end.spelled_as_end(), end.zone) if end else NO_END


def _overlap(now: Moment, one: Datum, other: Datum) -> Span | None:
    shared = periods.common(_period(now, one), _period(now, other))
    return Span(shared) if shared else None


def _length(unit: str, now: Moment, first: Datum, second: Datum = None) -> Quantity | None:
    if second is not None:
        return arithmetic.between(_date(now, first), _date(now, second), unit)
    period = _period(now, first)
    end = period.end or Bound(max(now.start, period.start.at), Precision.INSTANT, period.start.zone)
    is_by_clock = period.start.precision is end.precision is Precision.INSTANT
    # By the calendar, a day on which the clocks change is still one day.
    start_at, end_at = (
        b.at if is_by_clock else in_zone(b.at, b.zone).replace(tzinfo=None) for b in (period.start, end)
    )
    return arithmetic.elapsed(start_at, max(start_at, end_at), unit)


def _year(now: Moment, datum: Datum) -> Quantity | None:
    return None if (date := _date(now, datum)) is NO_END else Quantity(Decimal(date.local().year))


def _month(now: Moment, datum: Datum) -> Moment:
    return date if (date := _date(now, datum)) is NO_END else parse_moment(str(date)[:7], date.zone)


def _quantity(datum: Datum) -> Quantity:
    if isinstance(found := plain(datum), Quantity):
        return found
    raise invalid(f"{described(datum)} is not a number; leave it out with a condition, such as unit(?x) = 'EUR'")


def _round(_: Moment, datum: Datum, digits: Datum = None) -> Quantity:
    quantity, places = _quantity(datum), 0 if digits is None else _quantity(digits).number
    if places not in range(-20, 21):
        raise invalid("round() takes a whole number of digits, from -20 to 20; change it")
    rounded = Context(prec=200, rounding=ROUND_HALF_UP).quantize
    return arithmetic.worked_out(rounded, quantity.number, Decimal(1).scaleb(-int(places)), quantity.unit)


def _number(_: Moment, datum: Datum) -> Quantity | None:
    return Quantity(found.number) if isinstance(found := plain(datum), Quantity) else None


def _operator(apply: Callable[[Datum, Datum], Datum]) -> Function:
    return Function("", (2,), lambda _, left, right: apply(left, right))


OPERATORS = {
    "=": _operator(equal),
    "!=": _operator(lambda left, right: not equal(left, right)),
    "<": _operator(lambda left, right: compare(left, right) < 0),
    "<=": _operator(lambda left, right: compare(left, right) <= 0),
    ">": _operator(lambda left, right: compare(left, right) > 0),
    ">=": _operator(lambda left, right: compare(left, right) >= 0),
    "+": _operator(arithmetic.add),
    "-": _operator(arithmetic.subtract),
    "*": _operator(arithmetic.multiply),
    "/": _operator(arithmetic.divide),
    "in": Function("", (), lambda _, left, *choices: any(equal(left, each) for each in choices)),
}
FUNCTIONS = {
    "now": Function("now()", (0,), lambda now: now),
    "start": Function("start(?period)", (1,), _start),
    "end": Function("end(?period)", (1,), _end),
    "ongoing": Function("ongoing(?period)", (1,), lambda now, each: _period(now, each).end is None),
    "overlap": Function("overlap(?period, '2024')", (2,), _overlap),
    "overlaps": Function("overlaps(?period, '2024')", (2,), lambda *given: _overlap(*given) is not None),
    **{
        unit: Function(f"{unit}(?period) or {unit}(?earlier, ?later)", (1, 2), partial(_length, unit))
        for unit in ("days", "months", "years")
    },
    "year": Function("year(?date)", (1,), _year),
    "month": Function("month(?date)", (1,), _month),
    "number": Function("number(?x)", (1,), _number),
    "unit": Function("unit(?x)", (1,), lambda _, x: found.unit if isinstance(found := plain(x), Quantity) else ""),
    "abs": Function("abs(?x)", (1,), lambda _, x: Quantity(_quantity(x).number.copy_abs(), _quantity(x).unit)),
    "round": Function("round(?x) or round(?x, 2)", (1, 2), _round),
    "type": Function("type(?entity)", (1,), lambda _, x: x.entity.type if isinstance(x, Thing) else ""),
    "contains": Function(
        "contains(?x, 'text')", (2,), lambda _, x, part: normal_name(spelled(part)) in normal_name(spelled(x))
    ),
}


def _sum(column: Sequence[Datum]) -> Datum:
    nothing: Datum = Quantity(Decimal(0))
    return reduce(arithmetic.add, map(_quantity, column), nothing)


def _extreme(choose: Callable[..., int], column: Sequence[Datum]) -> Datum:
    keys = sort_keys(column)
    for datum, (family, _) in zip(column, keys, strict=True):
        if family != keys[0][0]:
            raise unlike(column[0], datum, "compare")
    return column[choose(range(len(keys)), key=keys.__getitem__)] if column else None


AGGREGATES: dict[str, Callable[[Sequence[Datum]], Datum]] = {
    "count": lambda column: Quantity(Decimal(len(column))),
    "sum": _sum,
    "avg": lambda column: arithmetic.divide(_sum(column), Quantity(Decimal(len(column)))),
    "min": partial(_extreme, min),
    "max": partial(_extreme, max),
}
"""Each is given a group's data, without those that are nothing."""
