"""Measure what a fact, a passage and a space take on disk, what each call takes of CPU, and what many spaces change.

    uv run scripts/measure_sizing.py [--facts 6000] [--messages 1000] [--spaces 2000] [--calls 50]

Neo4j Community writes all to disk only when it stops, so the service runs three times, and each run adds one kind of
thing. Bytes leave out the transaction logs, and what the run added of the kinds before. CPU is that of the whole
process, less what it uses when idle.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import neo4j
from own_service import Connection, own_service
from workload import claim, message, question

from whilom.tools.serving import Served

_PARTS = {"vector-": "vector indexes", "fulltext-": "text indexes", "schema": "other indexes", "": "store"}
_KINDS = {
    "Fact": "a fact, with its claim and half an entity",
    "Passage": "a passage, with its episode and job but no facts",
    "Space": "a space, with one revision but no facts",
}
_BATCH = 500


def stored_bytes(data: Path) -> Counter[str]:
    sizes, root = Counter[str](), data / "neo4j/data/databases/neo4j"
    for file in root.rglob("*"):
        part = next(part for word, part in _PARTS.items() if word in str(file.relative_to(root)))
        with suppress(FileNotFoundError):  # Lucene merges its files in the background.
            sizes[part] += file.stat().st_size if file.is_file() else 0
    return sizes


def stored_nodes(service: Served) -> Counter[str]:
    connection = service.connection
    with neo4j.GraphDatabase.driver(connection.uri, auth=(connection.user, connection.password)) as driver:
        count = "MATCH (n:$($label)) RETURN count(n)"
        return Counter({label: driver.execute_query(count, label=label).records[0][0] for label in _KINDS})


def median_ms(work: Callable[[], object], calls: int) -> float:
    times = []
    for _ in range(calls):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


class Run:
    def __init__(self, service: Served, calls: int) -> None:
        self._service, self._connection, self._calls = service, Connection(service), calls
        self._chance, self._idle = Random(1), [0.0, 0.0]

    def facts(self, total: int) -> None:
        with self._cpu("a claim in bulk, from a cold start", total):
            for first in range(0, total, _BATCH):
                numbers = range(first, min(first + _BATCH, total))
                claims = [claim(self._chance, f"Customer {number // 2}") for number in numbers]
                self._connection.call("AssertClaims", space="facts", claims=claims)

    def messages(self, total: int) -> None:
        with self._cpu("a message in bulk, stored and read, from a cold start", total):
            for first in range(0, total, _BATCH):
                self._say("messages", min(_BATCH, total - first))

    def spaces(self, total: int) -> None:
        def create(number: int) -> None:
            self._connection.call("AssertClaims", space=f"user-{number}", claims=[claim(Random(number))])

        for work in self._small_space("warm-up"):
            median_ms(work, self._calls)
        self._latencies("a few")
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(create, range(total)))
        self._latencies(f"{total:,}")
        self._costs()

    def _small_space(self, space: str) -> tuple[Callable[[], object], Callable[[], object]]:
        """A recall and a write, in a new space of 20 messages and 20 claims."""
        call, chance = self._connection.call, Random(2)
        call("AssertClaims", space=space, claims=[claim(chance) for _ in range(20)])
        self._say(space, 20)
        return (
            lambda: call("Recall", space=space, question=question(chance)),
            lambda: call("AssertClaims", space=space, claims=[claim(chance)]),
        )

    def _latencies(self, others: str) -> None:
        recall, write = (median_ms(each, self._calls) for each in self._small_space(f"among {others}"))
        print(f"A small space among {others}: recall {recall:.0f} ms, write {write:.0f} ms (medians)", flush=True)

    def _costs(self) -> None:
        recall, write = self._small_space("costs")
        before = self._seconds()
        time.sleep(3)
        self._idle = [(after - first) / 3 for first, after in zip(before, self._seconds(), strict=True)]
        works = {"a recall": recall, "a write of one claim": write}
        for what, work in (works | {"a message, stored and read": lambda: self._say("costs", 1)}).items():
            work()
            with self._cpu(what, self._calls):
                median_ms(work, self._calls)

    def _say(self, space: str, count: int) -> None:
        self._connection.call("AddEpisodes", space=space, episodes=[message(self._chance) for _ in range(count)])
        self._connection.settle(space)

    def _seconds(self) -> list[float]:
        return [sum(each.cpu_times()[:2]) for each in (self._service.process, self._service.neo4j)]

    @contextmanager
    def _cpu(self, what: str, count: int) -> Iterator[None]:
        before, start = self._seconds(), time.monotonic()
        yield
        passed, uses = time.monotonic() - start, zip(before, self._seconds(), self._idle, strict=True)
        own, store = ((after - first - idle * passed) / count * 1000 for first, after, idle in uses)
        print(f"CPU of {what}: Whilom {own:.1f} ms, Neo4j {store:.1f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"facts": 6000, "messages": 1000, "spaces": 2000, "calls": 50}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    runs = (Run.facts, given.facts), (Run.messages, given.messages), (Run.spaces, given.spaces)
    costs: dict[str, dict[str, float]] = {}
    with TemporaryDirectory() as folder:
        for label, (add, total) in zip(_KINDS, runs, strict=True):
            with own_service(Path(folder)) as service:
                size, nodes = stored_bytes(service.data), stored_nodes(service)
                add(Run(service, given.calls), total)
                added = stored_nodes(service) - nodes
            grown = stored_bytes(service.data)
            grown.subtract(size)
            costs[label] = {
                part: (grown[part] - sum(added[kind] * cost[part] for kind, cost in costs.items())) / added[label]
                for part in _PARTS.values()
            }
            parts = ", ".join(f"{part} {each:,.0f}" for part, each in costs[label].items())
            print(f"Bytes of {_KINDS[label]}: {sum(costs[label].values()):,.0f} ({parts}), from {dict(added)}")


if __name__ == "__main__":
    main()
