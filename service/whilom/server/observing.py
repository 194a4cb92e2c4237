"""Counts, traces and logs calls."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

import grpc
from grpc import StatusCode
from opentelemetry.trace import Span, SpanKind

from whilom.domain.errors import Reason, WhilomError
from whilom.server.calls import Call
from whilom.telemetry import metrics, traces
from whilom.telemetry.logs import fields
from whilom.wire.errors import status_code
from whilom.wire.service import SERVICE

log = logging.getLogger(__name__)

_SERVICE_FAULTS = (StatusCode.INTERNAL, StatusCode.UNAVAILABLE, StatusCode.DEADLINE_EXCEEDED)
# A caller's deadline passes a little before the server's copy of it does, and then it cancels.
_DEADLINE_SLACK_SECONDS = 0.1

# Prometheus sees no increase in a series that begins at 1, and a single fault should raise an alert.
for _method in SERVICE.methods:
    metrics.CALLS.labels(_method.name, StatusCode.INTERNAL.name, Reason.INTERNAL.name)


@contextmanager
def observed(call: Call) -> Iterator[None]:
    name, started = f"{call.method.containing_service.full_name}/{call.method.name}", time.monotonic()
    parent = next(iter(call.header("traceparent")), "")
    span = traces.start(name, SpanKind.SERVER, {"rpc.system.name": "grpc", "rpc.method": name}, parent)
    with traces.opened(span), metrics.CALLS_IN_PROGRESS.labels(call.method.name).track_inprogress():
        try:
            yield
        except BaseException as error:
            _record(call, span, *_ending(call, error), time.monotonic() - started)
            raise
        _record(call, span, *_ending(call, None), time.monotonic() - started)


def _ending(call: Call, error: BaseException | None) -> tuple[StatusCode, Reason | None]:
    """As the caller saw it, except that a fault in Whilom counts even if nobody was left to hear of it."""
    reason = error.reason if isinstance(error, WhilomError) else None
    has_gone = isinstance(error, grpc.RpcError | GeneratorExit)
    if reason is Reason.INTERNAL or (error is not None and reason is None and not has_gone):
        return StatusCode.INTERNAL, Reason.INTERNAL
    if has_gone or not call.context.is_active():
        left = call.context.time_remaining()
        is_late = left is not None and left < _DEADLINE_SLACK_SECONDS
        return (StatusCode.DEADLINE_EXCEEDED, Reason.DEADLINE_EXCEEDED) if is_late else (StatusCode.CANCELLED, None)
    return status_code(reason) if reason else StatusCode.OK, reason


def _record(call: Call, span: Span, code: StatusCode, reason: Reason | None, seconds: float) -> None:
    method, why, principal = call.method.name, reason.name if reason else "", call.principal.name
    metrics.CALLS.labels(method, code.name, why).inc()
    metrics.CALL_SECONDS.labels(method, code.name).observe(seconds)
    attributes = {"rpc.status_code": code.name, "whilom.reason": why, "whilom.principal": principal}
    span.set_attributes({name: value for name, value in attributes.items() if value})
    if is_fault := code in _SERVICE_FAULTS:
        traces.mark_failed(span, code.name)
    # To cancel is how a caller ends a watch.
    if code is not StatusCode.OK and not (code is StatusCode.CANCELLED and call.method.server_streaming):
        said = fields(method=method, code=code.name, reason=why, principal=principal, seconds=round(seconds, 3))
        log.log(logging.WARNING if is_fault else logging.INFO, "A call failed", extra=said)
