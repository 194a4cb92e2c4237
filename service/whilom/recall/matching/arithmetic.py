"""Arithmetic on numbers with units, and on dates. It is decimal, converts no unit, and rounds only a quotient."""

from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Context, Decimal, DecimalException, Inexact, InvalidOperation, Overflow
from typing import Any

from dateutil.relativedelta import relativedelta

from whilom.domain.errors import invalid
from whilom.domain.moments import Moment, Precision, parse_moment, spell
from whilom.recall.matching.comparing import as_date, common_unit, unlike
from whilom.recall.matching.data import NO_END, TIME_UNITS, Datum, Quantity, described, plain

_EXACT = Context(prec=100, Emin=-100, Emax=100, traps=[Inexact, InvalidOperation, Overflow])
_ROUNDED = Context(prec=28, Emin=-100, Emax=100, traps=[InvalidOperation, Overflow])
_PRECISIONS = dict(zip(TIME_UNITS, (Precision.YEAR, Precision.MONTH, Precision.DAY, Precision.DAY), strict=False))


def add(left: Datum, right: Datum) -> Datum:
    one, other = plain(left), plain(right)
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        return worked_out(_EXACT.add, one.number, other.number, common_unit(one, other, "add"))
    if isinstance(one, Moment) and isinstance(other, Quantity):
        return _shifted(one, other, 1)
    if isinstance(one, Quantity) and isinstance(other, Moment):
        return _shifted(other, one, 1)
    raise unlike(left, right, "add")


def subtract(left: Datum, right: Datum) -> Datum:
    one, other = plain(left), plain(right)
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        return worked_out(_EXACT.subtract, one.number, other.number, common_unit(one, other, "subtract"))
    if isinstance(one, Moment) and isinstance(other, Quantity) and other.unit:
        return _shifted(one, other, -1)
    zone = next((each.zone for each in (one, other) if isinstance(each, Moment)), "UTC")
    if (later := as_date(one, zone)) and (earlier := as_date(other, zone)):
        return between(earlier, later, "days")
    raise unlike(left, right, "subtract")


def multiply(left: Datum, right: Datum) -> Datum:
    one, other = _numbers(left, right, "multiply")
    if "%" in (one.unit, other.unit) and one.unit and other.unit:
        share, whole = (one, other) if one.unit == "%" else (other, one)
        return worked_out(lambda a, b: _EXACT.multiply(a, b).scaleb(-2, _EXACT), whole.number, share.number, whole.unit)
    if one.unit and other.unit:
        raise invalid(f"cannot multiply {described(left)} by {described(right)}; drop one unit with number(?x)")
    return worked_out(_EXACT.multiply, one.number, other.number, one.unit or other.unit)


def divide(left: Datum, right: Datum) -> Datum:
    """By 0, it gives nothing."""
    one, other = _numbers(left, right, "divide")
    if other.unit and other.measure != one.measure:
        raise invalid(f"cannot divide {described(left)} by {described(right)}; drop the unit with number(?x)")
    unit = "" if other.unit else one.unit
    return worked_out(_ROUNDED.divide, one.number, other.number, unit) if other.number else None


def worked_out(operation: Callable[[Decimal, Decimal], Decimal], one: Decimal, other: Decimal, unit: str) -> Quantity:
    try:
        return Quantity(_EXACT.normalize(_EXACT.plus(operation(one, other))), unit)
    except DecimalException:
        raise invalid("a number has more than 100 digits; leave it out with a condition") from None


def between(earlier: Moment, later: Moment, unit: str) -> Quantity | None:
    """From start to start: days with their fraction, or whole months or years."""
    if NO_END in (earlier, later):
        return None
    if earlier.precision is later.precision is Precision.INSTANT:
        return elapsed(earlier.start, later.start, unit)
    return elapsed(earlier.local().replace(tzinfo=None), later.local().replace(tzinfo=None), unit)


def elapsed(start: datetime, end: datetime, unit: str) -> Quantity:
    if unit == "days":
        microseconds, day = (Decimal(each // timedelta.resolution) for each in (end - start, timedelta(days=1)))
        return worked_out(_ROUNDED.divide, microseconds, day, unit)
    passed = relativedelta(end, start)
    return Quantity(Decimal(passed.years if unit == "years" else 12 * passed.years + passed.months), unit)


def _shifted(date: Moment, length: Quantity, sign: int) -> Moment:
    if length.measure not in TIME_UNITS or length.number != length.number.to_integral_value():
        raise invalid(f"cannot move a date by {described(length)}; use a whole number of {', '.join(TIME_UNITS)}")
    if date is NO_END:
        return date
    precision = max(date.precision, _PRECISIONS.get(length.measure, Precision.INSTANT), key=list(Precision).index)
    try:
        step: dict[str, Any] = {length.measure: sign * int(length.number)}
        return parse_moment(spell(date.local() + relativedelta(**step), precision, date.zone), date.zone)
    except (OverflowError, ValueError):
        raise invalid(f"{described(length)} takes {date} out of the years 1 to 9999; use less") from None


def _numbers(left: Datum, right: Datum, verb: str) -> tuple[Quantity, Quantity]:
    one, other = plain(left), plain(right)
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        return one, other
    raise unlike(left, right, verb)
