"""A beam search along the hypergraph, for chains of facts that together answer a question.

A fact earns by the question's terms that its path had not yet covered, and by its likeness to the question.
Each hop costs a little, and more through an entity with many facts, since such a link says little.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log

from whilom.graph.search import Sought
from whilom.recall.joined import JoinedFact, JoinedFacts
from whilom.recall.joining import Located
from whilom.recall.question import Question

_BEAM_PER_STEP = 5
_SEEDS = 20
_HUB_DEGREE = 32
_FACTS_PER_HUB = 16
_CROWD_DEGREE = 10 * _FACTS_PER_HUB
"""Past this, the facts of a hub that add none of the question's terms would be an arbitrary few, and are not read."""
_LIKENESS = 0.5
_NAMED_START = 0.5
_IN_PERIOD = 0.3
_HOP_COST = 0.01
_HUB_COST = 0.015
_SIBLING_COST = 0.1
_UNASKED_COST = 0.25
_IN_ORDER = 0.2


@dataclass(frozen=True, slots=True)
class Opening:
    """A passage that matches the question, and so leads to the facts of the entities that it names."""

    source_id: str
    terms: Sequence[str]
    entities: Mapping[Located, int]


@dataclass(frozen=True, slots=True)
class Chain:
    facts: tuple[JoinedFact, ...]
    entities: tuple[Located | None, ...]
    """The entity through which each fact was reached."""
    uncovered: Mapping[str, int]
    parts: Mapping[str, float]
    score: float
    source_id: str = ""
    """Of its opening."""

    def exits(self) -> dict[Located, int]:
        """The entities that the last fact leads on to, each with its degree."""
        behind = {*self.entities, *(entity for fact in self.facts[:-1] for entity in fact.degrees)}
        return {
            entity: degree for entity, degree in self.facts[-1].degrees.items() if entity not in behind and degree > 1
        }


class Walk:
    """Making one takes its first step, which need not wait for the passages."""

    def __init__(self, facts: JoinedFacts, question: Question, limit: int) -> None:
        self._question, self._scorer, self._known = question, _Scorer(question), _Adjacency(facts)
        self._known.reach((entity, degree, Sought(question.terms)) for entity, degree in question.entities.items())
        seeds = [*self._known.facts_of(question.entities), *facts.matching(question.terms, max(_SEEDS, limit))]
        self._starts = _best_first(self._scorer.start(fact) for fact in {fact.at: fact for fact in seeds}.values())

    def chains(self, openings: Sequence[Opening], depth: int) -> list[Chain]:
        """Of one to `depth` facts, best first. An opening counts as one of them."""
        known, scorer, chains, beam = self._known, self._scorer, self._starts, self._starts
        opened = [(each, e) for each in openings for e in each.entities if e not in self._question.entities]
        for _ in range(depth - 1):
            beam = beam[: _BEAM_PER_STEP * depth]
            exits = [(entity, degree, chain.uncovered) for chain in beam for entity, degree in chain.exits().items()]
            exits += [(entity, each.entities[entity], scorer.beyond(each)) for each, entity in opened]
            known.reach((entity, degree, Sought(terms, degree > _CROWD_DEGREE)) for entity, degree, terms in exits)
            longer = [each for chain in beam for each in _extensions(chain, known, scorer)]
            longer += (chain for each, e in opened for chain in scorer.open(each, e, known.facts_of([e])))
            beam, opened = _best_first(longer), []
            chains = chains + beam
        return _in_order(_best_first(chains), self._question)


def best_facts(chains: list[Chain], limit: int) -> dict[Located, tuple[Chain, int]]:
    """Each fact with its best chain, and its place in it from 1. A chain is taken whole or not at all."""
    chosen: dict[Located, tuple[Chain, int]] = {}
    for chain in chains:
        missing = {fact.at: (chain, place) for place, fact in enumerate(chain.facts, 1) if fact.at not in chosen}
        if len(chosen) + len(missing) <= limit:
            chosen |= missing
        if len(chosen) == limit:
            break
    return chosen


def _in_order(chains: list[Chain], question: Question) -> list[Chain]:
    """Of those that answer about as well as the best, the first or the latest is moved ahead."""
    rivals = [chain for chain in chains if chain.score > chains[0].score - _IN_ORDER / 2]
    places = question.timing.places(
        {n: chain.facts[-1].fact.period.start.at.timestamp() for n, chain in enumerate(rivals)}
    )
    for n, place in places.items():
        gain = _IN_ORDER * place
        chains[n] = replace(chains[n], parts={**chains[n].parts, "order": gain}, score=chains[n].score + gain)
    return _best_first(chains) if places else chains


