"""Lines such as "On 2 May 2024 at 09:30, Ada wrote:", told from prose that looks a little like them."""

import re

from whilom_ingest.readers.mail.letters import Line
from whilom_ingest.readers.mail.people import ADDRESS
from whilom_ingest.readers.mail.vocabulary import FILLERS, MONTHS, WROTE

CLOCK = re.compile(r"\d[:h]\d\d|\bklo?\.? \d")

_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d")
_NAMING = re.compile(rf'<[^<>]*+>|"[^"]*+"|{ADDRESS.pattern}')
_WORD = re.compile(r"[^\W\d_]++")
_LONGEST = 400
_MOST_ROWS = 3
_NARROWEST_WRAP = 60
_COLONS = (":", "\N{FULLWIDTH COLON}")


def attribution_start(lines: list[Line], end: int, floor: int) -> int | None:
    """Where the attribution starts whose last line is just before `end`, going back no further than `floor`."""
    undated = None
    text = ""
    for start in range(end - 1, max(floor, end - _MOST_ROWS) - 1, -1):
        row = lines[start].text.strip()
        if text and not _is_wrapped(row, text):
            break
        text = f"{row} {text}".strip()
        if _is_attribution(text):
            if _DATE.search(text):
                return start
            undated = start if undated is None else undated
    return undated


def is_unmistakable(lines: list[Line]) -> bool:
    """Whether an attribution says enough to open a quote that has no marks."""
    text = " ".join(line.text for line in lines)
    return bool(_DATE.search(text) and CLOCK.search(text) and WROTE.search(text))


def may_end_attribution(line: Line) -> bool:
    return line.text.endswith(_COLONS)


def _is_wrapped(row: str, rest: str) -> bool:
    """Whether `row` was too full to take the next word, or ends in the address that the verb follows."""
    width = len(row.encode()) + 1 + len(rest.split()[0])
    is_full = width >= _NARROWEST_WRAP and not row.endswith(("!", "?", *_COLONS))
    return is_full or (row.endswith(">") and bool(WROTE.match(rest)))


def _is_attribution(text: str) -> bool:
    if len(text) > _LONGEST or not text.endswith(_COLONS):
        return False
    rest, verbs = WROTE.subn(" ", text)
    has_address = "@" in text or bool(re.search(r"<\S+ at \S+>", text))
    has_date, has_clock = bool(_DATE.search(text)), bool(CLOCK.search(text))
    if not verbs and not (has_date and has_clock and has_address):
        return False
    words = _WORD.findall(_NAMING.sub(" ", rest))
    prose = [word for word in words if word.islower() and word not in MONTHS and word not in FILLERS]
    if has_date and has_clock:
        return sum(len(word) > 3 for word in prose) <= 3  # A weekday, and a name in lower case.
    if has_date or has_address:
        return sum(len(word) > 3 for word in prose) <= 1 and len(prose) <= 3
    return len(words) == 1 or (0 < len(words) <= 4 and not prose and words[0] != "As")
