"""Traces, from a call through its jobs to the model."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import INVALID_SPAN, Link, Span, SpanKind, StatusCode, Tracer
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

_W3C = TraceContextTextMapPropagator()

# OpenTelemetry's global provider is never used: it can be set only once, and by a stray variable.
_tracers: list[Tracer] = []


@contextmanager
def recorded_by(tracer: Tracer) -> Iterator[None]:
    """If services share a process, the latest to ask gets the spans of all."""
    _tracers.append(tracer)
    try:
        yield
    finally:
        _tracers.remove(tracer)


def start(
    name: str,
    kind: SpanKind,
    attributes: Mapping[str, str | int],
    parent: str | None = None,
    links: Sequence[Span] = (),
) -> Span:
    """`parent` is a `traceparent`, where a bad or empty one begins a trace. None means the span that is open.

    With export off nothing is recorded, but a caller's trace id still reaches the log and the job.
    """
    # `tracestate` and `baggage` are left behind, since a caller can put any text in them.
    context = None if parent is None else _W3C.extract({"traceparent": parent}, Context()) if parent else Context()
    for tracer in _tracers[-1:]:
        return tracer.start_span(name, context, kind, attributes, [Link(each.get_span_context()) for each in links])
    return trace.get_current_span(context) if parent else INVALID_SPAN


@contextmanager
def opened(span: Span) -> Iterator[Span]:
    """It is the parent of what starts within the block, and ends with it."""
    if span is INVALID_SPAN:
        yield span
        return
    # By default the library would copy an exception's message into the span.
    with trace.use_span(span, end_on_exit=True, record_exception=False, set_status_on_exception=False):
        yield span


def mark_failed(span: Span, kind: str) -> None:
    span.set_attribute("error.type", kind)
    span.set_status(StatusCode.ERROR)


def current_parent() -> str:
    """The W3C `traceparent` of the span that is open, for a job to keep. Empty if there is none."""
    carrier: dict[str, str] = {}
    _W3C.inject(carrier)
    return carrier.get("traceparent", "")


def current_ids() -> dict[str, str]:
    """For a line of the log."""
    ids = trace.get_current_span().get_span_context()
    return {"trace_id": f"{ids.trace_id:032x}", "span_id": f"{ids.span_id:016x}"} if ids.is_valid else {}
