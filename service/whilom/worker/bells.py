"""Tells those who wait for a space that this process has worked on it. Other processes' work is found by polling."""

import threading
from collections.abc import Iterable
from weakref import WeakValueDictionary


class Bells:
    def __init__(self) -> None:
        self._awaited = WeakValueDictionary[str, threading.Event]()
        self._lock = threading.Lock()

    def next_ring(self, space_key: str) -> threading.Event:
        with self._lock:
            return self._awaited.setdefault(space_key, threading.Event())

    def ring(self, space_keys: Iterable[str]) -> None:
        with self._lock:
            for key in space_keys:
                if bell := self._awaited.pop(key, None):
                    bell.set()
