"""The exported file, as docs/export.md describes it: written from revisions, and read back into them."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from pydantic import ValidationError

from whilom.audit.chain import BrokenError
from whilom.domain.chain import ClaimEntry, Entry, EpisodeEntry, Input, OntologyEntry, RevisionEntry

_FORMAT, _VERSION = "whilom-space", 1
_INPUTS: dict[str, type[Input]] = {"ontology": OntologyEntry, "episode": EpisodeEntry, "claim": ClaimEntry}
_LONGEST_LINE = 256 * 1024 * 1024

Step = tuple[RevisionEntry, list[Input]]


def write_lines(steps: Iterable[Step]) -> Iterator[bytes]:
    checksum = hashlib.sha256()

    def line(fields: dict[str, Any]) -> bytes:
        encoded = json.dumps(fields, ensure_ascii=False).encode()
        checksum.update(encoded)
        return encoded + b"\n"

    yield line({"format": _FORMAT, "version": _VERSION})
    for revision, inputs in steps:
        entries: list[Entry] = [revision, *inputs]
        yield from (line(each.model_dump(mode="json", exclude_defaults=True)) for each in entries)
    yield line({"sha256": checksum.hexdigest()})


def read_steps(pieces: Iterable[bytes]) -> Iterator[Step]:
    """The last step comes only once the file's end has been checked."""
    lines = _checked(_lines(pieces))
    _require_header(next(lines, (1, {}))[1])
    step: Step | None = None
    for number, fields in lines:
        try:
            if "revision" in fields:
                entry = RevisionEntry.model_validate(fields)
                yield from [step] if step else []
                step = entry, []
            elif step and (kinds := _INPUTS.keys() & fields.keys()):
                step[1].append(_INPUTS[min(kinds)].model_validate(fields))
            else:
                raise BrokenError(f"line {number} is no revision and no input of one")
        except ValidationError as error:
            raise BrokenError(f"line {number} has a bad {'.'.join(map(str, error.errors()[0]['loc']))[:60]}") from None
    yield from [step] if step else []


def _require_header(fields: dict[str, Any]) -> None:
    if fields.get("format") != _FORMAT:
        raise BrokenError("it does not start as an export of Whilom does")
    if fields.get("version") != _VERSION:
        raise BrokenError(f"it has format version {repr(fields.get('version'))[:20]}, and this Whilom reads {_VERSION}")


def _checked(lines: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, dict[str, Any]]]:
    checksum = hashlib.sha256()
    for number, line in lines:
        try:
            fields = dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            raise BrokenError(f"line {number} is not a whole JSON object") from None
        if "sha256" in fields:
            if fields["sha256"] != checksum.hexdigest() or next(lines, None):
                raise BrokenError("its lines do not match the checksum at its end")
            return
        checksum.update(line)
        yield number, fields
    raise BrokenError("it stops before its last line")


def _lines(pieces: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Without line ends, blank lines or a byte order mark, which copying a file may change."""
    pending, number = bytearray(), 0
    for piece in chain(pieces, [b"\n"]):
        pending += piece
        if b"\n" in piece:
            *whole, rest = bytes(pending).split(b"\n")
            pending = bytearray(rest)
            for line in whole:
                number += 1
                if content := line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield number, content
        if len(pending) > _LONGEST_LINE:
            raise BrokenError(f"line {number + 1} is longer than any that an export has")
