"""What every call passes before its handler sees it, and every message of a stream after that."""

import math
import time
from collections.abc import Iterator
from typing import Any, TypeVar

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import MIB
from whilom.graph.database import Database
from whilom.server.access.authentication import Authenticator
from whilom.server.access.rights import Need
from whilom.server.access.settings import AccessSettings
from whilom.server.access.shares import Rates, Slots
from whilom.server.calls import Call, caller

T = TypeVar("T")

_LONGEST_SLEEP_SECONDS = 0.5
_SHARE_OF_ONE_PRINCIPAL = 0.75
_LARGE_BYTES, _LARGE_AT_ONCE = 8 * MIB, 2


class _Room:
    """The slots of one kind of call, of which no one principal may take all."""

    def __init__(self, count: int, setting: str, retry_seconds: float) -> None:
        own, fix = math.ceil(count * _SHARE_OF_ONE_PRINCIPAL), f"try again shortly, add replicas, or raise {setting}"
        self.of_all = Slots(count, f"the replica is full at {count:,} calls; {fix}", retry_seconds)
        self.of_one = Slots(own, f"the caller has its {own:,} calls under way on this replica; {fix}", retry_seconds)


class Gate:
    def __init__(self, settings: AccessSettings, database: Database) -> None:
        self._authenticator, self._rates = Authenticator(settings, database), Rates()
        self._calls = _Room(settings.concurrent_calls, "WHILOM_CONCURRENT_CALLS", retry_seconds=0.25)
        # These mostly wait, and would otherwise keep out the calls that work.
        self._streams = _Room(settings.concurrent_streams, "WHILOM_CONCURRENT_STREAMS", retry_seconds=1)
        self._large = Slots(_LARGE_AT_ONCE, "the replica is busy with other large requests; try again shortly", 2)

    def admit(self, call: Call) -> None:
        method = call.method
        is_long = method.client_streaming or method.server_streaming or method.name == "WaitIngestion"
        room = self._streams if is_long else self._calls
        call.held.enter_context(room.of_all.taken())
        call.principal = self._authenticator.principal(call)
        if call.principal.name:
            call.held.enter_context(room.of_one.taken(by=call.principal.name))
        self._rates.require(call.principal)
        caller.set(call.principal)

    def weigh(self, call: Call, data: bytes) -> None:
        """A request takes many times its size in memory while it is worked on."""
        if len(data) > _LARGE_BYTES and not call.method.client_streaming:
            call.held.enter_context(self._large.taken())

    def requests(self, call: Call, need: Need, received: Iterator[Any]) -> Iterator[Any]:
        """The later messages of a stream need not name its space again."""
        for number, request in enumerate(received):
            if number:
                self._await_turn(call)
                self._authenticator.principal(call)
            if not number or getattr(request, "space", None):
                need.require(call.principal, request)
            yield request

    def may_go_on(self, call: Call) -> bool:
        """For a stream that has nothing to send yet, and must not outlive its caller or its credential."""
        try:
            self._authenticator.principal(call)
        except WhilomError as error:
            return error.reason is not Reason.UNAUTHENTICATED and call.context.is_active()
        return call.context.is_active()

    def replies(self, call: Call, made: Iterator[T]) -> Iterator[T]:
        try:
            for reply in made:
                self._authenticator.principal(call)
                yield reply
        except WhilomError:
            # A handler that was told to stop does not know why.
            self._authenticator.principal(call)
            raise

    def _await_turn(self, call: Call) -> None:
        """A stream that is over its rate is slowed, since a refusal would come after part of it was done."""
        while delay := self._rates.take(call.principal):
            if not call.context.is_active():
                raise WhilomError(Reason.DEADLINE_EXCEEDED, "the call ended while it waited for its rate; allow longer")
            time.sleep(min(delay, _LONGEST_SLEEP_SECONDS))
