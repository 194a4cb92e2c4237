"""Erases the episodes that have outlived their space's retention."""

from functools import partial

from whilom.domain.writes import Written
from whilom.graph import spaces
from whilom.graph.database import Database
from whilom.ledger.erasure import erase, expired_ids
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger


def expire_episodes(database: Database, ledger: Ledger) -> None:
    for space in database.read(spaces.with_retention):
        if database.read(partial(expired_ids, space=space)):
            ledger.revise(space, "expire", _expire)


def _expire(revision: Revision) -> Written:
    """The settings are read again under the lock, since a hold may just have been placed."""
    ids = expired_ids(revision.tx, revision.space)
    return erase(revision, ids, is_expiry=True) if ids else Written()
