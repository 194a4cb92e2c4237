"""The date that a file states: in its metadata, on a line at its top, or in its name."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from dateutil.parser import parserinfo

from whilom.domain.errors import quoted
from whilom_ingest.numeric_dates import DateOrder

_MONTH = "|".join(name for names in parserinfo.MONTHS for name in names)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)", re.IGNORECASE | re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})(?P<mark>[-/._])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?=\d{6}\b|\D|$)(?P<clock>\d{6})?",
        rf"{_DAY}(?: of |\. |[-_ ])?(?P<month>{_MONTH})[-_.,]{{0,2}} ?(?P<year>\d{{4}})",
        rf"(?<![a-z])(?P<month>{_MONTH})\.? {_DAY},? (?P<year>\d{{4}})",
        r"(?P<first>\d\d?)(?P<mark>[-/._])(?P<second>\d\d?)(?P=mark)(?P<third>\d{4}|\d\d)",
        rf"^(?P<month>{_MONTH}),? (?P<year>\d{{4}})",
    )
]
_CLOCK = re.compile(
    r"(?:[T_-]|,? (?:at )?)(?P<hour>\d\d?)(?P<mark>[:.]|(?=\d{4}))(?P<minute>\d\d)"
    r"(?:(?P=mark)(?P<second>\d\d)(?:\.\d+)?)?(?!\d)(?: ?(?i:(?P<half>[ap])\.?m\b\.?))?"
    r"(?: ?\(?(?P<zone>Z|[A-Z]{1,3}T|UTC)(?![A-Za-z]))?(?: ?(?P<offset>[+-]\d\d?(?::?\d\d)?)(?![\d:]))?",
    re.ASCII,
)
_DATE_LINE = re.compile(r"(?:^[-* ]*|\| )(?:meeting )?date ?(?::(?: \|)?|\|) ?(.+)", re.IGNORECASE)
_TOP_LINES, _FIRST_LINES = 15, 2
_TOP_CHARACTERS = 2_000
_EPOCHS = ("0001-01-01", "1601-01-01", "1970-01-01", "1980-01-01")


@dataclass(frozen=True, slots=True)
class OwnDate:
    time: str = ""
    doubt: str = ""
    """Why a stated date was not taken, as a message."""


def first_settled(*dates: OwnDate) -> OwnDate:
    """The first that has a time, or else the first doubt."""
    return min(dates, key=lambda each: (not each.time, not each.doubt), default=OwnDate())


def date_in(text: str, order: DateOrder) -> OwnDate:
    """The first date in a short text, with the time of day if one follows it."""
    text = " ".join(text[:_TOP_CHARACTERS].split())
    for match in sorted((each for spelling in _SPELLINGS for each in spelling.finditer(text)), key=re.Match.start):
        days = _readings(match.groupdict(), order)
        if len(days) > 1:
            return OwnDate(
                doubt=f"its date {quoted(match[0])} could be {' or '.join(days)}, so it is left undated; "
                "settle it with --date-order dmy|mdy|ymd"
            )
        if days:
            run_on = match.groupdict().get("clock")
            rest = f"T{run_on}" if run_on else text[match.end() :]
            return OwnDate(_with_clock(days[0], rest, text[: match.start()].endswith(("GMT", "UTC"))))
    return OwnDate()


def stated_date(value: str, order: DateOrder) -> OwnDate:
    """The date in a field that should hold one. Programs write the first day of their calendar for none."""
    found = date_in(value, order)
    if found == OwnDate() and any(map(str.isdigit, value)) and not value.startswith(_EPOCHS):
        return OwnDate(doubt=f"its date {quoted(value)} cannot be read, so it is left undated; give one with --time")
    return OwnDate() if found.time.startswith(_EPOCHS) else found


def date_line(text: str, order: DateOrder) -> OwnDate:
    """The date on a "Date:" line at the top, or alone on a first line. Several date its entries, and not the whole."""
    lines = [" ".join(line.split()) for line in text[:_TOP_CHARACTERS].split("\n") if line.strip()]
    stated = {match[1] for line in lines[:_TOP_LINES] if (match := _DATE_LINE.search(line))}
    if not stated and any(map(_is_only_a_date, lines[:_FIRST_LINES])):
        stated = set(filter(_is_only_a_date, lines))
    return stated_date(stated.pop(), order) if len(stated) == 1 else OwnDate()


def _is_only_a_date(line: str) -> bool:
    """With a year of four digits that stands apart, or it could be a version or a number."""
    bare = line.strip("#*_ ")
    return bool(re.search(r"\b\d{4}\b", bare)) and any(spelling.fullmatch(bare) for spelling in _SPELLINGS)


def has_offset(time: str) -> bool:
    return bool(re.search(r"[T ].*(Z|UTC|[+-]\d\d(:?\d\d)?)$", time.strip(), re.IGNORECASE))


def _readings(parts: dict[str, str], order: DateOrder) -> list[str]:
    if "first" not in parts:
        month = parts["month"] if parts["month"].isdigit() else str(parserinfo().month(parts["month"]))
        day = _real_day(parts["year"], month, parts.get("day", "1"))
        return [day if "day" in parts else day[:7]] if day else []
    first, second, third = parts["first"], parts["second"], parts["third"]
    days = {
        "dmy": _real_day(third, second, first),
        "mdy": _real_day(third, first, second),
        "ymd": _real_day(first, second, third) if len(first) == len(second) == 2 else "",
    }
    return [days[order]] if days.get(order) else sorted(set(days.values()) - {""})


def _real_day(year: str, month: str, day: str) -> str:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return date(century + int(year), int(month), int(day)).isoformat()
    except ValueError:
        return ""


def _with_clock(day: str, rest: str, is_utc: bool) -> str:
    """The day alone if the zone is an abbreviation such as CST, of which several zones have the same."""
    clock = _CLOCK.match(rest)
    if not clock or clock["zone"] not in (None, "Z", "UT", "UTC", "GMT"):
        return day
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    offset = clock["offset"] or ("Z" if clock["zone"] or is_utc else "")
    if offset.startswith("-") and not (clock["second"] or clock["zone"] or rest.startswith("T")):
        return day  # "10:00-11:00" is when a meeting starts and ends.
    offset = re.sub(r"^([+-])(\d)\b", r"\g<1>0\2", offset)
    with suppress(ValueError):
        return datetime.fromisoformat(
            f"{day}T{hour:02}:{clock['minute']}:{clock['second'] or '00'}{offset}"
        ).isoformat()
    return day
