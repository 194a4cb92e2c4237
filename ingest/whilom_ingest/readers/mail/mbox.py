"""Mailboxes in one file, read a message at a time."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from whilom.domain.errors import WhilomError, invalid
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Checkpoint, Failure, Item
from whilom_ingest.readers.mail.episodes import items_of
from whilom_ingest.readers.mail.mime import mime_letter
from whilom_ingest.readers.mail.single import is_mail

# Not every writer escapes "From " in a body, so a separator must have its whole shape, and a header after it.
_SEPARATOR = re.compile(
    rb"""From\ (?:
        .{0,300}?\b(?P<date>(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),?\ (?:\w{3}\ {1,2}\d\d?|\d\d?\ \w{3}\ \d{4})
            \ {1,2}\d\d?:\d\d(?::\d\d)?(?:\ {1,2}(?:[+-]?\d{4}|[A-Z]{3,4})){0,3})(?:\ remote\ from\ \S+)?
        | (?:[^\s@]++@\S++|-|MAILER-DAEMON)?
    )\s*+""",
    re.VERBOSE,
)
_HEADER = re.compile(rb"[A-Za-z][\w-]{0,76}+:")
_ESCAPED = re.compile(rb"^>(?=>*+From )", re.MULTILINE)
_LONGEST_READ = 64 * 1024


@dataclass(slots=True)
class _Entry:
    start: int
    end: int
    delivery: bytes = b""
    content: bytearray = field(default_factory=bytearray)
    """It stops growing past the limit on a file's size."""


def read_mbox(file: File, start: int = 0) -> Iterator[Item]:
    """`start` is the offset of a `Checkpoint`."""
    try:
        file.stream.seek(start)
        entries = _entries(file.stream, start, file.options.limits.max_file_bytes)
        for number, entry in enumerate(entries, start=1):
            place = f"{file.name}, message {number}" + (f" after byte {start}" if start else "")
            yield from _items(entry, place, file.options)
            yield Checkpoint(entry.end)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise invalid("its compressed data is damaged or cut short; download or export it again") from None


def is_mbox(head: bytes) -> bool:
    first, _, rest = head.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")
    return bool(_SEPARATOR.fullmatch(first) and _HEADER.match(rest))


def _items(entry: _Entry, place: str, options: Options) -> Iterator[Item]:
    try:
        options.limits.require("max_file_bytes", entry.end - entry.start, "this message")
        content = _ESCAPED.sub(b"", entry.content)
        if entry.start == 0 and (content.startswith(b"From ") or not is_mail(content[:_LONGEST_READ])):
            raise invalid("it does not start with a mailbox's separator line; export it as utf-8 mbox with lf or crlf")
        letter = mime_letter(content, options)
    except WhilomError as error:
        yield Failure(place, str(error))
        return
    heading = replace(letter.heading, deliveries=(*letter.heading.deliveries, entry.delivery.decode()))
    yield from items_of(replace(letter, heading=heading), place, options)


def _entries(stream: BinaryIO, start: int, most_bytes: int) -> Iterator[_Entry]:
    entry = _Entry(start, start)
    is_whole_line = True
    piece = stream.readline(_LONGEST_READ)
    if piece.startswith(codecs.BOM_UTF8):
        piece, entry.end = piece.removeprefix(codecs.BOM_UTF8), start + len(codecs.BOM_UTF8)
    while piece:
        following = stream.readline(_LONGEST_READ)
        separator = is_whole_line and piece.startswith(b"From ") and _SEPARATOR.fullmatch(piece)
        if separator and _HEADER.match(following):
            if entry.content.strip():
                yield entry
            entry = _Entry(entry.end + len(piece), entry.end, separator["date"] or b"")
        elif len(entry.content) <= most_bytes:
            entry.content += piece
        entry.end += len(piece)
        is_whole_line, piece = piece.endswith(b"\n"), following
    if entry.content.strip():
        yield entry
