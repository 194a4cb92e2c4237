"""Erases the episodes that have outlived their space's retention."""

from functools import partial

from whilom.domain.spaces import Space
from whilom.domain.writes import Written
from whilom.graph.database import Database
from whilom.ledger.erasure import erase, expired_ids
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger

_MOST_REVISIONS = 10


def expire_episodes(database: Database, ledger: Ledger, space: Space) -> None:
    """What is left waits for the next patrol, so that one large space does not keep the others waiting."""
    for _ in range(_MOST_REVISIONS):
        if not database.read(partial(expired_ids, space=space)):
            return
        ledger.revise(space, "expire", _expire)


def _expire(revision: Revision) -> Written:
    """The settings are read again under the lock, since a hold may just have been placed."""
    ids = expired_ids(revision.tx, revision.space)
    return erase(revision, ids, is_expiry=True) if ids else Written()
