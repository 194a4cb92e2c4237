"""What an erasure is asked to remove, as the ids of episodes and claims."""

import re
from datetime import timedelta

from whilom.domain.moments import now
from whilom.domain.spaces import Space
from whilom.graph import sources
from whilom.graph.database import Transaction
from whilom.graph.sources import SourceVersion
from whilom.ledger.retraction import Sources, find_versions
from whilom.ledger.revision import Revision

_AMENDMENT = re.compile(r"(correction|settlement|merge|split)@r\d")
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


def expired_ids(tx: Transaction, space: Space, limit: int = _EXPIRED_AT_ONCE) -> set[str]:
    if not space.settings.retention_days or space.settings.legal_hold:
        return set()
    return sources.expired(tx, space, now() - timedelta(space.settings.retention_days), limit)
