"""Ranks passages by their words and meaning, by those around them, and by the facts that they support."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from whilom.domain.episodes import Passage
from whilom.domain.terms import terms
from whilom.graph.search import LoadedPassage, PassageCandidate, Search
from whilom.recall.question import Question

_CANDIDATES = 100
_LENDERS = 30
_LIKENESS = 0.7
_FROM_PREVIOUS = 0.25
_FROM_NEXT = 0.15
_THREAD = 0.4
_NAMED_SPEAKER = 0.7
_IN_PERIOD = 0.8
_SUPPORTS_FACT = 0.25
_OUTDATED = 0.9
_SECOND_HAND = 0.8
# People tell of a thing in the days after it happens.
_TELLING_DELAY = timedelta(days=7).total_seconds()


@dataclass(frozen=True, slots=True)
class RankedPassage:
    passage: Passage
    score: float
    outdated: bool


def rank_passages(search: Search, question: Question, quoted: Mapping[str, float], limit: int) -> list[RankedPassage]:
    """`quoted` holds the passages that the best facts quote, each with a weight from 0 to 1."""
    breadth = max(_CANDIDATES, limit)
    by_vector = search.passages_by_vector(breadth)
    by_terms = search.passages_by_terms(_topic(question, by_vector), breadth)
    candidates = {each.id: each for each in (*by_vector, *(each for each, _ in by_terms))}
    matches = _matches(candidates, {each.id: score for each, score in by_terms})
    lenders = sorted(matches, key=matches.__getitem__, reverse=True)[:_LENDERS]
    beside = {other for each in lenders for other in (*candidates[each].before, *candidates[each].after)}
    candidates |= {each.id: each for each in search.passages_by_id((beside | quoted.keys()) - candidates.keys())}
    scores = _scores(candidates, matches, quoted, question)
    best = sorted(scores, key=lambda each: (-scores[each], each))[: 2 * limit]
    ranked = sorted((_ranked(each, scores) for each in search.load_passages(best)), key=lambda each: -each.score)
    return _without_echoes(ranked, set(question.terms))[:limit]


def _without_echoes(ranked: list[RankedPassage], asked: set[str]) -> list[RankedPassage]:
    """A quotation is worth its place only if what it says of the question is in no other result."""
    if not any(each.passage.is_quoted for each in ranked):
        return ranked
    shown = {pair for each in ranked if not each.passage.is_quoted for pair in pairwise(terms(each.passage.text))}
    kept = []
    for each in ranked:
        if each.passage.is_quoted:
            words = terms(each.passage.text)
            pairs = set(pairwise(words))
            if asked.intersection(words) <= {word for pair in pairs & shown for word in pair}:
                continue
            shown |= pairs
        kept.append(each)
    return kept


def _ranked(loaded: LoadedPassage, scores: Mapping[str, float]) -> RankedPassage:
    score = scores[loaded.passage.id]
    if loaded.outdated:
        score = _OUTDATED * min([score, *(scores[each] for each in loaded.successors if each in scores)])
    if loaded.passage.is_quoted or loaded.passage.episode.is_undated:
        score *= _SECOND_HAND
    return RankedPassage(loaded.passage, score, loaded.outdated)


def _topic(question: Question, candidates: Iterable[PassageCandidate]) -> list[str]:
    """A speaker's name is in half of a conversation, yet looks rare to an index that other spaces share."""
    names = {term for speaker in _named_speakers(question, candidates) for term in terms(speaker)}
    return [term for term in question.terms if term not in names] or question.terms


def _named_speakers(question: Question, candidates: Iterable[PassageCandidate]) -> set[str]:
    speakers = {each.speaker for each in candidates}
    return {speaker for speaker in speakers if (name := terms(speaker)) and name[0] in question.terms}


def _matches(candidates: Mapping[str, PassageCandidate], by_terms: Mapping[str, float]) -> dict[str, float]:
    """A sum of the two scores, each scaled first. Fusing ranks instead would lose how far ahead the best are."""
    similarities = {id_: each.similarity for id_, each in candidates.items() if each.similarity is not None}
    most_alike = max(similarities.values(), default=0)
    # Among only a few passages the least alike may still be a good match, so it is no zero point.
    floor = sorted(similarities.values())[-_CANDIDATES] if len(similarities) >= _CANDIDATES else 0
    spread, best_terms = max(most_alike - floor, 0.05), max(by_terms.values(), default=1)
    worded = {id_: by_terms.get(id_, 0) / best_terms for id_ in candidates}
    # Quoted history has no vector, and nor has what arrived a moment ago. Their words stand in for it.
    alike = worded | {id_: max(0, similarity - floor) / spread for id_, similarity in similarities.items()}
    return {id_: worded[id_] + _LIKENESS * alike[id_] for id_ in candidates}


def _scores(
    candidates: Mapping[str, PassageCandidate],
    matches: Mapping[str, float],
    quoted: Mapping[str, float],
    question: Question,
) -> dict[str, float]:
    threads: dict[str, float] = defaultdict(float)
    for id_, match in matches.items():
        threads[candidates[id_].thread] = max(threads[candidates[id_].thread], match)
    named = _named_speakers(question, candidates.values())
    return {
        id_: matches.get(id_, 0)
        + _FROM_PREVIOUS * max((matches.get(other, 0) for other in each.before), default=0)
        + _FROM_NEXT * max((matches.get(other, 0) for other in each.after), default=0)
        + _THREAD * (threads[each.thread] if each.thread else matches.get(id_, 0))
        + _NAMED_SPEAKER * (each.speaker in named)
        + _IN_PERIOD * _is_in_period(each, question)
        + _SUPPORTS_FACT * quoted.get(id_, 0)
        for id_, each in candidates.items()
    }


def _is_in_period(passage: PassageCandidate, question: Question) -> bool:
    if not question.period:
        return False
    first, last = question.period
    return first.timestamp() <= passage.said_at <= last.timestamp() + _TELLING_DELAY
