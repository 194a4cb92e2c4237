"""The best passages as they are returned: loaded, marked, and rid of echoes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from whilom.domain.episodes import Passage
from whilom.domain.standing import NO_FEEDBACK, Fading, Standing
from whilom.domain.terms import sentences, terms
from whilom.graph.passages import LoadedPassage
from whilom.recall.joining import Located
from whilom.recall.passages.hops import Hop
from whilom.recall.passages.pool import Pool
from whilom.recall.passages.ranking import Ranking
from whilom.recall.passages.weights import CALIBRATION, parts
from whilom.recall.question import Question
from whilom.recall.scores import Score
from whilom.recall.strength import by_company, by_strength

_SPARE = 5
"""Some will be marked down, and any quotation may be left out."""
_OUTDATED = 0.2
_ECHO = 0.6
_SECOND_HAND = 0.7


@dataclass(frozen=True, slots=True)
class RankedPassage:
    space: int
    passage: Passage
    score: Score
    outdated: bool
    path: tuple[Hop, ...]
    standing: Standing = NO_FEEDBACK
    trace: str = ""


def best_passages(
    ranking: Ranking, pool: Pool, question: Question, limit: int, fadings: Sequence[Fading | None]
) -> list[RankedPassage]:
    best = ranking.best(limit + _SPARE + min(limit, sum(each.is_quoted for each in pool.candidates.values())))
    similarity = max((each.signals["meaning"] for each in best), default=0)
    scores = CALIBRATION.scores({each.at: parts(each.signals) for each in best}, similarity, question.passages)
    for each in best:
        if each.least:
            scores[each.at] = scores[each.at].plus(
                "likely_fact", max(0, each.least.log_odds - scores[each.at].log_odds)
            )
    loaded = dict(zip(scores, pool.load(list(scores)), strict=True))
    scores = by_company(scores, {at: each.trace for at, each in loaded.items() if each.trace})
    for at, own in loaded.items():
        scores[at] = by_strength(scores[at], own.standing, 1, own.passage.episode.told.start, fadings[at.space])
    ranked = [
        RankedPassage(
            at.space, own.passage, _marked_down(at, own, scores, question), own.outdated, path, own.standing, own.trace
        )
        for at, path, own in ((each.at, each.path, loaded[each.at]) for each in best)
    ]
    return _without_echoes(sorted(ranked, key=lambda each: -each.score.log_odds), set(question.terms), limit)


def _marked_down(at: Located, loaded: LoadedPassage, scores: Mapping[Located, Score], question: Question) -> Score:
    score, timing = scores[at], question.timing
    if loaded.outdated and not (timing.period or timing.order or timing.asks_when):
        successors = (scores.get(Located(at.space, each), score) for each in loaded.successors)
        ceiling = min(each.log_odds for each in (score, *successors)) - _OUTDATED
        score = score.plus("outdated", ceiling - score.log_odds)
    if loaded.passage.is_quoted or loaded.passage.episode.is_undated:
        score = score.plus("second_hand", -_SECOND_HAND)
    return score


def _without_echoes(ranked: list[RankedPassage], asked: set[str], limit: int) -> list[RankedPassage]:
    """A quotation is worth its place only if its sentences on the question are in no other result."""
    if not any(each.passage.is_quoted for each in ranked):
        return ranked[:limit]
    shown = {pair for each in ranked[:limit] if not each.passage.is_quoted for pair in _pairs(each.passage.text, set())}
    kept = []
    for each in ranked:
        if each.passage.is_quoted:
            pairs = _pairs(each.passage.text, asked) or _pairs(each.passage.text, set())
            if len(pairs & shown) > _ECHO * len(pairs):
                continue
            shown |= pairs
        kept.append(each)
    return kept[:limit]


def _pairs(text: str, asked: set[str]) -> set[tuple[str, str]]:
    """Of adjacent terms, in the sentences that have one of `asked`, or with none in all."""
    found = (terms(each) for each in sentences(text))
    return {pair for each in found if not asked or asked.intersection(each) for pair in pairwise(each)}
