"""What the two clients' operations are made of.

An operation is a generator. It yields each request and is sent the response, so the same code serves
both clients, which differ only in how they carry a request.
"""

import uuid
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import update_wrapper
from inspect import Parameter, Signature, signature
from typing import Any, Generic, Protocol, TypeVar

from google.protobuf.message import Message

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound="PagedResponse")
Steps = Generator[Message, Any, T]

PAGE_SIZE = 500


class PagedResponse(Protocol):
    next_page_token: str


@dataclass(frozen=True, slots=True)
class Page(Generic[T, R]):
    items: Sequence[T]
    response: R


def method_name(request: Message) -> str:
    return request.DESCRIPTOR.name.removesuffix("Request")


def batch_request_id(given: str, batch: int) -> str:
    if not given:
        return new_request_id()
    return f"{given}/{batch}" if batch else given


def new_request_id() -> str:
    return uuid.uuid4().hex


def as_method(operation: Callable[..., Any], supplied: int) -> Callable[[F], F]:
    """Gives a method an operation's help, with `self` for the first arguments, which the client supplies."""
    whole = signature(operation)
    parameters = [Parameter("self", Parameter.POSITIONAL_ONLY), *list(whole.parameters.values())[supplied:]]

    def described(method: F) -> F:
        update_wrapper(method, operation).__dict__["__signature__"] = Signature(parameters)
        return method

    return described
