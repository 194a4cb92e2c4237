"""Times of day, and how they are parted from the words that name the day."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from whilom.domain.moments import Moment, time_zone
from whilom_ingest.dates.vocabulary import DAY_PART, ZONES

_CLOCK = re.compile(
    r"(?:^|(?: ,)? )(?P<at>(?:at |by |around )(?:about |around )?)?"
    r"(?:(?P<named>noon|midnight)|(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r"(?: (?P<suffix>am|pm|oclock))?)"
    rf"(?: (?P<zone>{'|'.join(ZONES)})|(?<=:\d\d:\d\d) (?P<offset>[+-] (?:0\d|1[0-4])[0-5]\d))?(?: ,)?(?: on)?(?= |$)"
)
_DAY_PART = re.compile(rf"(?:^| )(?:(?:in|on|at) )?(?:the )?({DAY_PART})(?: of| on)?(?= |$)")
_IMPLIED_DAY = re.compile(r"\b(?:this (?=morning|afternoon|evening)|(last) (?=night)|to(?=night))")
_EARLIEST_LIKELY_HOUR = 7
_NOON = 12


@dataclass(frozen=True, slots=True)
class Clock:
    since_midnight: timedelta
    """On the wall. It passes 24 hours in the small hours of a named night."""
    zone: str | None

    def on(self, day: date, said_zone: str) -> Moment:
        midnight = datetime.combine(day, time(), time_zone(self.zone or said_zone))
        return Moment.instant(midnight + self.since_midnight, said_zone)


def split_clock(words: str) -> tuple[str, Clock | None]:
    """The words for the day, and the time on it unless that is missing or could be morning or evening."""
    words = _IMPLIED_DAY.sub(lambda match: "yesterday " if match[1] else "today ", words)
    part = _DAY_PART.search(words)
    if part:
        words = _without(part)
    for match in _CLOCK.finditer(words):
        if match["named"] or match["suffix"] or ":" in match[0] or (match["at"] or "").startswith("at"):
            return _without(match), _clock(match, part[1] if part else "")
    return words, None


def _without(match: re.Match[str]) -> str:
    return (match.string[: match.start()] + match.string[match.end() :]).strip()


def _clock(match: re.Match[str], part: str) -> Clock | None:
    hour, minute, second = _hour(match, part), int(match["minute"] or 0), int(match["second"] or 0)
    if hour is None:
        return None
    time(minute=minute, second=second)  # It raises if no clock shows this.
    return Clock(timedelta(hours=hour, minutes=minute, seconds=second), _zone(match))


def _zone(match: re.Match[str]) -> str | None:
    if offset := match["offset"]:
        return f"{offset[0]}{offset[2:4]}:{offset[4:]}"
    return ZONES.get(match["zone"])


def _hour(match: re.Match[str], part: str) -> int | None:
    if match["named"]:
        return _NOON if match["named"] == "noon" else 24
    hour, suffix = int(match["hour"]), match["suffix"]
    if hour > (_NOON if suffix in ("am", "pm") else 23):
        raise ValueError("there is no such hour")
    if hour > _NOON:
        return hour
    if part == "night" and suffix != "pm" and hour % _NOON < _EARLIEST_LIKELY_HOUR:
        return hour % _NOON + 24
    if suffix in ("am", "pm"):
        return hour % _NOON + (_NOON if suffix == "pm" else 0)
    if match["hour"].startswith("0"):
        return hour
    if part:
        return hour % _NOON + (0 if part == "morning" else _NOON)
    return hour if match["minute"] and hour >= _EARLIEST_LIKELY_HOUR else None
