"""What a reader is given."""

import codecs
import io
import json
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import BinaryIO, cast

from bs4 import UnicodeDammit

from whilom.domain.episodes import TimeSource
from whilom.domain.errors import invalid
from whilom.domain.limits import Limits
from whilom_ingest.numeric_dates import DateOrder

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
"""How Office files start: the newer ones, and those that are older or locked."""
NOT_DECODED = "it is not in the encoding that --encoding names, or else in UTF-8; give the right one"
_BLOCK_BYTES = 256 * 1024


@dataclass(frozen=True, slots=True)
class Options:
    """The caller's answers to what a file may leave open. Each is a flag of `whilom ingest`."""

    time: str = ""
    """When documents and transcripts were said, in place of their own dates."""
    zone: str = ""
    """For times that have no offset. Empty for the space's."""
    date_order: DateOrder = ""
    encoding: str = ""
    password: str = ""
    limits: Limits = Limits()  # noqa: RUF009

    def dating(self, own_date: str) -> tuple[str, TimeSource]:
        """The time of a document or transcript, and where that came from."""
        return (self.time, "flag") if self.time else (own_date, "document") if own_date else ("", "undated")


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """With `/` between its parts. It is the same on every run, so the ids of a document's episodes start with it."""
    stream: BinaryIO
    """At its start. It can seek."""
    options: Options = Options()
    doubts: set[str] = field(default_factory=set)
    """What reading it has had to assume."""

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def content(self) -> bytes:
        """For a format that cannot be read piece by piece."""
        content = self.stream.read(self.options.limits.max_file_bytes + 1)
        self.options.limits.require("max_file_bytes", len(content), "a file that must be read whole")
        return content

    def text(self, is_html: bool = False) -> str:
        """With every line ending as a line feed."""
        return self._decoded(self.content(), is_html)

    def json_encoding(self) -> str:
        """A mark in the file outweighs `--encoding`, which is for a whole folder. It leaves the stream at its start."""
        self.stream.seek(0)
        shown = json.detect_encoding(self.stream.read(4))
        self.stream.seek(0)
        return (shown == "utf-8" and self.options.encoding) or shown

    def json_in_utf8(self) -> BinaryIO:
        """The parsers take nothing else. Stray bytes are passed on, for them to report."""
        return cast(BinaryIO, codecs.EncodedFile(self.stream, "utf-8", self.json_encoding(), "surrogateescape"))

    def lines(self) -> Iterator[str]:
        """From the start, a block at a time. UTF-16 cannot be cut at a byte for a line feed, so it is one block."""
        self.stream.seek(0)
        most = self.options.limits.max_file_bytes
        while block := self.stream.read(_BLOCK_BYTES):
            block += self.stream.read(most) if b"\0" in block else self.stream.readline(most)
            self.options.limits.require("max_file_bytes", len(block), "a part of a file that must be read whole")
            yield from io.StringIO(self._decoded(block))

    def _decoded(self, content: bytes, is_html: bool = False) -> str:
        if not content:
            return ""
        given = [self.options.encoding] if self.options.encoding else []
        text = UnicodeDammit(content, given, user_encodings=["utf-8"] if is_html else _USUAL, is_html=is_html)
        if text.unicode_markup is None or text.contains_replacement_characters or _is_binary(text.unicode_markup):
            raise invalid("it is not text in UTF-8 or UTF-16; name its encoding with --encoding")
        used = text.original_encoding or "utf-8"
        if used not in (self.options.encoding.lower(), text.declared_html_encoding) and not used.startswith("utf"):
            self.doubts.add(f"it is not UTF-8, and was read as {used}; if that is wrong, give --encoding")
        return text.unicode_markup.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _is_binary(text: str) -> bool:
    """Or UTF-16 with no mark. A program may leave the odd zero in real text."""
    return text.count("\0") > max(1, len(text) // 1_000)


# It logs what it cannot decode, and `text` reports that as an error.
logging.getLogger("bs4.dammit").disabled = True
_USUAL = ["utf-8", "windows-1252"]
