"""JSON Lines, read so that one bad line costs only itself."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO, Generic, TextIO, TypeVar

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.forms import Form, without_repeats
from whilom.domain.moments import parse_moment
from whilom_ingest.mappings.times import NO_END, read_time
from whilom_ingest.numeric_dates import DateOrder

F = TypeVar("F", bound=Form)

_ENDS = ("valid_to", "ends")
_TIMES = (*_ENDS, "time", "valid_from", "said_at", "valid_at", "known_at", "asked_at")
_LONGEST_LINE = 128 * 1024 * 1024
# What `surrogateescape` makes of bytes that are not UTF-8.
_UNDECODED = frozenset(map(chr, range(0xDC80, 0xDD00)))


@dataclass(frozen=True, slots=True)
class Line(Generic[F]):
    number: int
    content: F | WhilomError


def read_lines_as(stream: BinaryIO, form: type[F]) -> Iterator[Line[F]]:
    for number, fields in parsed_lines(stream):
        try:
            yield Line(number, fields if isinstance(fields, WhilomError) else with_iso_times(form.of(fields)))
        except WhilomError as error:
            yield Line(number, error)


def parsed_lines(stream: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Each line's number, with its value or the `WhilomError` that says why it has none."""
    text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), start=1):
        if number == 1 and (members := _array(line, text)) is not None:
            yield from enumerate(members, start=1)
            return
        if line.strip() == "{" and number == 1:
            yield number, invalid("this is one JSON document, not JSON Lines; write one whole object on each line")
            return
        if len(line) == _LONGEST_LINE:
            yield number, invalid(f"the line is over the limit of {_LONGEST_LINE:,} characters; split what it holds")
            while (rest := text.readline(_LONGEST_LINE)) and not rest.endswith("\n"):
                pass
        elif line.strip():
            try:
                yield number, _parse(line)
            except WhilomError as error:
                yield number, error


def _array(first_line: str, rest: TextIO) -> list[Any] | None:
    """The members, if the file is one JSON array and not JSON Lines."""
    if not re.match(r"\s*\[\s*(\{|$)", first_line):
        return None
    try:
        return list(_parse(first_line + rest.read(_LONGEST_LINE)))
    except WhilomError as error:
        return [error]


def with_iso_times(form: F, order: DateOrder = "") -> F:
    """A file may spell a date in any way that can be read only one way."""
    times = {name: _iso(text, order) for name in _TIMES if (text := getattr(form, name, ""))}
    # Only an end can be "present".
    return form.model_copy(update={name: time for name, time in times.items() if time != NO_END or name in _ENDS})


def _iso(text: str, order: DateOrder) -> str:
    """What is no time at all is left for the service to refuse."""
    with suppress(WhilomError):
        parse_moment(text)
        return text
    with suppress(WhilomError):
        return text if text.isdigit() else read_time(text, order) or text
    return text


def _parse(line: str) -> Any:
    if "\0" in line or not _UNDECODED.isdisjoint(line):
        raise invalid("this line is not UTF-8; save the file as UTF-8")
    try:
        return json.loads(line, object_pairs_hook=without_repeats, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        cause = f"not JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
    except (ValueError, RecursionError):
        cause = "a number or a nesting is too long to read"
    raise invalid(f"{cause}; write one whole JSON object on each line")


def _refuse_constant(name: str) -> None:
    raise invalid(f"{name} is not JSON; write null, or a string")
