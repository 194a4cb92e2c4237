"""The calendar's own names: dates, weekdays, months, seasons, quarters, years and decades."""

import re
from datetime import date
from functools import partial

from whilom.domain.moments import Precision
from whilom_ingest.dates.meanings import Meaning, Recurring, Rule, Viewpoint
from whilom_ingest.dates.spans import Span, Unit, shifted
from whilom_ingest.dates.vocabulary import FEASTS, MONTH, MONTHS, SEASON, SEASON_STARTS, WEEKDAY, WEEKDAYS
from whilom_ingest.drafts import Tense

_DAY = r"(?P<day>\d\d?)(?:th)?"
_MONTH = rf"(?P<month>{MONTH})"
_YEAR = r"(?:(?: of| [,/.-])? (?P<year>\d{4}|'\d\d|(?<=[/-] )\d\d))?"
_SATURDAY = 5
_SHORT_YEARS_AHEAD = 20


def worded(day: str, month: str, year: str | None) -> str:
    """A numeric date whose order is known, in words that read only one way."""
    return f"{day} {MONTHS[int(month) - 1]}" + (f" / {year}" if year else "")


def _numeric_year_first(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Span(date(int(match["year"]), int(match["month"]), int(match["day"])))


def _numeric_either_order(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    month, day = sorted((int(match["one"]), int(match["other"])))
    if day <= len(MONTHS) and day != month:
        return None
    return _date(month, day, match.groupdict().get("year"), view)


def _numeric_month(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Span(date(int(match["year"]), int(match["month"]), 1), Precision.MONTH)


def _worded_date(match: re.Match[str], view: Viewpoint) -> Meaning:
    return _date(MONTHS.index(match["month"]) + 1, int(match["day"]), match["year"], view)


def _feast(month: int, day: int, match: re.Match[str], view: Viewpoint) -> Meaning:
    return _date(month, day, None, view)


def _day_of_month(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Recurring(Unit.MONTH, lambda month: Span(month.first.replace(day=int(match[1]))))


def _weekday(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Recurring(Unit.WEEK, lambda week: Span(shifted(week.first, days=WEEKDAYS.index(match[0]))))


def _weekend(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Recurring(Unit.WEEK, lambda week: Span(shifted(week.first, days=_SATURDAY), length=2))


def _week_number(match: re.Match[str], view: Viewpoint) -> Meaning:
    number = int(match[1])
    return Recurring(Unit.YEAR, lambda year: Span(date.fromisocalendar(year.first.year, number, 1), length=7))


def _month(match: re.Match[str], view: Viewpoint) -> Meaning:
    return _months(MONTHS.index(match[1]) + 1, 1)


def _season(match: re.Match[str], view: Viewpoint) -> Meaning:
    return _months(SEASON_STARTS[match[0]], 3)


def _quarter(match: re.Match[str], view: Viewpoint) -> Meaning:
    return _months(int(match[1] or match[2]) * 3 - 2, 3)


def _half_year(match: re.Match[str], view: Viewpoint) -> Meaning:
    return _months(int(match[1]) * 6 - 5, 6)


def _year(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Span(date(_full_year(match[1], view), 1, 1), Precision.YEAR)


def _decade(match: re.Match[str], view: Viewpoint) -> Meaning:
    if match["century"]:
        return Unit.DECADE.around(date(int(match["century"] + match["tens"]), 1, 1))
    tens = int(match["tens"])
    name = Recurring(Unit.CENTURY, lambda century: Unit.DECADE.around(shifted(century.first, tens * 12)))
    return name.earliest(view.today) if view.tense is Tense.FUTURE else name.latest(view.today)


def _century(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Unit.CENTURY.around(date((int(match[1]) - 1) * 100, 1, 1))


def _date(month: int, day: int, year: str | None, view: Viewpoint) -> Meaning:
    if year:
        return Span(date(_full_year(year, view), month, day))
    return Recurring(Unit.YEAR, lambda cycle: Span(cycle.first.replace(month=month, day=day)))


def _months(first: int, count: int) -> Recurring:
    return Recurring(Unit.YEAR, lambda year: Span(year.first.replace(month=first), Precision.MONTH, count))


def _full_year(digits: str, view: Viewpoint) -> int:
    if len(digits) == 4:
        return int(digits)
    horizon = view.today.year + _SHORT_YEARS_AHEAD
    return horizon - (horizon - int(digits.lstrip("'"))) % 100


NAME_RULES: list[Rule] = [
    (r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)", _numeric_year_first),
    (r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)", _numeric_year_first),
    (r"(?P<one>\d\d?)([-/.])(?P<other>\d\d?)\2(?P<year>\d{4}|\d\d)", _numeric_either_order),
    (r"(?!24/7)(?P<one>\d\d?)[-/](?P<other>\d\d?)", _numeric_either_order),
    (r"(?P<year>[12]\d{3}) ?[-/] ?(?P<month>0?[1-9]|1[0-2])", _numeric_month),
    (r"(?P<month>\d\d?) ?[-/] ?(?P<year>[12]\d{3})", _numeric_month),
    (rf"(?P<year>\d{{4}})(?: [/.,-])? {_MONTH}(?: [/.-])? {_DAY}", _worded_date),
    (rf"{_DAY}(?: of| day of| [/.-])? {_MONTH}{_YEAR}", _worded_date),
    (rf"{_MONTH}(?: the| [/-])? {_DAY}{_YEAR}", _worded_date),
    (r"(\d\d?)th", _day_of_month),
    (r"the (\d\d?)", _day_of_month),
    *((name, partial(_feast, *day)) for name, day in FEASTS.items()),
    (WEEKDAY, _weekday),
    ("weekend", _weekend),
    (r"(?:week|w) (\d\d?)", _week_number),
    (rf"(?:month of )?({MONTH})", _month),
    (SEASON, _season),
    (r"q ?([1-4])|([1-4])(?:th quarter| q)", _quarter),
    (r"h ?([12])", _half_year),
    (r"(?:(?:calendar )?year (?:of )?)?([12]\d{3}|'\d\d)", _year),
    (r"(?:(?P<century>[12]\d)(?: -)? ?|')?(?P<tens>\d0)s", _decade),
    (r"(\d\d?)th century", _century),
]
