"""Puts a question to recall and to the baselines, and scores what each returns against its evidence."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from whilom.client import Space
from whilom.domain.limits import Limits
from whilom.providers.embedder import Embedder
from whilom.tools.evaluation.baselines import Baselines, Vectors
from whilom.tools.evaluation.estimates import share
from whilom.tools.evaluation.holdings import Hit, Holdings
from whilom.tools.evaluation.sets import Question

OURS = "whilom"
_BYTES_PER_TOKEN = 4
_KEPT_INDEXES = 8


@dataclass(frozen=True, slots=True)
class Method:
    k: int
    budget: int
    depth: int
    floor: float | None
    with_baselines: bool
    embedder: Embedder | None


@dataclass(frozen=True, slots=True)
class Result:
    question: Question
    scores: dict[str, dict[str, float]]
    """By system, and then by each measure that the question has the labels for."""
    seconds: float
    is_empty: bool
    returned: list[Hit]
    missing: dict[str, str | None]
    """The text of each piece of evidence that is not in `returned`, if the space has it."""

    @property
    def is_miss(self) -> bool:
        return bool(self.missing) if self.question.is_answerable else not self.is_empty


class RecallExam:
    def __init__(self, method: Method, space: Space, holdings: Holdings) -> None:
        self._method, self._space, self._holdings = method, space, holdings
        # Several passages may be of one episode, and k counts episodes.
        self._limit = method.k if holdings.is_of_facts else 2 * method.k
        self._most = Limits.of_environment().max_results
        vectors = Vectors(method.embedder) if method.embedder else None
        self._baselines = lru_cache(_KEPT_INDEXES)(lambda *times: Baselines(holdings.corpus(*times), vectors))

    def __call__(self, question: Question) -> Result:
        started = time.perf_counter()
        hits, is_empty = self._recall(question, self._limit)
        seconds = time.perf_counter() - started
        top = _first_distinct(hits, self._method.k)
        scores = {OURS: self._scores(question, top, self._to_fill_budget(question, hits))}
        for name, ranking in self._flat_search(question).items():
            scores[name] = self._scores(question, _first_distinct(ranking[: self._limit], self._method.k), ranking)
        found = _sources(top)
        missing = {each: self._holdings.texts.get(each) for each in question.given.evidence if each not in found}
        return Result(question, scores, seconds, is_empty, top, missing)

    def _recall(self, question: Question, limit: int) -> tuple[list[Hit], bool]:
        given, method = question.given, self._method
        reply = self._space.recall(
            given.question,
            limit=limit,
            depth=method.depth,
            floor=method.floor,
            asked_at=given.asked_at,
            **question.bounds,
        )
        hits = map(Hit.of, reply.facts if self._holdings.is_of_facts else reply.passages)
        return list(hits), not reply.facts and not reply.passages

    def _to_fill_budget(self, question: Question, hits: list[Hit]) -> list[Hit]:
        """Short messages would otherwise be cut off by the limit, long before the budget."""
        limit = self._limit
        while question.given.evidence and len(hits) == limit < self._most and self._within_budget(hits) == hits:
            limit = min(3 * limit, self._most)
            hits, _ = self._recall(question, limit)
        return hits

    def _flat_search(self, question: Question) -> dict[str, list[Hit]]:
        given = question.given
        if not self._method.with_baselines or not (given.evidence or question.threads):
            return {}
        # A passage may tell of any time, so only facts can be left out for being of another.
        valid_at = given.valid_at if self._holdings.is_of_facts else ""
        return self._baselines(valid_at, given.known_at).search(given.question)

    def _scores(self, question: Question, top: Sequence[Hit], ranking: Sequence[Hit]) -> dict[str, float]:
        scores = {}
        if evidence := set(question.given.evidence):
            scores["recall"] = share(evidence, _sources(top))
            scores["whole"] = float(evidence <= _sources(top))
            scores["in_budget"] = share(evidence, _sources(self._within_budget(ranking)))
        if question.threads:
            scores["sessions"] = share(set(question.threads), {hit.thread for hit in top})
        return scores

    def _within_budget(self, hits: Sequence[Hit]) -> list[Hit]:
        spent = accumulate(len(hit.text.encode()) / _BYTES_PER_TOKEN for hit in hits)
        return [hit for hit, tokens in zip(hits, spent, strict=True) if tokens <= self._method.budget]


def _first_distinct(hits: Iterable[Hit], k: int) -> list[Hit]:
    first: dict[tuple[str, ...], Hit] = {}
    for hit in hits:
        first.setdefault(hit.sources, hit)
    return list(first.values())[:k]


def _sources(hits: Iterable[Hit]) -> set[str]:
    return {source for hit in hits for source in hit.sources}
