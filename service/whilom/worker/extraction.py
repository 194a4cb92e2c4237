"""A job's second stage: read its window, check what was read, and commit the claims."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from whilom.domain.jobs import JobState, Stage
from whilom.domain.ontology import Ontology
from whilom.domain.writes import Written
from whilom.graph import jobs, revisions
from whilom.graph.database import Database, Transaction
from whilom.graph.jobs import Lease, Release
from whilom.ledger.assertion import add_extracted
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.providers.failures import ModelError
from whilom_ingest.drafts import Extractor, Reading
from whilom_ingest.grounding import Grounded, ground
from whilom_ingest.wordings import Wordings

_READING = TypeAdapter(Reading)


class ExtractionStep:
    stage = Stage.EXTRACT

    def __init__(self, database: Database, ledger: Ledger, extractor: Extractor, threads: int, batch_size: int) -> None:
        self._database, self._ledger, self._extractor = database, ledger, extractor
        self.threads, self.batch_size = threads, batch_size

    def run(self, leases: Sequence[Lease]) -> None:
        results = [self._read(lease) for lease in leases]

        def commit(revision: Revision) -> Written:
            # The jobs end in the transaction that stores their claims, so a crash can neither lose nor double them.
            held = jobs.release(
                revision.tx, [(lease, outcome) for lease, (_, outcome) in zip(leases, results, strict=True)]
            )
            live = {passage for passage, is_live in held.items() if is_live}
            add_extracted(
                revision, [(p.id, claim) for found, _ in results for p, claim in found.claims if p.id in live]
            )
            jobs.mark_read(revision.tx, revision.space, live, revision.number - (not revision.has_changes))
            return Written()

        self._ledger.revise(leases[0].space, "extract", commit)

    def _read(self, lease: Lease) -> tuple[Grounded, Release]:
        # The ontology is that of the revision that queued the job, so that no result depends on a worker's timing.
        revision = lease.space.revision if lease.fresh else lease.revision
        ontology = self._database.read(lambda tx: revisions.effective_ontology(tx, lease.space, revision))
        reading = self._reading(lease, ontology)
        grounded = ground(reading.drafts, lease.window, Wordings(ontology), self._extractor.name)
        return grounded, _release(grounded, reading.cut_short)

    def _reading(self, lease: Lease, ontology: Ontology) -> Reading:
        if not lease.window.passages:
            return Reading(())
        key = self._extractor.cache_key(lease.window, ontology)
        if key is None:
            return self._extractor.read(lease.window, ontology)
        if not lease.fresh and (cached := self._database.write(lambda tx: jobs.cached_reading(tx, lease, key))):
            return _READING.validate_json(cached)
        return self._read_and_cache(lease, ontology, key)

    def _read_and_cache(self, lease: Lease, ontology: Ontology, key: str) -> Reading:
        """What has been paid for is stored at once, whatever happens to the job next."""
        try:
            reading = self._extractor.read(lease.window, ontology)
        except ModelError as error:
            cost = error.usage
            self._database.write(lambda tx: jobs.count_tokens(tx, lease, cost.input_tokens, cost.output_tokens))
            raise

        def store(tx: Transaction) -> None:
            jobs.count_tokens(tx, lease, reading.input_tokens, reading.output_tokens)
            jobs.cache_reading(tx, lease, key, _READING.dump_json(reading).decode())

        self._database.write(store)
        return reading


def _release(result: Grounded, cut_short: int) -> Release:
    dropped = {why.value: count for why, count in result.dropped.items()}
    if result.claims:
        reason = f"the model ran out of room in {cut_short} of its passages, which may say more" if cut_short else ""
        return Release(JobState.DONE, reason, claims=len(result.claims), dropped=dropped)
    reason = f"every claim was dropped: {'; '.join(dropped)}" if dropped else "the extractor found no fact in the text"
    return Release(JobState.NO_FACTS, reason, dropped=dropped)
