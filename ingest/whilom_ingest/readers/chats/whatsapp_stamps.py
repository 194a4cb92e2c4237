"""The date and time that open each message of a WhatsApp export, as the phone's locale spells them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import groupby

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom_ingest.numeric_dates import DateOrder, Parts, infer_order, to_date

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"

_GAP = rf"[\s{DIRECTION_MARKS}]{{0,4}}"
_BETWEEN = rf"{_GAP}[-/.年月년월]{_GAP}"
_DATE = rf"(?P<date>(?P<a>\d{{1,4}}){_BETWEEN}(?P<b>\d\d?){_BETWEEN}(?P<c>\d{{1,4}})(?!\d))[.日일]?"
_CLOCK = r"(?P<hour>\d\d?)(?:[:.]|\sh\s)(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
_WORDS = r"[^\d\[\]:\-\u2013]{0,24}?"
_END = rf"(?P<end>(?(open)\]:?|(?:\s{_GAP}[-\u2013]|:)(?=\s|$)))\s?"
_STAMPS = [
    re.compile(rf"{_GAP}(?P<open>\[)?{_GAP}{spelling}{_END}")
    for spelling in (
        rf"{_DATE}(?P<before>{_WORDS}){_CLOCK}(?P<after>{_WORDS})",
        rf"(?P<before>){_CLOCK}(?P<after>{_WORDS}){_DATE}{_GAP}",
    )
]
_FILLER = re.compile(rf"[.,\u060c\uff0c{DIRECTION_MARKS}]")
_CONNECTIVES = frozenset("à às a las alle at um om kl klo uhr h hs ч г р น".split())  # noqa: RUF001

# Each mark by the first of the twelve hours that it may stand for.
_FIRST_HOURS = {
    mark: hour
    for hour, marks in {
        0: "am vorm morgens vormittags fm ap dop de öö sa pg πμ дп ص قظ قبلازظهر पूर्वाह्न 上午 早上 清晨 凌晨 午前 오전 "
        "inthemorning damanhã damadrugada delamañana delamadrugada",
        10: "mittags noon meio-dia delmediodía 中午",
        12: "pm nachm nachmittags abends em ip odp du ös ch ptg μμ пп م بظ بعدازظهر अपराह्न 下午 傍晚 午後 오후 "
        "intheafternoon intheevening datarde delatarde",
        18: "nachts atnight midnight danoite delanoche 晚上 半夜 午夜",
    }.items()
    for mark in marks.split()
}
# A year outside these is in another calendar, or is a day that was taken for a year.
_YEARS = range(2009, 2052)
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")


@dataclass(frozen=True, slots=True)
class Stamp:
    parts: Parts
    hour: int
    minute: int
    second: int | None
    mark: str
    """Whatever words stand by the time, such as "pm"."""
    layout: tuple[object, ...]
    """The same for all the stamps of one export, and seldom for a line that was pasted into a message."""

    @property
    def is_bracketed(self) -> bool:
        return self.layout[0] == "]"

    @property
    def has_known_mark(self) -> bool:
        return not self.mark or self.mark in _FIRST_HOURS

    def moment(self, order: DateOrder) -> datetime:
        if not self.has_known_mark:
            raise invalid(f"{quoted(self.mark)} is no known part of the day; export it with the phone on 24-hour time")
        if self.hour > 23 or self.minute > 59 or (self.second or 0) > 59:
            raise invalid(f"{self.hour}:{self.minute:02} is not a time of day; correct it")
        hour = self.hour
        if self.mark and hour <= 12:
            hour = (_FIRST_HOURS[self.mark] + (hour - _FIRST_HOURS[self.mark]) % 12) % 24
        return datetime.combine(_day(self.parts, order), time(hour, self.minute, self.second or 0))


def split_stamp(line: str) -> tuple[Stamp, str] | None:
    """The stamp that opens a line, and the rest of it."""
    if not (found := _STAMPS[0].match(line) or _STAMPS[1].match(line)):
        return None
    words = [_FILLER.sub("", word) for word in f"{found['before']} {found['after']}".lower().split()]
    mark = "".join(words)
    if mark not in _FIRST_HOURS:
        mark = "".join(word for word in words if word not in _CONNECTIVES)
    a, b, c = (str(int(found[part])).zfill(len(found[part])) for part in "abc")
    second = int(found["second"]) if found["second"] else None
    layout = (found["end"].strip()[-1].replace("\u2013", "-"), found.re is _STAMPS[0], bool(mark), second is None)
    return Stamp((a, b, c), int(found["hour"]), int(found["minute"]), second, mark, layout), line[found.end() :]


def order_of(dates: Iterable[Parts]) -> DateOrder:
    """From the dates of a chat's messages, in the order in which they stand."""
    days = [parts for parts, _ in groupby(dates) if _has_a_say(parts)]
    inferred = infer_order(days)
    readings = {order: reading for order in _ORDERS if (reading := _days(days, order))}
    forwards = [order for order, reading in readings.items() if reading == sorted(reading)]
    is_one_day_of_many_years = len({a for a, _, _ in days}) == 1 < len({c for _, _, c in days})
    # 24/03/10 and 24/03/15 are more likely five days apart than five years.
    if inferred != "ymd" and {"ymd", "dmy"} <= {*forwards} and is_one_day_of_many_years:
        raise invalid(f"its dates, such as {'/'.join(days[0])}, could be year first; say with --date-order ymd or dmy")
    if not days or inferred in forwards:
        return inferred
    usual: list[DateOrder] = [order for order in forwards if order != "ymd"]
    for candidates in (usual, forwards, list(readings)):
        if len(candidates) == 1:
            return candidates[0]
    if inferred in readings:
        return inferred
    doubt = "could be day first or month first" if readings else "do not all have day and month in one order"
    raise invalid(f"its dates, such as {'/'.join(days[0])}, {doubt}; say which with --date-order dmy or mdy")


def _has_a_say(parts: Parts) -> bool:
    """A slip such as 31/02/24 must not move a whole chat to the year 2031."""
    with suppress(WhilomError):
        to_date(parts, "dmy" if int(parts[1]) <= 12 else "mdy")
        return any(_days([parts], order) for order in _ORDERS)
    return False


def _days(dates: Sequence[Parts], order: DateOrder) -> list[date]:
    with suppress(WhilomError):
        return [_day(parts, order) for parts in dates]
    return []


def _day(parts: Parts, order: DateOrder) -> date:
    if (day := to_date(parts, order)).year not in _YEARS:
        raise invalid(
            f"{day.year} is not a year of WhatsApp; give another --date-order, "
            "or export it with the phone on the Gregorian calendar"
        )
    return day
