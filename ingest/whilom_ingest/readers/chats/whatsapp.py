"""A chat that WhatsApp exported as text, on Android or iOS."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.identifiers import digest, normal_name
from whilom_ingest.readers.chats.values import tally
from whilom_ingest.readers.chats.whatsapp_stamps import DIRECTION_MARKS, Stamp, order_of, split_stamp
from whilom_ingest.readers.chats.whatsapp_text import APP_MARK, Message, message_of
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item, Notice, episode_at
from whilom_ingest.readers.names import short_id

_MOST_TITLE_LINES = 3
_OWN_WORDS = re.compile(f"end-to-end encrypt|<Media omitted>|: {APP_MARK}|-WA\\d{{4}}\\.")
_LOG_LABEL = re.compile(
    r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL|SEVERE)\b|^(?:Info|Debug|Warning|Error|Note|TODO)$"
)
_PROGRAM = re.compile(r"[\[\]=]|^[a-z][a-z0-9_./-]*$|\w[._/]\w+[._/]\w")
_TITLES = [
    re.compile(spelling, re.IGNORECASE)
    for spelling in (
        r"(?:\w+ ){0,2}WhatsApp(?:[ -]\w+)? (?:-|with|mit|met|med|con|com|avec|dengan|z|\u0441|مع|עם) (.+)",
        r"(.+?)(?: ile |との ?)WhatsApp.*",
        r"[与與](.+?)的 ?WhatsApp.*",
    )
]
_COPY_NUMBER = re.compile(r" ?\(\d{1,2}\)$")


@dataclass(frozen=True, slots=True)
class _Entry:
    line: int
    stamp: Stamp
    message: Message


def is_whatsapp(head: bytes) -> bool:
    """Logs and diaries have stamps too, so this wants the app's own words, or people who answer each other."""
    # Half a character at the end would make all of it look like another encoding.
    whole = head if b"\0" in head else head.rstrip(bytes(range(0x80, 0x100)))
    try:
        text = File("", io.BytesIO(whole)).text()
    except WhilomError:
        return False
    entries, title, _ = _split(text)
    if not entries or len(title) > _MOST_TITLE_LINES:
        return False
    speakers = [entry.message.speaker for entry in entries if entry.message.speaker]
    if any(map(_LOG_LABEL.search, speakers[:1])) or not speakers:
        return False
    if _OWN_WORDS.search(text):
        return True
    names, first = set(speakers), entries[0].stamp
    is_machine_stamp = first.second is not None and (len(first.parts[0]) == 4 or not first.is_bracketed)
    is_mostly_people = 2 * sum(not _PROGRAM.search(name) for name in names) >= len(names)
    is_talk = len(names) > 1 and 2 * len(speakers) >= len(entries) and not any(map(_LOG_LABEL.search, names))
    return is_talk and is_mostly_people and not is_machine_stamp


def read_whatsapp(file: File) -> Iterator[Item]:
    entries, title, unlike = _split(file.text())
    if not entries:
        raise invalid("no line opens with a date and time as WhatsApp writes them; export the chat again")
    if title:
        yield Failure(f"{file.name}:{title[0]}", "the text before the first message has no time or sender; remove it")
    if unlike:
        message = (
            f"lines whose time is spelled unlike the rest were read as part of the message above ({len(unlike):,})"
        )
        yield Notice(f"{file.name}:{unlike[0]}", message)
    order = file.options.date_order or order_of(entry.stamp.parts for entry in entries)
    said: list[tuple[_Entry, datetime]] = []
    failures: list[Failure] = []
    left_out: Counter[str] = Counter()
    for entry in entries:
        left_out["media"] += entry.message.has_media
        left_out["system lines and deleted messages"] += not (entry.message.text or entry.message.has_media)
        if entry.message.text:
            try:
                said.append((entry, entry.stamp.moment(order)))
            except WhilomError as error:
                failures.append(Failure(f"{file.name}:{entry.line}", str(error)))
    if failures and not said:
        raise invalid(failures[0].message)
    yield from failures
    yield from _episodes(file, said)
    yield from tally(file.name, left_out)


def _episodes(file: File, said: Sequence[tuple[_Entry, datetime]]) -> Iterator[Item]:
    chat = _chat_name(file.name)
    for (entry, moment), id_ in zip(said, _ids(said, chat), strict=True):
        yield episode_at(
            f"{file.name}:{entry.line}",
            id=id_,
            thread=short_id(f"whatsapp/{chat}"),
            speaker=entry.message.speaker,
            text=entry.message.text,
            time=moment.isoformat(),
            zone=file.options.zone,
            tags=("chat", "whatsapp"),
            metadata={"edited": True} if entry.message.is_edited else {},
        )


def _split(text: str) -> tuple[list[_Entry], list[int], list[int]]:
    """The entries, the numbers of the lines before them, and those of lines that only look like an entry."""
    lines = text.split("\n")
    stamped = {number: found for number, line in enumerate(lines) if (found := split_stamp(line))}
    layout = next((stamp.layout for stamp, _ in stamped.values()), None)
    starts = [number for number, (stamp, rest) in stamped.items() if _opens_entry(stamp, rest, layout)]
    entries = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        stamp, rest = stamped.pop(start)
        written = "\n".join([rest, *lines[start + 1 : end]])
        entries.append(_Entry(start + 1, stamp, message_of(written, is_ios=stamp.is_bracketed)))
    title = [number for number, line in enumerate(lines[: starts[0] if starts else 0], start=1) if line.strip()]
    return entries, title, [number + 1 for number in stamped]


def _opens_entry(stamp: Stamp, rest: str, layout: tuple[object, ...] | None) -> bool:
    return stamp.layout == layout and (stamp.has_known_mark or ": " in rest)


def _ids(said: Sequence[tuple[_Entry, datetime]], chat: str) -> Iterator[str]:
    """An export gives its chat no id, may be renamed, and leaves out the start of a long chat.

    So what tells a message from its twin in another chat is who else spoke last before it, and when. For the opening
    messages that is the first to answer, and where nobody ever does, the chat's name.
    """
    turns = [(normal_name(entry.message.speaker), moment.isoformat(timespec="minutes")) for entry, moment in said]
    other: object = next((turn for turn in turns if turn[0] != turns[0][0]), normal_name(chat))
    seen: Counter[str] = Counter()
    for (entry, _), turn, previous in zip(said, turns, turns[:1] + turns, strict=False):
        other = other if previous[0] == turn[0] else previous
        content = digest(other, turn, " ".join(unicodedata.normalize("NFC", entry.message.text).split()))
        seen[content] += 1
        yield digest("whatsapp", content, seen[content])


def _chat_name(place: str) -> str:
    path = PurePosixPath(place)
    name = path.parent.name if path.stem.startswith("_chat") and path.parent.name else path.stem
    name = re.sub(rf"(?i)\.(?:zip|txt)$|[{DIRECTION_MARKS}]", "", unicodedata.normalize("NFC", name))
    name = _COPY_NUMBER.sub("", " ".join(name.split()))
    return next((found[1] for title in _TITLES if (found := title.fullmatch(name))), name)
