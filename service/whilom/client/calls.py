"""What the two clients share below their operations: the channel's settings, and when to try again.

An operation is a generator. It yields each request and is sent the response, so the same code serves
both clients, which differ only in how they carry a request.
"""

import logging
import os
import uuid
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import grpc
from google.protobuf.message import Message

from whilom.domain.errors import Reason, WhilomError
from whilom.wire.errors import from_status

T = TypeVar("T")
R = TypeVar("R", bound="PagedResponse")
Steps = Generator[Message, Any, T]
_Failure = grpc.Call | grpc.aio.AioRpcError

DEFAULT_ADDRESS = "127.0.0.1:7420"
CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", -1),
    # A channel otherwise waits up to two minutes before it notices that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
)
PAGE_SIZE = 500
RECONNECT_SECONDS = 0.5
_RETRY_DELAYS = (0.2, 0.8)
_QUEUE_SECONDS, _PATIENT_TRIES = 1.0, 60

log = logging.getLogger(__name__)


class PagedResponse(Protocol):
    next_page_token: str


@dataclass(frozen=True, slots=True)
class Page(Generic[T, R]):
    items: Sequence[T]
    response: R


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
        self.endless_options = {**self.options, "timeout": None}

    def delay_before_retry(self, error: _Failure, failures: int) -> float:
        """Raises unless the call may be repeated. A write carries a request id, or is harmless to repeat."""
        if error.code() is grpc.StatusCode.UNAVAILABLE and failures < len(_RETRY_DELAYS):
            return _RETRY_DELAYS[failures]
        explained, timeout = self.explain(error), self.options["timeout"]
        if explained.reason is not Reason.QUEUE_FULL or (timeout and failures * _QUEUE_SECONDS >= timeout):
            raise explained from None
        if failures == _PATIENT_TRIES:
            log.warning("Waiting for room in the queue; `whilom status` shows what holds it up")
        return _QUEUE_SECONDS

    def raise_unless_unavailable(self, error: _Failure) -> None:
        if error.code() is not grpc.StatusCode.UNAVAILABLE:
            raise self.explain(error) from None

    def explain(self, error: _Failure) -> WhilomError:
        trailers = dict(tuple(error.trailing_metadata() or ()))
        return from_status(error.code(), error.details() or "", trailers, self.address)


def method_name(request: Message) -> str:
    return request.DESCRIPTOR.name.removesuffix("Request")


def batch_request_id(given: str, batch: int) -> str:
    if not given:
        return new_request_id()
    return f"{given}/{batch}" if batch else given


def new_request_id() -> str:
    return uuid.uuid4().hex
