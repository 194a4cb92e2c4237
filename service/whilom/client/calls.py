"""What the two clients share below their operations: the channel's settings, and when to try again.

An operation is a generator. It yields each request and is sent the response, so the same code serves
both clients, which differ only in how they carry a request.
"""

import os
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc
from google.protobuf.message import Message

from whilom.domain.errors import Reason, WhilomError
from whilom.wire.errors import from_status

T = TypeVar("T")
Steps = Generator[Message, Any, T]

DEFAULT_ADDRESS = "127.0.0.1:7420"
CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", -1),
    # A channel otherwise waits up to two minutes before it notices that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
)
_RETRY_DELAYS = (0.2, 0.8)


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    next_token: str


class Target:
    def __init__(self, address: str | None, token: str | None, timeout: float | None) -> None:
        self.address = address or os.environ.get("WHILOM_ADDRESS") or DEFAULT_ADDRESS
        token = token or os.environ.get("WHILOM_TOKEN")
        if token and not (token.isascii() and token.isprintable()):
            raise WhilomError(Reason.INVALID_INPUT, "the token holds a character that no token has; copy it again")
        self.options: dict[str, Any] = {
            "timeout": timeout,
            "metadata": (("authorization", f"Bearer {token}"),) if token else (),
        }

    def delay_before_retry(self, error: "grpc.Call | grpc.aio.AioRpcError", failures: int) -> float:
        """Raises unless the call may be repeated. Every write carries a request id, which makes that safe."""
        if error.code() is grpc.StatusCode.UNAVAILABLE and failures < len(_RETRY_DELAYS):
            return _RETRY_DELAYS[failures]
        trailers = dict(tuple(error.trailing_metadata() or ()))
        raise from_status(error.code(), error.details() or "", trailers, self.address) from None


def method_name(request: Message) -> str:
    return request.DESCRIPTOR.name.removesuffix("Request")
