"""JSON Lines, read so that one bad line costs only itself."""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO, Generic, TypeVar

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.forms import Form

F = TypeVar("F", bound=Form)

# What `surrogateescape` makes of bytes that are not UTF-8.
_UNDECODED = frozenset(map(chr, range(0xDC80, 0xDD00)))


@dataclass(frozen=True, slots=True)
class Line(Generic[F]):
    number: int
    content: F | WhilomError


def read_lines_as(stream: BinaryIO, form: type[F]) -> Iterator[Line[F]]:
    for number, line in enumerate(io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape"), start=1):
        if not line.strip():
            continue
        if line.strip() in ("[", "{") and number == 1:
            yield Line(
                number, invalid("this is one JSON document, not JSON Lines; write one whole object on each line")
            )
            return
        try:
            yield Line(number, form.of(_parse(line)))
        except WhilomError as error:
            yield Line(number, error)


def _parse(line: str) -> Any:
    if "\0" in line or not _UNDECODED.isdisjoint(line):
        raise invalid("this line is not UTF-8; save the file as UTF-8")
    try:
        return json.loads(line, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        cause = f"not JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    except (ValueError, RecursionError):
        cause = "a number or a nesting is too long to read"
    raise invalid(f"{cause}; write one whole JSON object on each line")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise invalid(f"{name[:60]!r} is given twice; keep one, or give it a list")
        fields[name] = value
    return fields


def _refuse_constant(name: str) -> None:
    raise invalid(f"{name} is not JSON; write null, or a string")
