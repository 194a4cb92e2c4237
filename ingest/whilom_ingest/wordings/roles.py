"""Gives a draft's parts the roles that a predicate declares."""

from dataclasses import replace

from whilom.domain.predicates import LITERAL_TYPES, Predicate, Role
from whilom_ingest.drafts import DraftPart
from whilom_ingest.wordings.english import PREPOSITIONS, is_a_cause, key

_NAMED_TYPES = ("place", "organisation")
_NOT_TAKING_PART = ("with", "without", "like", "near", "despite", "after", "before")
_PLACING = ("in", "at", "on")
Parts = tuple[DraftPart, ...]


def cast(parts: Parts, predicate: Predicate) -> Parts:
    """The parts in their declared roles and order. One that fits no role keeps its own, and comes last."""
    roles = predicate.roles
    names: dict[str, str] = {}
    for matches in (_is_named, _is_aliased, _could_be):
        for part in parts:
            free = (name for name in roles if name not in names.values())
            if part.role not in names and (name := next((n for n in free if matches(part, n, predicate)), "")):
                names[part.role] = name
    names |= _by_type([part for part in parts if part.role not in names], set(roles) - {*names.values()}, predicate)
    order = {name: place for place, name in enumerate(roles)}
    placed = (_in_role(p, names[p.role], roles[names[p.role]]) if p.role in names else p for p in parts)
    return tuple(sorted(placed, key=lambda part: order.get(part.role, len(order))))


def core_roles(predicate: Predicate) -> tuple[str, ...]:
    return predicate.identified_by or tuple(predicate.roles)[:2]


def fills(parts: Parts, predicate: Predicate) -> bool:
    """Whether each core role is filled, and by the right type: a standing desk is no new address."""
    core = [part for part in parts if part.role in core_roles(predicate)]
    is_suited = all(_suits(part, predicate.roles.get(part.role, Role())) for part in core)
    return is_suited and {part.role for part in core} >= set(core_roles(predicate)) & set(predicate.roles)


def names_only_the_holder(parts: Parts, predicate: Predicate) -> bool:
    """Whether it leaves out just a literal of which there is one at a time, as "Acme cancelled" does its plan."""
    given = [part for part in parts if not is_a_cause(part.role)]
    if not predicate.roles or not given or {part.role for part in given} != set(predicate.one_per):
        return False
    omitted = [
        role for name, role in predicate.roles.items() if name in {*core_roles(predicate)} - {*predicate.one_per}
    ]
    is_suited = all(_suits(part, predicate.roles[part.role]) for part in given)
    return is_suited and all(role.type in LITERAL_TYPES for role in omitted)


def _is_named(part: DraftPart, name: str, predicate: Predicate) -> bool:
    return part.role == name


def _is_aliased(part: DraftPart, name: str, predicate: Predicate) -> bool:
    """Only a role that identifies the statement makes a literal of a noun: a title does, a price does not."""
    role = predicate.roles[name]
    if role.choices:
        return part.role in role.aliases and _names_a_choice(part, role)
    same_sort = (part.type in LITERAL_TYPES) == (role.type in LITERAL_TYPES)
    takes_any_words = role.type in LITERAL_TYPES and (name in core_roles(predicate) or not part.type)
    return part.role in role.aliases and (same_sort or takes_any_words)


def _could_be(part: DraftPart, name: str, predicate: Predicate) -> bool:
    """A role that an extractor named in its own way fills the next declared one that suits it."""
    role = predicate.roles[name]
    is_described = bool(role.aliases)
    if part.role in PREPOSITIONS or is_a_cause(part.role) or (is_described and name not in tuple(predicate.roles)[:2]):
        return False
    if part.role == "object" and name == next(iter(predicate.roles)):
        return False
    if role.choices and part.type not in LITERAL_TYPES:
        return _names_a_choice(part, role)
    if part.type in LITERAL_TYPES:
        return role.type in LITERAL_TYPES or not (is_described or role.type)
    return role.type not in ("number", "date") and _suits(part, role)


def _by_type(parts: list[DraftPart], free: set[str], predicate: Predicate) -> dict[str, str]:
    """A role with no aliases takes what a preposition brings, if neither of the two has another match."""
    bare = {name: role for name, role in predicate.roles.items() if name in free and role.type and not role.aliases}
    linked = [part for part in parts if part.role in PREPOSITIONS and part.role not in _NOT_TAKING_PART]
    pairs = {(part.role, name) for part in linked for name, role in bare.items() if _is_of_its_type(part, role)}
    links, names = [link for link, _ in pairs], [name for _, name in pairs]
    return {link: name for link, name in pairs if links.count(link) == names.count(name) == 1}


def _is_of_its_type(part: DraftPart, role: Role) -> bool:
    if role.choices:
        return _names_a_choice(part, role)
    if role.type == "number":
        return part.type in ("value", "number")
    if part.type or role.type in LITERAL_TYPES:
        return part.type == role.type
    return (part.role in _PLACING) == (role.type == "place")


def _names_a_choice(part: DraftPart, role: Role) -> bool:
    return any({*key(choice)} <= {*key(part.text)} for choice in role.choices)


def _suits(part: DraftPart, role: Role) -> bool:
    return not role.type or not part.type or part.type == role.type or {part.type, role.type} <= LITERAL_TYPES


def _in_role(part: DraftPart, name: str, role: Role) -> DraftPart:
    if role.type in LITERAL_TYPES:
        return replace(part, role=name, type=role.type)
    is_common_noun = role.type in _NAMED_TYPES and part.text.islower()
    return replace(part, role=name, type=part.type or ("thing" if is_common_noun else role.type))
