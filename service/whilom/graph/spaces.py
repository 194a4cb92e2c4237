"""Spaces: finding, locking and deleting them."""

import secrets
from dataclasses import dataclass
from functools import partial

from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.moments import now
from whilom.domain.spaces import Space
from whilom.graph.cypher import Query, load_queries, statements
from whilom.graph.database import Database, Transaction
from whilom.graph.encoding import to_space

_QUERIES = load_queries("spaces")


@dataclass(frozen=True, slots=True)
class Locked:
    space: Space
    written: int
    """The latest revision that has been committed, which may not have been published yet."""


def find_space(tx: Transaction, name: str) -> Space:
    if rows := tx.run(_QUERIES["find"], name=name):
        return to_space(rows[0]["space"])
    raise space_not_found(name)


def space_not_found(name: str) -> WhilomError:
    message = f"there is no space {quoted(name)}; the first write creates one, and `whilom spaces list` shows them"
    return WhilomError(Reason.SPACE_NOT_FOUND, message)


def list_spaces(tx: Transaction, after: str, limit: int) -> list[Space]:
    return [to_space(row["space"]) for row in tx.run(_QUERIES["list"], after=after, limit=limit)]


def lock_or_create(tx: Transaction, name: str) -> Locked:
    while True:
        key = tx.run(_QUERIES["create"], name=name, key=secrets.token_hex(6), now=now())[0]["key"]
        if locked := lock(tx, key):
            return locked


def lock(tx: Transaction, key: str) -> Locked | None:
    """Wait for the space's other writers. None if it has been deleted."""
    tx.run(_QUERIES["lock"], space=key)
    rows = tx.run(_QUERIES["find_by_key"], space=key)
    return Locked(to_space(rows[0]["space"]), rows[0]["space"]["written"]) if rows else None


def set_zone(tx: Transaction, space: Space, zone: str) -> None:
    tx.run(_QUERIES["set_zone"], space=space.key, zone=zone)


def take_sequence(tx: Transaction, space: Space, count: int) -> int:
    """The first of `count` numbers that order new episodes by arrival."""
    return int(tx.run(_QUERIES["take_sequence"], space=space.key, count=count)[0]["first"])


def delete_space(database: Database, name: str) -> None:
    def detach(tx: Transaction) -> str:
        key = find_space(tx, name).key
        tx.run(_QUERIES["detach"], space=key)
        return key

    _sweep(database, database.write(detach))


def finish_deletions(database: Database) -> None:
    """Complete those that a crash cut short."""
    for row in database.read(lambda tx: tx.run(_QUERIES["deleted"])):
        _sweep(database, row["key"])


def _sweep(database: Database, key: str) -> None:
    for query in statements(_QUERIES["sweep"]):
        while database.write(partial(_delete_batch, query=query, key=key)):
            pass


def _delete_batch(tx: Transaction, query: Query, key: str) -> int:
    return int(tx.run(query, space=key, prefix=f"{key}:")[0]["deleted"])
