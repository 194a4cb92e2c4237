"""Bounded sets of facts from the vector and full-text indexes, and from the hypergraph."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from whilom.domain.facts import Period
from whilom.domain.filters import NO_FILTER
from whilom.domain.spaces import View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import (
    PERIOD,
    any_term_query,
    entity_term,
    search_parameters,
    to_cosine,
)
from whilom.providers.embedder import Embedding

_QUERIES = load_queries("search")
_VECTOR_SURPLUSES = 4, 32, 256
"""The index is approximate, and some of what it offers is outside the view. If most is, it is asked for more."""
_MOST_NEAREST = 10_000


class Sought(NamedTuple):
    """What is wanted of a hub."""

    terms: Collection[str]
    is_required: bool = False
    """Whether a fact that has none of them is of no use."""


@dataclass(frozen=True, slots=True)
class FactCandidate:
    id: str
    statement: str
    predicate: str
    terms: Sequence[str]
    similarity: float
    period: Period
    degrees: Mapping[str, int]
    """For each participant, how many fact versions it takes part in."""


class Search:
    """The searches of one question in one view."""

    def __init__(self, tx: Transaction, view: View, vector: Embedding) -> None:
        self._tx, self._view = tx, view
        self._parameters = search_parameters(view, vector)

    def matching(self, terms: Sequence[str], limit: int) -> list[FactCandidate]:
        """The `limit` best by the terms, and as many by the vector."""
        queries, candidates = [any_term_query(self._view.space, terms)] if terms else [], list[Any]()
        # A filter may keep very little, and then no breadth is enough.
        surpluses = _VECTOR_SURPLUSES[:1] if self._view.tags or self._view.filter != NO_FILTER else _VECTOR_SURPLUSES
        for breadth in sorted({max(limit, min(each * limit, _MOST_NEAREST)) for each in surpluses}):
            (found,) = self._run("facts_matching", queries=queries, limit=limit, breadth=breadth)
            queries, candidates = [], candidates + found["candidates"]
            if found["offered"] < breadth or found["visible"] == limit:
                return _facts(candidates)
        # Statements outside the view crowded out those inside it, so only a scan is sure to find them.
        return _facts(candidates + self._run("facts_by_scan", limit=limit))

    def of(self, entities: Iterable[str], hubs: Mapping[str, Sought], per_hub: int) -> list[FactCandidate]:
        """All the facts of `entities`, and those of each hub that best match its terms. The rest are never touched."""
        space = self._view.space
        things = [space.uid(entity) for entity in entities]
        queries = [
            f"+{entity_term(space, hub)} {f'+({words})' if sought.is_required else words}"
            for hub, sought in hubs.items()
            if (words := any_term_query(space, sought.terms)) or not sought.is_required
        ]
        return _facts(self._run("facts_of", things=things, queries=queries, limit=per_hub)) if things or queries else []

    def similarities(self, statements: Iterable[str]) -> dict[str, float]:
        uids = [self._view.space.uid(each) for each in statements]
        rows = self._tx.run_each(_QUERIES["statement_similarities"], uids, **self._parameters)
        return {row["id"]: to_cosine(row["similarity"]) for row in rows}

    def _run(self, name: str, **parameters: object) -> list[Row]:
        return self._tx.run(_QUERIES[name], **self._parameters, **parameters)


def _facts(rows: list[Any]) -> list[FactCandidate]:
    return [
        FactCandidate(
            id_, statement, predicate, terms.split(), to_cosine(likeness), PERIOD.validate_json(period), dict(degrees)
        )
        for id_, statement, predicate, terms, likeness, period, degrees in rows
    ]
