"""What a context is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto


class Part(StrEnum):
    """In the order of the text. Mirrors `ContextPart` in the protos."""

    BLOCKS = auto()
    RULES = auto()
    STEP = auto()
    PAGES = auto()
    OUTCOMES = auto()
    PROFILE = auto()
    SUMMARY = auto()
    FACTS = auto()
    PASSAGES = auto()
    TURNS = auto()


@dataclass(frozen=True, slots=True)
class Item:
    """Items of one part are offered best first."""

    part: Part
    text: str
    space: str
    id: str
    sources: Sequence[str] = ()
    group: str = ""
    """A heading that it shares with others, such as a date."""
    order: tuple[str, int] = ("", 0)
    """Its place in the text, if that is not its rank."""


@dataclass(frozen=True, slots=True)
class Omission:
    part: Part
    count: int
    reason: str
