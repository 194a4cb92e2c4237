"""Rewrites the shorthand and idioms of chat and mail into words that the grammar reads."""

import re
from collections.abc import Callable

from whilom_ingest.dates.vocabulary import DAY_PART, UNIT, WEEKDAY

_INITIALS = {"h": "hour", "d": "day", "w": "week", "m": "month", "mo": "month", "q": "quarter", "y": "year"}
_CLOSE = r"(?:eod|(?<!the )cob|close of (?:business|play)|(?:the )?end of (?:the )?(?:day|business|play))"
_NAMED_DAY = rf"(?:{WEEKDAY}|today|tomorrow|yesterday)"
_HOUR = r"(1[0-2]|[1-9])"


def _quarter_to(match: re.Match[str]) -> str:
    hour, half_day = int(match[1]), match[2] or ""
    if hour == 12 and half_day:
        half_day = " am" if half_day == " pm" else " pm"
    return f"{hour - 1 or 12}:45{half_day}"


def _one_winter(match: re.Match[str]) -> str:
    is_one = str(int(match[2]) + 1).endswith(match[3])
    return match[1] + match[2] if is_one else match[0]


_IDIOMS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?:no|not) later than|on or before", "by"),
    (r"on or after", "from"),
    (r"^previous to", "before"),
    (r"(?:towards?|near)(?= (?:the )?(?:start|mid|end))", "around"),
    (rf"({UNIT}) or so", r"\1"),
    (r"(?:mid(?: -)? week|midweek)(?= this| next| last)", "mid"),
    (rf"({WEEKDAY}) \( ([^()]+)$", r"\1 \2"),
    (rf"({_NAMED_DAY}) ([ap]m)$", r"\1"),
    (r"(\d\d?) h ([0-5]\d)$", r"\1:\2"),
    (rf"({DAY_PART}) (?:around|about) {_HOUR}$", r"\1 at \2"),
    (r"(winter(?: of)? )(\d{4})[-/](\d\d|\d{4})", _one_winter),
    (rf"{_CLOSE}(?: on)? (?=\w)", ""),
    (rf"({_NAMED_DAY}|\d+th)(?: by| at)? {_CLOSE}$", r"\1"),
    (rf"{_CLOSE}$", "today"),
    (r"eo([wmqy])", lambda match: f"the end of the {_INITIALS[match[1]]}"),
    (r"(?:the )?(?<!this )(?<!last )(?<!next )(month|quarter|year)(?: -)? end", r"the end of the \1"),
    (r"end of the year (?=\d{4})", "end of "),
    (r"([wmqy])td", lambda match: f"{_INITIALS[match[1]]} to date"),
    (r"w / c", "week of"),
    # A lone "m" may be minutes or months, and "in 3d" is seldom a time.
    (r"(\d+) (h|d|w|mo|y)(?= ago)", lambda match: f"{match[1]} {_INITIALS[match[2]]}"),
    (r"(in \d+) h", r"\1 hour"),
    (r"([1-4]) q (\d\d)", r"q\1 '\2"),
    (r"(the \d\d?th) of the month$", r"\1"),
    (r"night before last", "day before yesterday night"),
    (rf"^((?:by |until )?(?:a week|a fortnight|2 week)) (?:on (?={WEEKDAY})|(?=today|tomorrow))", r"\1 from "),
    (rf"half past {_HOUR}", r"\1:30"),
    (rf"(?:a )?quarter past {_HOUR}", r"\1:15"),
    (rf"(?:(?<=at )|(?=\D+\d+ [ap]m))(?:a )?quarter to {_HOUR}( [ap]m)?", _quarter_to),
    (rf"({_NAMED_DAY}(?: (?:{DAY_PART}))?)(?: at| around)? (?:1th thing|lunchtime|[\d:]+(?: -)? ish)", r"\1"),
    (rf"(?<!the )(?:at )?(?:1th thing|lunchtime|[\d:]+(?: -)? ish)(?: on)? (?=(?:next |this |last )?{_NAMED_DAY})", ""),
    (r"([ap]m|noon)(?: -)? ish", r"\1"),
]
_PATTERNS = [(re.compile(rf"\b(?:{pattern})\b"), plain) for pattern, plain in _IDIOMS]


def in_plain_words(words: str) -> str:
    for pattern, plain in _PATTERNS:
        words = pattern.sub(plain, words)
    return words
