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
from whilom.recall.events import date_by_fact, date_by_passage, has_pronoun
from whilom.recall.joined import JoinedFacts
from whilom.recall.joining import Joins
from whilom.recall.question import Question, named_entities
from whilom.recall.timing import read_timing


def understand(
    tx: Transaction, views: Sequence[View], joins: Joins, embedder: Embedder, text: str, asked: Moment
) -> tuple[Question, Embedding]:
    """The words of its period are left out of the topic and its vector, or "last year" would find "last month"."""
    timing = read_timing(text, asked)
    topic = timing.topic_of(text)
    (vector,) = embedder.embed([topic])
    # An event may lie outside the period that the caller asks about.
    ever = [view.at_any_time() for view in views]
    facts, searches = JoinedFacts(tx, ever, joins, vector), [PassageSearch(tx, view, vector) for view in ever]
    entities, question = tx.both(lambda: named_entities(facts, text), lambda: Question.about(topic, searches, timing))
    dating = None
    if clause := timing.clause:
        ontologies = [revisions.effective_ontology(tx, view.space, view.revision) for view in views]
        dating = date_by_fact(facts, ontologies, clause.event, entities) or date_by_passage(searches, clause, text)
    if not (clause and dating):
        return replace(question, entities=entities), vector
    timing = timing.dated(clause, asked.zone, dating.span, dating.source_id)
    rest = timing.topic_of(text)
    # The event itself answers no question for a fact. But what was done during it is often told with it.
    if dating.is_stated and not clause.is_meanwhile:
        question, (vector,) = Question.about(rest, searches, timing), embedder.embed([rest])
    entities = entities if has_pronoun(rest) else named_entities(facts, rest)
    return replace(question, terms=terms(rest), entities=entities, timing=timing), vector
