"""Counts, traces and logs what the workers do."""

import logging
import time
from collections.abc import Sequence

from opentelemetry.trace import Span, SpanKind

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.jobs import Lease
from whilom.providers.failures import ModelError, QuotaError
from whilom.telemetry import exceptions, metrics, traces
from whilom.telemetry.logs import fields
from whilom.worker.pool import Step

log = logging.getLogger(__name__)

_OUTCOMES = ("ok", "quota", "model", "database", "rejected", "internal")


def observed_step(step: Step) -> Step:
    return _ObservedStep(step)


class _ObservedStep:
    def __init__(self, step: Step) -> None:
        self._step = step
        self.stage, self.threads, self.batch_size = step.stage, step.threads, step.batch_size
        self._attempts = {outcome: metrics.JOB_ATTEMPTS.labels(step.stage.value, outcome) for outcome in _OUTCOMES}

    def run(self, leases: Sequence[Lease]) -> None:
        """Jobs that run together may be of several traces. Each has a span in its own, and the work that they share
        is under the first, to which the others link."""
        first, started = self._span(leases[0], ()), time.monotonic()
        spans = [first, *(self._span(lease, [first]) for lease in leases[1:])]
        try:
            with traces.opened(first):
                try:
                    self._step.run(leases)
                except Exception as error:
                    self._failed(leases, spans, error, time.monotonic() - started)
                    raise
                self._count(leases, "ok", time.monotonic() - started)
        finally:
            for span in spans[1:]:
                span.end()

    def _span(self, lease: Lease, links: Sequence[Span]) -> Span:
        attributes: dict[str, str | int] = {
            "whilom.space.key": lease.space.key,
            "whilom.job.id": lease.job_id,
            "whilom.job.attempt": lease.attempts,
        }
        return traces.start(f"job {self.stage}", SpanKind.CONSUMER, attributes, lease.trace, links)

    def _failed(self, leases: Sequence[Lease], spans: Sequence[Span], error: Exception, seconds: float) -> None:
        outcome = _outcome(error)
        for span in spans:
            traces.mark_failed(span, outcome)
        # The pool now runs each of them alone, which shows whose failure it was.
        if len(leases) > 1 and not isinstance(error, QuotaError):
            return
        self._count(leases, outcome, seconds)
        lease = leases[0]
        said = fields(
            space_key=lease.space.key,
            job=lease.job_id,
            stage=self.stage.value,
            attempt=lease.attempts,
            outcome=outcome,
            error=exceptions.outline(error),
            seconds=round(seconds, 3),
        )
        log.warning("An attempt at a job failed", extra=said)

    def _count(self, leases: Sequence[Lease], outcome: str, seconds: float) -> None:
        self._attempts[outcome].inc(len(leases))
        for _ in leases:
            metrics.JOB_SECONDS.labels(self.stage.value).observe(seconds)


def _outcome(error: Exception) -> str:
    if isinstance(error, ModelError):
        return "quota" if isinstance(error, QuotaError) else "model"
    if not isinstance(error, WhilomError) or error.reason is Reason.INTERNAL:
        return "internal"
    return "database" if error.reason is Reason.DATABASE_UNAVAILABLE else "rejected"
