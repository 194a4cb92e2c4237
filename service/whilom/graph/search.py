"""Bounded sets of facts from the vector and full-text indexes, and from the hypergraph."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from whilom.domain.facts import Period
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
_VECTOR_BREADTH = 100  # The index is approximate: asking for 100 finds 99% of the true top 20.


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

    def facts_by_terms(self, terms: Sequence[str], limit: int) -> list[FactCandidate]:
        queries = [any_term_query(self._view.space, terms)] if terms else []
        return _facts(self._tx.run_each(_QUERIES["facts_by_terms"], queries, **self._parameters, limit=limit))

    def facts_by_vector(self, limit: int) -> list[FactCandidate]:
        breadth = max(_VECTOR_BREADTH, 2 * limit)
        (found,) = self._run("facts_by_vector", limit=limit, breadth=breadth)
        if found["searched"] < breadth or len(found["candidates"]) == limit:
            return _facts(found["candidates"])
        # Statements outside the view crowded out those inside it, so only a scan is sure to find them.
        return _facts(self._run("facts_by_scan", limit=limit))

    def facts_of(self, entities: Iterable[str]) -> list[FactCandidate]:
        uids = [self._view.space.uid(entity) for entity in entities]
        return _facts(self._tx.run_each(_QUERIES["facts_of_things"], uids, **self._parameters))

    def facts_of_hubs(self, wanted: Mapping[str, Iterable[str]], limit: int) -> list[FactCandidate]:
        """For each entity, the `limit` facts that best match its terms. The rest are never touched."""
        space = self._view.space
        queries = [f"+{entity_term(space, hub)} {any_term_query(space, terms)}" for hub, terms in wanted.items()]
        return _facts(self._tx.run_each(_QUERIES["facts_by_terms"], queries, **self._parameters, limit=limit))

    def similarities(self, statements: Iterable[str]) -> dict[str, float]:
        uids = [self._view.space.uid(each) for each in statements]
        rows = self._tx.run_each(_QUERIES["statement_similarities"], uids, **self._parameters)
        return {row["id"]: to_cosine(row["similarity"]) for row in rows}

    def degrees(self, entities: Iterable[str]) -> dict[str, int]:
        uids = [self._view.space.uid(each) for each in entities]
        return {row["id"]: row["degree"] for row in self._tx.run_each(_QUERIES["degrees"], uids)}

    def _run(self, name: str, **parameters: object) -> list[Row]:
        return self._tx.run(_QUERIES[name], **self._parameters, **parameters)


def _facts(rows: list[Any]) -> list[FactCandidate]:
    return [
        FactCandidate(
            id_, statement, predicate, terms.split(), to_cosine(likeness), PERIOD.validate_json(period), dict(degrees)
        )
        for id_, statement, predicate, terms, likeness, period, degrees in rows
    ]
