"""Dates and times as business systems write them, brought to ISO 8601."""

import re
from datetime import UTC, date, datetime, time, timedelta

from dateutil.parser import parserinfo

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.moments import parse_moment
from whilom_ingest.numeric_dates import DateOrder, Parts, to_date

NO_END = "9999-12-31"

_LONGEST = 80
_FAR_FUTURE = "2999"  # Systems that need an end write 2999, 3000, 4712 or 9999.
_OPEN_ENDS = frozenset({"present", "current", "ongoing", "open", "infinity"})
_NO_DATE = re.compile(r"0[0\s:/.-]*")
_REST = r"(?:(?:,? at |,? |t)(?P<clock>\d\d?(?::\d\d|\s?[ap]).*))?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_NUMERIC = re.compile(rf"{_WEEKDAY}(\d{{1,4}})([-/.]) ?(\d\d?)\2 ?(\d{{1,4}})\.?{_REST}")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?", r"(?P<year>\d{4}|\d\d)"
_WORDED = [
    re.compile(rf"{_WEEKDAY}{_DAY}(?: of |[-/ ])?{_MONTH}(?:, |[-/ ])?{_YEAR}{_REST}"),
    re.compile(rf"{_WEEKDAY}{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}{_REST}"),
    re.compile(rf"(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}{_REST}"),
]
_WHOLE_MONTH = re.compile(r"(?P<month>[a-z]{3,9}|\d\d?)(?:\.?,? |[-/.])(?P<year>\d{4})")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?P<second>:\d\d(?:[.,]\d+)?)?)? ?(?:(?P<half>[ap])\.? ?m\.?)?"
    r" ?(?P<utc>z|utc|gmt)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?"
)
_COUNT = re.compile(r"(\d+)(?:[.,](\d+))?")
_COMPACT = re.compile(r"((?:19|20|99)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?")
_SHEET_EPOCH = datetime.combine(date(1899, 12, 30), time.min)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_SERIAL = "2958465"
_LAST_UNIX_DAYS = "253402"
_DOUBTFUL_SHORT_YEARS = range(40, 69)
_NAMES = parserinfo()


def read_time(text: str, order: DateOrder) -> str:
    """At the precision that it was written in. Empty for a date of zeros, and `NO_END` for the far future."""
    plain = _plain(text)
    if not text or _NO_DATE.fullmatch(plain):
        return ""
    if plain in _OPEN_ENDS:
        return NO_END
    try:
        iso = _counted(plain) or _with_separate_clock(plain, order) or _whole_month(plain) or _iso(plain)
    except (ValueError, OverflowError):
        raise invalid(
            f"{quoted(text)} is not a time that can be read; write a real date, as 2024-05-02, 2 May 2024 "
            "or 2024-05-02T09:30:00+02:00"
        ) from None
    return NO_END if iso[:4] >= _FAR_FUTURE else iso


def numeric_parts(text: str) -> Parts | None:
    found = _NUMERIC.fullmatch(_plain(text))
    return (found[1], found[3], found[4]) if found else None


def is_plainly_date(text: str) -> bool:
    """For a value, which may as well be a code or a version: 1.2.24 and 2024.1.5 are left alone."""
    plain = _plain(text)
    if found := _NUMERIC.fullmatch(plain):
        first, separator, third = found.group(1, 2, 4)
        if len(first) == 4:
            return separator == "/" and _reads(text, "ymd")
        is_whole = len(third) == 4 or (separator == "/" and len(third) == 2)
        return is_whole and (_reads(text, "dmy") or _reads(text, "mdy"))
    return any(shape.fullmatch(plain) for shape in _WORDED) and not plain.isalnum() and _reads(text, "")


def _reads(text: str, order: DateOrder) -> bool:
    try:
        return read_time(text, order) not in ("", NO_END)
    except WhilomError:
        return False


def _plain(text: str) -> str:
    return " ".join(text.lower().split()) if len(text) <= _LONGEST else ""


def _counted(plain: str) -> str:
    """A bare number. Each kind has its own length, within the years that records are about."""
    # 2024.05 is a month.
    if not (found := _COUNT.fullmatch(plain)) or (len(found[1]) <= 4 and found[2] not in (None, "0")):
        return ""
    whole, fraction = found[1], float(f"0.{found[2] or 0}")
    if len(whole) == 4 and (whole < _FAR_FUTURE or whole == "9999"):
        return _iso(whole)
    if (len(whole) == 5 and "10000" <= whole < "80000") or whole == _LAST_SERIAL:
        at = _SHEET_EPOCH + timedelta(days=int(whole), seconds=round(fraction * 86_400))
        return at.isoformat() if fraction else at.date().isoformat()
    if compact := _COMPACT.fullmatch(whole):
        year, month, day, hour, minute, second = compact.groups()
        return _iso(f"{year}-{month}-{day}" + (f"T{hour}:{minute}:{second or '00'}" if hour else ""))
    if whole.startswith(_LAST_UNIX_DAYS) and len(whole) in (12, 15):
        return NO_END
    if len(whole) in (9, 10, 12, 13):
        unit = timedelta(seconds=1) if len(whole) <= 10 else timedelta(milliseconds=1)
        return _iso((_UNIX_EPOCH + unit * int(whole) + unit * fraction).isoformat())
    raise ValueError


def _with_separate_clock(plain: str, order: DateOrder) -> str:
    if found := _NUMERIC.fullmatch(plain):
        day = to_date((found[1], found[3], found[4]), order, "--date-order, or date_order in the mapping")
        is_short = max(len(found[1]), len(found[4])) < 4
    elif found := next(filter(None, (shape.fullmatch(plain) for shape in _WORDED)), None):
        day = to_date((found["day"], str(_month(found["month"])), found["year"]), "dmy")
        is_short = len(found["year"]) < 4
    else:
        return ""
    if is_short and day.year % 100 in _DOUBTFUL_SHORT_YEARS:
        raise invalid(f"{quoted(plain)} could be in {day.year - 100} or {day.year}; write the year in full")
    return _iso(f"{day}T{_clock(found['clock'])}") if found["clock"] else day.isoformat()


def _clock(plain: str) -> str:
    if not (found := _CLOCK.fullmatch(plain)) or (found["half"] and int(found["hour"]) > 12):
        raise ValueError
    hour = int(found["hour"]) % 12 + 12 * (found["half"] == "p") if found["half"] else int(found["hour"])
    return f"{hour:02}:{found['minute'] or '00'}{found['second'] or ''}{found['offset'] or 'Z' * bool(found['utc'])}"


def _whole_month(plain: str) -> str:
    found = _WHOLE_MONTH.fullmatch(plain)
    return _iso(f"{found['year']}-{_month(found['month'])}") if found else ""


def _month(name: str) -> int:
    if not (month := int(name) if name.isdigit() else _NAMES.month(name)):
        raise ValueError
    return month


def _iso(text: str) -> str:
    """One spelling for each time. One with no offset keeps none, because its zone is the space's."""
    try:
        moment = parse_moment(text)
    except WhilomError:
        raise ValueError from None
    if moment.start != moment.end:
        return text.upper() if "w" in text else str(moment)
    return datetime.fromisoformat(text.upper().replace(" UTC", "Z")).isoformat().replace("+00:00", "Z")
