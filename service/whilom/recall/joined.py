"""The facts of all of a read's spaces as one hypergraph, in which an entity that several of them have is one node."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from whilom.domain.facts import Fact
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.graph.search import FactCandidate, Search
from whilom.ledger.directory import Directory, Phrase
from whilom.providers.embedder import Embedding
from whilom.recall.joining import Joins, Located
from whilom.recall.recollected import UNKNOWN_DEGREE, RecollectedFacts, RecollectedSearch
from whilom.recall.sources import FactSearch, facts_of

_MOST_REPLACED = 3
_MOST_NAMESAKES = 8
"""What more entities are called, such as "the film", names none of them."""


@dataclass(frozen=True, slots=True)
class JoinedFact:
    at: Located
    fact: FactCandidate
    degrees: Mapping[Located, int]
    """Each participant, as the first space that has it knows it, with its degree in all of them."""


class JoinedFacts:
    def __init__(self, tx: Transaction, views: Sequence[View], joins: Joins, vector: Embedding) -> None:
        self._joins, self._is_recollected = joins, views[0].said_by is not None
        self._directories = [Directory(tx, view) for view in views]
        self._sources = [facts_of(tx, view) for view in views]
        self._searches: list[FactSearch] = [
            RecollectedSearch(source, Search(tx, View(view.space, view.revision), vector))
            if isinstance(source, RecollectedFacts)
            else Search(tx, view, vector)
            for view, source in zip(views, self._sources, strict=True)
        ]
        self._degrees: dict[Located, int] = {}

    def named(self, phrases: Iterable[Phrase]) -> dict[Phrase, dict[Located, int]]:
        """The entities with a name whose stems are one of the phrases, each with its degree."""
        wanted = set(phrases)
        found = [
            (phrase, Located(space, each.entity_id), UNKNOWN_DEGREE if self._is_recollected else each.degree)
            for space, directory in enumerate(self._directories)
            for phrase, bearers in directory.named(wanted, most=_MOST_NAMESAKES + 1).items()
            if len(bearers) <= _MOST_NAMESAKES
            for each in bearers
        ]
        nodes = self._nodes({entity: degree for _, entity, degree in found})
        named: dict[Phrase, dict[Located, int]] = {}
        for phrase, entity, _ in found:
            named.setdefault(phrase, {}).update([nodes[entity]])
        return named

    def matching(self, terms: Sequence[str], limit: int) -> list[JoinedFact]:
        return self._found(lambda _, search: search.matching(terms, limit))

    def of(self, entities: Iterable[Located], hubs: Mapping[Located, Iterable[str]], per_hub: int) -> list[JoinedFact]:
        """All the facts of `entities`, and those of each hub that best match its terms."""
        whole = [member for group in self._joins.groups(entities).values() for member in group]
        sought = {member: hubs[hub] for hub, group in self._joins.groups(hubs).items() for member in group}
        return self._found(
            lambda space, search: search.of(
                (each.id for each in whole if each.space == space),
                {hub.id: terms for hub, terms in sought.items() if hub.space == space},
                per_hub,
            )
        )

    def id_in(self, space: int, entity: Located) -> str:
        return next(each.id for each in self._joins.groups([entity])[entity] if each.space == space)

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
        nodes = self._nodes({Located(space, id_): n for space, fact in found for id_, n in fact.degrees.items()})
        return [
            JoinedFact(Located(space, fact.id), fact, dict(nodes[Located(space, id_)] for id_ in fact.degrees))
            for space, fact in found
        ]

    def _nodes(self, degrees: Mapping[Located, int]) -> dict[Located, tuple[Located, int]]:
        """What stands for each entity in the joined graph, with its degree there."""
        self._degrees |= degrees
        groups = self._joins.groups(degrees)
        unseen = {member for group in groups.values() for member in group} - self._degrees.keys()
        for space in {each.space for each in unseen}:
            found = self._searches[space].degrees(each.id for each in unseen if each.space == space)
            self._degrees |= {Located(space, id_): degree for id_, degree in found.items()}
        return {entity: (group[0], sum(self._degrees[each] for each in group)) for entity, group in groups.items()}
