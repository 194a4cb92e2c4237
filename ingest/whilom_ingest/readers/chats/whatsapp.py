"""A chat that WhatsApp exported as text, on Android or iOS."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import starmap
from pathlib import PurePosixPath

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.identifiers import digest, normal_name
from whilom_ingest.numeric_dates import DateOrder
from whilom_ingest.readers.chats.values import tally
from whilom_ingest.readers.chats.whatsapp_entries import Chat, Entry
from whilom_ingest.readers.chats.whatsapp_stamps import DIRECTION_MARKS, order_of
from whilom_ingest.readers.chats.whatsapp_text import APP_MARK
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


_Turn = tuple[str, str]
"""Who spoke, and in which minute."""


def is_whatsapp(head: bytes) -> bool:
    """Logs and diaries have stamps too, so this wants the app's own words, or people who answer each other."""
    # Half a character at the end would make all of it look like another encoding.
    whole = head if b"\0" in head else head.rstrip(bytes(range(0x80, 0x100)))
    try:
        text = File("", io.BytesIO(whole)).text()
    except WhilomError:
        return False
    chat = Chat(partial(io.StringIO, text))
    if not (entries := list(chat.entries())) or len(chat.title) > _MOST_TITLE_LINES:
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
    """It goes through the file several times, and holds one message at a time."""
    chat = Chat(file.lines)
    if not any(chat.entries()):
        raise invalid("no line opens with a date and time as WhatsApp writes them; export the chat again")
    if chat.title:
        message = "the text before the first message has no time or sender; remove it"
        yield Failure(f"{file.name}:{chat.title[0]}", message)
    order = file.options.date_order or order_of(entry.stamp.parts for entry in chat.entries())
    left_out, failures = _survey(chat, order, file.name)
    if chat.unlike:
        message = "lines whose time is spelled unlike the rest were read as part of the message above"
        yield Notice(f"{file.name}:{chat.unlike[0]}", f"{message} ({len(chat.unlike):,})")
    if failures and not any(_said(chat, order)):
        raise invalid(failures[0].message)
    yield from failures
    name = _chat_name(file.name)
    namer = _Namer(starmap(_turn, _said(chat, order)), name)
    for entry, moment in _said(chat, order):
        yield episode_at(
            f"{file.name}:{entry.line}",
            id=namer.name(_turn(entry, moment), entry.message.text),
            thread=short_id(f"whatsapp/{name}"),
            speaker=entry.message.speaker,
            text=entry.message.text,
            time=moment.isoformat(),
            zone=file.options.zone,
            tags=("chat", "whatsapp"),
            metadata={"edited": True} if entry.message.is_edited else {},
        )
    yield from tally(file.name, left_out)


def _survey(chat: Chat, order: DateOrder, place: str) -> tuple[Counter[str], list[Failure]]:
    left_out, failures = Counter[str](), []
    for entry in chat.entries():
        left_out["media"] += entry.message.has_media
        left_out["system lines and deleted messages"] += not (entry.message.text or entry.message.has_media)
        try:
            if entry.message.text:
                entry.stamp.moment(order)
        except WhilomError as error:
            failures.append(Failure(f"{place}:{entry.line}", str(error)))
    return left_out, failures


def _said(chat: Chat, order: DateOrder) -> Iterator[tuple[Entry, datetime]]:
    for entry in chat.entries():
        if entry.message.text:
            with suppress(WhilomError):  # The survey tells of it.
                yield entry, entry.stamp.moment(order)


def _turn(entry: Entry, moment: datetime) -> _Turn:
    return normal_name(entry.message.speaker), moment.isoformat(timespec="minutes")


class _Namer:
    """An export gives its chat no id, may be renamed, and leaves out the start of a long chat.

    So what tells a message from its twin in another chat is who else spoke last before it, and when. For the opening
    messages that is the first to answer, and where nobody ever does, the chat's name.
    """

    def __init__(self, turns: Iterator[_Turn], chat: str) -> None:
        self._previous = next(turns, ("", ""))
        self._other: object = next((turn for turn in turns if turn[0] != self._previous[0]), normal_name(chat))
        self._seen: Counter[str] = Counter()

    def name(self, turn: _Turn, text: str) -> str:
        if turn[0] != self._previous[0]:
            self._other = self._previous
        self._previous = turn
        content = digest(self._other, turn, " ".join(unicodedata.normalize("NFC", text).split()))
        self._seen[content] += 1
        return digest("whatsapp", content, self._seen[content])


def _chat_name(place: str) -> str:
    path = PurePosixPath(place)
    name = path.parent.name if path.stem.startswith("_chat") and path.parent.name else path.stem
    name = re.sub(rf"(?i)\.(?:zip|txt)$|[{DIRECTION_MARKS}]", "", unicodedata.normalize("NFC", name))
    name = _COPY_NUMBER.sub("", " ".join(name.split()))
    return next((found[1] for title in _TITLES if (found := title.fullmatch(name))), name)
