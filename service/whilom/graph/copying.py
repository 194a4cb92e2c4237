"""Takes nodes out of one store and puts them into another, in bounded memory."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from neo4j.vector import Vector

from whilom.domain.errors import Reason, WhilomError
from whilom.graph import schema
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Row, Transaction

T = TypeVar("T")
InTransaction = Callable[[Callable[[Transaction], Any]], Any]

_QUERIES = load_queries("copying")
_BATCH = 1_000
_BATCH_BYTES = 4 * 2**20


class Link(NamedTuple):
    """A relationship, kept with the node that it starts from."""

    type: str
    end: str
    properties: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    """Means nothing but that links name it."""
    labels: Sequence[str]
    properties: Mapping[str, Any]
    times: Mapping[str, str]
    vector: bytes
    """Big-endian 32-bit floats."""
    links: Sequence[Link]

    @property
    def size(self) -> int:
        texts = sum(len(value) for value in self.properties.values() if isinstance(value, str))
        return 500 + texts + len(self.vector) + 200 * len(self.links)


def copy_store(old: Database, new: Database) -> None:
    """All of one store, into an empty one."""
    for database in (old, new):
        schema.migrate(database)
    new.write(lambda tx: tx.run(_QUERIES["make_room"]))
    pages = _batches((row["id"] for row in old.stream(_QUERIES["all_nodes"])), lambda _: 0)
    load(new.write, (node for page in pages for node in read_nodes(old.read, page)))
    if list(old.stream(_QUERIES["count"])) != list(new.stream(_QUERIES["count"])):
        raise WhilomError(Reason.INTERNAL, "the copy differs from the store, which has been left as it was")


def read_nodes(
    read: InTransaction, ids: list[str], prefix: str | None = None, types: Sequence[str] = ()
) -> Iterator[Node]:
    """With a space's prefix, only the links of these types that end in that space."""
    # One episode can be 16 MiB, so a count alone does not bound a batch.
    # Smallest first, since a query that has read a long text takes as long over each vector after it.
    sizes = sorted(read(lambda tx: tx.run_each(_QUERIES["sizes"], ids)), key=lambda row: row["size"])
    for batch in _batches(sizes, lambda row: row["size"]):
        yield from map(_node, read(partial(_read, ids=[row["id"] for row in batch], prefix=prefix, types=types)))


def load(write: InTransaction, nodes: Iterable[Node]) -> None:
    """Links may end at any of these nodes, so they wait in a temporary file until all exist."""
    try:
        with closing(sqlite3.connect("")) as waiting:
            waiting.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
            waiting.execute("CREATE TABLE links (start TEXT, end TEXT, type TEXT, properties BLOB)")
            for batch in _batches(nodes, lambda node: node.size):
                _create_nodes(write, batch, waiting)
            links = waiting.execute("SELECT start, new, type, properties FROM links LEFT JOIN ids ON old = end")
            while rows := [[*link, pickle.loads(properties)] for *link, properties in islice(links, 5 * _BATCH)]:
                write(partial(_create_links, rows=rows))
    except sqlite3.OperationalError as error:
        message = f"cannot use a temporary file ({error}); set TMPDIR to a folder with room"
        raise WhilomError(Reason.MISCONFIGURED, message) from error


def _read(tx: Transaction, ids: list[str], prefix: str | None, types: Sequence[str]) -> list[Row]:
    return tx.run_each(_QUERIES["read_nodes"], ids, prefix=prefix, types=list(types))


def _node(row: Row) -> Node:
    vector = b"" if row["vector"] is None else row["vector"].raw()
    links = [Link(*link) for link in row["links"]]
    return Node(row["id"], row["labels"], dict(row["properties"]), dict(row["times"]), vector, links)


def _create_nodes(write: InTransaction, nodes: list[Node], waiting: sqlite3.Connection) -> None:
    rows = [
        {
            "id": node.id,
            "labels": node.labels,
            "properties": node.properties,
            "times": [list(time) for time in node.times.items()],
            "vector": Vector.from_bytes(node.vector, "f32") if node.vector else None,
        }
        for node in nodes
    ]
    ids = {row["old"]: row["new"] for row in write(lambda tx: tx.run_each(_QUERIES["create_nodes"], rows))}
    waiting.executemany("INSERT INTO ids VALUES (?, ?)", ids.items())
    links = (
        (ids[node.id], link.end, link.type, pickle.dumps(link.properties)) for node in nodes for link in node.links
    )
    waiting.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", links)


def _create_links(tx: Transaction, rows: list[list[Any]]) -> None:
    if tx.run_each(_QUERIES["create_relationships"], rows)[0]["created"] != len(rows):
        raise WhilomError(Reason.INTERNAL, "a relationship ends at a node that was not copied; the copy was given up")


def _batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) == _BATCH or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
