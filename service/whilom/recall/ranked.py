"""Recall: the facts and passages that best answer a question, as one self-contained subgraph."""

from dataclasses import dataclass, replace
from datetime import datetime

from whilom.domain.facts import Fact, Path
from whilom.domain.moments import FOREVER
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.graph.search import Search
from whilom.providers.embedder import Embedding
from whilom.recall.passages import RankedPassage, rank_passages
from whilom.recall.question import Question, understand
from whilom.recall.recollected import RecollectedFacts, RecollectedSearch
from whilom.recall.sources import Facts, facts_of
from whilom.recall.views import Bounds, Pin
from whilom.recall.walk import best_facts, walk


@dataclass(frozen=True, slots=True)
class Ask:
    question: str
    vector: Embedding
    bounds: Bounds
    limit: int
    depth: int


@dataclass(frozen=True, slots=True)
class RankedFact:
    fact: Fact
    path: Path
    score: float
    upcoming: bool


@dataclass(frozen=True, slots=True)
class Recalled:
    view: View
    facts: list[RankedFact]
    passages: list[RankedPassage]


def recall(tx: Transaction, view: View, pin: Pin, ask: Ask) -> Recalled:
    question = understand(tx, view, ask.question, view.until if ask.bounds.valid_at else pin.now)
    if not ask.bounds.bounds_valid_time:
        view = _widened(view, question)
    search = Search(tx, view, question.terms, ask.vector)
    source = facts_of(tx, view)
    everything = Search(tx, View(view.space, view.revision), question.terms, ask.vector)
    walker = RecollectedSearch(source, everything) if isinstance(source, RecollectedFacts) else search
    chosen = best_facts(walk(walker, question, ask.depth, ask.limit), ask.limit)
    today = FOREVER if ask.bounds.bounds_valid_time else pin.now
    facts = _ranked_facts(source, chosen, today)
    return Recalled(view, facts, rank_passages(search, question, _quoted_passages(facts), ask.limit))


def _widened(view: View, question: Question) -> View:
    """A date that was guessed from the question may add results, and must never hide one."""
    return replace(view, since=min(view.since, question.period[0]) if question.period else view.since, until=FOREVER)


def _ranked_facts(source: Facts, chosen: list[tuple[Path, float]], today: datetime) -> list[RankedFact]:
    reached = {path.fact_ids[-1]: (path, score) for path, score in chosen}
    return [
        RankedFact(fact, *reached[fact.id], upcoming=fact.period.start.at > today)
        for fact in source.load(list(reached))
    ]


def _quoted_passages(facts: list[RankedFact]) -> dict[str, float]:
    best = max((each.score for each in facts), default=0)
    weights: dict[str, float] = {}
    for each in facts:
        for evidence in each.fact.evidence:
            if evidence.passage_id and each.score > 0:
                weights.setdefault(evidence.passage_id, each.score / best)
    return weights
