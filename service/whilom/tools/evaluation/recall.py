"""Puts a question to recall and to the baselines, and scores what each returns against its evidence."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from whilom.client import Space
from whilom.domain.limits import Limits
from whilom.providers.embedder import Embedder
from whilom.tools.evaluation.baselines import Baselines, Vectors
from whilom.tools.evaluation.estimates import share
from whilom.tools.evaluation.holdings import Hit, Holdings
from whilom.tools.evaluation.sets import Question
from whilom.v1.context_pb2 import CONTEXT_PART_FACTS, CONTEXT_PART_PASSAGES, CONTEXT_PART_PROFILE

OURS, CONSOLIDATED = "whilom", "consolidated"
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
    with_context: bool = False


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
        if self._method.with_context and question.given.evidence:
            # Flat search has no context, and is given the whole budget for its texts.
            scores = {name: own | {"in_context": own["in_budget"]} for name, own in scores.items()}
            scores[OURS]["in_context"] = share(set(question.given.evidence), self._in_context(question))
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

    def _in_context(self, question: Question) -> set[str]:
        """An episode counts only if its own words are there, and not just a fact that was read from it."""
        parts = (CONTEXT_PART_FACTS, CONTEXT_PART_PROFILE) if self._holdings.is_of_facts else (CONTEXT_PART_PASSAGES,)
        references = self._space.context(question.given.question, budget=self._method.budget).references
        return {source for each in references if each.part in parts for source in each.source_ids}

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


def exam_with(consolidation: bool, method: Method, space: Space, holdings: Holdings) -> RecallExam:
    space.update(consolidate=consolidation)
    space.wait()
    return RecallExam(replace(method, with_baselines=False) if consolidation else method, space, holdings)


def side_by_side(results: Iterable[Result]) -> list[Result]:
    """Of questions that were each asked twice, the second time with consolidation on."""
    by_question = defaultdict[str, list[Result]](list)
    for each in results:
        by_question[each.question.place].append(each)
    return [
        replace(off, scores={OURS: off.scores[OURS], CONSOLIDATED: on.scores[OURS], **off.scores})
        for off, on in (each for each in by_question.values() if len(each) == 2)
    ]


def _first_distinct(hits: Iterable[Hit], k: int) -> list[Hit]:
    first: dict[tuple[str, ...], Hit] = {}
    for hit in hits:
        first.setdefault(hit.sources, hit)
    return list(first.values())[:k]


def _sources(hits: Iterable[Hit]) -> set[str]:
    return {source for hit in hits for source in hit.sources}
