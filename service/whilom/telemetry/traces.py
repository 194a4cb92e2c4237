"""Traces, from a call through its jobs to the model."""

from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator


def current_parent() -> str:
    """The W3C `traceparent` of the span that is open, for a job to keep. Empty if there is none."""
    carrier: dict[str, str] = {}
    TraceContextTextMapPropagator().inject(carrier)
    return carrier.get("traceparent", "")
