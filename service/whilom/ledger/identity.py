"""Which entity a mention refers to, after the identity claims that are believed.

A handle is the entity that a mention has by its own key or name. Splits and first names move the mentions of one
source or thread to another handle, and merges and aliases then join handles.
"""

from collections import defaultdict
from collections.abc import Iterable

from whilom.domain.claims import ALIAS, FIRST_NAME, MERGE, SPLIT, Claim, Origin

_ANYWHERE = Origin()


class Identity:
    def __init__(self, claims: Iterable[Claim]) -> None:
        self._parents: dict[str, str] = {}
        self._moved: dict[tuple[Origin, str], str] = {}
        in_order = sorted(claims, key=lambda claim: (claim.said.start, claim.id))
        for claim in in_order:
            self._apply(claim)
        self._apply_the_unambiguous(in_order)
        self._roots = {handle: self._root(handle) for handle in self._parents}
        self._members: dict[str, set[str]] = defaultdict(set)
        for handle, root in self._roots.items():
            self._members[root].add(handle)

    def entity(self, handle: str, origin: Origin = _ANYWHERE) -> str:
        moved = self._moved
        handle = moved.get((Origin(origin.source_id), handle)) or moved.get((Origin("", origin.thread), handle), handle)
        return self._roots.get(handle, handle)

    def members(self, entity: str) -> set[str]:
        return {entity, *self._members.get(entity, ())}

    def handles(self, entities: Iterable[str]) -> set[str]:
        """All whose mentions may refer to one of these entities."""
        members = {member for entity in entities for member in self.members(entity)}
        return members | {handle for (_, handle), into in self._moved.items() if into in members}

    def meanings(self, handles: set[str]) -> set[str]:
        """All the entities to which a mention of one of these may refer."""
        targets = (into for (_, handle), into in self._moved.items() if handle in handles)
        return set(map(self.entity, (*handles, *targets)))

    @property
    def special_origins(self) -> set[Origin]:
        """The sources and threads in which some name has a meaning of its own."""
        return {origin for origin, _ in self._moved}

    def resolved_differently(self, other: "Identity") -> set[str]:
        """The handles of which some mention refers to another entity under `other`."""
        merged = {(_ANYWHERE, handle) for handle in (*self._roots, *other._roots)}
        mentions = {*merged, *self._moved, *other._moved}
        moved = {handle for (_, handle), _ in self._moved.items() ^ other._moved.items()}
        return moved | {h for origin, h in mentions if self.entity(h, origin) != other.entity(h, origin)}

    def _apply(self, claim: Claim) -> None:
        for handle, into in _pairs(claim):
            if claim.predicate == SPLIT:
                self._moved.update({(Origin(source), handle): into for source in claim.concerns})
            elif claim.predicate == MERGE:
                self._join(handle, into)

    def _apply_the_unambiguous(self, claims: list[Claim]) -> None:
        """A name that is given to two entities stands for neither, and one that a caller has merged is left to them."""
        merged = {handle for claim in claims if claim.predicate == MERGE for handle in claim.handles}
        targets: dict[tuple[Origin, str], set[str]] = defaultdict(set)
        for claim in (each for each in claims if each.predicate in (ALIAS, FIRST_NAME)):
            origin = _ANYWHERE if claim.predicate == ALIAS else Origin("", claim.thread)
            for handle, into in _pairs(claim):
                targets[origin, handle].add(self._root(into))
        for (origin, handle), (into, *others) in sorted(targets.items(), key=lambda item: item[0]):
            if others or handle in merged:
                continue
            if origin == _ANYWHERE:
                self._join(handle, into)
            elif (_ANYWHERE, handle) not in targets:
                self._moved[origin, handle] = into

    def _join(self, handle: str, into: str) -> None:
        if self._root(handle) != self._root(into):
            self._parents[self._root(handle)] = self._root(into)

    def _root(self, handle: str) -> str:
        while handle in self._parents:
            handle = self._parents[handle]
        return handle


def _pairs(claim: Claim) -> list[tuple[str, str]]:
    (into,) = (p.mention.entity_id for p in claim.participants if p.role == "into")
    return [(p.mention.entity_id, into) for p in claim.participants if p.role == "entity"]
