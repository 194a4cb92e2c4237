"""Keeps the latest answer to a question that may fail or hang, so that whoever asks never hangs with it."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from whilom.domain.errors import WhilomError

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOST_WAITING = 8
_MOST_HUNG = 4


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds."""

    rest: float
    """The least between two readings, however many ask."""
    wait: float
    """The most that one who asks waits for a new reading."""
    patience: float
    """A reading that takes longer has failed."""
    idle: float | None = None
    """How often to read while nobody asks."""


class Sampler(Generic[T]):
    """Its value is None before the first reading, and after one that has failed."""

    def __init__(self, read: Callable[[], T], pace: Pace, on_change: Callable[[], None] = lambda: None) -> None:
        self._read, self._pace, self._on_change = read, pace, on_change
        self.latest: T | None = None
        self._changed = threading.Condition()
        self._begun = self._ended = self._wanted = self._waiting = 0
        self._began_at = 0.0
        self._is_open = False

    def __enter__(self) -> Self:
        self._is_open = True
        threading.Thread(target=self._keep_reading, name="whilom-sampler", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._is_open = False
            self._changed.notify_all()

    def fresh(self, wait: float | None = None) -> T | None:
        """From a reading that begins after this call, if one ends soon enough. Otherwise the latest."""
        wait = wait or self._pace.wait
        with self._changed:
            self._wanted = wanted = self._begun + 1
            self._changed.notify_all()
            is_slow = self._begun > self._ended and time.monotonic() - self._began_at > wait
            if not is_slow and self._waiting < _MOST_WAITING:
                self._waiting += 1
                self._changed.wait_for(lambda: self._ended >= wanted or not self._is_open, wait)
                self._waiting -= 1
            return self.latest

    def _keep_reading(self) -> None:
        readers: list[threading.Thread] = []
        while self._await_turn():
            # A connection that hangs may never come back, so the next reading does not wait for it.
            readers, values = [each for each in readers if each.is_alive()], list[T]()
            if len(readers) < _MOST_HUNG:
                readers.append(
                    threading.Thread(target=self._read_into, args=(values,), name="whilom-sample", daemon=True)
                )
                readers[-1].start()
                readers[-1].join(self._pace.patience)
            self._publish(values[0] if values else None)

    def _await_turn(self) -> bool:
        with self._changed:
            if self._begun:
                self._changed.wait_for(lambda: not self._is_open, self._pace.rest)
            self._changed.wait_for(lambda: self._wanted > self._begun or not self._is_open, self._pace.idle)
            self._begun, self._began_at = self._begun + 1, time.monotonic()
            return self._is_open

    def _read_into(self, values: list[T]) -> None:
        try:
            values.append(self._read())
        except WhilomError:
            pass  # An outage, which None reports.
        except Exception:
            if self._is_open:
                log.exception("A probe met an unexpected error")

    def _publish(self, value: T | None) -> None:
        with self._changed:
            if not self._is_open:
                return
            is_new, self.latest, self._ended = value != self.latest, value, self._begun
            self._changed.notify_all()
        if is_new:
            self._on_change()
