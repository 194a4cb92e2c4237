"""The facts of all of a read's spaces as one hypergraph."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from whilom.domain.facts import Fact
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.graph.search import FactCandidate, Search, Sought
from whilom.providers.embedder import Embedding
from whilom.recall.entities import JoinedEntities
from whilom.recall.joining import Located
from whilom.recall.recollected import RecollectedFacts, RecollectedSearch
from whilom.recall.sources import FactSearch, facts_of

_MOST_REPLACED = 3


@dataclass(frozen=True, slots=True)
class JoinedFact:
    at: Located
    fact: FactCandidate
    degrees: Mapping[Located, int]
    """Each participant, as the first space that has it knows it, with its degree in all of them."""


class JoinedFacts:
    def __init__(self, tx: Transaction, views: Sequence[View], entities: JoinedEntities, vector: Embedding) -> None:
        self.entities = entities
        self._sources = [facts_of(tx, view) for view in views]
        self._searches: list[FactSearch] = [
            RecollectedSearch(source, Search(tx, View(view.space, view.revision), vector))
            if isinstance(source, RecollectedFacts)
            else Search(tx, view, vector)
            for view, source in zip(views, self._sources, strict=True)
        ]

    def matching(self, terms: Sequence[str], limit: int) -> list[JoinedFact]:
        return self._found(lambda _, search: search.matching(terms, limit))

    def of(self, entities: Iterable[Located], hubs: Mapping[Located, Sought], per_hub: int) -> list[JoinedFact]:
        """All the facts of `entities`, and those of each hub that best match its terms."""
        whole = [member for group in self.entities.groups(entities).values() for member in group]
        sought = {member: hubs[hub] for hub, group in self.entities.groups(hubs).items() for member in group}
        return self._found(
            lambda space, search: search.of(
                (each.id for each in whole if each.space == space),
                {hub.id: terms for hub, terms in sought.items() if hub.space == space},
                per_hub,
            )
        )

    def load(self, facts: Sequence[Located]) -> dict[Located, tuple[Fact, list[Fact]]]:
        """Each with the states that it superseded."""
        loaded: dict[Located, tuple[Fact, list[Fact]]] = {}
        for space, source in enumerate(self._sources):
            ids = [each.id for each in facts if each.space == space]
            replaced = source.replaced(ids, _MOST_REPLACED)
            found = {fact.id: fact for fact in source.load([*{*ids}.union(*replaced.values())])}
            loaded |= {Located(space, i): (found[i], [found[old] for old in replaced.get(i, ())]) for i in ids}
        return loaded

    def _found(self, find: Callable[[int, FactSearch], list[FactCandidate]]) -> list[JoinedFact]:
        found = [(space, fact) for space, search in enumerate(self._searches) for fact in find(space, search)]
        degrees = {Located(space, id_): n for space, fact in found for id_, n in fact.degrees.items()}
        nodes = self.entities.nodes(degrees)
        return [
            JoinedFact(Located(space, fact.id), fact, dict([nodes[Located(space, id_)] for id_ in fact.degrees]))
            for space, fact in found
        ]
