"""How far the workers have come with a space."""

import time

from whilom.domain.jobs import Ingestion
from whilom.domain.spaces import Space
from whilom.graph import consolidations, ingestion, revisions, spaces
from whilom.graph.database import Database, Transaction
from whilom.worker.bells import Bells

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.05, 0.25


def progress(database: Database, name: str) -> tuple[Space, Ingestion]:
    """The totals, and the space at a revision that holds the claims of every job that they count as done."""

    def count(tx: Transaction) -> tuple[Space, Ingestion]:
        return (found := spaces.find_space(tx, name)), ingestion.summarise(tx, found)

    space, totals = database.read(count)
    # A job is done when its revision commits, which is a moment before its worker publishes that.
    revisions.publish(database, space.key)
    return database.read(lambda tx: spaces.find_space(tx, name)), totals


def await_settled(database: Database, bells: Bells, name: str, revision: int, seconds: float) -> tuple[int, bool]:
    """The revision whose episodes were waited for, and whether their jobs settled in time."""
    space = database.read(lambda tx: spaces.find_space(tx, name))
    revision = revision or space.revision
    deadline, pause = time.monotonic() + seconds, _FIRST_PAUSE_SECONDS

    def is_settled(tx: Transaction) -> bool:
        is_consolidating = space.settings.consolidate and consolidations.is_pending(tx, space, revision)
        return not is_consolidating and ingestion.is_settled(tx, space, revision)

    while True:
        # Taken before the look, so that no ring is missed.
        bell = bells.next_ring(space.key)
        if database.read(is_settled):
            return revision, True
        if (left := deadline - time.monotonic()) <= 0:
            return revision, False
        bell.wait(min(pause, left))
        pause = min(1.5 * pause, _LONGEST_PAUSE_SECONDS)
