"""One Slack channel: a folder with a file for each day."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any, BinaryIO, cast
from zipfile import BadZipFile

from whilom.domain.errors import WhilomError, invalid
from whilom_ingest.readers.chats.slack_history import CHANGES, History, edit_time, subject_of
from whilom_ingest.readers.chats.slack_people import Directory
from whilom_ingest.readers.chats.slack_text import wording
from whilom_ingest.readers.chats.values import Fields, as_object, first_text, tally, unix_time
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Failure, Item, episode_at
from whilom_ingest.readers.names import short_id

_NOTICES = ("channel_", "group_", "bot_add", "bot_remove", "bot_enable", "bot_disable", "pinned_", "unpinned_")


def entries_of(member: Traversable, options: Options) -> list[Any]:
    """Every file of an export is one JSON array."""
    try:
        with member.open("rb") as stream:
            content = File(member.name, cast(BinaryIO, stream), options).content()
    except (OSError, EOFError, RuntimeError, BadZipFile, zlib.error):
        raise invalid("it is damaged or locked; check that it opens, or export it again") from None
    try:
        entries = json.loads(content)
    except (ValueError, RecursionError):
        raise invalid("it is not whole JSON; export it again") from None
    if not isinstance(entries, list):
        raise invalid("it is not a list, as Slack writes one; export it again")
    return entries


@dataclass(frozen=True, slots=True)
class Channel:
    id: str
    name: str
    directory: Directory
    options: Options
    _history: History = field(default_factory=History)
    _seen: set[str] = field(default_factory=set)
    _left_out: Counter[str] = field(default_factory=Counter)

    def read(self, place: str, days: Mapping[str, Traversable]) -> Iterator[Item]:
        """An edit is logged on the day when it was made, so the days are gone through twice."""
        for _, entry in self._entries(days):
            self._history.note(as_object(entry))
        for at, entry in self._entries(days):
            if isinstance(entry, WhilomError):
                yield Failure(at, str(entry))
            elif as_object(entry).get("subtype") not in CHANGES:
                yield from self._message(at, self._history.latest(as_object(entry)))
            elif entry["subtype"] == "message_deleted" and subject_of(entry) not in self._seen:
                yield from self._message(at, {"ts": subject_of(entry)})
        # An export of some days may have the edit of a message that is older.
        for ts, (_, message) in sorted(self._history.edits.items()):
            if ts not in self._seen:
                yield from self._message(place, message)
        yield from tally(place, self._left_out)

    def _entries(self, days: Mapping[str, Traversable]) -> Iterator[tuple[str, Any]]:
        for place in sorted(days):
            try:
                numbered = enumerate(entries_of(days[place], self.options), start=1)
            except WhilomError as error:
                yield place, error
                continue
            for number, entry in sorted(numbered, key=lambda each: unix_time(as_object(each[1]).get("ts"))):
                yield f"{place}:{number}", entry

    def _message(self, place: str, message: Fields) -> Iterator[Item]:
        ts = first_text(message, "ts")
        if not unix_time(ts):
            yield Failure(place, "this entry has no `ts` that is a time; export it again")
            return
        reason = self._reason_to_leave_out(ts, first_text(message, "subtype"))
        self._seen.add(ts)
        if reason:
            self._left_out[reason] += 1
            return
        try:
            text, quoted = wording(message, self.directory)
        except RecursionError:
            yield Failure(place, "this message's blocks are nested too deep; export it again")
            return
        if text:
            yield episode_at(place, text=text, quoted=quoted, **self._particulars(ts, message))
        else:
            self._left_out["empty messages"] += 1

    def _reason_to_leave_out(self, ts: str, subtype: str) -> str:
        # An old kind of broadcast only points at a reply, which has an entry of its own.
        if ts in self._seen or subtype == "reply_broadcast":
            return "repeats"
        if ts in self._history.deleted or subtype == "tombstone":
            return "deleted messages"
        return "joins and other notices" if subtype.startswith(_NOTICES) else ""

    def _particulars(self, ts: str, message: Fields) -> Fields:
        sender, edited = self.directory.sender(message), edit_time(message)
        parent = first_text(message, "thread_ts") or (ts if ts in self._history.parents else "")
        return {
            "id": short_id(f"slack/{self.id}/{ts}"),
            "thread": short_id(f"slack/{self.name}/{parent}".removesuffix("/")),
            "speaker": sender and {"name": sender.name, "key": sender.key},
            "time": unix_time(ts),
            "zone": self.options.zone or (sender.zone if sender else ""),
            "tags": ("chat", "slack"),
            "metadata": {"edited": edited} if edited else {},
        }
