"""Which spaces wait for consolidation, and which worker has each. All of it is changed under the space's lock."""

import secrets
from dataclasses import dataclass, replace

from whilom.domain.spaces import Space
from whilom.graph import spaces
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Transaction

_QUERIES = load_queries("consolidations")


@dataclass(frozen=True, slots=True)
class Turn:
    space: Space
    """At the latest revision that had been committed."""
    lease: str
    seconds: float


def request(tx: Transaction, space: Space) -> None:
    tx.run(_QUERIES["request"], space=space.key)


def is_pending(tx: Transaction, space: Space, revision: int) -> bool:
    """Whether what was stored by then still waits."""
    return any(row["is_pending"] for row in tx.run(_QUERIES["is_pending"], space=space.key, revision=revision))


def take(database: Database, seconds: float) -> Turn | None:
    """The space that has waited longest."""

    def lease(tx: Transaction) -> Turn | None:
        locked, token = spaces.lock(tx, due[0]["key"]), secrets.token_hex(8)
        if not (locked and tx.run(_QUERIES["take"], space=locked.space.key, lease=token, milliseconds=1000 * seconds)):
            return None
        return Turn(replace(locked.space, revision=locked.written), token, seconds)

    due = database.read(lambda tx: tx.run(_QUERIES["first_due"]))
    return database.write(lease) if due else None


def renew(tx: Transaction, turn: Turn) -> bool:
    """False if another worker has taken the space."""
    spaces.lock(tx, turn.space.key)
    return bool(tx.run(_QUERIES["renew"], space=turn.space.key, lease=turn.lease, milliseconds=1000 * turn.seconds))


def release(tx: Transaction, turn: Turn, again_in: float | None, has_failed: bool) -> None:
    """With no time to come again, it is done unless the space has changed meanwhile. Nobody waits for a failure."""
    spaces.lock(tx, turn.space.key)
    tx.run(
        _QUERIES["release"],
        space=turn.space.key,
        lease=turn.lease,
        milliseconds=None if again_in is None else 1000 * again_in,
        is_waited_for=again_in is not None and not has_failed,
        revision=turn.space.revision,
    )
