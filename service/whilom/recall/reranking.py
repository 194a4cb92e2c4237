"""Blends a reranker's opinion into the passages' scores. It waits on a model, so it runs outside any transaction."""

from collections.abc import Sequence
from dataclasses import replace

from whilom.domain.episodes import Passage
from whilom.providers.reranker import Reranker
from whilom.recall.passages.results import RankedPassage
from whilom.recall.ranked import Recalled
from whilom_ingest.redaction import redact

SHORTLIST = 30
"""The fewest passages that a reranker is given to choose from."""
_WEIGHT = 0.3
_TRUSTED = 4
"""How many of the best passages are worth as much as what led to them. Further down, most hops are accidents."""


def reranked(recalled: Recalled, question: str, reranker: Reranker) -> Recalled:
    """Models differ in where their zero is, so the best score stays what it was, and means what it meant."""
    passages = recalled.passages
    if len(passages) < 2:
        return recalled
    redacts = [view.space.settings.redact_secrets for view in recalled.views]
    texts = [_masked(each.passage) if redacts[each.space] else each.passage.headed() for each in passages]
    opinions = reranker.log_odds(redact(question) if any(redacts) else question, texts)
    gains = [_WEIGHT * each for each in _with_what_it_cannot_see(passages, opinions)]
    before = [each.score.log_odds for each in passages]
    rise = max(map(sum, zip(before, gains, strict=True))) - max(before)
    blended = (
        replace(each, score=each.score.plus("reranker", gain - rise))
        for each, gain in zip(passages, gains, strict=True)
    )
    return replace(recalled, passages=sorted(blended, key=lambda each: -each.score.log_odds))


def _masked(passage: Passage) -> str:
    """A space may have stored it before it began to redact."""
    return redact(replace(passage, text=redact(passage.text)).headed())


def _with_what_it_cannot_see(passages: Sequence[RankedPassage], opinions: Sequence[float]) -> list[float]:
    """The model reads each passage alone, so it knows neither what led to it nor what has superseded it."""
    by_source: dict[str, float] = {}
    for each, opinion in zip(passages, opinions, strict=True):
        source = each.passage.episode.id
        by_source[source] = max(opinion, by_source.get(source, opinion))
    mended: list[float] = []
    for each, opinion in zip(passages, opinions, strict=True):
        path = each.path if len(mended) < _TRUSTED else ()
        inherited = max([opinion, *(by_source.get(hop.source_id, max(opinions)) for hop in path)])
        # Its successor is one of those ahead of it.
        mended.append(min([inherited, *mended]) if "outdated" in each.score.parts else inherited)
    return mended
