"""A space's log, by page and as it grows."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from whilom.domain.errors import Reason, WhilomError, invalid
from whilom.domain.spaces import Space
from whilom.graph import revisions, spaces
from whilom.graph.database import Database, Transaction
from whilom.graph.revisions import Summary

_POLL_SECONDS = 0.2
_BATCH = 500
_MOST_SOURCES = 20


class Logged(NamedTuple):
    summary: Summary
    source_ids: list[str]


def log(tx: Transaction, space: Space, after: int, last: int) -> list[Logged]:
    if after < 0:
        raise invalid("`after` is negative; give a revision, or 0 for all")
    found = revisions.summaries(tx, space, range(after + 1, last + 1))
    touched = revisions.sources_touched(tx, space, found.values(), _MOST_SOURCES)
    return [Logged(found[number], touched[number]) for number in sorted(found)]


def watch(database: Database, name: str, after: int, is_wanted: Callable[[], bool]) -> Iterator[Logged]:
    """It polls, so it sees the writes of every replica."""
    watched = database.read(lambda tx: spaces.find_space(tx, name))
    if after > watched.revision:
        message = f"the space has no revision r{after}; its latest is r{watched.revision}"
        raise WhilomError(Reason.REVISION_NOT_FOUND, message)

    def next_batch(tx: Transaction) -> list[Logged]:
        space = spaces.find_space(tx, name)
        if space.key != watched.key and watched.revision:
            raise spaces.space_not_found(name)
        return log(tx, space, after, min(after + _BATCH, space.revision))

    while is_wanted():
        batch = database.read(next_batch)
        yield from batch
        after += len(batch)
        time.sleep(0 if batch else _POLL_SECONDS)
