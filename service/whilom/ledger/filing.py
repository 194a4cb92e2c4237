"""Reads a claim under a space's rules: which statements it speaks of, and in which slot each belongs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

from whilom.domain.claims import Claim, Kind, Value
from whilom.domain.identifiers import digest
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import Predicate
from whilom.domain.spaces import Space, View
from whilom.graph import revisions
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.ledger.identity import Identity, identity_in
from whilom.timeline import Telling

Part = tuple[str, str]
"""A role with an entity's id, or a value's name with its identity."""
_Entities = dict[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Filing:
    stored: StoredClaim
    predicate: str
    rules: Predicate
    statement: str
    slot: str
    parts: frozenset[Part]
    """What makes the statement."""
    entities: Mapping[str, tuple[str, ...]]
    """By role, details included."""
    values: Mapping[str, Value]
    identified: bool
    """It gives all that the predicate is `identified_by`."""
    has_rivals: bool

    @property
    def ref(self) -> str:
        return self.stored.ref

    @property
    def claim(self) -> Claim:
        return self.stored.claim

    @property
    def is_wide_end(self) -> bool:
        """Whether it is an ending that may match statements in any number of slots."""
        return _is_wide_end(self.claim, self.has_rivals, self.identified and not self.slot_entities)

    @property
    def is_mutual(self) -> bool:
        """Whether each of its two sides may have only one such statement at a time."""
        return self.has_rivals and self.rules.symmetric

    @property
    def end_slots(self) -> set[str]:
        """Where every wide ending that could match this statement is filed."""
        return {_end_slot(self.predicate, part) for part in self.parts}

    @property
    def slot_entities(self) -> frozenset[str]:
        """Those that every claim in its slot mentions."""
        if self.is_mutual:
            return frozenset()
        roles = self.rules.one_per if self.has_rivals else self.entities
        return frozenset(entity for role, entity in self.parts if role in roles and role in self.entities)

    @property
    def all_entities(self) -> set[str]:
        return {entity for members in self.entities.values() for entity in members}

    def ends(self, other: "Filing") -> bool:
        """An ending matches every statement that has all of its parts; a denial matches only its own."""
        return self.statement == other.statement if self.claim.denied_until else self.parts <= other.parts

    def telling(self, statement: str = "") -> Telling:
        claim, ranks = self.claim, self.rules.source_ranks
        rank = next((place for place, tag in enumerate(ranks) if tag in claim.tags), len(ranks))
        period = claim.valid_from, claim.valid_to, claim.ongoing, claim.ends, claim.denied_until
        return Telling(
            self.ref, statement or self.statement, claim.said, claim.position, *period, 2 * rank + claim.is_undated
        )


@dataclass(frozen=True, slots=True)
class Rules:
    """With the live claims, these decide the facts."""

    ontology: Ontology
    identity: Identity

    @classmethod
    def at(cls, tx: Transaction, space: Space, revision: int) -> "Rules":
        return cls.of(tx, View(space, revision))

    @classmethod
    def of(cls, tx: Transaction, view: View) -> "Rules":
        return cls(revisions.effective_ontology(tx, view.space, view.revision), identity_in(tx, view))

    def file(self, stored: Iterable[StoredClaim]) -> list[Filing]:
        return [filing for each in stored if each.claim.gives_facts for filing in self._filings(each)]

    def _filings(self, stored: StoredClaim) -> list[Filing]:
        """One; or one for each member, where a `one_per` role holds a list."""
        claim = stored.claim
        name = self.ontology.canonical(claim.predicate)
        rules = self.ontology.predicates.get(name) or _UNKNOWN[claim.kind or Kind.STATE]
        renamed = _free(self.ontology.role_names(claim.predicate), claim)
        entities = self._entities_by_role(claim, renamed)
        values = {(v := Value(renamed.get(each.name, each.name), each.text)).name: v for each in claim.values}
        if rules.symmetric:
            return [_filing(stored, name, rules, _undirected(entities, *rules.pair), values)]
        exclusive = [role for role in rules.one_per if role in entities]
        return [
            _filing(stored, name, rules, entities | {r: (one,) for r, one in zip(exclusive, ones, strict=True)}, values)
            for ones in product(*(entities[role] for role in exclusive))
        ]

    def _entities_by_role(self, claim: Claim, renamed: Mapping[str, str]) -> _Entities:
        members: dict[str, set[str]] = {}
        for participant in claim.participants:
            entity = self.identity.entity(participant.mention.entity_id, claim.origin)
            members.setdefault(renamed.get(participant.role, participant.role), set()).add(entity)
        return {role: tuple(sorted(ids)) for role, ids in members.items()}


def _free(renamed: dict[str, str], claim: Claim) -> dict[str, str]:
    """Without the new names that the claim already has for something else."""
    if not renamed:
        return renamed
    taken = {*(each.role for each in claim.participants), *(each.name for each in claim.values)} - renamed.keys()
    return {old: new for old, new in renamed.items() if new not in taken}


def _undirected(entities: _Entities, first: str, second: str) -> _Entities:
    """The same whichever way round it was said."""
    members = tuple(sorted({*entities.get(first, ()), *entities.get(second, ())}))
    pair = {first: members[:1], second: members[1:]} if len(members) == 2 else {first: members} if members else {}
    return pair | {role: each for role, each in entities.items() if role not in (first, second)}


_UNKNOWN = {kind: Predicate(kind=kind) for kind in Kind}


def _filing(stored: StoredClaim, name: str, rules: Predicate, entities: _Entities, values: dict[str, Value]) -> Filing:
    named = {*entities, *values}
    pooled = dict.fromkeys(rules.pair, rules.pair[0]) if rules.symmetric else {}
    parts = {(pooled.get(role, role), entity) for role, members in entities.items() for entity in members}
    parts |= {(value.name, f"={value.identity}") for value in values.values()}
    # A claim that lacks some of the identifying roles may have its own names for them. Were those taken as
    # details, different things would become one.
    identified = bool(rules.identified_by) and named.issuperset(rules.identified_by)
    if identified:
        parts = {part for part in parts if part[0] in rules.identified_by}
    statement = slot = digest(name, sorted(parts))
    has_rivals = bool(rules.one_per) and named.issuperset(pooled.get(role, role) for role in rules.one_per)
    if has_rivals and rules.symmetric:
        # One marriage may end another on either side, so they cannot be derived apart.
        slot = digest("slot", name)
    elif has_rivals:
        slot = digest("slot", name, sorted(part for part in parts if part[0] in rules.one_per))
    elif _is_wide_end(stored.claim, has_rivals, identified and entities.keys().isdisjoint(rules.identified_by)):
        slot = _end_slot(name, min(parts, key=digest))
    return Filing(stored, name, rules, statement, slot, frozenset(parts), entities, values, identified, has_rivals)


def _is_wide_end(claim: Claim, has_rivals: bool, identified_by_values: bool) -> bool:
    return claim.ends is not None and not (claim.denied_until or has_rivals or identified_by_values)


def _end_slot(predicate: str, part: Part) -> str:
    return digest("end", predicate, part)
