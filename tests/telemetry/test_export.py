"""What is sent to a collector, and when nothing is."""

import threading
from types import SimpleNamespace

import pytest
from opentelemetry.trace import SpanKind

from support.watching import Collector
from whilom.domain.jobs import Stage
from whilom.providers.failures import ModelError, QuotaError
from whilom.server.health import Health
from whilom.server.monitoring import monitoring
from whilom.telemetry import traces
from whilom.telemetry.export import exporting
from whilom.telemetry.metrics import REGISTRY
from whilom.telemetry.settings import TelemetrySettings
from whilom.worker.observing import observed_step

TRACE = "0af7651916cd43dd8448eb211c80319c"
PARENT = f"00-{TRACE}-b7ad6b7169203331-01"


@pytest.fixture
def collector():
    with Collector() as collector:
        yield collector


def call(parent):
    """What a job that the call queued would keep."""
    with traces.opened(traces.start("call", SpanKind.SERVER, {}, parent)):
        return traces.current_parent()


def test_only_whiloms_own_setting_turns_export_on(collector, database, monkeypatch):
    for name in ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"):
        monkeypatch.setenv(name, collector.url)
    monkeypatch.setenv("OTEL_TRACES_EXPORTER", "otlp")
    with monitoring(TelemetrySettings(), database, Health(database)):
        assert (call(""), call(PARENT)) == ("", PARENT)
    with Collector() as chosen, monitoring(TelemetrySettings(otlp_endpoint=chosen.url), database, Health(database)):
        assert call(PARENT).startswith(f"00-{TRACE}-")
    assert (collector.requests, [each.service for each in chosen.spans]) == ([], ["whilom"])
    assert call("") == ""


def test_a_bad_parent_begins_a_trace_and_an_unsampled_one_is_not_recorded(collector):
    with exporting(collector.url):
        for parent in ("nonsense", f"00-{'0' * 32}-{'0' * 16}-01", ""):
            call(parent)
        assert call(PARENT.removesuffix("01") + "00").endswith("-00")
    assert [each.parent for each in collector.spans] == [""] * 3
    assert len({each.trace for each in collector.spans} - {TRACE}) == 3


def test_a_collector_that_hangs_does_not_hold_up_a_shutdown(collector, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3600")
    monkeypatch.setattr("whilom.telemetry.export._FLUSH_SECONDS", 0.2)
    collector.answers.clear()

    def serve():
        with exporting(collector.url):
            call("")

    process = threading.Thread(target=serve, daemon=True)
    process.start()
    # Less than the 30 s that the library would wait.
    process.join(25)
    assert not process.is_alive()


def test_jobs_that_run_together_keep_their_own_traces_and_one_failure_counts_once(collector):
    def attempts(outcome):
        return REGISTRY.get_sample_value("whilom_job_attempts_total", {"stage": "embed", "outcome": outcome})

    def run(leases):
        with traces.opened(traces.start("work", SpanKind.CLIENT, {})):
            raise failure

    step = observed_step(SimpleNamespace(stage=Stage.EMBED, threads=1, batch_size=8, run=run))
    space, before = SimpleNamespace(key="k"), (attempts("model"), attempts("quota"))
    leases = [SimpleNamespace(space=space, job_id=id_, attempts=1, trace=t) for id_, t in (("a", ""), ("b", PARENT))]
    with exporting(collector.url):
        for failure, some in ((ModelError(), leases), (ModelError(), leases[:1]), (QuotaError("", None), leases)):
            with pytest.raises(type(failure)):
                step.run(some)
    work, first, second = collector.spans[:3]
    assert (work.parent, second.links, second.trace) == (first.id, [first.id], TRACE)
    assert (first.trace != TRACE, first.failed, second.failed) == (True, True, True)
    assert (attempts("model") - before[0], attempts("quota") - before[1]) == (1, 2)
