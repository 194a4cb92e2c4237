"""What the evaluations' commands share."""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from whilom.cli.options import Remote
from whilom.domain.errors import invalid


class Part(StrEnum):
    DEV = auto()
    TEST = auto()
    ALL = auto()


Paths = Annotated[
    list[Path],
    Argument(metavar="PATH...", help="Folders with a questions.jsonl, folders of those, or LongMemEval's files."),
]
Split = Annotated[Part, Option(case_sensitive=False, help="Tune on dev, and report test: a third of the questions.")]


@dataclass(frozen=True)
class Venue(Remote):
    """WHILOM_SPACE is not read here, since it would put a user's space in the place of the folder's episodes."""

    space: Annotated[
        str | None,
        Option(metavar="NAME", help="Load nothing, and only read this space. {name} stands for each folder's name."),
    ] = None
    keep: Annotated[bool, Option("--keep", help="Keep the loaded spaces, and use those kept before.")] = False

    def __post_init__(self) -> None:
        if self.keep and self.space is not None:
            raise invalid("--space loads nothing, so there is nothing to --keep; give one")
