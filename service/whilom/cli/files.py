"""Input files, and the problems found in them."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import typer

from whilom.cli.output import report
from whilom.domain.errors import Reason, WhilomError, invalid
from whilom.domain.forms import Form

F = TypeVar("F", bound=Form)

OF_ONE_QUESTION = (Reason.INVALID_INPUT, Reason.LIMIT_EXCEEDED, Reason.REVISION_NOT_FOUND)
"""The refusals after which the rest of a file of questions is still worth asking."""


class Problems:
    """Each is reported as it is met, the rest of the input goes on, and the exit status says so."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, place: object, cause: object) -> None:
        self.count += 1
        report(f"{place}: {cause}")

    def exit_if_any(self) -> None:
        if self.count:
            raise typer.Exit(1)


def read_lines(path: Path, form: type[F], problems: Problems) -> Iterator[tuple[str, F]]:
    """Each good line with its place. The path `-` is standard input."""
    from whilom_ingest.readers.json_lines import read_lines_as

    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
            for line in read_lines_as(stream, form):
                if isinstance(line.content, WhilomError):
                    problems.add(f"{path}:{line.number}", line.content)
                else:
                    yield f"{path}:{line.number}", line.content
    except OSError as error:
        problems.add(path, f"cannot read it ({error.strerror}); check the path")


def read_whole(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise invalid(f"cannot read it ({error.strerror}); check the path") from None


def read_text(path: Path) -> str:
    from whilom_ingest.readers.files import File

    return File(path.name, io.BytesIO(read_whole(path))).text()
