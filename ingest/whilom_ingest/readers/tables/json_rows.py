"""The objects of a JSON array or of JSON Lines, one at a time and with every digit of their numbers."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import ijson

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom_ingest.readers.files import NOT_DECODED, File

Path = tuple[str, ...]
"""The names that lead to an array. The document's own array has none."""

_Event = tuple[str, Any]
_Events = Iterator[_Event]
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_DEEPEST = 100
_GLANCE = 2**20
_MOST_DIGITS = sys.int_info.default_max_str_digits
_DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1" * 10)


class JsonFile:
    def __init__(self, file: File) -> None:
        self._file, self._suffix = file, file.suffix

    @property
    def is_json(self) -> bool:
        if self._suffix in (".json", *_LINE_SUFFIXES):
            return True
        return self._suffix not in _TABLE_SUFFIXES and self._glance()[:1] in (b"[", b"{")

    @property
    def is_lines(self) -> bool:
        """Files are often named for the other form, so a whole first line with more after it decides."""
        first, _, rest = self._glance().partition(b"\n")
        if isinstance(_parsed(first), dict) and rest.strip():
            return True
        return self._suffix in _LINE_SUFFIXES and not first.startswith(b"[") and first.strip() != b"{"

    def lines(self) -> Iterator[tuple[int, object]]:
        """Each line's number, and its content or what is wrong with it."""
        text = io.TextIOWrapper(self._file.stream, self._file.json_encoding(), "surrogateescape")
        try:
            with _explaining_faults():
                for number, line in enumerate(text, start=1):
                    if line.strip():
                        yield number, _parsed(line.encode(errors="surrogateescape"))
        finally:
            if not text.closed:
                text.detach()

    def members(self) -> Iterator[tuple[Path | None, object]]:
        """The members of each array that is within no other. Last, with no path, the object round them."""
        with _explaining_faults():
            events = iter(ijson.basic_parse(_Guarded(self._file.json_in_utf8())))
            rest: dict[str, object] = {}
            yield from _members(events, next(events), (), rest)
            next(events, None)  # Anything after the document is a fault.
            yield None, rest

    def whole(self) -> object:
        with _explaining_faults():
            return _document(self._file.json_in_utf8())

    def _glance(self) -> bytes:
        with _explaining_faults():
            return self._file.json_in_utf8().read(_GLANCE).lstrip()


class _Guarded:
    """ijson's parser in C crashes the interpreter on a longer integer than Python reads. Its other does not stream."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._tail = stream, b""

    def read(self, size: int) -> bytes:
        chunk = self._stream.read(size)
        seen = self._tail + chunk.translate(_DIGITS_AS_ONES)
        if b"1" * (_MOST_DIGITS + 1) in seen:
            raise invalid(f"it is not JSON that can be read, with over {_MOST_DIGITS:,} digits in a row; shorten them")
        self._tail = seen[-_MOST_DIGITS:]
        return chunk


def _members(events: _Events, first: _Event, path: Path, rest: dict[str, object]) -> Iterator[tuple[Path, object]]:
    _require_shallow(len(path))
    event, value = first
    if event == "start_map":
        while (key := next(events))[0] != "end_map":
            yield from _members(events, next(events), (*path, key[1]), rest)
    elif event == "start_array":
        while (member := next(events))[0] != "end_array":
            repeats: list[str] = []
            built = _build(events, member, repeats)
            yield path, _repeated(repeats) or built
    else:
        rest[".".join(path)] = value


def _parsed(line: bytes) -> object:
    try:
        with _explaining_faults():
            return _document(io.BytesIO(line), len(line) + 1)
    except WhilomError as error:
        return error


def _document(stream: BinaryIO, buffer_size: int = 2**16) -> object:
    events = iter(ijson.basic_parse(_Guarded(stream), buf_size=buffer_size))
    repeats: list[str] = []
    built = _build(events, next(events), repeats)
    next(events, None)
    return _repeated(repeats) or built


def _build(events: _Events, first: _Event, repeats: list[str], depth: int = 0) -> object:
    """Unlike ijson's own builder, it notices a name that is given twice, and stops at absurd depths."""
    _require_shallow(depth)
    event, value = first
    if event == "start_array":
        members = []
        while (member := next(events))[0] != "end_array":
            members.append(_build(events, member, repeats, depth + 1))
        return members
    if event == "start_map":
        fields: dict[str, object] = {}
        while (key := next(events))[0] != "end_map":
            if key[1] in fields:
                repeats.append(key[1])
            fields[key[1]] = _build(events, next(events), repeats, depth + 1)
        return fields
    return value


def _repeated(names: list[str]) -> WhilomError | None:
    return invalid(f"{quoted(names[0])} is given twice; keep one, or give it a list") if names else None


def _require_shallow(depth: int) -> None:
    if depth > _DEEPEST:
        raise invalid(f"it is nested over {_DEEPEST} deep; flatten it")


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        said = error.args[0] if error.args else ""
        cause = (said.decode("ascii", "replace") if isinstance(said, bytes) else str(said)).partition("\n")[0]
        if isinstance(error, UnicodeError) or "UTF8" in cause:
            raise invalid(NOT_DECODED) from None
        is_syntax = isinstance(error, ijson.JSONError)
        cause = cause.rpartition("error: ")[2].rstrip(".")[:80] if is_syntax else "a number is too long"
        raise invalid(f"it is not JSON ({cause}); correct it, or export it again") from None
