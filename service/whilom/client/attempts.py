"""The tries at one call: what each one sends, and whether and when there is another."""

import logging
import math
import random
import time
from collections.abc import Iterable
from typing import Any

import grpc

from whilom.client.target import Target
from whilom.domain.errors import Reason, WhilomError
from whilom.wire.errors import from_status
from whilom.wire.service import BOOKMARK

_Failure = grpc.Call | grpc.aio.AioRpcError

_OUTAGE_DELAYS = (0.2, 0.8)
_RECONNECT_SECONDS = 0.5
_PATIENCE_SECONDS = 60

log = logging.getLogger(__name__)


class Attempts:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._started = time.monotonic()
        self._outages = self._refusals = 0
        self._has_warned = False
        self._token, self._bookmarks = "", frozenset[str]()

    def options(self, *, endless: bool = False) -> dict[str, Any]:
        """For the next try."""
        self._token, self._bookmarks = self._target.token(), self._target.bookmarks.held
        headers = [("authorization", f"Bearer {self._token}")] if self._token else []
        headers += [(BOOKMARK, each) for each in self._bookmarks]
        return {"timeout": None if endless else self._target.timeout, "metadata": tuple(headers)}

    def succeeded(self, trailers: Iterable[Any] | None) -> None:
        self._target.bookmarks.replace(self._bookmarks, (value for key, value in trailers or () if key == BOOKMARK))

    def delay(self, failure: _Failure) -> float:
        """Raises unless the call may be repeated. A write carries a request id, or is harmless to repeat."""
        if failure.code() is grpc.StatusCode.UNAVAILABLE and self._outages < len(_OUTAGE_DELAYS):
            self._outages += 1
            return _OUTAGE_DELAYS[self._outages - 1]
        return self.delay_after_refusal(self.explain(failure))

    def delay_after_refusal(self, error: WhilomError) -> float:
        """Raises unless the service did nothing, and has said when to come back."""
        if error.retry_seconds is None:
            raise error from None
        self._refusals += 1
        # Never sooner than asked, and spread wider each time, so that the refused do not return together.
        delay = error.retry_seconds + random.uniform(0, min(0.01 * 2 ** min(self._refusals, 7), 1))
        waited = time.monotonic() - self._started
        patience = math.inf if error.reason is Reason.QUEUE_FULL else _PATIENCE_SECONDS
        if waited + delay > (self._target.timeout or patience):
            raise error from None
        if waited > _PATIENCE_SECONDS and not self._has_warned:
            self._has_warned = True
            log.warning("Still waiting: %s", error)
        return delay

    def delay_before_reconnecting(self, failure: _Failure) -> float:
        """For a watch, which outlasts outages, overload and a token that is renewed."""
        error = self.explain(failure)
        is_renewed = error.reason is Reason.UNAUTHENTICATED and self._target.token() != self._token
        if failure.code() is grpc.StatusCode.UNAVAILABLE or is_renewed or error.retry_seconds is not None:
            return max(_RECONNECT_SECONDS, error.retry_seconds or 0)
        raise error from None

    def explain(self, failure: _Failure) -> WhilomError:
        trailers = dict(tuple(failure.trailing_metadata() or ()))
        return from_status(failure.code(), failure.details() or "", trailers, self._target.address)
