"""Times counted from the day of speaking: "yesterday", "last month", "three years ago"."""

import re
from datetime import date

from whilom_ingest.dates.durations import read_duration
from whilom_ingest.dates.meanings import Meaning, Rule, Viewpoint
from whilom_ingest.dates.spans import Span, Unit, shifted
from whilom_ingest.dates.vocabulary import HEDGE
from whilom_ingest.drafts import Tense

CALENDAR_UNIT = "day|week|month|quarter|year|decade|century"

_DAYS_AHEAD = {"yesterday": -1, "today": 0, "now": 0, "tomorrow": 1}
_STEPS = {"last": -1, "previous": -1, "this": 0, "current": 0, "next": 1, "following": 1}
_WORKING_WEEK = 5
_TIED_TO_TODAY = re.compile(r"^next|coming|from (?:now|today)$")
"""A story about the past may go on with "the next two days", but not with these."""
_ROUGH = re.compile(rf"\b(?!exactly|just|only)(?:{HEDGE}|couple|few)\b")


def _named_day(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Unit.DAY.around(view.today, _DAYS_AHEAD[match[0]])


def _stepped_unit(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    qualifier, unit = match.groups()
    # In a story about the past, these count from the story's last event and not from today.
    follows_story = qualifier in ("previous", "following") or match[0] == "next day"
    if follows_story and view.tense is Tense.PAST:
        return None
    return Unit[unit.upper()].around(view.today, _STEPS[qualifier])


def _unit_but_one(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Unit[match[1].upper()].around(view.today, 2 if match[2] == "after next" else -2)


def _unit_so_far(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Span.of_days(Unit[match[1].upper()].around(view.today).first, view.today, stops_on_the_clock=True)


def _days_up_to_today(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1], count_optional=True)
    if not duration or (view.tense is Tense.PAST and "previous" in match[0]):
        return None
    return Span.of_days(duration.day_from(view.today, -1), view.today, stops_on_the_clock=True)


def _days_to_come(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    last = _last_day_ahead(match, view)
    return Span.of_days(shifted(view.today, days=1), last) if last else None


def _time_allowed(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    last = _last_day_ahead(match, view)
    return Span.of_days(view.today, last, stops_on_the_clock=True) if last else None


def _last_day_ahead(match: re.Match[str], view: Viewpoint) -> date | None:
    duration = read_duration(match[1], count_optional=True)
    follows_story = view.tense is Tense.PAST and not _TIED_TO_TODAY.search(match[0])
    return duration.day_from(view.today, 1) if duration and not follows_story else None


def _ago(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1])
    return duration.span_from(view.today, -1) if duration else None


def _hence(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1])
    if duration and duration.grain is Unit.WEEK and not _ROUGH.search(match[1]):
        # People round the weeks that they remember, but count those of a plan to the day.
        return Span(duration.day_from(view.today, 1))
    return duration.span_from(view.today, 1) if duration else None


def _ahead_unless_past(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    # "I wrote it in two weeks" and "two weeks later I left" do not count from today.
    return None if view.tense is Tense.PAST else _hence(match, view)


def _day_but_one(match: re.Match[str], view: Viewpoint) -> Meaning:
    return Unit.DAY.around(view.today, 2 if match[1] == "after tomorrow" else -2)


def _this_time(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[2], count_optional=True)
    if not duration:
        return None
    return (Unit.MONTH if match[2] == "year" else Unit.DAY).around(duration.day_from(view.today, _STEPS[match[1]]))


def _working_days(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    """Monday to Friday. Public holidays differ by place, so they are not skipped."""
    if match["ahead"] and view.tense is Tense.PAST:
        return None
    day, left = view.today, int(match["count"])
    while left:
        day = shifted(day, days=1 if match["ahead"] else -1)
        left -= day.weekday() < _WORKING_WEEK
    return Span.of_days(view.today, day) if match["ahead"] == "within" else Span(day)


RELATIVE_RULES: list[Rule] = [
    ("|".join(_DAYS_AHEAD), _named_day),
    (rf"({'|'.join(_STEPS)}) ({CALENDAR_UNIT})", _stepped_unit),
    (rf"({CALENDAR_UNIT}) (after next|before last)", _unit_but_one),
    ("day (after tomorrow|before yesterday)", _day_but_one),
    ("this time (last|next) (week|month|year)", _this_time),
    (r"(?:(?P<ahead>in|within) )?(?P<count>\d\d?) (?:business|working) day(?(ahead)| ago)", _working_days),
    (
        r"(?:within )?(?:the last|(?:the |this )?past|(?:last|previous)(?= \d| few| couple)) (.+)",
        _days_up_to_today,
    ),
    (r"(?:the next|(?:the |this )?coming|(?:next|following)(?= \d| few| couple)) (.+)", _days_to_come),
    (rf"({CALENDAR_UNIT})(?: -)? to(?: -)? date", _unit_so_far),
    (r"within (?:(?:the |this )(?:next|coming) |next (?=\d|few|couple))?(.+)", _time_allowed),
    (r"(?:in )?less than (.+) from (?:now|today)", _time_allowed),
    (r"(.+) (?:ago|back)", _ago),
    (r"(.+) (?:hence|from now)", _hence),
    (r"(.+) later", _ahead_unless_past),
    (r"in (.+?)(?: '(?: s)? time| time| from now)?", _ahead_unless_past),
]
