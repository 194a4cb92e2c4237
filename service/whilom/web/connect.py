"""Offers each RPC of the protos over the Connect protocol, by passing it on to the gRPC service."""

import math
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import grpc
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from protobuf.wkt import Any as Packed

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.limits import MIB
from whilom.web.bodies import Body, Unread
from whilom.web.streams import finished_call
from whilom.wire.errors import from_status, reason_name, status_code, status_message
from whilom.wire.service import BOOKMARK, SERVICE

_MOST_BYTES = 8 * MIB
"""JSON is parsed before the service has seen its token, and takes many times its size in memory."""
_FORWARDED = ("authorization", "traceparent", BOOKMARK)

_Context = RequestContext[Body, Body]


@dataclass(frozen=True, slots=True)
class Upstream:
    channel: grpc.aio.Channel
    blocking: grpc.Channel
    address: str
    authorization: Callable[[str], str]
    """From the header that a caller sent to the one that the service gets."""


class Connect(ConnectASGIApplication[Upstream]):
    def __init__(self, upstream: Upstream) -> None:
        relays = [_Relay(method, upstream) for method in SERVICE.methods]
        super().__init__(
            service=upstream,
            endpoints=lambda _: {relay.path: relay.endpoint() for relay in relays},
            read_max_bytes=_MOST_BYTES,
            codecs=[Unread("json"), Unread("proto")],
        )

    @property
    def path(self) -> str:
        return f"/{SERVICE.full_name}"


class _Relay:
    def __init__(self, method: Any, upstream: Upstream) -> None:
        self._method, self._upstream = method, upstream
        self.path = f"/{SERVICE.full_name}/{method.name}"

    def endpoint(self) -> Any:
        if self._method.client_streaming:
            return Endpoint.client_stream(self._info(StreamType.CLIENT_STREAM), self._reply_to_stream)
        if self._method.server_streaming:
            return Endpoint.server_stream(self._info(StreamType.SERVER_STREAM), self._replies)
        return Endpoint.unary(self._info(StreamType.UNARY), self._reply)

    def _info(self, stream_type: StreamType) -> MethodInfo[Body, Body]:
        """No RPC is said to be free of side effects, so none takes a GET, which any page could send."""
        return MethodInfo(
            name=self._method.name,
            service_name=SERVICE.full_name,
            input=Body,
            output=Body,
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=stream_type,
        )

    async def _reply(self, sent: Body, context: _Context) -> Body:
        """On the wire one reply is a stream of one."""
        (reply,) = [each async for each in self._replies(sent, context)]
        return reply

    async def _replies(self, sent: Body, context: _Context) -> AsyncIterator[Body]:
        with self._refusing(context):
            request = await sent.to_binary(self._method.input_type)
            start: Any = self._upstream.channel.unary_stream(self.path)
            call = start(request, **_options(context, self._upstream))
            try:
                async for reply in call:
                    yield await self._encoded(reply, context)
                _pass_back(await call.trailing_metadata(), context)
            finally:
                call.cancel()

    async def _reply_to_stream(self, sent: AsyncIterator[Body], context: _Context) -> Body:
        with self._refusing(context):
            method: Any = self._upstream.blocking.stream_unary(self.path)
            start = partial(method.future, **_options(context, self._upstream))
            call = await finished_call(start, (await each.to_binary(self._method.input_type) async for each in sent))
            _pass_back(call.trailing_metadata(), context)
            return await self._encoded(call.result(), context)

    async def _encoded(self, reply: bytes, context: _Context) -> Body:
        is_json = "json" in context.request_headers["content-type"].lower().partition(";")[0]
        return await Body.of(reply, self._method.output_type, is_json)

    @contextmanager
    def _refusing(self, context: _Context) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            call: Any = error
            trailers = dict(iter(call.trailing_metadata() or ()))
            failure = from_status(call.code(), call.details() or "", trailers, self._upstream.address)
            raise _refusal(failure, context) from None
        except WhilomError as error:
            raise _refusal(error, context) from None


def _options(context: _Context, upstream: Upstream) -> dict[str, Any]:
    given = [(name, value) for name in _FORWARDED for value in context.request_headers.getall(name)]
    if unfit := [name for name, value in given if not (value.isascii() and value.isprintable())]:
        raise invalid(f"the header {unfit[0]} may hold only printable ASCII; copy it again")
    # HTTP libraries join the values of a repeated header.
    marks = [(name, each.strip()) for name, value in given if name == BOOKMARK for each in value.split(",")]
    tokens = [(name, upstream.authorization(value)) for name, value in given if name == "authorization"]
    traces, left = [each for each in given if each[0] == "traceparent"], context.timeout_ms
    return {"metadata": [*marks, *tokens, *traces], "timeout": left and left / 1000}


def _pass_back(trailers: Iterable[tuple[str, str]] | None, context: _Context) -> None:
    for name, value in trailers or ():
        if name == BOOKMARK:
            context.response_trailers.add(name, value)


def _refusal(error: WhilomError, context: _Context) -> ConnectError:
    """The details are in base64, so headers repeat them for callers with no stubs."""
    context.response_headers["whilom-reason"] = reason_name(error.reason)
    if error.retry_seconds is not None:
        context.response_headers["retry-after"] = str(math.ceil(error.retry_seconds))
    details = [Packed(type_url=each.type_url, value=each.value) for each in status_message(error).details]
    return ConnectError(Code[status_code(error.reason).name], str(error), details)
