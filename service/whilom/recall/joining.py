"""Which entities of different spaces are the same thing, for the length of one read.

A shared key joins. So does a shared name that only one entity has on each side, unless all that names would join holds
two entities of one space, or keys that differ. The result is an equivalence, whichever entity is asked about first.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whilom.domain.claims import Mention
from whilom.domain.episodes import USER
from whilom.domain.identifiers import normal_name
from whilom.domain.spaces import View
from whilom.domain.terms import stems
from whilom.graph import things
from whilom.graph.database import Transaction
from whilom.ledger.directory import Directory


class Located(NamedTuple):
    """An entity or a fact of one of a read's spaces."""

    space: int
    """The place of its view."""
    id: str


_Links = Mapping[Located, set[Located]]


@dataclass(frozen=True, slots=True)
class _Profile:
    """What an entity can be known by in another space."""

    keys: frozenset[str]
    """As handles, which are the same in every space."""
    names: frozenset[str]


class Joins:
    """Keep one for a whole read: it remembers. New entities cost a few queries a space, however many they are."""

    def __init__(self, tx: Transaction, views: Sequence[View]) -> None:
        self._sides = [_Side(tx, view) for view in views]
        self._groups: dict[Located, tuple[Located, ...]] = {}

    def groups(self, entities: Iterable[Located]) -> dict[Located, tuple[Located, ...]]:
        """For each, all that are the same thing, itself included, in the order of their spaces."""
        wanted = set(entities)
        if len(self._sides) == 1:
            return {each: (each,) for each in wanted}
        by_key, by_either = self._links(wanted - self._groups.keys())
        for entity in by_either:
            if entity not in self._groups:
                self._settle(_reach(entity, by_either), by_key)
        return {each: self._groups[each] for each in wanted}

    def ambiguous_names(self) -> list[str]:
        """Those met so far that several spaces have, and that joined nothing since one of them has namesakes."""
        shared = {name for side in self._sides for name in side.shared_names}
        return sorted(n for n in shared if sum(bool(s.by_name.get(n)) or n in s.shared_names for s in self._sides) > 1)

    def _settle(self, linked: set[Located], by_key: _Links) -> None:
        parts = {frozenset(_reach(each, by_key)) for each in linked}
        keyed = [part for part in parts if any(self._sides[space].profiles[id_].keys for space, id_ in part)]
        is_one = len(keyed) < 2 and len({each.space for each in linked}) == len(linked)
        for group in [linked] if is_one else parts:
            self._groups |= dict.fromkeys(group, tuple(sorted(group)))

    def _links(self, frontier: set[Located]) -> tuple[_Links, _Links]:
        """Of these entities and all that they lead to: the links by key, and those by key or name."""
        by_key: dict[Located, set[Located]] = {}
        by_either: dict[Located, set[Located]] = {}
        while frontier:
            for space, side in enumerate(self._sides):
                side.describe(each.id for each in frontier if each.space == space)
            profiles = {each: self._sides[each.space].profiles[each.id] for each in frontier}
            for side in self._sides:
                side.look_up(profiles.values())
            for entity, profile in profiles.items():
                own = [name for name in profile.names if self._sides[entity.space].by_name[name] == entity.id]
                sides = list(enumerate(self._sides))
                by_key[entity] = {Located(n, e) for n, side in sides for k in profile.keys if (e := side.by_key[k])}
                named = {Located(n, e) for n, side in sides for name in own if (e := side.by_name[name])}
                by_either[entity] = by_key[entity] | named
            frontier = {other for each in frontier for other in by_either[each]} - by_either.keys()
        return by_key, by_either


class _Side:
    """What has been learnt of one space."""

    def __init__(self, tx: Transaction, view: View) -> None:
        self._tx, self._space, self._directory = tx, view.space, Directory(tx, view)
        self.profiles: dict[str, _Profile] = {}
        self.by_key: dict[str, str] = {}
        self.by_name: dict[str, str] = {}
        """Empty for a name that no entity has here, or several have."""
        self.shared_names: set[str] = set()

    def describe(self, entities: Iterable[str]) -> None:
        if not (new := set(entities) - self.profiles.keys()):
            return
        members = {each: self._directory.identity.members(each) for each in new}
        mentions = things.mentions_of(self._tx, self._space, set().union(*members.values()))
        names = defaultdict[str, set[str]](set)
        for spelling in self._directory.names(new):
            names[spelling.entity].add(normal_name(spelling.name))
        for entity, handles in members.items():
            self.profiles[entity] = self._profile(entity, {h: mentions[h] for h in handles if h in mentions}, names)

    def look_up(self, profiles: Iterable[_Profile]) -> None:
        keys, names = set[str](), set[str]()
        for profile in profiles:
            keys.update(each for each in profile.keys if each not in self.by_key)
            names.update(each for each in profile.names if each not in self.by_name)
        holders = {key: self._directory.identity.entity(key) for key in keys}
        bearers = defaultdict[str, set[str]](set)
        for found in self._directory.named({tuple(stems(name)) for name in names}).values():
            for each in found:
                bearers[normal_name(each.name)].add(each.entity_id)
        sole = {name: min(bearers[name]) for name in names if len(bearers[name]) == 1}
        self.shared_names.update(name for name in names if len(bearers[name]) > 1)
        self.describe([*holders.values(), *sole.values()])
        self.by_key |= {key: each if key in self.profiles[each].keys else "" for key, each in holders.items()}
        self.by_name |= dict.fromkeys(names, "") | {n: e for n, e in sole.items() if n in self.profiles[e].names}

    def _profile(self, entity: str, members: Mapping[str, Mention], names: Mapping[str, set[str]]) -> _Profile:
        # With no name, it is not in the view.
        if not names[entity]:
            return _Profile(frozenset(), frozenset())
        local = {h: each for h, each in members.items() if each.scope or each.claim or h == USER.entity_id}
        keys = frozenset(handle for handle, each in members.items() if each.key and handle not in local)
        handles = {name: Mention(name).entity_id for name in names[entity]}
        proper = {name for name, handle in handles.items() if handle in members}
        if keys:
            # The rest came with a key, unless it is a description, or a first name that holds only in some thread.
            borrowed = self._directory.identity.handles([entity])
            described = {normal_name(each.name) for each in local.values()}
            proper |= {name for name, handle in handles.items() if handle not in borrowed and name not in described}
        return _Profile(keys, frozenset(proper))


def _reach(start: Located, links: _Links) -> set[Located]:
    reached, frontier = {start}, {start}
    while frontier := {other for each in frontier for other in links[each]} - reached:
        reached |= frontier
    return reached
