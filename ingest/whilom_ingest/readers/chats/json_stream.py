"""One JSON document, read a value at a time."""

from collections.abc import Iterator
from typing import Any

import ijson

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.limits import KIB
from whilom_ingest.readers.files import NOT_DECODED, File

_CHUNK = 64 * KIB
_DEEPEST = 100


class JsonStream:
    """Stands on the first token of a value. Each method reads that value to its end."""

    def __init__(self, file: File) -> None:
        self._events = _events(file)
        self._advance()

    @property
    def is_array(self) -> bool:
        return self._event == "start_array"

    @property
    def is_object(self) -> bool:
        return self._event == "start_map"

    def value(self, depth: int = 0) -> Any:
        if depth > _DEEPEST:
            raise invalid(f"its JSON is nested more than {_DEEPEST} deep; flatten it")
        if self._event == "start_map":
            return {name: self.value(depth + 1) for name in self.names()}
        return list(self.elements(depth + 1)) if self._event == "start_array" else self._token

    def elements(self, depth: int = 0) -> Iterator[Any]:
        while self._advance() != "end_array":
            yield self.value(depth)

    def names(self) -> Iterator[str]:
        """The caller reads the value of each name before it asks for the next."""
        seen = set()
        while self._advance() != "end_map":
            if (name := self._token) in seen:
                raise invalid(f"{quoted(name)} is given twice in one object; keep one")
            seen.add(name)
            self._advance()
            yield name

    def finish(self) -> None:
        """Refuses whatever follows the document."""
        next(self._events, None)

    def _advance(self) -> str:
        self._event: str
        self._event, self._token = next(self._events)
        return self._event


def _events(file: File) -> Iterator[tuple[str, Any]]:
    stream = file.json_in_utf8()
    events = ijson.sendable_list()
    # Without `use_float`, a number with thousands of digits crashes the interpreter.
    parser = ijson.basic_parse_coro(events, use_float=True)
    size = _CHUNK
    try:
        while chunk := stream.read(size):
            parser.send(chunk)
            # The parser scans an unfinished string again with each chunk, so a long one needs growing chunks.
            size = _CHUNK if events else size * 2
            file.options.limits.require("max_file_bytes", 0 if events else size // 2, "one JSON value")
            yield from events
            events.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError) as error:
        yield from events
        raise _damage(error) from None
    yield from events


def _damage(error: Exception) -> WhilomError:
    # The library's message goes on to quote the file.
    cause = str(error).partition("\n")[0].partition("\\n")[0]
    if "premature EOF" in cause:
        return invalid("its JSON is empty or cut short; export or copy it again")
    if "overflow" in cause:
        return invalid("a number in it overflows 64 bits; put it in quotes")
    if "trailing garbage" in cause:
        return invalid("more follows its first JSON value; if it has one on each line, give it a name ending in .jsonl")
    if isinstance(error, UnicodeError) or "UTF8" in cause:
        return invalid(NOT_DECODED)
    cause = cause.partition("error: ")[2].rstrip(". ") or "a syntax error"
    return invalid(f"it is not JSON in UTF-8 ({cause}); mend it, or name its encoding with --encoding")
