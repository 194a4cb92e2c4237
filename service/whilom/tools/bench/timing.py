"""Runs work for a while, and says how long it took."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Timings:
    seconds: list[float]

    def milliseconds(self, percentile: int) -> float:
        return 1000 * float(numpy.percentile(self.seconds, percentile))

    @property
    def per_second(self) -> float:
        return len(self.seconds) / sum(self.seconds)


def timed(work: Callable[[T], object], items: Iterable[T], seconds: float, at_least: int = 3) -> Timings:
    """One item at a time, until the items or the time run out."""
    taken, deadline = list[float](), time.monotonic() + seconds
    for item in items:
        started = time.perf_counter()
        work(item)
        taken.append(time.perf_counter() - started)
        if len(taken) >= at_least and time.monotonic() > deadline:
            break
    return Timings(taken)


def throughput(work: Callable[[T], object], callers: list[Iterable[T]], seconds: float) -> float:
    """Calls a second, of all the callers at once."""
    with ThreadPoolExecutor(len(callers)) as threads:
        return sum(each.per_second for each in threads.map(lambda items: timed(work, items, seconds), callers))
