"""Reads that see a space in one state, even across an erasure.

A read's revision shields it from writes that only add. An erasure changes old revisions, and Neo4j lets a
reader see part of a commit. So an erasure announces itself just before it commits, and a read that finds an
announcement later than its own revision waits for the writer and starts again.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from whilom.domain.spaces import Space
from whilom.graph import revisions, spaces
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Transaction

T = TypeVar("T")

_QUERIES = load_queries("snapshots")


class _DisturbedError(Exception):
    pass


def announce_erasure(database: Database, space: Space, revision: int) -> None:
    """In a transaction of its own, while the erasure's is still open."""
    database.write(lambda tx: tx.run(_QUERIES["announce"], space=space.key, revision=revision))


def read_space(database: Database, name: str, work: Callable[[Transaction, Space], T]) -> T:
    return read_spaces(database, [name], lambda tx, opened: work(tx, opened[0]))


def read_spaces(database: Database, names: Sequence[str], work: Callable[[Transaction, list[Space]], T]) -> T:
    opened: list[Space] = []

    def attempt(tx: Transaction) -> T:
        opened[:] = [spaces.find_space(tx, name) for name in names]
        result = work(tx, opened[:])
        if any(_is_announced(tx, space) for space in opened):
            raise _DisturbedError
        return result

    while True:
        opened.clear()
        try:
            return database.read(attempt)
        except Exception as error:
            # Half of an erasure can make the work fail in any way.
            was_disturbed = any(settle_disturbance(database, space) for space in opened)
            if not (was_disturbed or isinstance(error, _DisturbedError)):
                raise


def settle_disturbance(database: Database, space: Space) -> bool:
    """Whether something has been erased since `space` was read. It waits for an erasure that is committing."""

    def after_the_writer(tx: Transaction) -> bool:
        locked = spaces.lock(tx, space.key)
        tx.run(_QUERIES["withdraw_uncommitted"], space=space.key, written=locked.written if locked else 0)
        return _is_announced(tx, space)

    if not (database.read(partial(_is_announced, space=space)) and database.write(after_the_writer)):
        return False
    revisions.publish(database, space.key)
    return True


def _is_announced(tx: Transaction, space: Space) -> bool:
    return bool(tx.run(_QUERIES["announced_after"], space=space.key, revision=space.revision)[0]["found"])
