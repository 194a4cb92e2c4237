"""Mends what crashes left, and expires episodes. However many workers there are, one does it each minute."""

from collections.abc import Callable
from functools import partial

from whilom.graph import housekeeping, revisions, spaces
from whilom.graph.database import Database
from whilom.ledger.writer import Ledger
from whilom.worker.retention import expire_episodes

HOUSEKEEPING_SECONDS = 60
_SPACES_AT_ONCE = 20_000


class Housekeeping:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._database, self._ledger = database, ledger
        # A worker that has just started takes a turn at once, since it may be here because of a crash.
        self._spacing = 0.0

    def chores(self) -> list[Callable[[], None]]:
        """Apart, so that one space's failure stops no other's."""
        found = housekeeping.patrol(self._database, self._spacing, _SPACES_AT_ONCE)
        self._spacing = 0.9 * HOUSEKEEPING_SECONDS
        if not found:
            return []
        return [
            *(partial(revisions.publish, self._database, space.key) for space in found.unpublished),
            *(partial(expire_episodes, self._database, self._ledger, space) for space in found.with_old_episodes),
            *([partial(spaces.finish_deletions, self._database)] if found.may_need_sweeping else []),
        ]
