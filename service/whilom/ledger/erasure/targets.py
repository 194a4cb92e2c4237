"""What an erasure is asked to remove, as the ids of episodes and claims."""

import re
from datetime import timedelta

from whilom.domain.claims import Mention
from whilom.domain.errors import invalid, quoted
from whilom.domain.moments import now
from whilom.domain.spaces import Space, View
from whilom.domain.terms import is_unspaced
from whilom.graph import claims, sources
from whilom.graph.database import Transaction
from whilom.graph.mentions import holds_a_name, passages_naming
from whilom.graph.sources import SourceVersion
from whilom.ledger.filing import Rules
from whilom.ledger.identity import Identity
from whilom.ledger.lookup import find_entities
from whilom.ledger.retraction import Sources, find_versions
from whilom.ledger.revision import Revision

_AMENDMENT = re.compile(r"(correction|settlement|merge|split)@r\d")
_DISTINCTIVE_KEY = 8
_EXPIRED_AT_ONCE = 1_000


def ids_of_sources(revision: Revision, wanted: Sources) -> set[str]:
    in_threads = {each.id for each in find_versions(revision, wanted) if each.thread in wanted.threads}
    return {*wanted.ids, *in_threads} - wanted.except_ids


def ids_of_space(revision: Revision) -> set[str]:
    return {each.source_id for each in sources.all_versions(revision.tx, revision.space)}


def ids_of_receipt(revision: Revision, tombstones: set[str], commitments: set[str]) -> set[str]:
    """Commitments find what a backup brought back, even in an instance that has another secret."""
    return {
        each.id
        for each in sources.all_versions(revision.tx, revision.space)
        if each.commitment in commitments
        or any(not tombstones.isdisjoint(revision.tombstones.possible(id_)) for id_ in _lasting_ids(each))
    }


def _lasting_ids(version: SourceVersion) -> set[str]:
    """After a restore, "correction@r7" may be another correction."""
    return {id_ for id_ in (version.id, version.source_id) if not _AMENDMENT.match(id_)}


def ids_of_person(tx: Transaction, view: View, key: str, *, or_name: bool = False) -> set[str]:
    """Every source that ever mentioned them, was spoken by them, or holds their key or one of their names."""
    identity = Rules.at(tx, view.space, view.revision).identity
    known = find_entities(tx, view, key, ever=True) if or_name else []
    handles = {Mention("", key=key).entity_id, *known, *([Mention(key).entity_id] if or_name else [])}
    entities = set(map(identity.entity, handles))
    if len(set(map(identity.entity, known))) > 1:
        raise invalid(f"{quoted(key)} fits several entities; name the one to erase by its key or id")
    return {found for entity in entities for found in _ids_of_entity(tx, view, identity, entity, key)}


def _ids_of_entity(tx: Transaction, view: View, identity: Identity, entity: str, key: str) -> set[str]:
    handles = identity.handles([entity])
    spoken = sources.spoken_by(tx, view.space, identity.members(entity))
    ids, names = {id_ for id_, _ in spoken}, {name for _, name in spoken}
    # Text is searched for what was asked for only if that is an address, or is known to be someone's.
    keys = {key} if "@" in key else set()
    for claim in (each.claim for each in claims.claims_mentioning(tx, view, handles, ever=True)):
        for mention in (participant.mention for participant in claim.participants):
            if identity.entity(mention.entity_id, claim.source_id) == entity:
                ids.add(claim.source_id)
                names.add(mention.name)
                keys.add(mention.key)
    # A key such as "42" would match text that is about anything.
    telling = {each for each in keys if "@" in each or len(each) >= _DISTINCTIVE_KEY}
    telling |= {name for name in names if len(name.split()) > 1 or is_unspaced(name)}
    words = names - telling - keys
    for _, passage in passages_naming(tx, view, telling | words, set(), ever=True):
        text = f"{passage.episode.title}\n{passage.text}"
        # "Will" is a name, and "will" is not.
        if holds_a_name(text, telling) or any(word in text or word.upper() in text for word in words):
            ids.add(passage.episode.id)
    ids.update(id_ for id_, body in sources.bodies_holding(tx, view.space, telling) if holds_a_name(body, telling))
    return ids


def expired_ids(tx: Transaction, space: Space, limit: int = _EXPIRED_AT_ONCE) -> set[str]:
    if not space.retention_days or space.legal_hold:
        return set()
    return sources.expired(tx, space, now() - timedelta(space.retention_days), limit)
