"""Results go to standard output; progress and problems go to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from whilom.domain.errors import WhilomError

if TYPE_CHECKING:
    from google.protobuf.message import Message
    from rich.progress import Progress

M = TypeVar("M", bound="Message")


def print_json(message: "Message") -> None:
    from google.protobuf.json_format import MessageToDict

    fields = MessageToDict(message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True)
    print(json.dumps(fields, ensure_ascii=False))


def print_each(as_json: bool, items: Iterable[M], word: Callable[[M], str], if_none: str) -> None:
    is_empty = True
    for item in items:
        is_empty = False
        if as_json:
            print_json(item)
        else:
            print(word(item))
    if is_empty and not as_json:
        report(if_none)


def report(problem: WhilomError | str) -> None:
    from whilom.tools.wording import printable

    print(f"whilom: {printable(str(problem))}", file=sys.stderr)


@contextmanager
def progress_bars() -> Iterator["Progress"]:
    """Drawn only on a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bars:
        yield bars
