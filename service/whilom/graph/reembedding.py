"""Walks through all that has a vector, and replaces the vectors. How far it has come is kept in the database."""

from collections.abc import Mapping
from typing import NamedTuple

from whilom.domain.episodes import Window
from whilom.domain.errors import Reason, WhilomError
from whilom.graph.cypher import Query, load_queries
from whilom.graph.database import Database, Transaction
from whilom.graph.encoding import to_passage, vector_parameter
from whilom.providers.embedder import Embedding

_QUERIES = load_queries("reembedding")
_BATCH = 96


class _Reached(NamedTuple):
    """The uid of the last of each kind that has its new vector."""

    passage: str = ""
    statement: str = ""


class Reembedding:
    def __init__(self, database: Database, embedder: str, key: str) -> None:
        """From here until `finish`, no service starts. It goes on from an unfinished one that had the same key."""
        self._database, self._key = database, key
        (row,) = database.write(lambda tx: tx.run(_QUERIES["begin"], embedder=embedder, key=key))
        self._reached = _Reached(*row["reached"])

    def total(self) -> int:
        return self._count_after(_Reached())

    def left(self) -> int:
        return self._count_after(self._reached)

    def next_passages(self) -> dict[str, Window]:
        """By uid, each with the passage before it."""
        rows = self._database.read(lambda tx: tx.run(_QUERIES["passages"], after=self._reached.passage, limit=_BATCH))
        return {
            row["uid"]: Window((to_passage(row["passage"]),), tuple(map(to_passage, row["before"]))) for row in rows
        }

    def next_statements(self) -> dict[str, str]:
        """Their texts, by uid."""
        after = self._reached.statement
        rows = self._database.read(lambda tx: tx.run(_QUERIES["statements"], after=after, limit=_BATCH))
        return {row["uid"]: row["text"] for row in rows}

    def store_passages(self, vectors: Mapping[str, Embedding]) -> None:
        self._store(_QUERIES["set_passages"], vectors, self._reached._replace(passage=max(vectors)))

    def store_statements(self, vectors: Mapping[str, Embedding]) -> None:
        self._store(_QUERIES["set_statements"], vectors, self._reached._replace(statement=max(vectors)))

    def finish(self) -> None:
        self._database.write(lambda tx: self._record(tx, _QUERIES["finish"], self._reached))

    def _count_after(self, reached: _Reached) -> int:
        return int(self._database.read(lambda tx: tx.run(_QUERIES["count"], reached=list(reached)))[0]["count"])

    def _store(self, query: Query, vectors: Mapping[str, Embedding], reached: _Reached) -> None:
        def store(tx: Transaction) -> None:
            self._record(tx, _QUERIES["advance"], reached)
            tx.run_each(query, [{"uid": uid, "vector": vector_parameter(each)} for uid, each in vectors.items()])

        self._database.write(store)
        self._reached = reached

    def _record(self, tx: Transaction, query: Query, reached: _Reached) -> None:
        tx.run(_QUERIES["lock"])
        if not tx.run(query, key=self._key, reached=list(reached)):
            raise WhilomError(
                Reason.MISCONFIGURED, "another `whilom reembed` has taken over the database; leave it to that"
            )
