"""Everything that a space holds about one person."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from whilom.domain.claims import RESERVED, Mention
from whilom.domain.errors import invalid, quoted
from whilom.domain.spaces import View
from whilom.domain.terms import is_unspaced
from whilom.graph import claims, sources, things
from whilom.graph.database import Transaction
from whilom.graph.mentions import holds_a_name, passages_naming
from whilom.ledger.identity import Identity, identity_at
from whilom.ledger.lookup import find_entities

_DISTINCTIVE_KEY = 8


@dataclass(slots=True)
class _Person:
    source_ids: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)


def full_names_of(tx: Transaction, view: View, key: str) -> set[str]:
    """Those that are telling enough to be looked for in other spaces."""
    identity = identity_at(tx, view.space, view.revision)
    person = _person(tx, view, identity, {Mention("", key=key).entity_id})
    return set(filter(_is_full, person.names))


def ids_of_person(
    tx: Transaction, view: View, key: str, *, or_name: bool = False, known_as: Iterable[str] = ()
) -> set[str]:
    """Every source that ever mentioned them, was spoken by them, or holds their key or one of their names.

    `known_as` are the names that other spaces have for them.
    """
    identity = identity_at(tx, view.space, view.revision)
    known = find_entities(tx, view, key, ever=True) if or_name else []
    if len(set(map(identity.entity, known))) > 1:
        raise invalid(f"{quoted(key)} fits several entities; name the one to erase by its key or id")
    handles = {Mention("", key=key).entity_id, *known, *([Mention(key).entity_id] if or_name else [])}
    theirs = set(map(identity.entity, handles))
    names = {name for name in known_as if not _is_a_namesakes(tx, view, identity, name, theirs)}
    person = _person(tx, view, identity, handles | {Mention(name).entity_id for name in names})
    person.names |= names
    # Text is searched for what was asked for only if that is an address, or is known to be someone's.
    person.keys |= {key} if "@" in key else set()
    return person.source_ids | _ids_naming(tx, view, person)


def _person(tx: Transaction, view: View, identity: Identity, handles: set[str]) -> _Person:
    person, entities = _Person(), set(map(identity.entity, handles))
    members = {member for entity in entities for member in identity.members(entity)}
    for id_, name in sources.spoken_by(tx, view.space, members):
        person.source_ids.add(id_)
        person.names.add(name)
    for claim in (each.claim for each in claims.claims_mentioning(tx, view, identity.handles(entities), ever=True)):
        for mention in (participant.mention for participant in claim.participants):
            if identity.entity(mention.entity_id, claim.origin) in entities:
                person.source_ids.add(claim.source_id)
                person.names.add(mention.name)
                person.keys.add(mention.key)
    return person


def _is_a_namesakes(tx: Transaction, view: View, identity: Identity, name: str, theirs: set[str]) -> bool:
    """Whether this space knows the name as that of someone with another key."""
    others = set(map(identity.entity, find_entities(tx, view, name, ever=True))) - theirs
    return any(mention.key for mention in things.mentions_of(tx, view.space, identity.handles(others)).values())


def _ids_naming(tx: Transaction, view: View, person: _Person) -> set[str]:
    # A key such as "42" would match text that is about anything.
    telling = {each for each in person.keys if "@" in each or len(each) >= _DISTINCTIVE_KEY}
    telling.update(filter(_is_full, person.names))
    words = person.names - telling - person.keys
    bodies = sources.bodies_holding(tx, view.space, telling)
    ids = {id_ for id_, body in bodies if holds_a_name(_text_in(json.loads(body)), telling)}
    # Memos and outcomes have no passages. Their other fields are no text: a zone may be called Sofia.
    for id_, body in (each for each in sources.bodies_holding(tx, view.space, words) if each[0].startswith(RESERVED)):
        text = _text_in([part for name, part in json.loads(body).items() if name in ("text", "metadata")])
        if any(word in text and holds_a_name(text, {word}) for word in words):
            ids.add(id_)
    for _, passage in passages_naming(tx, view, telling | words, set(), ever=True):
        text = f"{passage.episode.title}\n{passage.text}"
        # "Will" is a name, and "will" is not.
        if holds_a_name(text, telling) or any(word in text or word.upper() in text for word in words):
            ids.add(passage.episode.id)
    return ids


def _text_in(value: object) -> str:
    if isinstance(value, dict):
        return _text_in([*value, *value.values()])
    return "\n".join(map(_text_in, value)) if isinstance(value, list) else str(value)


def _is_full(name: str) -> bool:
    return len(name.split()) > 1 or is_unspaced(name)
