"""Times as people state them: an instant, or a whole day, month or year in some zone."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from enum import StrEnum, auto
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil.relativedelta import relativedelta

from whilom.domain.errors import Reason, WhilomError, invalid, quoted

DAWN = datetime.min.replace(tzinfo=UTC)
FOREVER = datetime.max.replace(tzinfo=UTC)
TICK = timedelta(microseconds=1)


class Precision(StrEnum):
    YEAR = auto()
    MONTH = auto()
    DAY = auto()
    INSTANT = auto()


_LENGTH = {
    Precision.YEAR: relativedelta(years=1),
    Precision.MONTH: relativedelta(months=1),
    Precision.DAY: relativedelta(days=1),
    Precision.INSTANT: relativedelta(),
}
_ISO_WIDTH = {Precision.YEAR: 4, Precision.MONTH: 7, Precision.DAY: 10}
_YEAR_FIRST = re.compile(r"(\d{4})(?:([-/.])(\d\d?)(?:\2(\d\d?))?)?", re.ASCII)
# `fromisoformat` takes any character between date and time, and so reads many Unix timestamps as the 1700s.
_ISO_SHAPE = re.compile(r"\d{4}(-?\d\d-?\d\d|-?W\d\d(-?\d)?)([T ].+)?", re.ASCII | re.IGNORECASE)
_SLASHED_DATE = re.compile(r"^(\d{4})[/.](\d\d)[/.](\d\d)(?=[T ])", re.ASCII)
_OFFSET = re.compile(r"([+-])([01]\d|2[0-3]):([0-5]\d)", re.ASCII)


@dataclass(frozen=True, slots=True)
class Moment:
    """The half-open stretch [start, end) in UTC. An instant starts and ends together."""

    start: datetime
    end: datetime
    precision: Precision
    zone: str

    @classmethod
    def instant(cls, at: datetime, zone: str = "UTC") -> "Moment":
        return cls(_to_utc(at), _to_utc(at), Precision.INSTANT, zone)

    @classmethod
    def period(cls, first: datetime, precision: Precision, zone: str, length: int = 1) -> "Moment":
        """`length` years, months or days, from the wall-clock time `first` in `zone`."""
        local = first.replace(tzinfo=time_zone(zone))
        try:
            end = _to_utc(local + _LENGTH[precision] * length)
        except (OverflowError, ValueError):
            end = FOREVER
        return cls(_to_utc(local), end, precision, zone)

    @property
    def last(self) -> datetime:
        """The latest instant that belongs to it."""
        return max(self.start, just_before(self.end))

    def local(self) -> datetime:
        return in_zone(self.start, self.zone)

    def __str__(self) -> str:
        return spell(self.start, self.precision, self.zone)


def parse_moment(text: str, zone: str | None = None, default_zone: str = "UTC") -> Moment:
    """Read an ISO 8601 time. Its zone is `zone`, else its own offset, else `default_zone`."""
    text = _SLASHED_DATE.sub(r"\1-\2-\3", text.strip())
    try:
        if date := _YEAR_FIRST.fullmatch(text):
            year, _, month, day = date.groups()
            precision = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
            first = datetime(int(year), int(month or 1), int(day or 1), tzinfo=UTC)
            return Moment.period(first, precision, zone or default_zone)
        if not _ISO_SHAPE.fullmatch(text):
            raise ValueError
        at = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
    except ValueError:
        raise invalid(
            f"{quoted(text)} is not a time; write a real date, year first, as 2024, 2024-05, 2024-05-02 "
            "or 2024-05-02T09:30:00+02:00"
        ) from None
    if "T" not in text.upper() and " " not in text:
        return Moment.period(at, Precision.DAY, zone or default_zone, 7 if _is_week(text) else 1)
    if at.tzinfo is None:
        zone = zone or default_zone
        return Moment.instant(at.replace(tzinfo=time_zone(zone)), zone)
    return Moment.instant(at, zone or _offset_name(at))


def parse_range(text: str, zone: str) -> tuple[Moment | None, Moment | None]:
    """Read "A..B", of which either side may be missing, or one period that stands for both."""
    opening, dots, closing = text.partition("..")
    first, last = (
        parse_moment(side, default_zone=zone) if side.strip() else None
        for side in (opening, closing if dots else opening)
    )
    require_order(first, last)
    return first, last


def require_order(start: Moment | None, end: Moment | None) -> None:
    if start and end and end.last < start.start:
        raise WhilomError(
            Reason.IMPOSSIBLE_PERIOD,
            f"the period ends ({end}) before it starts ({start}); correct one of the two, or swap them",
        )


@cache
def time_zone(name: str) -> tzinfo:
    """The zone for an IANA name in any letter case, or for an offset such as +01:00."""
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups()
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    if name.upper() in ("UTC", "Z"):
        return UTC
    if known := _iana_names().get(name.casefold()):
        return ZoneInfo(known)
    raise invalid(f"{quoted(name)} is not a time zone; use an IANA name such as Europe/Lisbon")


def in_zone(at: datetime, zone: str) -> datetime:
    try:
        return at.astimezone(time_zone(zone))
    except OverflowError:
        return at


def spell(at: datetime, precision: Precision, zone: str) -> str:
    """ISO 8601 in the local time of `zone`, no finer than `precision`."""
    return in_zone(at, zone).isoformat().replace("+00:00", "Z")[: _ISO_WIDTH.get(precision)]


def just_before(at: datetime) -> datetime:
    """Callers may give the first and the last instant that there is, so no step from one may overflow."""
    return at - TICK if at > DAWN else at


def just_after(at: datetime) -> datetime:
    return at + TICK if at < FOREVER else at


def now() -> datetime:
    return datetime.now(UTC)


def _to_utc(at: datetime) -> datetime:
    try:
        return at.astimezone(UTC)
    except OverflowError:
        return DAWN if at.year == 1 else FOREVER


def _offset_name(at: datetime) -> str:
    offset = f"{at:%z}"
    return f"{offset[:3]}:{offset[3:5]}" if at.utcoffset() else "UTC"


def _is_week(text: str) -> bool:
    return text.upper()[-3] == "W"


@cache
def _iana_names() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}
