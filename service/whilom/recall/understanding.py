"""Reads a question: its time first, dating an event if it names one, and then what the rest of it is about."""

from collections.abc import Sequence
from dataclasses import replace

from whilom.domain.moments import Moment
from whilom.domain.spaces import View
from whilom.domain.terms import terms
from whilom.graph import revisions
from whilom.graph.database import Transaction
from whilom.graph.passages import PassageSearch
from whilom.providers.embedder import Embedder, Embedding
from whilom.recall.entities import JoinedEntities
from whilom.recall.events import date_by_fact, date_by_passage, has_pronoun
from whilom.recall.joined import JoinedFacts
from whilom.recall.question import Question, named_entities
from whilom.recall.timing import read_timing


def understand(
    tx: Transaction, views: Sequence[View], entities: JoinedEntities, embedder: Embedder, text: str, asked: Moment
) -> tuple[Question, Embedding]:
    """The words of its period are left out of the topic and its vector, or "last year" would find "last month"."""
    timing = read_timing(text, asked)
    topic = timing.topic_of(text)
    (named, question), (vector,) = tx.both(
        lambda: (named_entities(entities, text), Question.about(tx, views, topic, timing)),
        lambda: embedder.embed([topic]),
    )
    dating = None
    if clause := timing.clause:
        # An event may lie outside the period that the caller asks about.
        ever = [view.at_any_time() for view in views]
        facts, searches = JoinedFacts(tx, ever, entities, vector), [PassageSearch(tx, view, vector) for view in ever]
        ontologies = [revisions.effective_ontology(tx, view.space, view.revision) for view in views]
        dating = date_by_fact(facts, ontologies, clause.event, named) or date_by_passage(searches, clause, text)
    if not (clause and dating):
        return replace(question, entities=named), vector
    timing = timing.dated(clause, asked.zone, dating.span, dating.source_id)
    rest = timing.topic_of(text)
    # The event itself answers no question for a fact. But what was done during it is often told with it.
    if dating.is_stated and not clause.is_meanwhile:
        question, (vector,) = Question.about(tx, views, rest, timing), embedder.embed([rest])
    named = named if has_pronoun(rest) else named_entities(entities, rest)
    return replace(question, terms=terms(rest), entities=named, timing=timing), vector
