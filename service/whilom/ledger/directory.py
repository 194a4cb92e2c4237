"""The entities of a view, with their names.

Stored names follow all that has been said. Under `said_by`, those that a later alias or a later version of a source
may have changed are worked out afresh, from the claims that had been told.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from whilom.domain.facts import Entity
from whilom.domain.moments import FOREVER
from whilom.domain.spaces import View
from whilom.domain.terms import stems
from whilom.graph import claims, things
from whilom.graph.database import Transaction
from whilom.graph.things import Named, Spelling
from whilom.ledger.identity import Identity, identity_at, identity_in
from whilom.ledger.names import spellings_in

Phrase = tuple[str, ...]


class Directory:
    def __init__(self, tx: Transaction, view: View) -> None:
        self._tx, self._view = tx, view

    @cached_property
    def identity(self) -> Identity:
        return identity_in(self._tx, self._view)

    def named(
        self, phrases: Iterable[Phrase], *, ever: bool = False, most: int = things.ALL
    ) -> dict[Phrase, list[Named]]:
        """The entities with a name whose stems are one of the phrases."""
        stored = things.entities_named(self._tx, self._view, phrases, ever=ever, most=most)
        stale = self._stale({each.entity_id for found in stored.values() for each in found})
        told = self._spellings(self.as_told(stale))
        return {
            phrase: named
            for phrase, found in stored.items()
            if (
                named := [each for each in found if each.entity_id not in stale]
                + [Named(s.entity, s.name, found[0].degree) for s in told if tuple(stems(s.name)) == phrase]
            )
        }

    def load(self, ids: Iterable[str]) -> dict[str, Entity]:
        entities = things.load_entities(self._tx, self._view, ids)
        stale, told = self._stale(set(entities)), defaultdict[str, list[Spelling]](list)
        for spelling in self._spellings(stale):
            told[spelling.entity].append(spelling)
        for id_ in stale:
            name, kind = next((s.name for s in told[id_]), ""), next((s.type for s in told[id_] if s.type), "")
            entities[id_] = replace(entities[id_], name=name, type=kind)
        return entities

    def names(self, ids: Iterable[str]) -> set[Spelling]:
        view, stale = self._view, self._stale(wanted := set(ids))
        stored = things.all_names(self._tx, view.space, wanted - stale)
        current = (each for each in stored if each.record_from <= view.revision < each.record_to)
        return {*(each.spelling for each in current if each.said <= (view.said_by or FOREVER)), *self._spellings(stale)}

    def as_told(self, stored: set[str]) -> set[str]:
        """The entities that those of stored facts were, before a later alias joined them."""
        changed = self._stale(stored)
        return (stored - changed) | self.identity.meanings(self._stored.handles(changed)) if changed else stored

    def _stale(self, entities: set[str]) -> set[str]:
        if not self._view.said_by:
            return set()
        return entities if self._view.revived else entities & self._changed

    @cached_property
    def _stored(self) -> Identity:
        return identity_at(self._tx, self._view.space, self._view.revision)

    @cached_property
    def _changed(self) -> set[str]:
        handles = self._stored.resolved_differently(self.identity)
        return self._stored.meanings(handles) | self.identity.meanings(handles)

    def _spellings(self, entities: set[str]) -> list[Spelling]:
        """In the order of stored names: earliest said first, and then longest."""
        if not entities:
            return []
        told = claims.claims_mentioning(self._tx, self._view, self.identity.handles(entities))
        said = spellings_in((each.claim for each in told), self.identity)
        return sorted((s for s in said if s.entity in entities), key=lambda s: (said[s], -len(s.name), s.name, s.type))
