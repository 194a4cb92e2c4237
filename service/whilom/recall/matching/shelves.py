"""One space, as patterns read it: from the stored facts or, under `said_by`, from claims derived afresh."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

from whilom.domain.facts import Fact
from whilom.domain.moments import DAWN, FOREVER
from whilom.domain.predicates import LITERAL_TYPES, Predicate
from whilom.domain.spaces import View
from whilom.graph import claims, matching, revisions
from whilom.graph.database import Transaction
from whilom.graph.facts import StoredFacts
from whilom.graph.matching import Need, Outline
from whilom.ledger.directory import Directory
from whilom.recall.matching.budget import Budget
from whilom.recall.recollected import RecollectedFacts

_SAMPLE = 50
_MOST_JOINTS = 5


class Usage(NamedTuple):
    """The names that some of a predicate's claims use."""

    roles: set[str]
    values: set[str]


class Shelf:
    def __init__(self, tx: Transaction, view: View, budget: Budget) -> None:
        self._tx, self.view, self._budget = tx, view, budget
        self.ontology = revisions.effective_ontology(tx, view.space, view.revision)
        self.directory = Directory(tx, view)
        self._recollections: dict[bool, RecollectedFacts] = {}
        self._usages: dict[str, Usage] = {}

    def find(self, predicate: str, needs: Sequence[Need], any_time: bool) -> list[Outline]:
        """The facts that meet every need, and maybe others of the predicate."""
        if not all(each.entities for each in needs):
            return []
        view = replace(self.view, since=DAWN, until=FOREVER) if any_time else self.view
        name, most = self.ontology.canonical(predicate), self._budget.facts_left
        if view.said_by:
            if any_time not in self._recollections:
                self._recollections[any_time] = RecollectedFacts(self._tx, view)
            return self._recollect(self._recollections[any_time], name, needs)
        if needs:
            found = matching.of_entities(self._tx, view, name, needs, most)
        else:
            found = matching.of_predicate(self._tx, view, name, self._spellings(name), most)
        self._budget.read(found.size)
        return found.facts

    def load(self, ids: Sequence[str]) -> list[Fact]:
        """Of facts that `find` gave."""
        if not self.view.said_by:
            return StoredFacts(self._tx, self.view).load(ids)
        holders = {id_: each for each in self._recollections.values() for id_ in ids if id_ in each.versions}
        owned = ((each, [id_ for id_ in ids if holders[id_] is each]) for each in self._recollections.values())
        return [fact for each, own in owned for fact in each.load(own)]

    def narrowest(self, predicate: str, needs: Sequence[Need], most: int) -> tuple[int, Need | None]:
        """The need that leaves the fewest claims, and how many, counted to just past `most`."""
        count = partial(matching.count_claims, self._tx, self.view, self._spellings(predicate), most=most)
        counted = [(count(self.directory.identity.handles(each.entities)), each) for each in needs]
        return min(counted, key=lambda each: each[0]) if counted else (count(None), None)

    def stored_names(self, predicate: str, name: str) -> frozenset[str]:
        """What facts may call the role or value that a pattern calls `name`."""
        rules = self._rules(predicate)
        aliased = (role for role, each in rules.roles.items() if name in each.aliases and name not in rules.roles)
        renamed = self.ontology.role_names(predicate).get(name) or next(aliased, name)
        if rules.symmetric and renamed in rules.pair:
            return frozenset(rules.pair)
        return frozenset({renamed} if name in rules.pair else {renamed, name})

    def holds_values(self, predicate: str, names: frozenset[str]) -> bool:
        roles = self._rules(predicate).roles
        is_declared = any(roles[each].type in LITERAL_TYPES for each in names if each in roles)
        return is_declared or not names.isdisjoint(self.usage(predicate).values)

    def usage(self, predicate: str) -> Usage:
        """Empty if the predicate has no claim."""
        if (name := self.ontology.canonical(predicate)) not in self._usages:
            usage = self._usages[name] = Usage(set(), set())
            for spelling, sample in claims.sample(self._tx, self.view, self._spellings(name), _SAMPLE).items():
                renamed = self.ontology.role_names(spelling)
                usage.roles.update(renamed.get(p.role, p.role) for claim in sample for p in claim.participants)
                usage.values.update(renamed.get(v.name, v.name) for claim in sample for v in claim.values)
        return self._usages[name]

    def predicates(self) -> set[str]:
        """Those with a claim in the view."""
        samples = claims.sample(self._tx, self.view, self._stored_spellings, 1).items()
        return {self.ontology.canonical(name) for name, sample in samples if sample and sample[0].gives_facts}

    def declared(self, predicate: str) -> Predicate | None:
        return self.ontology.predicates.get(self.ontology.canonical(predicate))

    def _rules(self, predicate: str) -> Predicate:
        return self.declared(predicate) or Predicate()

    @cached_property
    def _stored_spellings(self) -> list[str]:
        return claims.predicates(self._tx, self.view.space)

    def _spellings(self, predicate: str) -> list[str]:
        """As claims may have it. Listing all that they have takes a query for each, so it is the last resort."""
        name, rules = self.ontology.canonical(predicate), self._rules(predicate)
        names = [name, *rules.aliases, *rules.inverses]
        if any(each.count("_") > _MOST_JOINTS for each in names):
            candidates = self._stored_spellings
        else:
            letters = ([("_-" if letter == "_" else letter) for letter in each] for each in names)
            candidates = ["".join(spelling) for each in letters for spelling in product(*each)]
        return [each for each in dict.fromkeys(candidates) if self.ontology.canonical(each) == name]

    def _recollect(self, source: RecollectedFacts, predicate: str, needs: Sequence[Need]) -> list[Outline]:
        """Claims are what is read here, so they are counted first, and paid for."""
        count, need = self.narrowest(predicate, needs, self._budget.facts_left)
        self._budget.read(count)
        ids = source.about(need.entities, predicate) if need else source.of_predicate(predicate)
        versions = ((id_, source.versions[id_]) for id_ in ids)
        return [Outline(i, v.kind, v.period, v.participants, v.values) for i, v in versions if v.predicate == predicate]
