"""Spaces: finding, locking and deleting them."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from whilom.domain.access import EVERY_SPACE, Spaces
from whilom.domain.chain import SpaceSettings
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.moments import now
from whilom.domain.spaces import Space
from whilom.graph.cypher import Query, load_queries, statements
from whilom.graph.database import Database, Transaction
from whilom.graph.encoding import to_space

_QUERIES = load_queries("spaces")
_LONGEST_IMPORT_PAUSE = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Locked:
    space: Space
    written: int
    """The latest revision that has been committed, which may not have been published yet."""


def find_space(tx: Transaction, name: str) -> Space:
    if rows := tx.run(_QUERIES["find"], name=name):
        return to_space(rows[0]["space"])
    raise space_not_found(name)


def exists(tx: Transaction, name: str) -> bool:
    return bool(tx.run(_QUERIES["find"], name=name))


def space_not_found(name: str) -> WhilomError:
    message = f"there is no space {quoted(name)}; the first write creates one, and `whilom spaces list` shows them"
    return WhilomError(Reason.SPACE_NOT_FOUND, message)


def list_spaces(tx: Transaction, after: str, limit: int, among: Sequence[Spaces] = (EVERY_SPACE,)) -> list[Space]:
    names = [each.name for each in among if not each.is_prefix]
    prefixes = [each.name for each in among if each.is_prefix]
    rows = tx.run(_QUERIES["list"], after=after, limit=limit, names=names, prefixes=prefixes)
    return [to_space(row["space"]) for row in rows]


def lock_or_create(tx: Transaction, name: str) -> Locked:
    while True:
        key = tx.run(_QUERIES["create"], name=name, key=secrets.token_hex(6), now=now())[0]["key"]
        if locked := lock(tx, key):
            return locked


def lock(tx: Transaction, key: str) -> Locked | None:
    """Wait for the space's other writers. None if it has been deleted."""
    found = (row["space"] for row in tx.run(_QUERIES["lock"], space=key) if "Space" in row["labels"])
    return next((Locked(to_space(each), each["written"]) for each in found), None)


def set_settings(tx: Transaction, space: Space, settings: SpaceSettings) -> None:
    properties = {**settings.model_dump(), "mappings": json.dumps(settings.mappings)}
    tx.run(_QUERIES["set_settings"], space=space.key, settings=properties)


def require_no_hold(space: Space) -> None:
    if space.settings.legal_hold:
        message = f"the space {quoted(space.name)} is under a legal hold; lift it with `whilom spaces set --no-hold`"
        raise WhilomError(Reason.LEGAL_HOLD, message)


def require_not_frozen(space: Space) -> None:
    if space.settings.frozen:
        message = f"the space {quoted(space.name)} is frozen; an admin can thaw it with `whilom spaces set --no-frozen`"
        raise WhilomError(Reason.FROZEN, message)


def stage(tx: Transaction) -> Space:
    """A space to import into, which nobody can see until it is activated."""
    return to_space(tx.run(_QUERIES["stage"], key=secrets.token_hex(6), now=now())[0]["space"])


def require_empty(tx: Transaction, name: str) -> None:
    if any(row["space"]["written"] for row in tx.run(_QUERIES["find"], name=name)):
        message = f"the space {quoted(name)} is not empty; import into another, or delete it first"
        raise WhilomError(Reason.SPACE_NOT_EMPTY, message)


def activate(tx: Transaction, staged: Space, name: str, head: str, published: datetime | None) -> None:
    empty = lock_or_create(tx, name).space
    require_empty(tx, name)
    tx.run(_QUERIES["detach"], space=empty.key)
    tx.run(
        _QUERIES["activate"], space=staged.key, name=name, head=head, published=published and published.astimezone(UTC)
    )


def discard(database: Database, staged: Space) -> None:
    """Unless it has been given its name after all: a commit that failed to answer may have happened."""
    if database.write(lambda tx: tx.run(_QUERIES["discard"], space=staged.key)):
        _sweep(database, staged.key)


def take_sequence(tx: Transaction, space: Space, count: int) -> int:
    """The first of `count` numbers that order new episodes by arrival."""
    return int(tx.run(_QUERIES["take_sequence"], space=space.key, count=count)[0]["first"])


def delete_space(database: Database, name: str) -> str:
    """Returns the key that it had."""

    def detach(tx: Transaction) -> str:
        key = find_space(tx, name).key
        if locked := lock(tx, key):
            require_no_hold(locked.space)
            require_not_frozen(locked.space)
        tx.run(_QUERIES["detach"], space=key)
        return key

    key = database.write(detach)
    _sweep(database, key)
    return key


def finish_deletions(database: Database) -> None:
    """Complete those that a crash cut short, and clear away what a broken import left."""
    database.write(lambda tx: tx.run(_QUERIES["abandon_stalled_imports"], before=now() - _LONGEST_IMPORT_PAUSE))
    for row in database.read(lambda tx: tx.run(_QUERIES["deleted"])):
        _sweep(database, row["key"])


def _sweep(database: Database, key: str) -> None:
    for query in statements(_QUERIES["sweep"]):
        while database.write(partial(_delete_batch, query=query, key=key)):
            pass


def _delete_batch(tx: Transaction, query: Query, key: str) -> int:
    return int(tx.run(query, space=key, prefix=f"{key}:")[0]["deleted"])
