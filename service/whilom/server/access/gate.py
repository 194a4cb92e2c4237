"""What every call passes before its handler sees it, and every message of a stream after that."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.database import Database
from whilom.server.access.authentication import Authenticator
from whilom.server.access.rights import Need
from whilom.server.access.settings import AccessSettings
from whilom.server.access.shares import Rates, Slots
from whilom.server.calls import Call, caller

T = TypeVar("T")

_LONGEST_SLEEP_SECONDS = 0.5


class Gate:
    def __init__(self, settings: AccessSettings, database: Database) -> None:
        self._authenticator, self._rates = Authenticator(settings, database), Rates()
        self._calls = Slots(settings.concurrent_calls, "WHILOM_CONCURRENT_CALLS", retry_seconds=0.25)
        # These mostly wait, and would otherwise keep out the calls that work.
        self._streams = Slots(settings.concurrent_streams, "WHILOM_CONCURRENT_STREAMS", retry_seconds=1)

    @contextmanager
    def admit(self, call: Call) -> Iterator[None]:
        method = call.method
        is_long = method.client_streaming or method.server_streaming or method.name == "WaitIngestion"
        with (self._streams if is_long else self._calls).taken():
            call.principal = self._authenticator.principal(call)
            self._rates.require(call.principal)
            caller.set(call.principal)
            yield

    def requests(self, call: Call, need: Need, received: Iterator[Any]) -> Iterator[Any]:
        """The later messages of a stream need not name its space again."""
        for number, request in enumerate(received):
            if number:
                self._await_turn(call)
                self._authenticator.principal(call)
            if not number or getattr(request, "space", None):
                need.require(call.principal, request)
            yield request

    def replies(self, call: Call, made: Iterator[T]) -> Iterator[T]:
        """A stream must not outlive its credential."""
        for reply in made:
            self._authenticator.principal(call)
            yield reply

    def _await_turn(self, call: Call) -> None:
        """A stream that is over its rate is slowed, since a refusal would come after part of it was done."""
        while delay := self._rates.take(call.principal):
            if not call.context.is_active():
                raise WhilomError(Reason.DEADLINE_EXCEEDED, "the call ended while it waited for its rate; allow longer")
            time.sleep(min(delay, _LONGEST_SLEEP_SECONDS))
