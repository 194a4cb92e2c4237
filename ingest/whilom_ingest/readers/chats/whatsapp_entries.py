"""The lines of a WhatsApp export, gathered into entries."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from whilom_ingest.readers.chats.whatsapp_stamps import Stamp, split_stamp
from whilom_ingest.readers.chats.whatsapp_text import Message, message_of


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    stamp: Stamp
    message: Message


class Chat:
    def __init__(self, read: Callable[[], Iterable[str]]) -> None:
        self._read = read
        self.title: list[int] = []
        """The numbers of the lines before the first entry."""
        self.unlike: list[int] = []
        """Those of lines that only look like an entry."""

    def entries(self) -> Iterator[Entry]:
        self.title, self.unlike = [], []
        layout: tuple[object, ...] | None = None
        opening: tuple[int, Stamp] | None = None
        written: list[str] = []
        for number, line in enumerate(self._read(), start=1):
            found = split_stamp(line := line.removesuffix("\n"))
            layout = layout or (found[0].layout if found else None)
            if found and _opens_entry(*found, layout):
                if opening:
                    yield _entry(*opening, written)
                opening, written = (number, found[0]), [found[1]]
                continue
            self.unlike += [number] if found else []
            self.title += [number] if line.strip() and not opening else []
            written.append(line)
        if opening:
            yield _entry(*opening, written)


def _entry(line: int, stamp: Stamp, written: list[str]) -> Entry:
    return Entry(line, stamp, message_of("\n".join(written), is_ios=stamp.is_bracketed))


def _opens_entry(stamp: Stamp, rest: str, layout: tuple[object, ...] | None) -> bool:
    return stamp.layout == layout and (stamp.has_known_mark or ": " in rest)
