"""The best passages as they are returned: loaded, marked, and rid of echoes."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from whilom.domain.episodes import Passage
from whilom.domain.terms import terms
from whilom.graph.passages import LoadedPassage
from whilom.recall.joining import Located
from whilom.recall.passages.hops import Hop
from whilom.recall.passages.pool import Pool
from whilom.recall.passages.ranking import Ranking
from whilom.recall.passages.weights import CALIBRATION, parts
from whilom.recall.question import Question
from whilom.recall.scores import Score

_SPARE = 5
"""Some will be marked down, and any quotation may be left out."""
_OUTDATED = 0.2
_SECOND_HAND = 0.7


@dataclass(frozen=True, slots=True)
class RankedPassage:
    space: int
    passage: Passage
    score: Score
    outdated: bool
    path: tuple[Hop, ...]


def best_passages(ranking: Ranking, pool: Pool, question: Question, limit: int) -> list[RankedPassage]:
    best = ranking.best(limit + _SPARE + min(limit, sum(each.is_quoted for each in pool.candidates.values())))
    scores = CALIBRATION.scores(
        {each.at: parts(each.signals) for each in best}, max((each.signals["meaning"] for each in best), default=0)
    )
    ranked = [
        RankedPassage(at.space, each.passage, _marked_down(at, each, scores, question), each.outdated, path)
        for (at, _, path), each in zip(best, pool.load(list(scores)), strict=True)
    ]
    return _without_echoes(sorted(ranked, key=lambda each: -each.score.log_odds), set(question.terms))[:limit]


def _marked_down(at: Located, loaded: LoadedPassage, scores: Mapping[Located, Score], question: Question) -> Score:
    score, timing = scores[at], question.timing
    if loaded.outdated and not (timing.period or timing.order or timing.asks_when):
        successors = (scores.get(Located(at.space, each), score) for each in loaded.successors)
        ceiling = min(each.log_odds for each in (score, *successors)) - _OUTDATED
        score = score.plus("outdated", ceiling - score.log_odds)
    if loaded.passage.is_quoted or loaded.passage.episode.is_undated:
        score = score.plus("second_hand", -_SECOND_HAND)
    return score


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
