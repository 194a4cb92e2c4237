"""Times counted from the day of speaking: "yesterday", "last month", "three years ago"."""

import re

from whilom_ingest.dates.durations import read_duration
from whilom_ingest.dates.meanings import Meaning, Rule, Viewpoint
from whilom_ingest.dates.spans import Span, Unit
from whilom_ingest.drafts import Tense

CALENDAR_UNIT = "day|week|month|quarter|year|decade|century"

_DAYS_AHEAD = {"yesterday": -1, "today": 0, "now": 0, "tomorrow": 1}
_STEPS = {"last": -1, "previous": -1, "this": 0, "current": 0, "next": 1, "following": 1}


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
    return Span.of_days(Unit[match[1].upper()].around(view.today).first, view.today)


def _days_up_to_today(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1], count_optional=True)
    if not duration or (view.tense is Tense.PAST and "previous" in match[0]):
        return None
    return Span.of_days(duration.day_from(view.today, -1), view.today)


def _days_from_today(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1], count_optional=True)
    follows_story = view.tense is Tense.PAST and "coming" not in match[0]
    if not duration or follows_story:
        return None
    return Span.of_days(view.today, duration.day_from(view.today, 1))


def _ago(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1])
    return duration.span_from(view.today, -1) if duration else None


def _hence(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    duration = read_duration(match[1])
    return duration.span_from(view.today, 1) if duration else None


def _ahead_unless_past(match: re.Match[str], view: Viewpoint) -> Meaning | None:
    # "I wrote it in two weeks" and "two weeks later I left" do not count from today.
    return None if view.tense is Tense.PAST else _hence(match, view)


RELATIVE_RULES: list[Rule] = [
    ("|".join(_DAYS_AHEAD), _named_day),
    (rf"({'|'.join(_STEPS)}) ({CALENDAR_UNIT})", _stepped_unit),
    (rf"({CALENDAR_UNIT}) (after next|before last)", _unit_but_one),
    (
        r"(?:within )?(?:the last|(?:the |this )?past|(?:last|previous)(?= \d| few| couple)) (.+)",
        _days_up_to_today,
    ),
    (
        r"(?:within )?(?:the next|(?:the |this )?coming|(?:next|following)(?= \d| few| couple)) (.+)",
        _days_from_today,
    ),
    (rf"({CALENDAR_UNIT})(?: -)? to(?: -)? date", _unit_so_far),
    (r"within (.+)", _days_from_today),
    (r"(?:in )?less than (.+) from (?:now|today)", _days_from_today),
    (r"(.+) (?:ago|back)", _ago),
    (r"(.+) (?:hence|from now)", _hence),
    (r"(.+) later", _ahead_unless_past),
    (r"in (.+?)(?: '(?: s)? time| time| from now)?", _ahead_unless_past),
]
