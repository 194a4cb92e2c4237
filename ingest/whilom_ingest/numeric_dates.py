"""Dates written as three numbers, whose order only their company can tell."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

from whilom.domain.errors import invalid, quoted

DateOrder = Literal["", "dmy", "mdy", "ymd"]
Parts = tuple[str, str, str]

_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
_FIRST_SHORT_YEAR = 1969  # As in POSIX. A rule that moved with the clock would read one file in two ways.


def infer_order(samples: Iterable[Parts]) -> DateOrder:
    """The order that fits every sample, or "" if none does, or if two do and give different dates.

    Nearly every 15/03/21 could also be in 2015, so a short year is taken to come first only if it cannot come last.
    A sample that is no date in any order has no say.
    """
    fitting, order_matters, all_year_first = set(_ORDERS), False, True
    for parts in samples:
        if dates := {order: day for order in _ORDERS if (day := _reading(parts, order))}:
            fitting &= dates.keys()
            order_matters |= dates.get("dmy") != dates.get("mdy")
            all_year_first &= len(parts[0]) == 4
    if all_year_first:
        return "ymd"
    if {"dmy", "mdy"} <= fitting and order_matters:
        return ""
    return next((order for order in _ORDERS if order in fitting), "")


def to_date(parts: Parts, order: DateOrder, setting: str = "--date-order") -> date:
    """A four-digit year at the front settles the order. With no order, the date must settle it alone.

    `setting` is how a message calls the way to give the order.
    """
    spelling = quoted("/".join(parts))
    settled = order or infer_order([parts])
    if not settled:
        raise invalid(f"the date {spelling} could be day first or month first; say dmy or mdy with {setting}")
    if day := _reading(parts, settled):
        return day
    if any(_reading(parts, other) for other in _ORDERS):
        raise invalid(f"{spelling} is no date in the order {settled}; correct it, or give another with {setting}")
    raise invalid(f"{spelling} is not a real date; correct it")


def _reading(parts: Parts, order: DateOrder) -> date | None:
    named = dict(zip("ymd" if len(parts[0]) == 4 else order, parts, strict=True))
    if len(named["y"]) not in (2, 4) or len(named["m"]) > 2 or len(named["d"]) > 2:
        return None
    try:
        return date(_full_year(named["y"]), int(named["m"]), int(named["d"]))
    except ValueError:
        return None


def _full_year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else _FIRST_SHORT_YEAR + (int(digits) - _FIRST_SHORT_YEAR) % 100
