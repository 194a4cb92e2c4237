"""Whether the queue has room for more jobs. A caller is refused before any of its jobs is made."""

from whilom.domain.access import Principal
from whilom.domain.errors import Reason, WhilomError
from whilom.graph import ingestion
from whilom.graph.database import Transaction
from whilom.ledger.revision import Revision

_RETRY_SECONDS = 1


def require_room_in_space(revision: Revision, most: int) -> None:
    if ingestion.has_queued(revision.tx, revision.space, most):
        message = f"the space has {most:,} jobs waiting; send this again shortly, or raise WHILOM_MAX_QUEUED_JOBS"
        raise WhilomError(Reason.QUEUE_FULL, message, _RETRY_SECONDS)


def require_room_in_quota(tx: Transaction, principal: Principal) -> None:
    name, quota = principal.name, principal.share.queue_quota
    if quota and ingestion.principal_has_queued(tx, name, quota):
        message = f"{name or 'the caller'} is at its quota of {quota:,} queued jobs; wait, or have the quota raised"
        raise WhilomError(Reason.QUEUE_FULL, message, _RETRY_SECONDS)
