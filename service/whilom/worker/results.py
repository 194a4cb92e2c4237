"""What an extractor read: checked against its source, and committed as its job ends."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache, cached

from whilom.domain.access import NOBODY, Principal
from whilom.domain.jobs import JobState
from whilom.domain.ontology import Ontology
from whilom.domain.writes import Written
from whilom.graph import claims, jobs, revisions
from whilom.graph.database import Transaction
from whilom.graph.jobs import Lease, Release
from whilom.ledger.aliases import after_reading
from whilom.ledger.assertion import add_extracted
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger, Vectors
from whilom.telemetry import metrics
from whilom_ingest.drafts import Reading
from whilom_ingest.grounding import Grounded, ground
from whilom_ingest.grounding.drops import Drop
from whilom_ingest.wordings import Wordings

_DROPPED = {why: metrics.CLAIMS_DROPPED.labels(why.name.lower()) for why in Drop}
_GROUNDING = threading.Lock()
"""It is all Python, so more at once would be no quicker, and would each stand between a caller and the GIL."""


@dataclass(frozen=True, slots=True)
class Result:
    lease: Lease
    grounded: Grounded
    release: Release
    vectors: Vectors = field(default_factory=dict)
    """Of its claims, if they were embedded before the space's lock was taken."""


@dataclass(slots=True)
class _Tally:
    """Of the last run of a transaction, which is the one that commits."""

    stored: int = 0
    dropped: Counter[Drop] = field(default_factory=Counter)

    def count(self) -> None:
        metrics.CLAIMS_STORED.inc(self.stored)
        for why, count in self.dropped.items():
            _DROPPED[why].inc(count)


def ontology_of(tx: Transaction, lease: Lease) -> Ontology:
    """That of the revision that queued the job, so that no result depends on a worker's timing."""
    return revisions.effective_ontology(tx, lease.space, lease.space.revision if lease.fresh else lease.revision)


def checked(lease: Lease, reading: Reading, ontology: Ontology, extractor: str) -> Result:
    with _GROUNDING:
        grounded = ground(reading.drafts, lease.window, _wordings(ontology), extractor)
    return Result(lease, grounded, _release(grounded, reading.cut_short))


@cached(LRUCache(maxsize=128), key=id)
def _wordings(ontology: Ontology) -> Wordings:
    """They take longer to make than a window takes to check. They hold the ontology, so its id is not used again."""
    return Wordings(ontology)


def commit(ledger: Ledger, results: Sequence[Result], principal: Principal = NOBODY) -> None:
    """For jobs of one space. They end in the transaction that stores their claims, so no crash loses or doubles any."""
    tally = _Tally()

    def change(revision: Revision) -> Written:
        released = jobs.release(revision.tx, [(each.lease, each.release) for each in results])
        held = [(each, live) for each, live in zip(results, released, strict=True) if live is not None]
        # Of two readings of one passage only one stands: the last of those that were asked for to replace another.
        readers = {p: each for each, live in sorted(held, key=lambda pair: pair[0].lease.replaces) for p in live}
        found = [(p.id, claim) for each, _ in held for p, claim in each.grounded.claims if readers.get(p.id) is each]
        reread = {passage for passage, each in readers.items() if each.lease.replaces}
        _retract_all_but(revision, reread, {claim.id for _, claim in found})
        add_extracted(revision, found)
        tally.stored = len(revision.added)
        tally.dropped = sum((Counter(each.grounded.dropped) for each, _ in held), Counter())
        read = [p.episode for each, live in held for p in each.lease.window.passages if p.id in live]
        after_reading(revision, read, (claim for _, claim in found))
        jobs.mark_read(revision.tx, revision.space, readers, revision.number - (not revision.has_changes))
        return Written()

    action = "reprocess" if all(each.lease.replaces for each in results) else "extract"
    vectors = {text: vector for each in results for text, vector in each.vectors.items()}
    ledger.revise(results[0].lease.space, action, change, principal, vectors)
    tally.count()


def _retract_all_but(revision: Revision, passages: set[str], kept: set[str]) -> None:
    old = claims.live_of_passages(revision.tx, revision.space, passages)
    revision.retract_claims(each.ref for each in old if each.claim.extractor and each.claim.id not in kept)


def _release(result: Grounded, cut_short: int) -> Release:
    dropped = {why.value: count for why, count in result.dropped.items()}
    if result.claims:
        reason = f"the model ran out of room in {cut_short} of its passages, which may say more" if cut_short else ""
        return Release(JobState.DONE, reason, claims=len(result.claims), dropped=dropped)
    reason = f"every claim was dropped: {'; '.join(dropped)}" if dropped else "the extractor found no fact in the text"
    return Release(JobState.NO_FACTS, reason, dropped=dropped)
