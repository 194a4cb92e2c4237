"""Finds the ways in which facts fit one pattern."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whilom.domain.claims import Kind, Value
from whilom.domain.facts import Period
from whilom.domain.queries import PatternInput, constant, is_variable
from whilom.graph.matching import Need, Outline
from whilom.recall.joining import Located
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.catalogue import Catalogue
from whilom.recall.matching.data import Literal, Member, Thing
from whilom.recall.matching.shelves import Shelf

Bound = Mapping[str, Collection[Thing]]
"""Variables that earlier patterns have bound to entities alone, each with all of those."""


class Fit(NamedTuple):
    fact: Located
    kind: Kind
    period: Period
    bindings: dict[str, Member]


@dataclass(frozen=True, slots=True)
class _Term:
    names: frozenset[str]
    variable: str = ""
    accepted: frozenset[Member] = frozenset()
    """By a constant."""
    is_entity: bool = False


class Pattern:
    """A pattern, in the words of each space's ontology."""

    def __init__(self, given: PatternInput, shelves: Sequence[Shelf], catalogue: Catalogue, budget: Budget) -> None:
        self.given, self._shelves, self._catalogue, self._budget = given, shelves, catalogue, budget
        self._terms = [list(self._terms_on(shelf)) for shelf in shelves]

    def fits(self, bound: Bound, any_time: bool) -> list[Fit]:
        found = []
        for space, shelf in enumerate(self._shelves):
            facts = shelf.find(self.given.predicate, self._needs(space, bound), any_time)
            names = frozenset[str]().union(*(term.names for term in self._terms[space]))
            wanted = (Located(space, id_) for fact in facts for role, id_ in fact.participants if role in names)
            things = {place.id: thing for place, thing in self._catalogue.things(wanted).items()}
            for fact in facts:
                ways = self._ways(self._terms[space], _members(fact, names, things))
                found += [Fit(Located(space, fact.id), fact.kind, fact.period, each) for each in ways]
                self._budget.hold(len(found))
        return found

    def estimate(self, most: int) -> int:
        """How many claims its constants alone leave."""
        return sum(
            shelf.narrowest(self.given.predicate, self._needs(space, {}), most)[0]
            for space, shelf in enumerate(self._shelves)
        )

    def _terms_on(self, shelf: Shelf) -> Iterator[_Term]:
        predicate = self.given.predicate
        for named in (self.given.roles, self.given.values):
            for name, term in ((name, term) for name, terms in named.items() for term in terms):
                names = shelf.stored_names(predicate, name)
                if is_variable(term):
                    yield _Term(names, variable=term)
                    continue
                is_entity = named is self.given.roles and not shelf.holds_values(predicate, names)
                values = () if is_entity else (_literal(Value(name, constant(term))),)
                accepted = frozenset[Member]((*self._catalogue.named(constant(term)), *values))
                yield _Term(names, accepted=accepted, is_entity=is_entity)

    def _needs(self, space: int, bound: Bound) -> list[Need]:
        known = ((t, t.accepted if t.is_entity else bound.get(t.variable)) for t in self._terms[space])
        return [
            Need(
                term.names,
                [p.id for each in things if isinstance(each, Thing) for p in each.places if p.space == space],
            )
            for term, things in known
            if things is not None
        ]

    def _ways(self, terms: Sequence[_Term], members: Sequence[tuple[str, Member]]) -> list[dict[str, Member]]:
        """Each term takes a member that no other has taken."""
        ways: list[tuple[dict[str, Member], tuple[int, ...]]] = [({}, ())]
        for term in terms:
            options = [
                (place, member)
                for place, (name, member) in enumerate(members)
                if name in term.names and (term.variable or member in term.accepted)
            ]
            self._budget.step(len(ways) * len(options))
            ways = [
                ({**bindings, term.variable: member} if term.variable else bindings, (*taken, place))
                for bindings, taken in ways
                for place, member in options
                if place not in taken and bindings.get(term.variable, member) == member
            ]
        return list({tuple(bindings.values()): bindings for bindings, _ in ways}.values())


def _members(fact: Outline, names: frozenset[str], things: Mapping[str, Thing]) -> list[tuple[str, Member]]:
    """In a fixed order, on which that of the rows rests."""
    members: list[tuple[str, Member]] = [
        (role, things[id_]) for role, id_ in sorted(fact.participants) if role in names
    ]
    return members + [(each.name, _literal(each)) for each in fact.values if each.name in names]


def _literal(value: Value) -> Literal:
    return Literal(value.identity, value.text)
