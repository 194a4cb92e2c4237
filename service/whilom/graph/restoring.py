"""Puts a backup into a store that has no spaces. All of it appears in one transaction, or none does."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.jobs import JobState
from whilom.graph import backup, schema, spaces
from whilom.graph.copying import Node, load
from whilom.graph.cypher import load_queries, statements
from whilom.graph.database import Database, Transaction

T = TypeVar("T")

_QUERIES = load_queries("restoring")
_HIDDEN = ("Store", "Space", "Job", *backup.SHARED)


def restore(database: Database, schema_version: int, parts: Iterable[Iterable[Node]]) -> None:
    """`parts` may raise up to its very end, and nothing will have been shown."""
    schema.require_recent_server(database)
    # The constraints of a later schema need not hold until its migration has run on these nodes.
    schema.migrate(database, schema.MIGRATIONS[: max(schema_version, schema.require_known_schema(database))])
    token = secrets.token_hex(8)
    database.write(partial(_begin, token=token))

    def write(work: Callable[[Transaction], T]) -> T:
        return database.write(lambda tx: _while_ours(tx, token, work))

    while write(lambda tx: tx.run(_QUERIES["discard"])[0]["discarded"]):
        pass
    # Also of spaces that were deleted here, since they may have the backup's keys.
    spaces.finish_deletions(database)
    for part in parts:
        load(write, map(_hidden, part))
    write(_reveal)
    schema.migrate(database)


def require_finished(database: Database) -> None:
    """For a service that is starting: a space that it made would stop the restore from being finished."""
    if any(row["token"] for row in database.read(lambda tx: tx.run(_QUERIES["holder"]))):
        raise WhilomError(Reason.MISCONFIGURED, "`whilom backup restore` has not finished; let it, or run it again")


def _begin(tx: Transaction, token: str) -> None:
    _require_no_spaces(tx)
    tx.run(_QUERIES["begin"], token=token)


def _require_no_spaces(tx: Transaction) -> None:
    if backup.space_names(tx, "", 1):
        message = "the store has spaces; restore into a new --data or an empty database, with no service running on it"
        raise WhilomError(Reason.SPACE_NOT_EMPTY, message)


def _while_ours(tx: Transaction, token: str, work: Callable[[Transaction], T]) -> T:
    tx.run(_QUERIES["lock"])
    if tx.run(_QUERIES["holder"])[0]["token"] != token:
        raise WhilomError(Reason.STALE, "another `whilom backup restore` has taken over the database; leave it to that")
    return work(tx)


def _hidden(node: Node) -> Node:
    """Most jobs are settled, and leaving those out keeps the last transaction small."""
    label = node.labels[0]
    if label not in _HIDDEN or (label == "Job" and node.properties["state"] in (JobState.DONE, JobState.NO_FACTS)):
        return node
    return replace(node, labels=["Restoring"], properties={**node.properties, "restoring_as": label})


def _reveal(tx: Transaction) -> None:
    _require_no_spaces(tx)
    for query in (*statements(_QUERIES["give_way"]), _QUERIES["adopt_store"], _QUERIES["reveal"]):
        tx.run(query)
