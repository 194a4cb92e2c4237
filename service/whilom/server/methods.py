"""Takes one RPC from bytes to its handler and back, through all that every call passes."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from whilom.domain.errors import Reason, WhilomError, invalid
from whilom.domain.limits import Limits
from whilom.providers.failures import ModelError
from whilom.server.access.gate import Gate
from whilom.server.access.rights import NEEDS
from whilom.server.calls import Call
from whilom.server.database_scope import database_scope
from whilom.server.field_count import require_few_fields
from whilom.server.observing import observed
from whilom.server.sizes import require_sizes
from whilom.wire.errors import to_status

log = logging.getLogger(__name__)

Handle = Callable[..., Any]
"""It takes the request. If either side streams, it also takes a function that says whether the caller is there."""


class Method:
    def __init__(self, method: MethodDescriptor, handle: Handle, gate: Gate, limits: Limits) -> None:
        self._method, self._handle, self._gate, self._limits = method, handle, gate, limits
        self._need = NEEDS[method.name]
        self._request = GetMessageClass(method.input_type)

    @property
    def handler(self) -> "grpc.RpcMethodHandler[bytes, Any]":
        """On the wire one request is a stream of one. Taken so, it is not read until its caller has been let in."""
        serialize = GetMessageClass(self._method.output_type).SerializeToString
        if self._method.server_streaming:
            return grpc.stream_stream_rpc_method_handler(self._stream, response_serializer=serialize)
        return grpc.stream_unary_rpc_method_handler(self._reply, response_serializer=serialize)

    def _reply(self, received: Iterator[bytes], context: grpc.ServicerContext) -> Any:
        with self._around(call := Call(self._method, context)):
            return self._run(call, received)

    def _stream(self, received: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[Any]:
        with self._around(call := Call(self._method, context)), closing(self._run(call, received)) as replies:
            yield from self._gate.replies(call, replies)

    def _run(self, call: Call, received: Iterator[bytes]) -> Any:
        requests = self._gate.requests(call, self._need, (self._parse(call, each) for each in received))
        if self._method.client_streaming:
            return self._handle(requests, call.context.is_active)
        if (request := next(requests, None)) is None:
            raise invalid("the call holds no request; send one")
        if self._method.server_streaming:
            return self._handle(request, partial(self._gate.may_go_on, call))
        return self._handle(request)

    def _parse(self, call: Call, data: bytes) -> Any:
        self._gate.weigh(call, data)
        require_few_fields(data, self._method.input_type, self._limits)
        try:
            request = self._request.FromString(data)
        except DecodeError:
            name = self._method.input_type.name
            raise invalid(f"the bytes are no {name}; send text as UTF-8, and nest metadata 32 deep at most") from None
        require_sizes(request, self._limits)
        return request

    @contextmanager
    def _around(self, call: Call) -> Iterator[None]:
        try:
            with observed(call), self._expected_errors(), database_scope(call), call.held:
                self._gate.admit(call)
                yield
        except WhilomError as error:
            call.context.abort_with_status(to_status(error))

    @contextmanager
    def _expected_errors(self) -> Iterator[None]:
        try:
            yield
        except (WhilomError, grpc.RpcError):
            raise
        except ModelError as error:
            raise WhilomError(Reason.EMBEDDER_UNAVAILABLE, f"the embedder failed: {error}") from None
        except Exception as error:
            log.exception("%s met an unexpected error", self._method.name)
            message = f"a fault in Whilom ({type(error).__name__}); the service's log has the details"
            raise WhilomError(Reason.INTERNAL, message) from None
