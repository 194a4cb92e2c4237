"""The timed cues of a WebVTT or SubRip file."""

import re
from dataclasses import dataclass, field

_STAMP = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3})\d{0,6})?"
_TIMING = re.compile(rf"{_STAMP}\s*--?>\s*{_STAMP}(?:\s|$)")
_BROKEN_TIMING = re.compile(r"-?\d+:\S*\s*-->")
_ASIDE = re.compile(r"(WEBVTT|NOTE)(\s|$)|(STYLE|REGION)$")


@dataclass(slots=True)
class Cue:
    line: int
    start: int
    """In milliseconds, as is its end."""
    end: int
    lines: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Captions:
    cues: list[Cue] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    """The lines before the first cue, but for styles and notes."""
    notes: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each with the number of its first line."""
    mistimed: list[int] = field(default_factory=list)
    """The lines whose times cannot be read. Each of their cues starts where the one before it ends."""


def captions_of(text: str) -> Captions:
    """Blank lines may be missing between cues, or stray within them."""
    captions = Captions()
    lines = [line.strip().lstrip("\ufeff") for line in text.split("\n")]
    is_vtt = text.lstrip().startswith("WEBVTT")
    into = captions.header
    for index, line in enumerate(lines):
        starts_block = index == 0 or not lines[index - 1]
        if _is_timing(line):
            captions.cues.append(_cue(line, index + 1, captions))
            into = captions.cues[-1].lines
        elif not line or _is_identifier(lines, index):
            continue
        elif is_vtt and starts_block and (aside := _ASIDE.match(line)):
            into = captions.header if aside[1] == "WEBVTT" else []
            into.append(line[aside.end() :])
            captions.notes += [(index + 1, into)] if aside[1] == "NOTE" else []
        else:
            into.append(line)
    return captions


def spelled(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def _is_timing(line: str) -> bool:
    return bool(_TIMING.match(line) or _BROKEN_TIMING.match(line))


def _is_identifier(lines: list[str], index: int) -> bool:
    """It stands alone just above a timing. A number counts even where the blank lines are wrong."""
    before, line, (after, then) = (
        lines[index - 1] if index else "",
        lines[index],
        [*lines[index + 1 : index + 3], "", ""][:2],
    )
    if _is_timing(after):
        return line.isdecimal() or not (before or _ASIDE.match(line))
    return line.isdecimal() and not before and not after and _is_timing(then)


def _cue(timing: str, line: int, captions: Captions) -> Cue:
    if match := _TIMING.match(timing):
        return Cue(line, _milliseconds(*match.groups("0")[:4]), _milliseconds(*match.groups("0")[4:]))
    captions.mistimed.append(line)
    last = captions.cues[-1].end if captions.cues else 0
    return Cue(line, last, last)


def _milliseconds(hours: str, minutes: str, seconds: str, fraction: str) -> int:
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))
