"""Meeting transcripts and captions: one episode for each turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from typing import Any

from whilom.domain.errors import invalid
from whilom.domain.limits import KIB
from whilom.domain.moments import Precision, parse_moment
from whilom_ingest.readers.documents.cues import Captions, Cue, captions_of, spelled
from whilom_ingest.readers.documents.dates import OwnDate, date_in, date_line, first_settled, has_offset
from whilom_ingest.readers.documents.document import doubts, timing
from whilom_ingest.readers.documents.speakers import Speech, speeches
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item, Notice, Skipped, WholeThread, episode_at
from whilom_ingest.readers.names import short_id, shortened

_LONGEST_REPEAT = 60
_LONGEST_ROLLING_PAUSE = 500
_SECTION_LENGTH = 120_000
_ROOM_FOR_OFFSET = 32


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    speaker: str | None
    """As in `Speech`. Only the first word after a mark has one."""


@dataclass(slots=True)
class _Turn:
    speaker: str
    words: list[tuple[Cue, str]] = field(default_factory=list)


def read_transcript(file: File) -> Iterator[Item]:
    captions = captions_of(file.text())
    if not (turns := _turns(captions.cues)):
        raise invalid("it holds no timed cue with text; export it again as WebVTT or SubRip, or name it .txt")
    own = _own_date(file, captions)
    yield from doubts(file, own)
    yield from _remarks(file, captions)
    time, source = file.options.dating(own.time)
    thread = short_id(file.name, KIB - _ROOM_FOR_OFFSET)
    starts: Counter[str] = Counter()
    ids = []
    for turn in turns:
        cue = turn.words[0][0]
        starts[at := spelled(cue.start)] += 1
        ids.append(f"{thread}#{at}" if starts[at] == 1 else f"{thread}#{at}-{starts[at]}")
        yield episode_at(
            f"{file.name}:{cue.line}",
            id=ids[-1],
            thread=thread,
            speaker=shortened(turn.speaker),
            text=" ".join(word for _, word in turn.words),
            sections=_sections(turn),
            tags=("transcript",),
            metadata={"at": at},
            **timing(file, _later(time, cue.start), source),
        )
    yield WholeThread(thread, tuple(ids))


def _own_date(file: File, captions: Captions) -> OwnDate:
    """A note among the cues may speak of any day, so it counts only with a "Date:" line."""
    order = file.options.date_order
    notes = [(line, "\n".join(note)) for line, note in captions.notes]
    top = ["\n".join(captions.header), *(note for line, note in notes if line < captions.cues[0].line)]
    stated = first_settled(
        date_line("\n".join([top[0], *(note for _, note in notes)]), order), *(date_in(each, order) for each in top)
    )
    named = date_in(file.stem, order)
    return named if stated.time and named.time.startswith(f"{stated.time}T") else first_settled(stated, named)


def _remarks(file: File, captions: Captions) -> Iterator[Item]:
    for line in captions.mistimed:
        yield Notice(
            f"{file.name}:{line}", "the cue's times cannot be read, so it follows the last; write 00:01:05.200"
        )
    if captions.notes:
        yield Skipped(file.name, "its NOTE comments are not speech, and were read only for a date")
    if file.suffix == ".srt" and any(captions.header):
        yield Skipped(file.name, "the lines before its first cue are not speech, and were read only for a date")


def _later(time: str, milliseconds: int) -> str:
    """A day, month or year stays as it is."""
    if not time or (moment := parse_moment(time)).precision != Precision.INSTANT:
        return time
    try:
        at = moment.local() + timedelta(milliseconds=milliseconds)
    except OverflowError:
        return time
    return (at if has_offset(time) else at.replace(tzinfo=None)).isoformat()


def _turns(cues: list[Cue]) -> list[_Turn]:
    shown = [(cue, words) for cue, said in zip(cues, speeches(cues), strict=True) if (words := _words(said))]
    turns: list[_Turn] = []
    for (cue, words), repeated in zip(shown, _repeats(shown), strict=False):
        for word in words[repeated:]:
            if not turns or word.speaker == "" or word.speaker not in (None, turns[-1].speaker):
                turns.append(_Turn(word.speaker or ""))
            if word.text:
                turns[-1].words.append((cue, word.text))
    return [turn for turn in turns if turn.words]


def _words(said: list[Speech]) -> list[_Word]:
    """A name with nothing after it is an empty word, which still changes the speaker."""
    return [
        _Word(text, None if place else speech.speaker)
        for speech in said
        for place, text in enumerate(speech.text.split() or [""] * (speech.speaker is not None))
    ]


def _repeats(shown: list[tuple[Cue, list[_Word]]]) -> list[int]:
    """How many words of each cue were on the screen already. Unless the file rolls, what is repeated was said twice."""
    counts, speaker = [0], None
    for (last, before), (cue, words) in pairwise(shown):
        voices = [speaker := word.speaker if word.speaker is not None else speaker for word in before]
        counts.append(_overlap(before, voices, words) if cue.start - last.end <= _LONGEST_ROLLING_PAUSE else 0)
    rolling = sum(count > 3 or 1 < count < len(words) for count, (_, words) in zip(counts, shown, strict=False))
    return counts if rolling and rolling * 4 >= len(shown) else [0] * len(shown)


def _overlap(before: list[_Word], voices: list[str | None], words: list[_Word]) -> int:
    for count in range(min(len(before), len(words), _LONGEST_REPEAT), 0, -1):
        pairs = zip(before[-count:], voices[-count:], words, strict=False)
        if all(old.text == new.text and new.speaker in (None, voice) for old, voice, new in pairs):
            return count
    return 0


def _sections(turn: _Turn) -> list[dict[str, Any]]:
    """A long turn, such as a whole talk, is cited by the time of a sentence every few minutes."""
    sections, offset, due, ends_sentence = [], 0, 0, True
    for cue, word in turn.words:
        if cue.start >= due + (0 if ends_sentence else _SECTION_LENGTH):
            sections.append({"offset": offset, "label": spelled(cue.start)})
            due = cue.start + _SECTION_LENGTH
        offset += len(word) + 1
        ends_sentence = word.endswith((".", "?", "!"))
    return sections if len(sections) > 1 else []
