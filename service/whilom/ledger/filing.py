"""Reads a claim under an ontology: which statements it speaks of, and in which slot each belongs."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from whilom.domain.claims import Claim, Kind, Value
from whilom.domain.identifiers import digest
from whilom.domain.ontology import Ontology, Predicate
from whilom.graph.claims import StoredClaim
from whilom.timeline import Telling

Part = tuple[str, str]
"""A role with an entity's id, or a value's name with its identity."""


@dataclass(frozen=True, slots=True)
class Filing:
    ref: str
    claim: Claim
    predicate: str
    kind: Kind
    statement: str
    slot: str
    parts: frozenset[Part]
    """What makes the statement. An ending matches every statement that has all of its parts."""
    entities: Mapping[str, tuple[str, ...]]
    """By role, details included."""
    values: Mapping[str, Value]
    identified: bool
    """It gives all that the predicate is `identified_by`."""
    is_wide_end: bool
    """It is an ending that may match statements in any number of slots."""

    def telling(self, statement: str) -> Telling:
        claim = self.claim
        return Telling(
            self.ref,
            statement,
            claim.said,
            claim.position,
            claim.valid_from,
            claim.valid_to,
            claim.ongoing,
            claim.ends,
        )

    @property
    def identifying_entities(self) -> frozenset[str]:
        return frozenset(entity for role, entity in self.parts if role in self.entities)

    @property
    def end_slots(self) -> set[str]:
        """Where every wide ending that could match this statement is filed."""
        return {_end_slot(self.predicate, part) for part in self.parts}


def file_claim(stored: StoredClaim, ontology: Ontology) -> list[Filing]:
    """One filing; or one for each member, where a `one_per` role holds a list."""
    name = ontology.canonical(stored.claim.predicate)
    rules = ontology.predicates.get(name) or Predicate(kind=stored.claim.kind or Kind.STATE)
    entities = _entities_by_role(stored.claim)
    exclusive = [role for role in rules.one_per if role in entities]
    return [
        _filing(
            stored,
            name,
            rules,
            entities | {role: (one,) for role, one in zip(exclusive, members, strict=True)},
        )
        for members in product(*(entities[role] for role in exclusive))
    ]


def _entities_by_role(claim: Claim) -> dict[str, tuple[str, ...]]:
    members: dict[str, set[str]] = {}
    for participant in claim.participants:
        members.setdefault(participant.role, set()).add(participant.mention.entity_id)
    return {role: tuple(sorted(ids)) for role, ids in members.items()}


def _filing(stored: StoredClaim, name: str, rules: Predicate, entities: dict[str, tuple[str, ...]]) -> Filing:
    claim = stored.claim
    values = {value.name: value for value in claim.values}
    named = {*entities, *values}
    parts = {(role, entity) for role, members in entities.items() for entity in members}
    parts |= {(value.name, f"={value.identity}") for value in claim.values}
    # A claim that lacks some of the identifying roles may have its own names for them. Were those taken as
    # details, different things would become one.
    identified = bool(rules.identified_by) and named.issuperset(rules.identified_by)
    if identified:
        parts = {part for part in parts if part[0] in rules.identified_by}
    statement = digest(name, sorted(parts))
    has_rivals = bool(rules.one_per) and named.issuperset(rules.one_per)
    if has_rivals:
        slot = digest("slot", name, sorted(part for part in parts if part[0] in rules.one_per))
    else:
        slot = _end_slot(name, min(parts, key=digest)) if claim.ends else statement
    is_wide_end = claim.ends is not None and not has_rivals
    return Filing(
        stored.ref,
        claim,
        name,
        rules.kind,
        statement,
        slot,
        frozenset(parts),
        entities,
        values,
        identified,
        is_wide_end,
    )


def _end_slot(predicate: str, part: Part) -> str:
    return digest("end", predicate, part)
