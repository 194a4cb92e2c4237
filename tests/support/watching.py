"""What an operator's tools see: the monitoring port, gRPC health, and an OTLP collector."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

PATIENCE = 30
"""Only against hanging."""


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def get(address, path, method="GET"):
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        connection.request(method, path)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


class Scrape:
    def __init__(self, address):
        status, self.text = get(address, "/metrics")
        assert status == 200
        self.families = list(text_string_to_metric_families(self.text))
        self.samples = [sample for family in self.families for sample in family.samples]

    def __contains__(self, name):
        return any(each.name == name for each in self.samples)

    def __call__(self, name, **labels):
        """The sum of the series that have these labels."""
        return sum(each.value for each in self.samples if each.name == name and labels.items() <= each.labels.items())


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.requests, self.answers = [], threading.Event()
        self.answers.set()
        self._server = grpc.server(ThreadPoolExecutor(4))
        trace_service_pb2_grpc.add_TraceServiceServicer_to_server(self, self._server)
        self.url = f"http://127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self.answers.set()
        self._server.stop(0).wait()

    def Export(self, request, context):  # noqa: N802
        self.requests.append(request)
        self.answers.wait()
        return trace_service_pb2.ExportTraceServiceResponse()

    @property
    def spans(self):
        return [
            SimpleNamespace(
                name=span.name,
                trace=span.trace_id.hex(),
                id=span.span_id.hex(),
                parent=span.parent_span_id.hex(),
                links=[link.span_id.hex() for link in span.links],
                failed=span.status.code == span.status.STATUS_CODE_ERROR,
                attributes=_plain(span.attributes),
                service=_plain(source.resource.attributes)["service.name"],
            )
            for request in self.requests
            for source in request.resource_spans
            for scope in source.scope_spans
            for span in scope.spans
        ]


def _plain(attributes):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in attributes}
