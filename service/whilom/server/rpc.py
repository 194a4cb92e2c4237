"""Serves the handlers over gRPC, with reflection and health beside them."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.identifiers import normal_label
from whilom.graph.database import Database
from whilom.providers.failures import ModelError
from whilom.server.calls import SERVICE, Call, Layer, caller
from whilom.server.database_scope import database_scope
from whilom.server.observing import observed
from whilom.server.settings import Settings
from whilom.wire.errors import to_status

log = logging.getLogger(__name__)

# Most of them only wait: on a lock, on the queue, or for a revision to watch.
_THREADS = 512


@contextmanager
def rpc_server(
    handlers: Sequence[object],
    health_servicer: health.HealthServicer,
    database: Database,
    settings: Settings,
    grace_seconds: float,
) -> Iterator[tuple[grpc.Server, int]]:
    """Each RPC goes to the handler that has a method of its name in snake case. No handler outlives the block."""
    # With port reuse, gRPC's default, a second service would share the port in silence.
    options = [("grpc.max_receive_message_length", settings.max_request_bytes), ("grpc.so_reuseport", 0)]
    threads = ThreadPoolExecutor(_THREADS, "whilom-rpc")
    server = grpc.server(threads, options=options)
    methods = {
        method.name: _method_handler(method, handlers, partial(database_scope, database)) for method in SERVICE.methods
    }
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE.full_name, methods)])
    health_pb2_grpc.add_HealthServicer_to_server(health_servicer, server)
    reflection.enable_server_reflection([SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    try:
        yield server, server.add_insecure_port(settings.listen)
    finally:
        server.stop(grace_seconds).wait()
        # gRPC does not wait for the handler of a cancelled call, which may still be using the database.
        threads.shutdown()


def _method_handler(
    method: MethodDescriptor, handlers: Sequence[object], scope: Layer
) -> "grpc.RpcMethodHandler[Any, Any]":
    name = normal_label(method.name)
    (handle,) = [getattr(handler, name) for handler in handlers if hasattr(handler, name)]
    codecs: dict[str, Any] = {
        "request_deserializer": GetMessageClass(method.input_type).FromString,
        "response_serializer": GetMessageClass(method.output_type).SerializeToString,
    }

    def reply(request: Any, context: grpc.ServicerContext) -> Any:
        with _around(Call(method, context), scope):
            return handle(request, context.is_active) if method.client_streaming else handle(request)

    def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        with _around(Call(method, context), scope):
            yield from handle(request, context.is_active)

    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream, **codecs)
    wrap = grpc.stream_unary_rpc_method_handler if method.client_streaming else grpc.unary_unary_rpc_method_handler
    return wrap(reply, **codecs)


@contextmanager
def _around(call: Call, scope: Layer) -> Iterator[None]:
    try:
        with observed(call), _expected_errors(call.method.name), scope(call):
            caller.set(call.principal)
            yield
    except WhilomError as error:
        call.context.abort_with_status(to_status(error))


@contextmanager
def _expected_errors(name: str) -> Iterator[None]:
    try:
        yield
    except grpc.RpcError:
        raise  # The caller has gone.
    except Exception as error:
        raise _expected(name, error) from None


def _expected(name: str, error: Exception) -> WhilomError:
    if isinstance(error, WhilomError):
        return error
    if isinstance(error, ModelError):
        return WhilomError(Reason.EMBEDDER_UNAVAILABLE, f"the embedder failed: {error}")
    log.error("%s met an unexpected error", name, exc_info=error)
    return WhilomError(
        Reason.INTERNAL, f"a fault in Whilom ({type(error).__name__}); the service's log has the details"
    )
