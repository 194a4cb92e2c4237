"""What a process shows to those who watch it, for as long as it runs."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from http import HTTPStatus

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from whilom.graph import ingestion
from whilom.graph.database import Database
from whilom.server.health import Health, State
from whilom.telemetry import metrics
from whilom.telemetry.pages import Page, Pages, serving
from whilom.telemetry.sampler import Pace, Sampler
from whilom.telemetry.settings import TelemetrySettings

log = logging.getLogger(__name__)

_QUEUE_PACE = Pace(rest=1, wait=2, patience=10)
_PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"


@contextmanager
def monitoring(settings: TelemetrySettings, database: Database, health: Health) -> Iterator[None]:
    with ExitStack() as held:
        if settings.otlp_endpoint:
            from whilom.telemetry.export import exporting

            held.enter_context(exporting(settings.otlp_endpoint))
        if settings.monitor_listen:
            queue = held.enter_context(Sampler(lambda: database.read(ingestion.queue), _QUEUE_PACE))
            port = held.enter_context(serving(settings.monitor_listen, _pages(health, queue)))
            log.info("Monitoring on %s:%d", settings.monitor_listen.rpartition(":")[0], port)
        yield


def _pages(health: Health, queue: Sampler[ingestion.Queue]) -> Pages:
    return {
        "/livez": lambda: Page(b"alive\n"),
        "/readyz": partial(_readiness, health),
        "/metrics": lambda: Page(generate_latest(_Scrape(health, queue)), content_type=_PROMETHEUS_TEXT),
    }


def _readiness(health: Health) -> Page:
    state = health.state()
    return Page(f"{state}\n".encode(), HTTPStatus.OK if state.is_ready else HTTPStatus.SERVICE_UNAVAILABLE)


class _Scrape(Collector):
    """What is not known is left out, since a zero or an old figure would say that all is well."""

    def __init__(self, health: Health, queue: Sampler[ingestion.Queue]) -> None:
        self._health, self._queue = health, queue

    def collect(self) -> Iterator[Metric]:
        state = self._health.state()
        if state not in (State.STARTING, State.DRAINING):
            yield GaugeMetricFamily("whilom_database_up", "Whether Neo4j answers this process.", state.is_ready)
        if state.is_ready:
            meaning = "Whether a job has failed, is retrying, waits on quota or is over budget."
            yield GaugeMetricFamily("whilom_ingestion_degraded", meaning, state is State.DEGRADED)
        if state.is_ready and (queue := self._queue.fresh()):
            jobs = GaugeMetricFamily(
                "whilom_queue_jobs", "Jobs that are not read yet, in all spaces.", labels=["state"]
            )
            for job_state, count in queue.jobs.items():
                jobs.add_metric([job_state.value], count)
            yield jobs
            meaning = "How long the oldest pending job has waited."
            yield GaugeMetricFamily("whilom_queue_age_seconds", meaning, queue.age_seconds)
        yield from metrics.REGISTRY.collect()
