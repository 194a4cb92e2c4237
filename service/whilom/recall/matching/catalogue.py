"""The entities that one query meets, each as one Thing however many spaces have it."""

from collections.abc import Iterable, Sequence

from whilom.graph.database import Transaction
from whilom.ledger.lookup import find_entities
from whilom.recall.joining import Joins, Located
from whilom.recall.matching.budget import STEPS_OF_A_LOOKUP, Budget
from whilom.recall.matching.data import Thing, scalar
from whilom.recall.matching.shelves import Shelf


class Catalogue:
    def __init__(self, tx: Transaction, shelves: Sequence[Shelf], budget: Budget) -> None:
        self._tx, self._shelves, self._budget = tx, shelves, budget
        self.joins = Joins(tx, [each.view for each in shelves])
        self._things: dict[Located, Thing] = {}
        self._named: dict[str, frozenset[Thing]] = {}
        self._loaded: set[Thing] = set()

    def things(self, entities: Iterable[Located]) -> dict[Located, Thing]:
        wanted = set(entities)
        for entity, group in self.joins.groups(wanted - self._things.keys()).items():
            if entity not in self._things:
                self._things |= dict.fromkeys(group, Thing(group))
        return {each: self._things[each] for each in wanted}

    def named(self, reference: str) -> frozenset[Thing]:
        """All that have this name, key or id in one of the spaces."""
        if reference not in self._named:
            self._budget.step(STEPS_OF_A_LOOKUP * len(self._shelves))
            views = enumerate(each.view for each in self._shelves)
            found = (Located(n, id_) for n, view in views for id_ in find_entities(self._tx, view, reference))
            self._named[reference] = frozenset(self.things(found).values())
            for thing in self._named[reference]:
                thing.references.add(reference)
        return self._named[reference]

    def load(self, candidates: Iterable[object]) -> None:
        """Give those that are things their names, as the first space that has each knows it."""
        new = {each for each in candidates if isinstance(each, Thing)} - self._loaded
        for space, shelf in enumerate(self._shelves):
            own = {each.places[0].id: each for each in new if each.places[0].space == space}
            for id_, entity in shelf.directory.load(own).items():
                own[id_].entity, own[id_].meaning = entity, scalar(entity.name, self._shelves[0].view.space.zone)
        self._loaded |= new
