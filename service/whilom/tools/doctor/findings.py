"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum, auto


class State(StrEnum):
    OK = auto()
    SKIPPED = auto()
    WARNING = auto()
    """It works, at a cost."""
    WRONG = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    state: State
    message: str
