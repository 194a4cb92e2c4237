"""Bounded sets of passages from the vector and full-text indexes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from whilom.domain.episodes import Passage
from whilom.domain.filters import NO_FILTER
from whilom.domain.spaces import View
from whilom.domain.standing import Standing
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import field_query, search_parameters, to_cosine, to_passage, to_standing
from whilom.providers.embedder import Embedding

_QUERIES = load_queries("passages")
_MOST_BEARERS = 100
_LEAD_FIELDS = {"subjects": 1, "names": 0.3}
"""Among the many passages that only mention a name, the words that are sought count for more than it does."""


@dataclass(frozen=True, slots=True)
class PassageCandidate:
    id: str
    thread: str
    """Its thread, else its episode."""
    speaker: str
    said_at: int | None
    """In seconds since 1970, as `times` are. None if nobody knows."""
    is_quoted: bool
    asks: bool
    times: Sequence[tuple[int, int]]
    """The first and last second of each time that it speaks of."""
    terms: Sequence[str]
    names: frozenset[str]
    subjects: frozenset[str]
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
    standing: Standing
    trace: str
    """Empty until its episode has been consolidated."""


class Lead(NamedTuple):
    """Where one result may lead."""

    names: frozenset[str]
    sought: frozenset[str]
    """The question's terms that it lacks."""


class PassageSearch:
    """The searches of one question in one view."""

    def __init__(self, tx: Transaction, view: View, vector: Embedding) -> None:
        self._tx, self._view = tx, view
        self._parameters = search_parameters(view, vector)

    def bearers(self, names: Sequence[str]) -> list[int]:
        """How many passages give each name."""
        queries = [f"{self._field('names', [name])} {self._field('subjects', [name])}" for name in names]
        return [
            hits for row in self._tx.run_each(_QUERIES["bearers"], queries, most=_MOST_BEARERS) for hits in row["hits"]
        ]

    def matching(self, wanted: Sequence[str], limit: int) -> list[PassageCandidate]:
        """The `limit` best by the terms, and as many by the vector."""
        query = self._field("terms", wanted)
        # The vector index cannot filter on a list, such as tags or the versions that `said_by` revives.
        is_filtered = self._view.tags or self._view.said_by or self._view.fading or self._view.filter != NO_FILTER
        name = "matching_by_scan" if is_filtered else "matching"
        return self._candidates(name, rows=[query] if query else [], limit=limit)

    def by_terms(self, wanted: Iterable[str], limit: int) -> list[PassageCandidate]:
        return self._by_queries([self._field("terms", wanted)], limit, ())

    def by_leads(self, leads: Iterable[Lead], limit: int, known: Iterable[str]) -> list[PassageCandidate]:
        """For each lead, those that give one of its names. The index favours rare names, and expands no hub.

        `known` count towards the limit, but are not sent again."""
        queries = [
            f"+{self._field(field, sorted(names))}^{weight} {self._field('terms', sorted(sought))}"
            for names, sought in leads
            for field, weight in _LEAD_FIELDS.items()
            if names
        ]
        return self._by_queries(queries, limit, known)

    def by_id(self, ids: Iterable[str]) -> list[PassageCandidate]:
        uids = [self._view.space.uid(each) for each in ids]
        return self._candidates("by_id", rows=uids) if uids else []

    def load(self, ids: Iterable[str], at: datetime) -> list[LoadedPassage]:
        """`at` is the time by which one may be outdated."""
        uids = [self._view.space.uid(each) for each in ids]
        rows = self._tx.run_each(_QUERIES["load"], uids, revision=self._view.revision, at=at)
        # Stored facts know what was said later, which is hindsight under `said_by`.
        is_blind = self._view.said_by is not None
        return [
            LoadedPassage(
                to_passage(row["passage"]),
                row["outdated"] and not is_blind,
                row["successors"],
                to_standing(body for body, _ in row["memos"] if body),
                ""
                if is_blind or not self._view.space.settings.consolidate
                else next((trace for _, trace in row["memos"] if trace), ""),
            )
            for row in rows
        ]

    def _field(self, name: str, wanted: Iterable[str]) -> str:
        return field_query(self._view.space, name, wanted)

    def _by_queries(self, queries: list[str], limit: int, known: Iterable[str]) -> list[PassageCandidate]:
        return self._candidates("by_terms", rows=queries, limit=limit, known=list(known)) if any(queries) else []

    def _candidates(self, name: str, **parameters: object) -> list[PassageCandidate]:
        (found,) = self._tx.run(_QUERIES[name], **self._parameters, **parameters)
        return list(map(_to_candidate, found["candidates"]))


def _to_candidate(row: list[Any]) -> PassageCandidate:
    id_, thread, speaker, said_at, is_undated, is_quoted, asks, times, words, names, subjects, likeness, *beside = row
    return PassageCandidate(
        id_,
        thread,
        speaker or "",
        None if is_undated else said_at,
        bool(is_quoted),
        asks,
        list(zip(times[::2], times[1::2], strict=True)),
        words.split(),
        frozenset(names.split()),
        frozenset(subjects.split()),
        None if likeness is None else to_cosine(likeness),
        *beside,
    )
