"""A beam search along the hypergraph, for chains of facts that together answer a question.

A fact earns by the question's terms that its path had not yet covered, and by its likeness to the question.
Each hop costs a little, and more through an entity with many facts, since such a link says little.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import log

from whilom.domain.facts import Path
from whilom.graph.search import FactCandidate
from whilom.recall.question import Question
from whilom.recall.sources import FactSearch

_BEAM = 20
_SEEDS = 30
_HUB_DEGREE = 32
_FACTS_PER_HUB = 16
_LIKENESS = 0.5
_NAMED_START = 0.5
_IN_PERIOD = 0.2
_HOP_COST = 0.01
_HUB_COST = 0.015
_SIBLING_COST = 0.1


@dataclass(frozen=True, slots=True)
class Chain:
    facts: tuple[FactCandidate, ...]
    entities: tuple[str, ...]
    """The entity through which each fact was reached."""
    uncovered: Counter[str]
    cost: float
    score: float

    def path_to(self, length: int) -> Path:
        return Path(tuple(fact.id for fact in self.facts[:length]), self.entities[:length])

    def exits(self) -> dict[str, int]:
        """The entities that the last fact leads on to, each with its degree."""
        behind = {*self.entities, *(entity for fact in self.facts[:-1] for entity in fact.degrees)}
        return {
            entity: degree for entity, degree in self.facts[-1].degrees.items() if entity not in behind and degree > 1
        }


def walk(search: FactSearch, question: Question, depth: int, limit: int) -> list[Chain]:
    """Chains of one to `depth` facts, best first."""
    scorer = _Scorer(question)
    known = _Adjacency(search)
    known.reach((entity, degree, question.terms) for entity, degree in question.entities.items())
    seeds = [*known.facts_of(question.entities), *_searched(search, max(_SEEDS, limit))]
    chains = beam = _best_first(scorer.start(fact) for fact in {fact.id: fact for fact in seeds}.values())
    for _ in range(depth - 1):
        beam = beam[:_BEAM]
        known.reach((entity, degree, chain.uncovered) for chain in beam for entity, degree in chain.exits().items())
        beam = _best_first(longer for chain in beam for longer in _extensions(chain, known, scorer))
        chains = chains + beam
    return _best_first(chains)


def best_facts(chains: list[Chain], limit: int) -> list[tuple[Path, float]]:
    """Each fact with the path to it and the score of its best chain. A chain is taken whole or not at all."""
    chosen: dict[str, tuple[Path, float]] = {}
    for chain in chains:
        missing = {fact.id: place for place, fact in enumerate(chain.facts, start=1) if fact.id not in chosen}
        if len(chosen) + len(missing) <= limit:
            chosen.update({fact: (chain.path_to(place), chain.score) for fact, place in missing.items()})
        if len(chosen) == limit:
            break
    return list(chosen.values())


def _searched(search: FactSearch, limit: int) -> list[FactCandidate]:
    return search.facts_by_terms(limit) + search.facts_by_vector(limit)


def _extensions(chain: Chain, known: "_Adjacency", scorer: "_Scorer") -> Iterator[Chain]:
    statements = {fact.statement for fact in chain.facts}
    for entity, degree in chain.exits().items():
        for fact in known.facts_of([entity]):
            if fact.statement not in statements:
                yield scorer.extend(chain, fact, entity, degree)


def _best_first(chains: Iterable[Chain]) -> list[Chain]:
    return sorted(chains, key=lambda chain: (-chain.score, [(f.statement, f.period.start.at) for f in chain.facts]))


class _Adjacency:
    """The visible facts of the entities that the walk has reached."""

    def __init__(self, search: FactSearch) -> None:
        self._search = search
        self._facts: dict[str, dict[str, FactCandidate]] = {}

    def reach(self, exits: Iterable[tuple[str, int, Iterable[str]]]) -> None:
        """Each entity comes with its degree, and with the terms that are still sought when it is reached."""
        hubs: dict[str, Iterable[str]] = {}
        ordinary = set()
        for entity, degree, sought in exits:
            if degree > _HUB_DEGREE:
                hubs.setdefault(entity, sought)
            elif entity not in self._facts:
                ordinary.add(entity)
        reached = ordinary | hubs.keys()
        self._facts.update({entity: {} for entity in reached})
        for fact in self._search.facts_of(ordinary) + self._search.facts_of_hubs(hubs, _FACTS_PER_HUB):
            for entity in reached & fact.degrees.keys():
                self._facts[entity][fact.id] = fact

    def facts_of(self, entities: Iterable[str]) -> list[FactCandidate]:
        return [fact for entity in entities for fact in self._facts[entity].values()]


class _Scorer:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._terms = Counter(question.terms)

    def start(self, fact: FactCandidate) -> Chain:
        named = [entity for entity in fact.degrees if entity in self._question.entities]
        entity = min(named, key=fact.degrees.__getitem__, default="")
        # The fewer facts a named entity has, the surer it is that this one is meant.
        head_start = _NAMED_START / (1 + log(fact.degrees[entity]) / 4) if entity else 0
        return self._chain((fact,), (entity,), self._terms, -head_start)

    def extend(self, chain: Chain, fact: FactCandidate, entity: str, degree: int) -> Chain:
        cost = chain.cost + _HOP_COST + _HUB_COST * log(degree)
        # From "Mira lives in Ghent" to everyone else who does leads nowhere, unless the question asks for more.
        if fact.predicate == chain.facts[-1].predicate and chain.uncovered.keys().isdisjoint(fact.terms):
            cost += _SIBLING_COST
        return self._chain((*chain.facts, fact), (*chain.entities, entity), chain.uncovered, cost)

    def _chain(
        self,
        facts: tuple[FactCandidate, ...],
        entities: tuple[str, ...],
        uncovered: Counter[str],
        cost: float,
    ) -> Chain:
        # A term that the question repeats takes as many facts to cover: "the manager of her manager".
        uncovered = uncovered - Counter(set(facts[-1].terms))
        coverage = 1 - uncovered.total() / self._terms.total() if self._terms else 0
        likeness = max(fact.similarity for fact in facts) + facts[-1].similarity / 10
        timely = sum(map(self._is_in_period, facts)) / len(facts)
        return Chain(facts, entities, uncovered, cost, coverage + _LIKENESS * likeness + _IN_PERIOD * timely - cost)

    def _is_in_period(self, fact: FactCandidate) -> bool:
        if not self._question.period:
            return False
        (first, last), start, end = self._question.period, fact.period.start, fact.period.end
        return start.at <= last and (not end or end.at > first or start.at >= first)
