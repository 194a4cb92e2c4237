"""A job's second stage: read its window, check what was read, and commit the claims."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from whilom.domain.jobs import JobState, Stage
from whilom.domain.ontology import Ontology
from whilom.graph import jobs, revisions
from whilom.graph.claims import NewClaim
from whilom.graph.database import Database, Transaction
from whilom.graph.jobs import Lease, Release
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.providers.failures import ModelError
from whilom_ingest.drafts import Draft, Extractor
from whilom_ingest.grounding import Grounded, ground
from whilom_ingest.wordings import Wordings

_DRAFTS = TypeAdapter(tuple[Draft, ...])


class ExtractionStep:
    stage = Stage.EXTRACT

    def __init__(self, database: Database, ledger: Ledger, extractor: Extractor, threads: int, batch_size: int) -> None:
        self._database, self._ledger, self._extractor = database, ledger, extractor
        self.threads, self.batch_size = threads, batch_size

    def run(self, leases: Sequence[Lease]) -> None:
        space = leases[0].space
        ontology = self._database.read(lambda tx: revisions.effective_ontology(tx, space, space.revision))
        wordings = Wordings(ontology)
        results = [ground(self._drafts(each, ontology), each.window, wordings, self._extractor.name) for each in leases]

        def commit(revision: Revision) -> None:
            # The jobs end in the transaction that stores their claims, so a crash can neither lose nor double them.
            live = jobs.release(revision.tx, list(zip(leases, map(_release, results), strict=True)))
            found = [each for result in results for each in result.claims]
            revision.add_claims(
                [NewClaim(claim, passage_id=passage.id) for passage, claim in found if passage.id in live]
            )

        self._ledger.revise(space, "extract", commit)

    def _drafts(self, lease: Lease, ontology: Ontology) -> tuple[Draft, ...]:
        if not lease.window.passages:
            return ()
        key = self._extractor.cache_key(lease.window, ontology)
        if key is None:
            return self._extractor.read(lease.window, ontology).drafts
        if not lease.fresh and (cached := self._database.read(lambda tx: jobs.cached_reading(tx, lease.space, key))):
            return _DRAFTS.validate_json(cached)
        return self._read_and_cache(lease, ontology, key)

    def _read_and_cache(self, lease: Lease, ontology: Ontology, key: str) -> tuple[Draft, ...]:
        """What has been paid for is stored at once, whatever happens to the job next."""
        try:
            reading = self._extractor.read(lease.window, ontology)
        except ModelError as error:
            cost = error.usage
            self._database.write(lambda tx: jobs.count_tokens(tx, lease, cost.input_tokens, cost.output_tokens))
            raise

        def store(tx: Transaction) -> None:
            jobs.count_tokens(tx, lease, reading.input_tokens, reading.output_tokens)
            jobs.cache_reading(tx, lease, key, _DRAFTS.dump_json(reading.drafts).decode())

        self._database.write(store)
        return reading.drafts


def _release(result: Grounded) -> Release:
    dropped = {why.value: count for why, count in result.dropped.items()}
    if result.claims:
        return Release(JobState.DONE, claims=len(result.claims), dropped=dropped)
    reason = f"every claim was dropped: {'; '.join(dropped)}" if dropped else "the extractor found no fact in the text"
    return Release(JobState.NO_FACTS, reason, dropped=dropped)
