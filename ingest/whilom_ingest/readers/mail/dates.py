"""Dates as mail programs write them, in headers and, in the user's language, above a forwarded message."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone

from whilom.domain.errors import quoted
from whilom_ingest.numeric_dates import DateOrder
from whilom_ingest.readers.mail.vocabulary import MONTHS

_CLOCK = re.compile(
    r"""(?<![\d:])(?P<hour>\d\d?)(?:[:h]|\.(?=\d\d(?:\.\d\d)?(?![\d.]|,?\ \d)))(?P<minute>\d\d)
    (?:[:.](?P<second>\d\d)(?:\.\d+)?)?(?!\d)
    \ ?(?:(?P<half>[ap])\.?\ ?m\b\.?)?
    \ ?\(?(?P<zone>[a-z]{1,4}\b)?\ ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?!\d))?""",
    re.VERBOSE,
)
_HALVES = {"上午": "a", "午前": "a", "오전": "a", "凌晨": "a", "下午": "p", "午後": "p", "오후": "p", "晚上": "p"}
_ZONES = {
    **dict.fromkeys(("z", "ut", "utc", "gmt", "wet"), 0),
    "est": -5,
    "edt": -4,
    "cst": -6,
    "cdt": -5,
    "mst": -7,
    "mdt": -6,
    "pst": -8,
    "pdt": -7,
    "bst": 1,
    "west": 1,
    "cet": 1,
    "mez": 1,
    "cest": 2,
    "mesz": 2,
    "eet": 2,
    "eest": 3,
    "msk": 3,
    "jst": 9,
    "kst": 9,
    "aest": 10,
    "aedt": 11,
}
_LONGEST = 120


class AmbiguousDateError(ValueError):
    """Such as 03/04/2024."""


def read_date(written: str, order: DateOrder) -> date:
    """A `datetime` if it has a time of day, with an offset if it names one. It raises `ValueError`."""
    text = " ".join(written.lower().split())[:_LONGEST]
    clocks = list(_CLOCK.finditer(text))
    clock = next((each for each in clocks if ":" in each[0]), clocks[-1] if clocks else None)
    days = _days(f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text)
    if len(set(days.values())) > 1 and order not in days:
        raise AmbiguousDateError(f"its date {quoted(written)} could be read two ways")
    if days:
        day = days.get(order) or next(iter(days.values()))
        with suppress(ValueError):
            return datetime.combine(day, _time(clock, text)) if clock else day
    raise ValueError(f"its date {quoted(written)} cannot be read" if text else "it has no date")


def _days(text: str) -> dict[str, date]:
    """The day that it names, in each order of reading that gives one."""
    text = re.sub(r"\([^()]*\)", " ", text)
    numbers = re.findall(r"\d+", text)
    # A weekday comes first, and may be spelt as a month is: "mar" is Tuesday in Spanish.
    months = [MONTHS[word] for word in re.findall(r"[^\W\d_]+", text) if word in MONTHS]
    if len(numbers) == 2 and months:
        numbers.insert(1, str(months[-1]))
        orders = ["ymd" if len(numbers[0]) == 4 else "dmy"]
    elif len(numbers) != 3:
        return {}
    elif len(numbers[0]) == 4:
        orders = ["ymd"]
    else:
        orders = ["dmy"] if re.search(r"\d\. ?\d\d?\. ?\d", text) else ["dmy", "mdy", "ymd"]
    return {order: day for order in orders if (day := _day(*(numbers[order.index(part)] for part in "ymd")))}


def _day(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900
    with suppress(ValueError, OverflowError):
        if 1900 <= century + int(year) < 2200:
            return date(century + int(year), int(month), int(day))
    return None


def _time(clock: re.Match[str], text: str) -> time:
    hour = int(clock["hour"])
    half = clock["half"] or next((half for word, half in _HALVES.items() if word in text), "")
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    return time(hour, int(clock["minute"]), min(int(clock["second"] or 0), 59), tzinfo=_offset(clock))


def _offset(clock: re.Match[str]) -> timezone | None:
    if clock["sign"]:
        length = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(-length if clock["sign"] == "-" else length)
    return timezone(timedelta(hours=_ZONES[clock["zone"]])) if clock["zone"] in _ZONES else None
