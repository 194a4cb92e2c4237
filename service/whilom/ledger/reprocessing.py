"""Queues stored episodes to be read again."""

from dataclasses import dataclass
from functools import partial

from whilom.domain.recorded import OPEN
from whilom.domain.writes import Written
from whilom.graph import entries, sources
from whilom.ledger.passages import queue_again
from whilom.ledger.retraction import Sources, find_versions
from whilom.ledger.revision import Revision
from whilom.ledger.room import require_room_in_quota
from whilom.ledger.writer import Ledger, Request
from whilom_ingest.llm.prompt import estimate_tokens

_EPISODES_AT_ONCE = 600


@dataclass(frozen=True, slots=True)
class Queued:
    episodes: int
    jobs: int
    estimated_tokens: int


def reprocess(ledger: Ledger, request: Request, wanted: Sources, window_size: int) -> Queued:
    """It makes no revision. Each part takes the space's lock, so that no job is made for what is being erased."""
    uids: list[str] = []
    parts: dict[int, tuple[int, int]] = {}

    def choose(revision: Revision) -> Written:
        if not revision.is_dry_run:
            require_room_in_quota(revision.tx, revision.principal)
        uids[:] = sources.live_episodes(revision.tx, revision.space, _named(revision, wanted), wanted.except_ids)
        return Written()

    def queue(revision: Revision, first: int) -> Written:
        stored = entries.episode_entries(revision.tx, uids[first : first + _EPISODES_AT_ONCE])
        windows = queue_again(revision, stored, window_size)
        parts[first] = len(windows), estimate_tokens(windows, revision.rules.ontology)
        return Written()

    ledger.write(request, "reprocess", choose)
    for first in range(0, len(uids), _EPISODES_AT_ONCE):
        ledger.write(request, "reprocess", partial(queue, first=first))
    return Queued(len(uids), sum(jobs for jobs, _ in parts.values()), sum(tokens for _, tokens in parts.values()))


def _named(revision: Revision, wanted: Sources) -> list[str] | None:
    if not wanted.ids and not wanted.threads:
        return None
    return [each.uid for each in find_versions(revision, wanted) if each.is_episode and each.record_to == OPEN]
