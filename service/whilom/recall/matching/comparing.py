"""Comparison and order. Unlike units and types have no order, and are refused."""

from collections.abc import Sequence
from typing import Any

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.identifiers import normal_name
from whilom.domain.moments import Moment, Precision, parse_moment
from whilom.recall.matching.data import Datum, Quantity, Span, Thing, described, identity, plain, spelled

SortKey = tuple[str, Any]
"""Only keys of the same family, the first part, can be ordered. That of nothing is empty."""


def equal(left: Datum, right: Datum) -> bool:
    if isinstance(left, Thing) and isinstance(right, Thing):
        return left is right
    if isinstance(left, Thing) or isinstance(right, Thing):
        thing, other = (left, right) if isinstance(left, Thing) else (right, left)
        is_named = isinstance(thing, Thing) and spelled(other) in thing.references
        # A name such as 3M only looks like an amount, so it is never refused for its unit.
        is_date = isinstance(plain(thing), Moment) and equal(plain(thing), other)
        return is_named or is_date or identity(plain(thing)) == identity(other)
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        return compare(left, right) == 0
    if isinstance(left, Span) != isinstance(right, Span):
        raise unlike(left, right, "compare")
    if Moment in (type(left), type(right)) and as_date(left, "UTC") and as_date(right, "UTC"):
        return compare(left, right) == 0
    return identity(left) == identity(right)


def compare(left: Datum, right: Datum) -> int:
    """Below, at or above 0. Dates are compared at the coarser precision, so a day equals its year."""
    one, other = plain(left), plain(right)
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        common_unit(one, other, "compare")
        return _sign(one.number, other.number)
    if isinstance(one, Moment) and (date := as_date(other, one.zone)):
        return _compare_dates(one, date)
    if isinstance(other, Moment) and (date := as_date(one, other.zone)):
        return _compare_dates(date, other)
    if isinstance(left, Thing | str) and isinstance(right, Thing | str):
        return _sign(normal_name(spelled(left)), normal_name(spelled(right)))
    raise unlike(left, right, "compare")


def as_date(datum: Datum, zone: str) -> Moment | None:
    """Four digits are a year where a date is needed."""
    found = plain(datum)
    if isinstance(found, Quantity | str) and len(year := str(found)) == 4 and year.isdecimal():
        return parse_moment(year, zone)
    return found if isinstance(found, Moment) else None


def common_unit(one: Quantity, other: Quantity, verb: str) -> str:
    """A plain 0 is the same in every unit."""
    if one.measure == other.measure or not (other.unit or other.number):
        return one.unit
    if not (one.unit or one.number):
        return other.unit
    raise unlike(one, other, verb)


def sort_keys(column: Sequence[Datum]) -> list[SortKey]:
    """Entities go by name, unless all of their names are numbers or dates."""
    by_name = any(isinstance(plain(each), str) for each in column if isinstance(each, Thing))
    data = [spelled(each) if by_name and isinstance(each, Thing) else plain(each) for each in column]
    if zone := next((each.zone for each in data if isinstance(each, Moment)), ""):
        data = [as_date(each, zone) or each for each in data]
    return list(map(_sort_key, data))


def unlike(left: Datum, right: Datum, verb: str) -> WhilomError:
    one, other = plain(left), plain(right)
    if isinstance(one, Span) or isinstance(other, Span):
        fix = "take the period's start(), end() or days(), or use overlaps()"
    elif not (isinstance(one, Quantity) and isinstance(other, Quantity)):
        fix = "keep to one type with an earlier condition, such as unit(?x) = 'EUR'"
    elif one.unit and other.unit:
        fix = "their units differ, so select unit(?x) to group by it, or keep to one: unit(?x) = 'EUR'"
    else:
        fix = f"write the unit too, as in 5 {one.unit or other.unit}, or drop it with number(?x)"
    return invalid(f"cannot {verb} {described(left)} and {described(right)}; {fix}")


def _sort_key(datum: Datum) -> SortKey:
    match datum:
        case None:
            return "", 0
        case Quantity():
            return f"number {datum.measure}", datum.number
        case Moment():
            return "date", (datum.start, datum.end)
    return type(datum).__name__, identity(datum)


def _compare_dates(one: Moment, other: Moment) -> int:
    if Precision.INSTANT in (one.precision, other.precision):
        return (one.start > other.last) - (one.last < other.start)
    # By the calendar, since one day in two zones is two stretches of time.
    width = min(len(str(one)), len(str(other)))
    return _sign(str(one)[:width], str(other)[:width])


def _sign(one: Any, other: Any) -> int:
    return int(one > other) - int(one < other)
