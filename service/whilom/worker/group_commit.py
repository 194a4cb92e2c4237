"""Commits together the results of a space that become ready while an earlier commit holds its lock.

A commit costs some thirty queries, however few its claims. Nothing waits for company: a lone result goes at once.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from whilom.worker.results import Result

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Group:
    results: list[Result] = field(default_factory=list)
    is_tried: bool = False
    is_committed: bool = False


@dataclass
class _Door:
    """That of one space."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    gathering: _Group = field(default_factory=_Group)


class GroupCommit:
    def __init__(self, commit: Callable[[Sequence[Result]], None]) -> None:
        self._commit = commit
        self._doors = WeakValueDictionary[tuple[str, bool], _Door]()
        self._lock = threading.Lock()

    def commit(self, results: Sequence[Result]) -> None:
        """For results of one space. It raises only their own failure: if their group fails, they are tried alone."""
        with self._lock:
            # The log tells a second reading from a first.
            door = self._doors.setdefault((results[0].lease.space.key, results[0].lease.replaces), _Door())
            group = door.gathering
            group.results += results
        with door.turn:
            if not group.is_tried:
                with self._lock:
                    door.gathering, group.is_tried = _Group(), True
                if len(group.results) > len(results):
                    self._try(group)
            if not group.is_committed:
                self._commit(results)

    def _try(self, group: _Group) -> None:
        try:
            self._commit(group.results)
        except Exception as error:
            log.warning("%d results failed together (%s); trying each", len(group.results), type(error).__name__)
        else:
            group.is_committed = True
