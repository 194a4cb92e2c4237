"""The measurements that are taken alike of every system, on one store."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeVar

from whilom.tools.bench import world
from whilom.tools.bench.figures import Figure, Findings, Measure
from whilom.tools.bench.store import LARGE_SPACE, Store
from whilom.tools.bench.system import Search, System
from whilom.tools.bench.timing import Timings, throughput, timed
from whilom.tools.bench.world import Question

T = TypeVar("T")

_CALLERS = 4
_SCORED_QUESTIONS, _FEWEST_FOR_A_TAIL = 60, 20
# Neo4j's compiler needs this many calls. A system that is too slow for them in the time has kept it busy anyway.
_WARMING_READS, _WARMING_WRITES, _WARMING_TURNS = 1_000, 100, 8


@dataclass(frozen=True)
class Trials:
    store: Store
    seconds: float
    """Of each measurement."""
    findings: Findings

    @cached_property
    def people(self) -> int:
        return world.people_within(self.store.loaded_facts)

    def note(self, system: str, measure: Measure, value: float) -> None:
        self.findings.figures.append(Figure(self.store.facts, measure, system, value))

    def warm(self, ask: Callable[[Question], object]) -> None:
        timed(ask, islice(world.questions(self.people, seed=0), _WARMING_READS), _WARMING_TURNS * self.seconds)

    def latency(self, name: str, ask: Callable[[Question], object]) -> None:
        timings = timed(ask, world.questions(self.people, seed=1), self.seconds, _SCORED_QUESTIONS)
        self._percentiles(name, timings, Measure.RECALL_P50, Measure.RECALL_P95)

    def median(self, name: str, measure: Measure, search: Search, asked: Iterable[tuple[str, Question]]) -> None:
        timings = timed(lambda each: search(each[0], each[1].text), asked, self.seconds)
        self.note(name, measure, timings.milliseconds(50))

    def reads(self, system: System) -> None:
        default = next(iter(system.searches().values()))
        self.warm(lambda question: default(LARGE_SPACE, question.text))
        for name, search in system.searches().items():
            self._recall(name, partial(search, LARGE_SPACE))
        callers: list[Iterable[Question]] = [world.questions(self.people, seed=2 + n) for n in range(_CALLERS)]
        rate = throughput(lambda question: default(LARGE_SPACE, question.text), callers, self.seconds)
        self.note(system.name, Measure.THROUGHPUT, rate)
        at_the_hub = ((LARGE_SPACE, each) for each in world.questions_at_the_hub(self.people, seed=1))
        self.median(system.name, Measure.AT_THE_HUB, default, at_the_hub)
        if tiny_spaces := self.store.tiny_spaces:
            self.median(system.name, Measure.IN_A_TINY_SPACE, default, _in_tiny_spaces(tiny_spaces))

    def writes(self, system: System) -> None:
        news, add = world.news(), partial(system.add, LARGE_SPACE)
        timed(add, islice(news, _WARMING_WRITES), _WARMING_TURNS * self.seconds / 2)
        single = _billed(system, add, news, self.seconds, size=1)
        self._percentiles(system.name, single.timings, Measure.MESSAGE_P50, Measure.MESSAGE_P95)
        self.note(system.name, Measure.MESSAGE_CALLS, single.calls)
        self.note(system.name, Measure.MESSAGE_TOKENS, single.tokens)
        backfill = partial(system.backfill, LARGE_SPACE)
        backfill(list(islice(news, min(system.backfill_sizes))))
        tries = (_billed(system, backfill, world.in_batches(news, n), self.seconds, n) for n in system.backfill_sizes)
        best = max(tries, key=lambda each: each.rate)
        self.note(system.name, Measure.BACKFILL, best.rate)
        self.note(system.name, Measure.BACKFILL_CALLS, best.calls)
        self.note(system.name, Measure.BACKFILL_TOKENS, best.tokens)
        self._recall_during(system, lambda: backfill(list(islice(news, best.size))))

    def _recall(self, name: str, search: Callable[[str], list[str]]) -> None:
        shares = []

        def ask(question: Question) -> None:
            found = search(question.text)
            shares.append(fmean(each in found for each in question.evidence))

        timed(lambda question: search(question.text), world.questions(self.people, seed=0), self.seconds / 2)
        self.latency(name, ask)
        self.note(name, Measure.EVIDENCE, 100 * fmean(shares[:_SCORED_QUESTIONS]))

    def _recall_during(self, system: System, backfill: Callable[[], None]) -> None:
        search, is_over = next(iter(system.searches().values())), threading.Event()

        def keep_writing() -> None:
            while not is_over.is_set():
                backfill()

        with ThreadPoolExecutor(1) as thread:
            writing = thread.submit(keep_writing)
            try:
                asked = world.questions(self.people, seed=9)
                timings = timed(
                    lambda question: search(LARGE_SPACE, question.text), asked, self.seconds, _FEWEST_FOR_A_TAIL
                )
            finally:
                is_over.set()
            writing.result()
        self.note(system.name, Measure.DURING_BACKFILL, timings.milliseconds(95))

    def _percentiles(self, name: str, timings: Timings, median: Measure, tail: Measure) -> None:
        self.note(name, median, timings.milliseconds(50))
        if len(timings.seconds) >= _FEWEST_FOR_A_TAIL:
            self.note(name, tail, timings.milliseconds(95))


class _Bill(NamedTuple):
    timings: Timings
    size: int
    calls: float
    tokens: float
    """These two are of one message."""

    @property
    def rate(self) -> float:
        return self.size * self.timings.per_second


def _billed(system: System, write: Callable[[T], None], items: Iterable[T], seconds: float, size: int) -> _Bill:
    """Each item is `size` messages."""
    use = system.model_use
    calls, tokens, timings = use.calls, use.tokens, timed(write, items, seconds, at_least=3 if size == 1 else 1)
    messages = size * len(timings.seconds)
    return _Bill(timings, size, (use.calls - calls) / messages, (use.tokens - tokens) / messages)


def _in_tiny_spaces(spaces: int) -> Iterator[tuple[str, Question]]:
    chance = Random(1)
    while True:
        number = chance.randrange(spaces)
        yield f"tiny-{number}", world.tiny_space(number)[1]
