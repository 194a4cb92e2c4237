"""The entities of all of a read's spaces, of which one that several of them have is one node."""

from collections.abc import Iterable, Mapping, Sequence

from whilom.domain.spaces import View
from whilom.graph import things
from whilom.graph.database import Transaction
from whilom.ledger.directory import Directory, Phrase
from whilom.recall.joining import Joins, Located
from whilom.recall.recollected import UNKNOWN_DEGREE

_MOST_NAMESAKES = 8
"""What more entities are called, such as "the film", names none of them."""


class JoinedEntities:
    def __init__(self, tx: Transaction, views: Sequence[View]) -> None:
        self._tx, self._views, self._is_recollected = tx, views, views[0].said_by is not None
        self._joins, self._directories = Joins(tx, views), [Directory(tx, view) for view in views]
        self._degrees: dict[Located, int] = {}

    def named(self, phrases: Iterable[Phrase]) -> dict[Phrase, dict[Located, int]]:
        """Those with a name whose stems are one of the phrases, each with its degree."""
        wanted = set(phrases)
        found = [
            (phrase, Located(space, each.entity_id), UNKNOWN_DEGREE if self._is_recollected else each.degree)
            for space, directory in enumerate(self._directories)
            for phrase, bearers in directory.named(wanted, most=_MOST_NAMESAKES + 1).items()
            if len(bearers) <= _MOST_NAMESAKES
            for each in bearers
        ]
        nodes = self.nodes({entity: degree for _, entity, degree in found})
        named: dict[Phrase, dict[Located, int]] = {}
        for phrase, entity, _ in found:
            named.setdefault(phrase, {}).update([nodes[entity]])
        return named

    def groups(self, entities: Iterable[Located]) -> dict[Located, tuple[Located, ...]]:
        return self._joins.groups(entities)

    def id_in(self, space: int, entity: Located) -> str:
        return next(each.id for each in self.groups([entity])[entity] if each.space == space)

    def nodes(self, degrees: Mapping[Located, int]) -> dict[Located, tuple[Located, int]]:
        """What stands for each in the joined graph, with its degree there."""
        if len(self._views) == 1:
            return {entity: (entity, degree) for entity, degree in degrees.items()}
        self._degrees |= degrees
        groups = self.groups(degrees)
        unseen = {member for group in groups.values() for member in group} - self._degrees.keys()
        for space in {each.space for each in unseen}:
            found = self._degrees_in(self._views[space], [each.id for each in unseen if each.space == space])
            self._degrees |= {Located(space, id_): degree for id_, degree in found.items()}
        return {entity: (group[0], sum(self._degrees[each] for each in group)) for entity, group in groups.items()}

    def _degrees_in(self, view: View, ids: Sequence[str]) -> dict[str, int]:
        return dict.fromkeys(ids, UNKNOWN_DEGREE) if self._is_recollected else things.degrees(self._tx, view.space, ids)
