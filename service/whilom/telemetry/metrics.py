"""What a process counts. Every label's values are fixed words, so the number of series has a bound."""

from importlib.metadata import version

import psutil
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, disable_created_metrics

# Not the library's own, which any dependency may add to. Services that share a process share these.
REGISTRY = CollectorRegistry()
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)

# They would double the number of series, and Prometheus does not use them.
disable_created_metrics()  # type: ignore[no-untyped-call]


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, registry=REGISTRY)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, registry=REGISTRY)


def _seconds(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(name, meaning, labels, registry=REGISTRY, buckets=_SECONDS)


CALLS = _counter("whilom_calls_total", "Calls that have ended.", "method", "code", "reason")
CALL_SECONDS = _seconds("whilom_call_duration_seconds", "How long calls took.", "method", "code")
CALLS_IN_PROGRESS = _gauge("whilom_calls_in_progress", "Calls under way.", "method")

JOB_ATTEMPTS = _counter("whilom_job_attempts_total", "Attempts at a stage of a job.", "stage", "outcome")
JOB_SECONDS = _seconds("whilom_job_duration_seconds", "How long attempts took.", "stage")
CLAIMS_STORED = _counter("whilom_claims_stored_total", "New claims that extraction has committed.")
CLAIMS_DROPPED = _counter("whilom_claims_dropped_total", "Extracted claims that failed a check.", "cause")

MODEL_CALLS = _counter("whilom_model_calls_total", "Requests to a model's endpoint.", "use", "outcome")
MODEL_SECONDS = _seconds("whilom_model_call_duration_seconds", "How long those requests took.", "use")
MODEL_TOKENS = _counter("whilom_model_tokens_total", "Tokens, as the endpoint counted them.", "use", "direction")

_gauge("whilom_build_info", "Always 1.", "version").labels(version("whilom")).set(1)
_gauge("process_threads", "Threads of the operating system.").set_function(lambda: psutil.Process().num_threads())
ProcessCollector(registry=REGISTRY)
