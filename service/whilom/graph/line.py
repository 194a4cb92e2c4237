"""Whose turn it is: the spaces that have jobs in line take turns, in the order of their keys."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from whilom.domain.jobs import Stage
from whilom.graph import jobs
from whilom.graph.database import Database

# So that a flood of live messages cannot stop every backfill.
_LIVE_TURNS_RUNNING = 8


class Line:
    """One process's way round the jobs of a stage. A turn costs four index seeks, whatever the queue holds."""

    def __init__(self, database: Database, stage: Stage) -> None:
        self._database = database
        self._live, self._backfill = f"{stage}:live:", f"{stage}:backfill:"
        # Workers start at different places, so that they seldom reach for the same job.
        self._served = dict.fromkeys((self._live, self._backfill), secrets.token_hex(2))
        self._live_turns = 0
        self._offered: set[str] = set()
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, limit: int) -> Iterator[list[str]]:
        """The uids of the next jobs. No other thread is offered them while this one tries for their leases, so a job
        that a long write has locked holds up only the one."""
        with self._lock:
            uids = self._next(limit)
            self._offered.update(uids)
        try:
            yield uids
        finally:
            with self._lock:
                self._offered.difference_update(uids)

    def _next(self, limit: int) -> list[str]:
        kinds = [self._live, self._backfill][:: 1 if self._live_turns < _LIVE_TURNS_RUNNING else -1]
        # `;` sorts just after the `:` that ends a key, and `~` after every key.
        passed = {kind: f"{kind}{self._served[kind]};" for kind in kinds}
        stretches = [each for kind in kinds for each in ((passed[kind], f"{kind}~"), (kind, passed[kind]))]
        places = self._database.read(lambda tx: jobs.first_in_line(tx, stretches, self._offered, limit))
        if not places:
            self._live_turns = 0
            return []
        kind = next(each for each in kinds if places[0].startswith(each))
        uids = [place.removeprefix(kind) for place in places]
        self._served[kind] = uids[-1].partition(":")[0]
        self._live_turns = self._live_turns + 1 if kind == self._live == kinds[0] else 0
        return uids
