"""What an erasure is asked to remove, as keys: the digests of source ids."""

from datetime import timedelta

from whilom.domain.claims import Mention
from whilom.domain.identifiers import digest
from whilom.domain.moments import now
from whilom.domain.spaces import Space, View
from whilom.graph import claims, sources
from whilom.graph.database import Transaction
from whilom.graph.mentions import passages_naming
from whilom.ledger.filing import Rules
from whilom.ledger.retraction import Sources, find_versions
from whilom.ledger.revision import Revision

_EXPIRED_AT_ONCE = 1_000


def keys_of_sources(revision: Revision, wanted: Sources) -> set[str]:
    in_threads = {each.id for each in find_versions(revision, wanted) if each.thread in wanted.threads}
    return set(map(digest, {*wanted.ids, *in_threads}))


def keys_of_space(revision: Revision) -> set[str]:
    return set(map(digest, sources.all_source_ids(revision.tx, revision.space)))


def keys_of_person(tx: Transaction, view: View, key: str) -> set[str]:
    """Every source that ever mentioned them, was spoken by them, or holds their key or one of their names."""
    identity, handle = Rules.at(tx, view.space, view.revision).identity, Mention("", key=key).entity_id
    entity = identity.entity(handle)
    handles = identity.handles([entity])
    spoken = sources.spoken_by(tx, view.space, identity.members(entity))
    ids, names = {id_ for id_, _ in spoken}, {key, *(name for _, name in spoken)}
    for claim in (each.claim for each in claims.claims_mentioning(tx, view, handles, ever=True)):
        for mention in (participant.mention for participant in claim.participants):
            if identity.entity(mention.entity_id, claim.source_id) == entity:
                ids.add(claim.source_id)
                names.update(filter(None, (mention.name, mention.key)))
    ids.update(passage.episode.id for _, passage in passages_naming(tx, view, names, set(), ever=True))
    return set(map(digest, ids))


def expired_keys(tx: Transaction, space: Space) -> set[str]:
    if not space.retention_days or space.legal_hold:
        return set()
    return set(map(digest, sources.expired(tx, space, now() - timedelta(space.retention_days), _EXPIRED_AT_ONCE)))
