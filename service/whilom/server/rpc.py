"""Serves the handlers over gRPC, with reflection and health beside them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from whilom.domain.identifiers import normal_label
from whilom.graph.database import Database
from whilom.server.access.gate import Gate
from whilom.server.access.tls import add_port
from whilom.server.methods import Handle, Method
from whilom.server.settings import Settings
from whilom.wire.service import SERVICE

_REFLECTION = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]
# For health checks, and to refuse calls when every slot is taken.
_SPARE_THREADS = 128
_OPTIONS = (
    # With port reuse, gRPC's default, a second service would share the port in silence.
    ("grpc.so_reuseport", 0),
    # A caller that vanishes would otherwise keep its watch for hours.
    ("grpc.keepalive_time_ms", 60_000),
    # Callers then look the name up again, and find new replicas. Calls under way go on.
    ("grpc.max_connection_age_ms", 300_000),
    # A JWT with many grants, or the bookmarks of many calls at once, passes the default of 8 KiB.
    ("grpc.max_metadata_size", 256 * 1024),
)


@contextmanager
def rpc_server(
    handlers: Sequence[object],
    health_servicer: health.HealthServicer,
    database: Database,
    settings: Settings,
    grace_seconds: float,
) -> Iterator[tuple[grpc.Server, int]]:
    """With its port. No handler outlives the block."""
    count = settings.concurrent_calls + settings.concurrent_streams + _SPARE_THREADS
    threads = ThreadPoolExecutor(count, "whilom-rpc")
    options = [*_OPTIONS, ("grpc.max_receive_message_length", settings.max_request_bytes)]
    server = grpc.server(threads, options=options, maximum_concurrent_rpcs=count)
    gate = Gate(settings, database)
    for service, owners in ((SERVICE, handlers), (_REFLECTION, [_Reflection()])):
        methods = {
            each.name: Method(cast(MethodDescriptor, each), _handle(each.name, owners), gate, settings).handler
            for each in service.methods
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, methods)])
    health_pb2_grpc.add_HealthServicer_to_server(health_servicer, server)
    try:
        yield server, add_port(server, settings.listen, settings)
    finally:
        server.stop(grace_seconds).wait()
        # gRPC does not wait for the handler of a cancelled call, which may still be using the database.
        threads.shutdown()


def _handle(rpc: str, handlers: Sequence[object]) -> Handle:
    """Each RPC goes to the handler that has a method of its name in snake case."""
    name = normal_label(rpc)
    (handle,) = [getattr(handler, name) for handler in handlers if hasattr(handler, name)]
    return cast(Handle, handle)


class _Reflection:
    """Behind the gate like any other stream, since each holds a thread."""

    def __init__(self) -> None:
        servicer = reflection.ReflectionServicer([SERVICE.full_name, health.SERVICE_NAME, _REFLECTION.full_name])
        self.server_reflection_info = servicer.ServerReflectionInfo
