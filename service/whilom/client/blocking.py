"""The synchronous client. It is safe to share between threads."""

import time
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

import grpc
from google.protobuf.message import Message

from whilom.client import operations, reads, writes
from whilom.client.calls import CHANNEL_OPTIONS, Page, Steps, Target, method_name
from whilom.v1.service_pb2_grpc import WhilomServiceStub

P = ParamSpec("P")
T = TypeVar("T")


class _Caller:
    def __init__(self, stub: Any, target: Target, space: str) -> None:
        self._stub, self._target, self._space = stub, target, space

    def _run(self, steps: Steps[T]) -> T:
        try:
            request = next(steps)
            while True:
                request = steps.send(self._call(request))
        except StopIteration as finished:
            return cast(T, finished.value)

    def _call(self, request: Message) -> Any:
        failures = 0
        while True:
            try:
                return getattr(self._stub, method_name(request))(request, **self._target.options)
            except grpc.RpcError as error:
                time.sleep(self._target.delay_before_retry(cast(grpc.Call, error), failures))
                failures += 1


def _once(operation: Callable[Concatenate[str, P], Steps[T]]) -> Callable[Concatenate[_Caller, P], T]:
    @wraps(operation)
    def method(self: _Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._run(operation(self._space, *args, **kwargs))

    return method


def _paged(
    operation: Callable[Concatenate[str, str, P], Steps[Page[T]]],
) -> Callable[Concatenate[_Caller, P], Iterator[T]]:
    @wraps(operation)
    def method(self: _Caller, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        token = ""
        while True:
            page = self._run(operation(self._space, token, *args, **kwargs))
            yield from page.items
            if not (token := page.next_token):
                return

    return method


class Space(_Caller):
    """One memory. Get it from `Client.space`."""

    remember = _once(writes.remember)
    add_episodes = _once(writes.add_episodes)
    assert_claims = _once(writes.assert_claims)
    set_ontology = _once(writes.set_ontology)

    recall = _once(reads.recall)
    facts = _paged(reads.facts)
    episodes = _paged(reads.episodes)
    neighbourhood = _once(reads.neighbourhood)
    paths = _once(reads.paths)
    get_ontology = _once(reads.get_ontology)

    wait = _once(operations.wait)
    jobs = _paged(operations.jobs)
    retry = _once(operations.retry)
    status = _once(operations.status)
    update = _once(operations.update)
    delete = _once(operations.delete)


class Client(_Caller):
    """A connection to Whilom. Failures raise `WhilomError`.

    `address` and `token` default to WHILOM_ADDRESS and WHILOM_TOKEN. `timeout` is in seconds, for each call.
    """

    def __init__(self, address: str | None = None, *, token: str | None = None, timeout: float | None = None) -> None:
        target = Target(address, token, timeout)
        self._channel = grpc.insecure_channel(target.address, CHANNEL_OPTIONS)
        super().__init__(cast(Any, WhilomServiceStub)(self._channel), target, space="")

    status = _once(operations.status)
    spaces = _paged(operations.spaces)

    def space(self, name: str) -> Space:
        """Makes no call. The first write creates the space."""
        return Space(self._stub, self._target, name)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
