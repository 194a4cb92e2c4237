"""Recall: the facts and passages that best answer a question, as one self-contained subgraph."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from whilom.domain.moments import DAWN, FOREVER, Moment, parse_moment
from whilom.domain.spaces import View
from whilom.domain.terms import search_terms, stems, terms
from whilom.graph import revisions
from whilom.graph.database import Transaction
from whilom.graph.passages import PassageSearch
from whilom.providers.embedder import Embedding
from whilom.recall.events import date_by_fact, date_by_passage
from whilom.recall.facts import RankedFact, ranked_facts
from whilom.recall.joined import JoinedFacts
from whilom.recall.joining import Joins
from whilom.recall.passages.hops import Seed
from whilom.recall.passages.pool import Pool
from whilom.recall.passages.ranking import Ranking
from whilom.recall.passages.results import RankedPassage, best_passages
from whilom.recall.question import Question, named_entities, rarities
from whilom.recall.timing import Order, Timing, read_timing
from whilom.recall.views import Bounds, Pin
from whilom.recall.walk import Opening, walk

_OPENINGS = 2


@dataclass(frozen=True, slots=True)
class Inquiry:
    question: str
    vector: Embedding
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
    question, topic = _understand(tx, views, joins, inquiry, _asked(views[0], pin, inquiry))
    present = views[0].since
    views = views if is_bounded else [_widened(view, question.timing) for view in views]
    source, pool = JoinedFacts(tx, views, joins, inquiry.vector), Pool(_searches(tx, views, inquiry), present)
    ranking = Ranking(pool, question)
    ranking.search(limit)
    seeds = ranking.next_seeds() if inquiry.depth > 1 else []
    chains = walk(source, topic, _openings(source, seeds[:_OPENINGS]), inquiry.depth, limit)
    facts = ranked_facts(source, chains, limit, FOREVER if is_bounded else pin.now)
    seeds += ranking.heed(facts)
    ranking.hop(seeds if inquiry.depth > 1 else [])
    for _ in range(inquiry.depth - 2):
        ranking.hop(ranking.next_seeds())
    return Recalled(views, question.timing, facts, best_passages(ranking, pool, question, limit))


def _asked(view: View, pin: Pin, inquiry: Inquiry) -> Moment:
    if inquiry.asked_at:
        return parse_moment(inquiry.asked_at, default_zone=view.space.zone)
    return Moment.instant(view.until if inquiry.bounds.valid_at else pin.now, view.space.zone)


def _understand(
    tx: Transaction, views: Sequence[View], joins: Joins, inquiry: Inquiry, asked: Moment
) -> tuple[Question, Question]:
    """The question, and the same without a clause that a fact has dated, since that fact is no answer to it."""
    text, timing = inquiry.question, read_timing(inquiry.question, asked)
    # The event may lie outside the period that the caller asks about.
    ever = [view.at_any_time() for view in views]
    facts, searches = JoinedFacts(tx, ever, joins, inquiry.vector), _searches(tx, ever, inquiry)
    question = Question(terms(text), rarities(searches, search_terms(text)), named_entities(facts, text), timing)
    if not (clause := timing.clause):
        return question, question
    ontologies = [revisions.effective_ontology(tx, view.space, view.revision) for view in views]
    by_fact = date_by_fact(facts, ontologies, clause.event, question.entities)
    if dating := by_fact or date_by_passage(searches, clause.event, text):
        question = replace(question, timing=timing.dated(clause, *dating))
    rest = text.replace(clause.phrase, " ")
    if by_fact and (entities := named_entities(facts, rest)):
        return question, replace(question, terms=terms(rest), entities=entities)
    return question, question


def _widened(view: View, timing: Timing) -> View:
    """A time that was guessed from the question may add results, and must never hide one."""
    since: datetime = (
        timing.period[0] if timing.period else DAWN if timing.order is Order.FIRST or timing.asks_when else FOREVER
    )
    return replace(view, since=min(view.since, since), until=FOREVER)


def _searches(tx: Transaction, views: Sequence[View], inquiry: Inquiry) -> list[PassageSearch]:
    return [PassageSearch(tx, view, inquiry.vector) for view in views]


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
