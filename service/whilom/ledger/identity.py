"""Which entity a mention refers to, after the identity claims that are believed.

A handle is the entity that a mention has by its own key or name. Splits and first names move the mentions of one
source or thread to another handle, and merges and aliases then join handles.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from whilom.domain.claims import ALIAS, FIRST_NAME, MERGE, SPLIT, Claim, Origin
from whilom.domain.identifiers import digest
from whilom.domain.spaces import Space, View
from whilom.graph import claims
from whilom.graph.database import Transaction

_ANYWHERE = Origin()


class Link(NamedTuple):
    """All that matters of an identity claim, in the order in which they apply."""

    said: datetime
    id: str
    predicate: str
    handles: tuple[str, ...]
    into: str
    sources: tuple[str, ...]
    thread: str

    @classmethod
    def of(cls, claim: Claim) -> "Link":
        *handles, into = (participant.mention.entity_id for participant in claim.participants)
        return cls(
            claim.said.start, claim.id, claim.predicate, tuple(handles), into, tuple(claim.concerns), claim.thread
        )


class Identity:
    def __init__(self, links: Iterable[Link]) -> None:
        self._parents: dict[str, str] = {}
        self._moved: dict[tuple[Origin, str], str] = {}
        self.aliases: set[str] = set()
        """The handles that text has given to another entity, throughout the space."""
        in_order = sorted(links)
        for link in (each for each in in_order if each.predicate in (MERGE, SPLIT)):
            self._apply(link)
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

    def _apply(self, link: Link) -> None:
        for handle in link.handles:
            if link.predicate == SPLIT:
                self._moved.update({(Origin(source), handle): link.into for source in link.sources})
            else:
                self._join(handle, link.into)

    def _apply_the_unambiguous(self, links: list[Link]) -> None:
        """A name that is given to two entities stands for neither, and one that a caller has merged is left to them."""
        merged = {handle for link in links if link.predicate == MERGE for handle in (*link.handles, link.into)}
        targets: dict[tuple[Origin, str], set[str]] = defaultdict(set)
        for link in (each for each in links if each.predicate in (ALIAS, FIRST_NAME)):
            origin = _ANYWHERE if link.predicate == ALIAS else Origin("", link.thread)
            targets[origin, link.handles[0]].add(self._root(link.into))
        for (origin, handle), (into, *others) in sorted(targets.items(), key=lambda item: item[0]):
            if others or handle in merged:
                continue
            if origin == _ANYWHERE:
                self.aliases |= {handle} - {into}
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


def identity_at(tx: Transaction, space: Space, revision: int) -> Identity:
    return identity_in(tx, View(space, revision))


def identity_in(tx: Transaction, view: View) -> Identity:
    """Every write and most reads need it, and it seldom changes."""
    known = _known(view.space.key, digest(sorted(claims.identity_commitments(tx, view))))
    if known:
        return known[0]
    # An erasure may come between the two queries, so it is kept under what it was made from.
    stored = claims.identity_claims(tx, view)
    identity = Identity(Link.of(each.claim) for each in stored)
    _known(view.space.key, digest(sorted(each.commitment for each in stored)))[:] = [identity]
    return identity


@lru_cache(maxsize=256)
def _known(_space: str, _commitments: str) -> list[Identity]:
    """By space too: an imported copy has the same commitments, and may have had other sources erased."""
    return []
