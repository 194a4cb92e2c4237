"""A job's second stage: read its window, check what was read, and commit the claims."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dateutil.relativedelta import relativedelta
from pydantic import TypeAdapter

from whilom.domain.jobs import JobState, Stage
from whilom.domain.moments import now
from whilom.domain.ontology import Ontology
from whilom.graph import jobs, usage
from whilom.graph.database import Database, Transaction
from whilom.graph.jobs import Lease, Release
from whilom.ledger.writer import Ledger
from whilom.providers.failures import ModelError
from whilom.providers.observing import Use, used_for
from whilom.worker.group_commit import GroupCommit
from whilom.worker.results import Result, checked, commit, ontology_of
from whilom_ingest.drafts import Extractor, Reading

_READING = TypeAdapter(Reading)
_NEXT_MONTH = relativedelta(months=1, day=1, hour=0, minute=0, second=0, microsecond=0)


class ExtractionStep:
    stage = Stage.EXTRACT

    def __init__(
        self,
        database: Database,
        ledger: Ledger,
        extractor: Extractor,
        threads: int,
        batch_size: int,
        *,
        embeds_ahead: bool = False,
    ) -> None:
        """`embeds_ahead` is not for a hosted embedder, which would be paid for repeats and sent erased text."""
        self._database, self._ledger, self._extractor = database, ledger, extractor
        self.threads, self.batch_size, self._embeds_ahead = threads, batch_size, embeds_ahead
        self._commits = GroupCommit(partial(commit, ledger))

    def run(self, leases: Sequence[Lease]) -> None:
        outcomes = [(lease, self._read(lease)) for lease in leases]
        if held := [(lease, outcome) for lease, outcome in outcomes if isinstance(outcome, Release)]:
            self._database.write(lambda tx: jobs.hold(tx, held))
        if results := [self._embedded(outcome) for _, outcome in outcomes if isinstance(outcome, Result)]:
            self._commits.commit(results)

    def _embedded(self, result: Result) -> Result:
        """A second reading mostly gives statements that have their vectors."""
        if not self._embeds_ahead or result.lease.replaces:
            return result
        return replace(result, vectors=self._ledger.embed_ahead(claim for _, claim in result.grounded.claims))

    def _read(self, lease: Lease) -> Result | Release:
        """A release if it is not to be read now."""
        ontology, name = self._database.read(lambda tx: ontology_of(tx, lease)), self._extractor.name
        if not lease.window.passages:
            return checked(lease, Reading(()), ontology, name)
        key = self._extractor.cache_key(lease.window, ontology)
        if key and not lease.fresh and (cached := self._database.write(lambda tx: jobs.cached_reading(tx, lease, key))):
            return checked(lease, _READING.validate_json(cached), ontology, name)
        if lease.is_backfill and lease.space.settings.batch_backfills:
            return Release(JobState.AWAITING_BATCH, attempts=0)
        if key is None:
            return checked(lease, self._extractor.read(lease.window, ontology), ontology, name)
        return self._over_budget(lease) or checked(lease, self._read_and_cache(lease, ontology, key), ontology, name)

    def _over_budget(self, lease: Lease) -> Release | None:
        budget = lease.space.settings.monthly_tokens
        if not budget or self._database.read(lambda tx: usage.month_tokens(tx, lease.space)) < budget:
            return None
        reason = f"the space has used its {budget:,} tokens for the month; raise `whilom spaces set --monthly-tokens`"
        today = now()
        return Release(JobState.OVER_BUDGET, reason, (today + _NEXT_MONTH - today).total_seconds(), attempts=0)

    def _read_and_cache(self, lease: Lease, ontology: Ontology, key: str) -> Reading:
        """What has been paid for is stored at once, whatever happens to the job next."""
        try:
            with used_for(Use.EXTRACTION):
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
