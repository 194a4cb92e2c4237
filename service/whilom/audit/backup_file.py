"""The backup file: gzip of JSON Lines, with a header, parts that each hold nodes, and a checksum."""

import base64
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, BinaryIO, NoReturn

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.moments import now
from whilom.graph.copying import Link, Node
from whilom.graph.schema import MIGRATIONS

_FORMAT, _VERSION = "whilom-backup", 1
_LONGEST_LINE = 2**30
_LONGEST_HEADER = 4_096
_PART = b'{"part":true}\n'
_CHECKSUM = b'{"sha256":'


@dataclass(frozen=True, slots=True)
class Header:
    schema: int
    time: str
    """When the backup began."""


class BackupWriter:
    """Each part is a gzip member of its own, so that one can be cut off and written again."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._kept_size, self._kept_hash = 0, hashlib.sha256()
        header = {"format": _FORMAT, "version": _VERSION, "schema": len(MIGRATIONS), "time": now().isoformat()}
        self._write(_line(header), ())
        self.keep()

    def draft(self, nodes: Iterable[Node]) -> None:
        self._write(_PART, (_line(_fields(node)) for node in nodes))

    def keep(self) -> None:
        self._kept_size, self._kept_hash = self._file.tell(), self._hash

    def finish(self) -> None:
        self._write(_line({"sha256": self._kept_hash.hexdigest()}), ())

    def _write(self, first: bytes, rest: Iterable[bytes]) -> None:
        self._file.seek(self._kept_size)
        self._file.truncate()
        self._hash = self._kept_hash.copy()
        # The quickest level, since a space's writers are waiting.
        with gzip.GzipFile("", "wb", 1, self._file, mtime=0) as member:
            for lines in ([first], rest):
                for line in lines:
                    self._hash.update(line)
                    member.write(line)


def check(file: BinaryIO) -> Header:
    """Reads all of it, and raises unless it is whole and this Whilom can restore it."""
    lines = _checked_lines(file)
    header = _header(next(lines))
    for _ in lines:
        pass
    return header


def parts(file: BinaryIO) -> Iterator[Iterator[Node]]:
    """The checksum is tested again at the end, in case the file has changed since `check`."""
    lines = _checked_lines(file)
    next(lines)
    return (map(_node, group) for is_mark, group in groupby(lines, _PART.__eq__) if not is_mark)


def _checked_lines(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as plain:
            line, seen = plain.readline(_LONGEST_HEADER), hashlib.sha256()
            _header(line)
            while line.endswith(b"\n") and not line.startswith(_CHECKSUM):
                seen.update(line)
                yield line
                line = plain.readline(_LONGEST_LINE)
            if not line:
                raise _damaged("it is cut short")
            if line != _line({"sha256": seen.hexdigest()}) or plain.read(1):
                raise _damaged("it does not match its checksum")
    except EOFError:
        raise _damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise _damaged("it is damaged, or is not a backup") from None


def _header(line: bytes) -> Header:
    try:
        fields = json.loads(line)
        if fields["format"] != _FORMAT:
            raise ValueError
        if fields["version"] > _VERSION or fields["schema"] > len(MIGRATIONS):
            raise WhilomError(Reason.MISCONFIGURED, "it was made by a newer Whilom; upgrade Whilom to restore it")
        return Header(int(fields["schema"]), str(fields["time"]))
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        message = "it is not a backup; give a file from `whilom backup create`, or use `whilom import` for an export"
        raise WhilomError(Reason.DAMAGED_FILE, message) from None


def _fields(node: Node) -> dict[str, object]:
    optional = {"times": node.times, "vector": base64.b64encode(node.vector).decode(), "links": node.links}
    given = {name: value for name, value in optional.items() if value}
    return {"id": node.id, "label": node.labels[0], "properties": node.properties, **given}


def _node(line: bytes) -> Node:
    try:
        fields = json.loads(line)
        vector, links = base64.b64decode(fields.get("vector", "")), [Link(*each) for each in fields.get("links", ())]
        return Node(fields["id"], [fields["label"]], fields["properties"], fields.get("times", {}), vector, links)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise _damaged("one of its lines is not a node") from None


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False, default=_refuse).encode() + b"\n"


def _refuse(value: object) -> NoReturn:
    message = f"another program has put a {type(value).__name__} on Whilom's data; remove it, or use Neo4j's own backup"
    raise WhilomError(Reason.MISCONFIGURED, message)


def _damaged(cause: str) -> WhilomError:
    return WhilomError(Reason.DAMAGED_FILE, f"{cause}; copy it again, or restore another backup")
