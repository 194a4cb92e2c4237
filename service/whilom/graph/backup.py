"""Reads all that is Whilom's from a store that may be in use.

Neo4j has no snapshot to read from, and a reader can see part of a commit. So each space is read while holding every
lock that its writers take. Spaces share nothing, so each may be from a moment of its own.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import Protocol

from whilom.domain.errors import Reason, WhilomError
from whilom.graph import schema, spaces
from whilom.graph.copying import Node, read_nodes
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Row, Transaction

NUMBERED = ("Revision", "Erasure", "Ontology")
PREFIXED = tuple("Name Episode Passage Claim Thing Slot Statement Fact Tombstone Job Reading Usage".split())
SHARED = ("ApiKey", "SpaceTemplate")
LABELS = ("Store", "Space", *NUMBERED, *PREFIXED, *SHARED)
TYPES = tuple("HAS NEXT QUOTES MENTIONS FILED_IN NAMED NAMED_BY OF ROLE CITES ENDED_BY RESTS_ON READS FROM".split())

_QUERIES = load_queries("backup")
_PAGE = 1_000


class Sink(Protocol):
    def draft(self, nodes: Iterable[Node]) -> None:
        """Write a part, in the place of any that has not been kept."""

    def keep(self) -> None: ...


def back_up(database: Database, sink: Sink, on_space: Callable[[int], None]) -> int:
    """Returns how many spaces there were."""
    store, count = _settled_store(database), 0
    # Neo4j takes seconds to plan these queries, which it should not do while a space is locked.
    database.write(lambda tx: list(_space_nodes(tx, "none", store["id"])))
    for name in _space_names(database):
        # A transaction that commits has held its locks throughout. One that is run again drafts its part again.
        if database.write(partial(_draft_space, name=name, sink=sink)):
            sink.keep()
            count += 1
            on_space(count)
    # Last, so that a key that is revoked meanwhile is revoked in the backup.
    for label, rows in groupby(database.stream(_QUERIES["shared"]), lambda row: str(row["label"])):
        while ids := [row["id"] for row in islice(rows, _PAGE)]:
            database.write(partial(_draft_shared, label=label, ids=ids, sink=sink))
            sink.keep()
    database.write(partial(_draft_shared, label="Store", ids=[store["id"]], sink=sink))
    sink.keep()
    if _settled_store(database) != store:
        raise WhilomError(Reason.STALE, "the store's schema or embedder changed during the backup; run it again")
    return count


def _settled_store(database: Database) -> Row:
    schema.require_recent_server(database)
    version = schema.require_known_schema(database)
    store = next(iter(database.read(lambda tx: tx.run(_QUERIES["store"]))), None)
    if not (store and version):
        problem = "Whilom has never used this database; check WHILOM_NEO4J_URI and WHILOM_NEO4J_DATABASE"
    elif version < len(schema.MIGRATIONS):
        problem = f"the store has the older schema {version}; back it up with the Whilom that serves it"
    elif store["is_reembedding"]:
        problem = "`whilom reembed` has not finished; let it, or run it again, before a backup"
    elif store["is_restoring"]:
        problem = "`whilom backup restore` has not finished; let it, or run it again, before a backup"
    else:
        return store
    raise WhilomError(Reason.MISCONFIGURED, problem)


def space_names(tx: Transaction, after: str, limit: int) -> list[str]:
    return [row["name"] for row in tx.run(_QUERIES["space_names"], after=after, limit=limit)]


def _space_names(database: Database) -> Iterator[str]:
    after = ""
    while names := database.read(partial(space_names, after=after, limit=_PAGE)):
        yield from names
        after = names[-1]


def _draft_space(tx: Transaction, name: str, sink: Sink) -> bool:
    """False if it has been deleted."""
    # An import may put another space under the name while this waits for the lock.
    while found := tx.run(_QUERIES["space"], name=name):
        if spaces.lock(tx, found[0]["key"]):
            tx.run(_QUERIES["lock_jobs"], space=found[0]["key"])
            sink.draft(_space_nodes(tx, found[0]["key"], found[0]["id"]))
            return True
    return False


def _space_nodes(tx: Transaction, key: str, space_id: str) -> Iterator[Node]:
    """The Space comes first, so that an interrupted restore can find what it has loaded."""
    prefix = f"{key}:"
    after: dict[str, object] = {**dict.fromkeys(NUMBERED, -1), **dict.fromkeys(PREFIXED, prefix)}
    yield from _own_nodes(tx, [space_id], prefix)
    while after:
        rows = tx.run(_QUERIES["page"], space=key, after=after, end=f"{key};", limit=_PAGE)
        after = {row["label"]: row["last"] for row in rows if row["count"] >= _PAGE}
        yield from _own_nodes(tx, [id_ for row in rows for id_ in row["ids"]], prefix)


def _draft_shared(tx: Transaction, label: str, ids: list[str], sink: Sink) -> None:
    locked = [row["id"] for row in tx.run_each(_QUERIES["lock_shared"], ids, label=label)]
    sink.draft(replace(node, links=()) for node in _own_nodes(tx, locked, ""))


def _own_nodes(tx: Transaction, ids: list[str], prefix: str) -> Iterator[Node]:
    """Without the labels and relationships that other programs have given them."""
    for node in read_nodes(lambda work: work(tx), ids, prefix, TYPES):
        yield replace(node, labels=[label for label in node.labels if label in LABELS])
