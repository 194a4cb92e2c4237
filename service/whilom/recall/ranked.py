"""Recall: the facts and passages that best answer a question, as one self-contained subgraph."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from whilom.domain.moments import DAWN, FOREVER, Moment, parse_moment
from whilom.domain.spaces import View
from whilom.domain.terms import stems
from whilom.graph.database import Transaction
from whilom.graph.passages import PassageSearch
from whilom.providers.embedder import Embedder
from whilom.recall.entities import JoinedEntities
from whilom.recall.facts import RankedFact, ranked_facts
from whilom.recall.joined import JoinedFacts
from whilom.recall.layers import Overview, asks_about_the_whole, overviews
from whilom.recall.passages.hops import Seed
from whilom.recall.passages.pool import Pool
from whilom.recall.passages.ranking import Ranking
from whilom.recall.passages.results import RankedPassage, best_passages
from whilom.recall.timing import Order, Timing
from whilom.recall.understanding import understand
from whilom.recall.views import Bounds, Pin
from whilom.recall.walk import Opening, Walk

_OPENINGS = 2


@dataclass(frozen=True, slots=True)
class Inquiry:
    question: str
    embedder: Embedder
    bounds: Bounds
    limit: int
    """Of facts."""
    passage_limit: int
    depth: int
    asked_at: str = ""
    with_faded: bool = False


@dataclass(frozen=True, slots=True)
class Recalled:
    views: Sequence[View]
    timing: Timing
    facts: list[RankedFact]
    passages: list[RankedPassage]
    overviews: Sequence[Overview] = ()
    is_of_the_whole: bool = False
    """The overviews are then the answer, whatever the rest scores."""
    short_of_floor: float | None = None
    """The best score, if the results were withheld for it."""

    def above(self, floor: float) -> "Recalled":
        """All or nothing: what scores little by itself may yet be a link in a chain whose other end scores well."""
        best = max(
            [each.score.value for each in self.facts] + [each.score.value for each in self.passages], default=floor
        )
        if best >= floor:
            return self
        if self.is_of_the_whole and self.overviews:
            return replace(self, facts=[], passages=[])
        return replace(self, facts=[], passages=[], overviews=(), short_of_floor=best)


def recall(tx: Transaction, views: Sequence[View], pin: Pin, inquiry: Inquiry) -> Recalled:
    entities, is_bounded, limit = JoinedEntities(tx, views), inquiry.bounds.bounds_valid_time, inquiry.limit
    if not (is_bounded or inquiry.with_faded or inquiry.bounds.said_by):
        views = [view.forgetting(pin.now) for view in views]
    fadings = [view.fading for view in views]
    asked, present = _asked(views[0], pin, inquiry), views[0].since
    question, vector = understand(tx, views, entities, inquiry.embedder, inquiry.question, asked)
    views = views if is_bounded else [_widened(view, question.timing) for view in views]
    source = JoinedFacts(tx, views, entities, vector)
    pool = Pool([PassageSearch(tx, view, vector) for view in views], present)
    ranking, hops = Ranking(pool, question), inquiry.depth - 1

    def find_passages() -> list[Seed]:
        ranking.search(inquiry.passage_limit)
        return ranking.next_seeds() if hops else []

    def follow_facts() -> list[RankedFact]:
        chains = walk.chains(_openings(entities, seeds[:_OPENINGS]), inquiry.depth)
        return ranked_facts(source, chains, question, limit, FOREVER if is_bounded else pin.now, fadings)

    seeds, walk = tx.both(find_passages, lambda: Walk(source, question, limit))
    facts, _ = tx.both(follow_facts, lambda: ranking.hop(seeds))
    asserted = ranking.heed(facts)
    for step in range(hops):
        ranking.hop(ranking.next_seeds() if step else asserted)
    passages = best_passages(ranking, pool, question, inquiry.passage_limit, fadings)
    above = [] if is_bounded else overviews(tx, views, inquiry.question, passages, limit)
    return Recalled(views, question.timing, facts, passages, above, asks_about_the_whole(inquiry.question))


def _asked(view: View, pin: Pin, inquiry: Inquiry) -> Moment:
    if inquiry.asked_at:
        return parse_moment(inquiry.asked_at, default_zone=view.space.zone)
    return Moment.instant(view.until if inquiry.bounds.valid_at else pin.now, view.space.zone)


def _widened(view: View, timing: Timing) -> View:
    """A time that was guessed from the question may add results, and must never hide one."""
    looks_back = timing.order is Order.FIRST or timing.asks_when
    since = timing.period[0] if timing.period else DAWN if looks_back else FOREVER
    return replace(view, since=min(view.since, since), until=FOREVER)


def _openings(entities: JoinedEntities, seeds: Sequence[Seed]) -> list[Opening]:
    phrases = [{tuple(stems(name)) for name in seed.names.values()} for seed in seeds]
    known = entities.named(phrase for each in phrases for phrase in each)
    return [
        Opening(
            seed.source_id,
            seed.terms,
            {e: n for phrase in sorted(own & known.keys()) for e, n in known[phrase].items()},
        )
        for seed, own in zip(seeds, phrases, strict=True)
    ]
