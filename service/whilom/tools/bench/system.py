"""What the bench asks of each system."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from whilom.tools.bench.statements import Message

Search = Callable[[str, str], list[str]]
"""From a space and a question to the sentences of the best ten facts."""


@dataclass(slots=True)
class ModelUse:
    calls: int = 0
    tokens: int = 0
    """Sent, with the reply's schema, at four bytes each."""
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def count(self, prompt: str) -> None:
        with self._lock:
            self.calls += 1
            self.tokens += len(prompt.encode()) // 4


class System(Protocol):
    name: str
    model_use: ModelUse
    backfill_sizes: Sequence[int]
    """How many messages to give `backfill` at once. The best of them counts."""

    def searches(self) -> Mapping[str, Search]:
        """By the name of their settings, of which the first are the default."""

    def load(self, space: str, messages: Sequence[Message]) -> None:
        """With their facts, and no model."""

    def add(self, space: str, message: Message) -> None:
        """It returns when the facts can be found, as `backfill` does."""

    def backfill(self, space: str, messages: Sequence[Message]) -> None: ...

    def undo(self, space: str, message: Message) -> None: ...

    def objects(self, space: str, valid_at: datetime, known_at: datetime | None = None) -> list[str]:
        """Of all the facts that hold then."""
