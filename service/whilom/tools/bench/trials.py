"""The measurements that are taken alike of every system, on one store."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from random import Random
from statistics import fmean

from whilom.tools.bench import world
from whilom.tools.bench.figures import Figure, Findings, Measure
from whilom.tools.bench.store import LARGE_SPACE, Store
from whilom.tools.bench.system import Search, System
from whilom.tools.bench.timing import Timings, throughput, timed
from whilom.tools.bench.world import Question

_CALLERS = 4
_SCORED_QUESTIONS = 60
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
        return world.people_within(self.store.facts)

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
        timings = self._billed(system, partial(timed, add, news, self.seconds), 1)
        self._percentiles(system.name, timings, Measure.MESSAGE_P50, Measure.MESSAGE_P95)
        batches, backfill = world.in_batches(news, system.backfill_size), partial(system.backfill, LARGE_SPACE)
        timings = self._billed(system, partial(timed, backfill, batches, self.seconds), system.backfill_size)
        self.note(system.name, Measure.BACKFILL, system.backfill_size * timings.per_second)
        self._recall_during(system, lambda: backfill(next(batches)))

    def _recall(self, name: str, search: Callable[[str], list[str]]) -> None:
        shares = []

        def ask(question: Question) -> None:
            found = search(question.text)
            shares.append(fmean(each in found for each in question.evidence))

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
                timings = timed(lambda question: search(LARGE_SPACE, question.text), asked, self.seconds)
            finally:
                is_over.set()
            writing.result()
        self.note(system.name, Measure.DURING_BACKFILL, timings.milliseconds(95))

    def _billed(self, system: System, work: Callable[[], Timings], batch_size: int) -> Timings:
        use = system.model_use
        calls, tokens, timings = use.calls, use.tokens, work()
        of_one, of_many = (
            (Measure.MESSAGE_CALLS, Measure.MESSAGE_TOKENS),
            (Measure.BACKFILL_CALLS, Measure.BACKFILL_TOKENS),
        )
        for measure, used in zip(
            of_one if batch_size == 1 else of_many, (use.calls - calls, use.tokens - tokens), strict=True
        ):
            self.note(system.name, measure, used / batch_size / len(timings.seconds))
        return timings

    def _percentiles(self, name: str, timings: Timings, median: Measure, tail: Measure) -> None:
        self.note(name, median, timings.milliseconds(50))
        self.note(name, tail, timings.milliseconds(95))


def _in_tiny_spaces(spaces: int) -> Iterator[tuple[str, Question]]:
    chance = Random(1)
    while True:
        number = chance.randrange(spaces)
        yield f"tiny-{number}", world.tiny_space(number)[1]
