"""Which entity a mention refers to, after the merges and splits that are believed.

A handle is the entity that a mention has by its own key or name. Splits move one source's mentions to
another handle, and merges then join handles.
"""

from collections import defaultdict
from collections.abc import Iterable

from whilom.domain.claims import MERGE, Claim


class Identity:
    def __init__(self, claims: Iterable[Claim]) -> None:
        self._parents: dict[str, str] = {}
        self._moved: dict[tuple[str, str], str] = {}
        for claim in sorted(claims, key=lambda claim: (claim.said.start, claim.id)):
            self._apply(claim)
        self._roots = {handle: self._root(handle) for handle in self._parents}
        self._members: dict[str, set[str]] = defaultdict(set)
        for handle, root in self._roots.items():
            self._members[root].add(handle)

    def entity(self, handle: str, source_id: str = "") -> str:
        handle = self._moved.get((source_id, handle), handle)
        return self._roots.get(handle, handle)

    def members(self, entity: str) -> set[str]:
        return {entity, *self._members.get(entity, ())}

    def handles(self, entities: Iterable[str]) -> set[str]:
        """All whose mentions may refer to one of these entities."""
        members = {member for entity in entities for member in self.members(entity)}
        return members | {handle for (_, handle), into in self._moved.items() if into in members}

    @property
    def split_sources(self) -> set[str]:
        return {source for source, _ in self._moved}

    def resolved_differently(self, other: "Identity") -> set[str]:
        """The handles of which some mention refers to another entity under `other`."""
        merged = {("", handle) for handle in (*self._roots, *other._roots)}
        mentions = {*merged, *self._moved, *other._moved}
        return {h for source, h in mentions if self.entity(h, source) != other.entity(h, source)}

    def _apply(self, claim: Claim) -> None:
        (into,) = (p.mention.entity_id for p in claim.participants if p.role == "into")
        for handle in (p.mention.entity_id for p in claim.participants if p.role == "entity"):
            if claim.predicate != MERGE:
                self._moved.update({(source, handle): into for source in claim.concerns})
            elif self._root(handle) != self._root(into):
                self._parents[self._root(handle)] = self._root(into)

    def _root(self, handle: str) -> str:
        while handle in self._parents:
            handle = self._parents[handle]
        return handle
