"""Bounded sets of candidates from the vector and full-text indexes, and from the hypergraph."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from whilom.domain.episodes import Passage
from whilom.domain.facts import Period
from whilom.domain.filters import NO_FILTER
from whilom.domain.moments import DAWN
from whilom.domain.spaces import View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import (
    PERIOD,
    any_term_query,
    entity_term,
    plain_terms,
    to_passage,
    view_parameters,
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


@dataclass(frozen=True, slots=True)
class PassageCandidate:
    id: str
    thread: str
    speaker: str
    said_at: int
    """In seconds since 1970."""
    similarity: float | None
    """None until it has been embedded."""
    before: Sequence[str]
    after: Sequence[str]


@dataclass(frozen=True, slots=True)
class LoadedPassage:
    passage: Passage
    outdated: bool
    successors: Sequence[str]
    """The passages that ended what it said."""


class Search:
    """The searches of one question in one view."""

    def __init__(self, tx: Transaction, view: View, terms: Sequence[str], vector: Embedding) -> None:
        self._tx, self._view = tx, view
        self._query = any_term_query(view.space, terms)
        self._parameters = {
            **view_parameters(view),
            "vector": vector.tolist(),
            "earliest": DAWN if view.past_events else view.since,
            "latest": min(view.until, view.said_by or view.until),
        }

    def facts_by_terms(self, limit: int) -> list[FactCandidate]:
        queries = [self._query] if self._query else []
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
        return {row["id"]: _cosine(row["similarity"]) for row in rows}

    def passages_by_terms(self, terms: Iterable[str], limit: int) -> list[tuple[PassageCandidate, float]]:
        query = any_term_query(self._view.space, terms)
        rows = self._run("passages_by_terms", query=query, limit=limit) if query else []
        return [(_to_passage(row["candidate"]), row["score"]) for row in rows]

    def passages_by_vector(self, limit: int) -> list[PassageCandidate]:
        # The vector index cannot filter on a list, such as tags.
        rows = self._run(
            "passages_by_scan" if self._view.tags or self._view.filter != NO_FILTER else "passages_by_vector",
            limit=limit,
        )
        return [_to_passage(row) for row in rows]

    def passages_by_id(self, ids: Iterable[str]) -> list[PassageCandidate]:
        uids = [self._view.space.uid(each) for each in ids]
        rows = self._tx.run_each(_QUERIES["passages_by_id"], uids, **self._parameters)
        return [_to_passage(row) for row in rows]

    def load_passages(self, ids: Iterable[str]) -> list[LoadedPassage]:
        uids = [self._view.space.uid(each) for each in ids]
        rows = self._tx.run_each(_QUERIES["load_passages"], uids, **view_parameters(self._view))
        # Stored facts know what was said later, which is hindsight under `said_by`.
        is_blind = self._view.said_by is not None
        return [LoadedPassage(to_passage(r["passage"]), r["outdated"] and not is_blind, r["successors"]) for r in rows]

    def _run(self, name: str, **parameters: object) -> list[Row]:
        return self._tx.run(_QUERIES[name], **self._parameters, **parameters)


def _facts(rows: list[Row]) -> list[FactCandidate]:
    return [_to_fact(row) for row in rows]


def _to_fact(row: Row) -> FactCandidate:
    return FactCandidate(
        id=row["id"],
        statement=row["statement"],
        predicate=row["predicate"],
        terms=plain_terms(row["terms"]),
        similarity=_cosine(row["similarity"]),
        period=PERIOD.validate_json(row["period"]),
        degrees=dict(row["entities"]),
    )


def _to_passage(row: Row) -> PassageCandidate:
    similarity = None if row["similarity"] is None else _cosine(row["similarity"])
    return PassageCandidate(
        row["id"],
        row["thread"],
        row["speaker"] or "",
        row["said_at"],
        similarity,
        row["before"],
        row["after"],
    )


def _cosine(score: float) -> float:
    """Neo4j maps the cosine onto 0 to 1."""
    return 2 * score - 1
