"""How long a server asks to be left alone."""

import math
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_LONGEST_SECONDS = 24 * 3600


def retry_after(headers: Mapping[str, str]) -> float | None:
    given = headers.get("retry-after", "")
    waits = (_number(headers.get("retry-after-ms", "")) / 1000, _number(given), _until(given, headers.get("date", "")))
    return next((min(seconds, _LONGEST_SECONDS) for seconds in waits if 0 < seconds < math.inf), None)


def _number(text: str) -> float:
    with suppress(ValueError):
        return float(text)
    return 0


def _until(date: str, servers_now: str) -> float:
    """By the server's own clock, which ours may not agree with."""
    then = _instant(date)
    return (then - (_instant(servers_now) or datetime.now(UTC))).total_seconds() if then else 0


def _instant(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        instant = parsedate_to_datetime(text)
        return instant.replace(tzinfo=instant.tzinfo or UTC)
    return None