def _extensions(chain: Chain, known: "_Adjacency", scorer: "_Scorer") -> Iterator[Chain]:
    statements = {each.fact.statement for each in chain.facts}
    for entity, degree in chain.exits().items():
        for each in known.facts_of([entity]):
            if each.fact.statement not in statements:
                yield scorer.extend(chain, each, entity, degree)


def _best_first(chains: Iterable[Chain]) -> list[Chain]:
    return sorted(chains, key=lambda c: (-c.score, [(f.fact.statement, f.fact.period.start.at) for f in c.facts]))


class _Adjacency:
    """The visible facts of the entities that the walk has reached."""

    def __init__(self, facts: JoinedFacts) -> None:
        self._source = facts
        self._facts: dict[Located, dict[Located, JoinedFact]] = {}

    def reach(self, exits: Iterable[tuple[Located, int, Sought]]) -> None:
        """Each entity comes with its degree, and with the terms that are still sought when it is reached."""
        hubs: dict[Located, Sought] = {}
        ordinary = set()
        for entity, degree, sought in exits:
            if degree > _HUB_DEGREE:
                hubs[entity] = sought._replace(terms=[*hubs.get(entity, Sought(())).terms, *sought.terms])
            elif entity not in self._facts:
                ordinary.add(entity)
        reached = ordinary | hubs.keys()
        self._facts.update({entity: {} for entity in reached})
        for fact in self._source.of(ordinary, hubs, _FACTS_PER_HUB):
            for entity in reached & fact.degrees.keys():
                self._facts[entity][fact.at] = fact

    def facts_of(self, entities: Iterable[Located]) -> list[JoinedFact]:
        return [fact for entity in entities for fact in self._facts[entity].values()]


class _Scorer:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._terms, self._total = Counter(question.terms), len(question.terms)

    def start(self, fact: JoinedFact) -> Chain:
        named = [entity for entity in fact.degrees if entity in self._question.entities]
        entity = min(named, key=fact.degrees.__getitem__, default=None)
        # The fewer facts a named entity has, the surer it is that this one is meant.
        head_start = _NAMED_START / (1 + log(fact.degrees[entity]) / 4) if entity else 0
        return self._chain((fact,), (entity,), self._terms, {"entity": head_start, "hops": 0})

    def beyond(self, opening: Opening) -> Counter[str]:
        return self._terms - Counter(set(opening.terms))

    def open(self, opening: Opening, entity: Located, facts: Iterable[JoinedFact]) -> Iterator[Chain]:
        """Only to facts that add to it, or all that its entities do would share in its merit."""
        uncovered, cost = self.beyond(opening), _hop_cost(opening.entities[entity])
        for fact in (each for each in facts if not uncovered.keys().isdisjoint(each.fact.terms)):
            yield self._chain((fact,), (entity,), uncovered, {"entity": 0, "hops": -cost}, opening.source_id)

    def extend(self, chain: Chain, step: JoinedFact, entity: Located, degree: int) -> Chain:
        cost = _hop_cost(degree)
        # From "Mira lives in Ghent" to everyone else who does leads nowhere, unless the question asks for more.
        if step.fact.predicate == chain.facts[-1].fact.predicate and chain.uncovered.keys().isdisjoint(step.fact.terms):
            cost += _SIBLING_COST
        # Or else "Who is Mira?" would put all that her best fact leads to before her other facts.
        if self._total and not chain.uncovered:
            cost += _UNASKED_COST
        route = {"entity": chain.parts["entity"], "hops": chain.parts["hops"] - cost}
        return self._chain((*chain.facts, step), (*chain.entities, entity), chain.uncovered, route, chain.source_id)

    def _chain(
        self,
        facts: tuple[JoinedFact, ...],
        entities: tuple[Located | None, ...],
        uncovered: Mapping[str, int],
        route: Mapping[str, float],
        source_id: str = "",
    ) -> Chain:
        last = facts[-1].fact
        # A term that the question repeats takes as many facts to cover: "the manager of her manager".
        if covered := uncovered.keys() & last.terms:
            uncovered = {term: left for term, count in uncovered.items() if (left := count - (term in covered))}
        parts = {
            "words": 1 - sum(uncovered.values()) / self._total if self._total else 0,
            "meaning": _LIKENESS * (max(each.fact.similarity for each in facts) + last.similarity / 10),
            "period": _IN_PERIOD * sum(map(self._timeliness, facts)) / len(facts)
            if self._question.timing.period
            else 0,
            **route,
        }
        return Chain(facts, entities, uncovered, parts, sum(parts.values()), source_id)

    def _timeliness(self, step: JoinedFact) -> float:
        start, end = step.fact.period.start.at.timestamp(), step.fact.period.end_at.timestamp()
        return self._question.timing.fit(start, max(start, end - 0.001))


def _hop_cost(degree: int) -> float:
    return _HOP_COST + _HUB_COST * log(max(degree, 1))
