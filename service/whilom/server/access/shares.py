"""Keeps one caller, or all together, from taking more than a replica can give."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TLRUCache

from whilom.domain.access import Principal
from whilom.domain.errors import Reason, WhilomError

_BURST_SECONDS = 1
_MOST_PRINCIPALS = 100_000


class Rates:
    """A leaky bucket for each principal. It holds a second's worth of calls, and at least one."""

    def __init__(self) -> None:
        # When each bucket will be empty, which is also when it can be forgotten.
        self._empty_at: TLRUCache[str, float, float] = TLRUCache(
            _MOST_PRINCIPALS, lambda _name, empty_at, _now: empty_at
        )
        self._lock = threading.Lock()

    def take(self, principal: Principal) -> float:
        """Counts a call and returns 0, or returns the seconds until one would be counted."""
        if not (rate := principal.share.calls_per_second):
            return 0
        with self._lock:
            now = time.monotonic()
            level = self._empty_at.get(principal.name, now) - now
            if (excess := level - max(_BURST_SECONDS - 1 / rate, 0)) > 0:
                return excess
            self._empty_at[principal.name] = now + level + 1 / rate
            return 0

    def require(self, principal: Principal) -> None:
        if delay := self.take(principal):
            who, rate = principal.name or "the caller", principal.share.calls_per_second
            message = f"{who} is over its {rate:g} calls a second; wait {delay:,.2f} s, or have the rate raised"
            raise WhilomError(Reason.RATE_LIMITED, message, delay)


class Slots:
    """A call that finds none free is refused, since a queue would only make every caller late."""

    def __init__(self, count: int, refusal: str, retry_seconds: float) -> None:
        self._count, self._refusal, self._retry_seconds = count, refusal, retry_seconds
        self._taken = Counter[str]()
        self._lock = threading.Lock()

    @contextmanager
    def taken(self, by: str = "") -> Iterator[None]:
        """Each name has `count` of its own."""
        with self._lock:
            if self._taken[by] >= self._count:
                raise WhilomError(Reason.OVERLOADED, self._refusal, self._retry_seconds)
            self._taken[by] += 1
        try:
            yield
        finally:
            with self._lock:
                self._taken -= Counter([by])
