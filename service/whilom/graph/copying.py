"""Copies every node and relationship of one store into an empty one."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from whilom.domain.errors import Reason, WhilomError
from whilom.graph import schema
from whilom.graph.cypher import Query, load_queries
from whilom.graph.database import Database, Row, Transaction

_QUERIES = load_queries("copying")
_BATCH = 1_000


def copy_store(old: Database, new: Database) -> None:
    for database in (old, new):
        schema.migrate(database)
    new.write(lambda tx: tx.run(_QUERIES["make_room"]))
    ids: dict[str, str] = {}
    for batch in _batches(old.stream(_QUERIES["nodes"])):
        rows = [{"vector": row["properties"].pop("vector", None), **row} for row in batch]
        ids.update(
            (row["old"], row["new"]) for row in new.write(partial(_run, query=_QUERIES["create_nodes"], rows=rows))
        )
    for batch in _batches(old.stream(_QUERIES["relationships"])):
        rows = [row | {"start": ids[row["start"]], "end": ids[row["end"]]} for row in batch]
        new.write(partial(_run, query=_QUERIES["create_relationships"], rows=rows))
    if list(old.stream(_QUERIES["count"])) != list(new.stream(_QUERIES["count"])):
        raise WhilomError(Reason.INTERNAL, "the copy differs from the store, which has been left as it was")


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while batch := list(islice(rows, _BATCH)):
        yield batch


def _run(tx: Transaction, query: Query, rows: list[Row]) -> list[Row]:
    return tx.run_each(query, rows)
