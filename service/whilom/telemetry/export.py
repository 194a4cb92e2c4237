"""Sends spans to an OTLP collector. Only a process that has been told to do so imports this."""

import logging
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version

from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExportResult

from whilom.telemetry import traces

log = logging.getLogger(__name__)

_FLUSH_SECONDS = 3


class _Exporter(OTLPSpanExporter):
    """Says once that the collector has gone, where the library would for every batch."""

    _is_failing = False

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        result = super().export(spans)
        was_failing, self._is_failing = self._is_failing, result is not SpanExportResult.SUCCESS
        if self._is_failing and not was_failing:
            log.warning("Spans are being lost; check WHILOM_OTLP_ENDPOINT, which must take OTLP over gRPC")
        elif was_failing and not self._is_failing:
            log.info("The collector takes spans again")
        return result


@contextmanager
def exporting(endpoint: str) -> Iterator[None]:
    logging.getLogger("opentelemetry.exporter").setLevel(logging.CRITICAL)
    identity = {"service.name": os.environ.get("OTEL_SERVICE_NAME") or "whilom", "service.version": version("whilom")}
    provider = TracerProvider(resource=Resource.create(identity), shutdown_on_exit=False)
    # The scheme alone decides, so that no stray variable can turn TLS off.
    exporter = _Exporter(endpoint, insecure=endpoint.startswith("http:"))
    provider.add_span_processor(BatchSpanProcessor(exporter))
    try:
        with traces.recorded_by(provider.get_tracer("whilom")):
            yield
    finally:
        # The library's own flush waits up to 30 s for a collector that hangs, and takes no shorter limit.
        flush = threading.Thread(target=provider.shutdown, name="whilom-flush", daemon=True)
        flush.start()
        flush.join(_FLUSH_SECONDS)
        if flush.is_alive():
            exporter.shutdown()
