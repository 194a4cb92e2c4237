"""Recall: the facts and passages that best answer a question, as one self-contained subgraph."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from whilom.domain.moments import DAWN, FOREVER, Moment, parse_moment
from whilom.domain.spaces import View
from whilom.domain.terms import stems
from whilom.graph import revisions
from whilom.graph.database import Transaction
from whilom.graph.passages import PassageSearch
from whilom.providers.embedder import Embedder, Embedding
from whilom.recall.events import date_by_fact, date_by_passage, has_pronoun
from whilom.recall.facts import RankedFact, ranked_facts
from whilom.recall.joined import JoinedFacts
from whilom.recall.joining import Joins
from whilom.recall.passages.hops import Seed
from whilom.recall.passages.pool import Pool
from whilom.recall.passages.ranking import Ranking
from whilom.recall.passages.results import RankedPassage, best_passages
from whilom.recall.question import Question, named_entities
from whilom.recall.timing import Order, Timing, read_timing
from whilom.recall.views import Bounds, Pin
from whilom.recall.walk import Opening, walk

_OPENINGS = 2


@dataclass(frozen=True, slots=True)
class Inquiry:
    question: str
    embedder: Embedder
    bounds: Bounds
    limit: int
    depth: int
    asked_at: str = ""


@dataclass(frozen=True, slots=True)
class Recalled:
    views: Sequence[View]
    timing: Timing
    facts: list[RankedFact]
    passages: list[RankedPassage]
    short_of_floor: float | None = None
    """The best score, if the results were withheld for it."""

    def above(self, floor: float) -> "Recalled":
        """All or nothing: what scores little by itself may yet be a link in a chain whose other end scores well."""
        best = max(
            [each.score.value for each in self.facts] + [each.score.value for each in self.passages], default=floor
        )
        return self if best >= floor else replace(self, facts=[], passages=[], short_of_floor=best)


def recall(tx: Transaction, views: Sequence[View], pin: Pin, inquiry: Inquiry) -> Recalled:
    joins, is_bounded, limit = Joins(tx, views), inquiry.bounds.bounds_valid_time, inquiry.limit
    question, vector = _understand(tx, views, joins, inquiry, _asked(views[0], pin, inquiry))
    present = views[0].since
    views = views if is_bounded else [_widened(view, question.timing) for view in views]
    source, pool = JoinedFacts(tx, views, joins, vector), Pool(_searches(tx, views, vector), present)
    ranking = Ranking(pool, question)
    ranking.search(limit)
    seeds = ranking.next_seeds() if inquiry.depth > 1 else []
    chains = walk(source, question, _openings(source, seeds[:_OPENINGS]), inquiry.depth, limit)
    facts = ranked_facts(source, chains, question, limit, FOREVER if is_bounded else pin.now)
    seeds += ranking.heed(facts)
    for step in range(inquiry.depth - 1):
        ranking.hop(ranking.next_seeds() if step else seeds)
    return Recalled(views, question.timing, facts, best_passages(ranking, pool, question, limit))


def _asked(view: View, pin: Pin, inquiry: Inquiry) -> Moment:
    if inquiry.asked_at:
        return parse_moment(inquiry.asked_at, default_zone=view.space.zone)
    return Moment.instant(view.until if inquiry.bounds.valid_at else pin.now, view.space.zone)


def _understand(
    tx: Transaction, views: Sequence[View], joins: Joins, inquiry: Inquiry, asked: Moment
) -> tuple[Question, Embedding]:
    """Words of time are left out of the topic and its vector, or "last year" would find "last month"."""
    text, timing = inquiry.question, read_timing(inquiry.question, asked)
    topic = timing.topic_of(text)
    (vector,) = inquiry.embedder.embed([topic])
    # An event may lie outside the period that the caller asks about.
    ever = [view.at_any_time() for view in views]
    facts, searches = JoinedFacts(tx, ever, joins, vector), _searches(tx, ever, vector)
    entities = named_entities(facts, text)
    if clause := timing.clause:
        ontologies = [revisions.effective_ontology(tx, view.space, view.revision) for view in views]
        by_fact = date_by_fact(facts, ontologies, clause.event, entities)
        if dating := by_fact or date_by_passage(searches, clause.event, text):
            timing = timing.dated(clause, asked.zone, *dating)
        # What was done during an event is often told with it. What came before or after it is not.
        if by_fact or (dating and not clause.is_meanwhile):
            topic = timing.topic_of(text)
            (vector,) = inquiry.embedder.embed([topic])
            entities = entities if has_pronoun(topic) else named_entities(facts, topic)
    return Question.about(topic, searches, entities, timing), vector


def _widened(view: View, timing: Timing) -> View:
    """A time that was guessed from the question may add results, and must never hide one."""
    since: datetime = (
        timing.period[0] if timing.period else DAWN if timing.order is Order.FIRST or timing.asks_when else FOREVER
    )
    return replace(view, since=min(view.since, since), until=FOREVER)


def _searches(tx: Transaction, views: Sequence[View], vector: Embedding) -> list[PassageSearch]:
    return [PassageSearch(tx, view, vector) for view in views]


def _openings(source: JoinedFacts, seeds: Sequence[Seed]) -> list[Opening]:
    phrases = [{tuple(stems(name)) for name in seed.names.values()} for seed in seeds]
    known = source.named(phrase for each in phrases for phrase in each)
    return [
        Opening(
            seed.source_id,
            seed.terms,
            {e: n for phrase in sorted(own & known.keys()) for e, n in known[phrase].items()},
        )
        for seed, own in zip(seeds, phrases, strict=True)
    ]
