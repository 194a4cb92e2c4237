"""Who says which words of a cue. What marks a speaker is learned from the whole file."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from whilom_ingest.readers.documents.cues import Cue
from whilom_ingest.readers.documents.document import one_line

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>")
_MARKUP = re.compile(r"</?(?:[bciuv]|font|lang|ruby|rt)(?:[\s.][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}", re.IGNORECASE)
_PREFIX = re.compile(
    r"(?:- ?)?(?:\[(?P<bracket>[^\[\]]{1,60})\]:? ?|(?P<colon>[^\W_][^:\uff1a!?]{0,79})(?:: |:$|\uff1a))"
)
_ASIDES = re.compile(r"\([^()]*\)")
_PARTICLES = set("al bin da de del della den der di do dos du el la le ten ter van von y".split())
_LABELS = set(
    "action|action item|action items|agenda|answer|caution|date|decision|example|first|fyi|goal|important|item|nb|next|"
    "next step|next steps|note|notes|ps|question|reminder|result|second|source|status|step|subject|summary|tip|todo|"
    "topic|update|warning|applause|cheering|crosstalk|inaudible|laughing|laughs|laughter|music|noise|sighs|silence".split(
        "|"
    )
)


@dataclass(frozen=True, slots=True)
class Speech:
    text: str
    speaker: str | None = None
    """None if it is whoever spoke last, and empty for someone else who is not named."""


@dataclass(frozen=True, slots=True)
class _Prefix:
    kind: str
    name: str
    rest: str
    follows_mark: bool
    """It comes after ">>", which always means a new speaker."""


def speeches(cues: list[Cue]) -> list[list[Speech]]:
    """Those of each cue. In a file with voice tags, nothing else names a speaker."""
    if any(_VOICE.search(line) for cue in cues for line in cue.lines):
        return [list(_voiced(" ".join(cue.lines))) for cue in cues]
    marked = [[speech for line in cue.lines for speech in _marked(_plain(line))] for cue in cues]
    prefixes = [[_prefix(speech, speech is said[-1]) for speech in said] for said in marked]
    names = _names([each for each in prefixes if each])
    return [
        [
            Speech(prefix.rest, prefix.name)
            if prefix and (prefix.kind, prefix.name) in names
            else _unnamed(speech, said)
            for speech, prefix in zip(said, found, strict=True)
        ]
        for said, found in zip(marked, prefixes, strict=True)
    ]


def _unnamed(speech: Speech, cue: list[Speech]) -> Speech:
    """Subtitles put a dash before each speaker's line where two share a cue."""
    is_dialogue = speech.text.startswith("-") and len(cue) == 2 and cue[1].text.startswith("-")
    return Speech(speech.text.lstrip("- "), "") if is_dialogue else speech


def _plain(text: str) -> str:
    return one_line(html.unescape(re.sub(r"&#(?=\d{10})", "&amp;#", _MARKUP.sub("", text))))


def _voiced(text: str) -> Iterator[Speech]:
    before, *spans = _VOICE.split(text)
    yield Speech(_plain(before))
    for name, said in zip(spans[::2], spans[1::2], strict=True):
        yield Speech(_plain(said), _plain(name or ""))


def _marked(line: str) -> list[Speech]:
    before, *others = re.split(r"(?<!\S)>>>?", line)
    return ([Speech(before.strip())] if before else []) + [Speech(each.strip(), "") for each in others]


def _prefix(speech: Speech, is_last: bool) -> _Prefix | None:
    """What could be a name at its start. Brackets with nothing after them describe a sound."""
    if not (match := _PREFIX.match(speech.text)):
        return None
    kind, rest = match.lastgroup or "", speech.text[match.end() :].strip()
    name = match[kind].strip()
    if name.lower().rstrip("0123456789 ") in _LABELS or not any(map(str.isalpha, name)):
        return None
    return None if kind == "bracket" and is_last and not rest else _Prefix(kind, name, rest, speech.speaker == "")


def _names(cues: list[list[_Prefix | None]]) -> set[tuple[str, str]]:
    found = [prefix for cue in cues for prefix in cue if prefix]
    kinds = Counter(prefix.kind for prefix in found if _looks_like_name(prefix.name))
    kind = "bracket" if kinds["bracket"] > kinds["colon"] else "colon"
    counts = Counter(prefix.name for prefix in found if prefix.kind == kind)
    opening = Counter(cue[0].name for cue in cues if cue[0] and cue[0].kind == kind)
    if marked := {prefix.name for prefix in found if prefix.follows_mark and _looks_like_name(prefix.name)}:
        names = marked | {name for name in counts if counts[name] > 1 and _looks_like_name(name)}
    elif opening.total() >= 0.9 * len(cues):  # Every cue is labelled, and people name themselves as they please.
        names = {name for name in opening if opening[name] > 1 or _looks_like_name(name) or len(name.split()) < 3}
        names |= _written_like(names, counts)
    else:
        names = _sparse_names(counts, opens=bool(cues and cues[0][0]))
    return {(kind, name) for name in names}


def _sparse_names(counts: Counter[str], opens: bool) -> set[str]:
    """Where names are given only as the speaker changes, one that occurs once must be written like the rest."""
    likely = set(filter(_looks_like_name, counts))
    if regular := {name for name in likely if counts[name] > 1}:
        return _written_like(regular, likely)
    return likely if opens or len(likely) > 1 else set()


def _written_like(names: set[str], candidates: Iterable[str]) -> set[str]:
    styles = set(map(_style, names))
    if "single" in styles:
        styles.add("full")
    return {name for name in candidates if _looks_like_name(name) and _style(name) in styles}


def _style(name: str) -> str:
    return "capitals" if name.isupper() else "full" if " " in name else "single"


def _looks_like_name(name: str) -> bool:
    words = _ASIDES.sub("", name).split()
    return 0 < len(words) <= 5 and all(not word[0].islower() or word in _PARTICLES or "@" in word for word in words)
