"""Counts, traces and logs calls."""

from collections.abc import Iterator
from contextlib import contextmanager

from whilom.server.calls import Call


@contextmanager
def observed(call: Call) -> Iterator[None]:
    yield
