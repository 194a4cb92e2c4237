"""Put a steady, mixed load on a service of its own, and fail if a call fails or the service grows.

    uv run scripts/measure_load.py [--minutes 10] [--clients 4] [--rate 16] [--spaces 200]

The first three tenths of the time are warm-up. Of the rest, the median of the last third may pass that of the first
by no more than ALLOWED. Neo4j's memory follows its heap and its cache, so it has a ceiling instead.
"""

import argparse
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import grpc
import psutil
from own_service import HEAP_MIB, MIB, PAGE_CACHE_MIB, Connection, own_service
from workload import PEOPLE, claim, message, question

from whilom.tools.serving import Served

MIX = {"add": 20, "assert_claims": 15, "recall": 25, "facts": 12, "history": 8, "match": 8}
MIX |= {"watch": 5, "cancel": 5, "reconnect": 2}
ALLOWED = {"service_mib": 25, "threads": 4, "files": 4, "to_neo4j": 4, "from_clients": 2}
NEO4J_CEILING_MIB = HEAP_MIB + PAGE_CACHE_MIB + 1024
WARM_UP = 0.3
_JOIN = [
    {"predicate": predicate, "roles": [{"name": "person", "text": "?who"}, {"name": role, "text": f"?{role}"}]}
    for predicate, role in (("lives_in", "place"), ("works_at", "employer"))
]


class Sample(NamedTuple):
    service_mib: float
    threads: int
    files: int
    to_neo4j: int
    from_clients: int
    neo4j_mib: float


class Outcome(NamedTuple):
    at: float
    kind: str
    seconds: float
    error: str


class User:
    def __init__(self, service: Served, seed: int, spaces: list[str]) -> None:
        self._service, self._chance, self._spaces = service, Random(seed), spaces
        self.connection = Connection(service)

    def run(self, start: float, end: float, pause: float, outcomes: list[Outcome]) -> None:
        """It keeps to its rate, but does not make up for time that it has lost."""
        while (began := time.monotonic()) < end:
            (kind,), error = self._chance.choices(list(MIX), list(MIX.values())), ""
            try:
                getattr(self, kind)(self._chance.choice(self._spaces))
            except grpc.RpcError as failure:
                error = f"{kind}: {failure.code().name}: {failure.details()}"
            outcomes.append(Outcome(began - start, kind, time.monotonic() - began, error))
            time.sleep(max(0, began + pause - time.monotonic()))

    def add(self, space: str) -> None:
        self.connection.call("AddEpisodes", space=space, episodes=[message(self._chance)])

    def assert_claims(self, space: str) -> None:
        self.connection.call("AssertClaims", space=space, claims=[claim(self._chance) for _ in range(3)])

    def recall(self, space: str) -> None:
        self.connection.call("Recall", space=space, question=question(self._chance))

    def facts(self, space: str) -> None:
        self.connection.call("ListFacts", space=space, page_size=20)

    def history(self, space: str) -> None:
        self.connection.call("GetHistory", space=space, about=self._chance.choice(PEOPLE))

    def match(self, space: str) -> None:
        self.connection.call("Match", space=space, query={"patterns": _JOIN})

    def watch(self, space: str) -> None:
        stream = self.connection.call("WatchRevisions", space=space)
        next(stream)
        stream.cancel()

    def cancel(self, space: str) -> None:
        write = "AssertClaims", {"claims": [claim(self._chance)]}
        rpc, fields = self._chance.choice((write, ("Recall", {"question": question(self._chance)})))
        call = self.connection.start(rpc, space=space, **fields)
        time.sleep(self._chance.uniform(0, 0.03))
        call.cancel()
        with suppress(grpc.FutureCancelledError):
            call.result()

    def reconnect(self, space: str) -> None:
        self.connection.channel.close()
        self.connection = Connection(self._service)
        self.facts(space)


def sample(service: Served) -> Sample:
    process, port = service.process, int(service.address.rpartition(":")[2])
    # Sockets that the other end has closed count too, since a leak would leave those.
    sockets = [each for each in process.net_connections("tcp") if each.status != psutil.CONN_LISTEN]
    inward = sum(each.laddr.port == port for each in sockets)
    own, neo4j = (each.memory_info().rss / MIB for each in (process, service.neo4j))
    return Sample(own, process.num_threads(), process.num_fds(), len(sockets) - inward, inward, neo4j)


def medians(samples: list[Sample]) -> Sample:
    return Sample(*map(median, zip(*samples, strict=True)))


def growth(samples: list[Sample]) -> list[str]:
    steady = samples[int(len(samples) * WARM_UP) :]
    third = max(1, len(steady) // 3)
    early, late = medians(steady[:third])._asdict(), medians(steady[-third:])._asdict()
    print("\nAfter warm-up: " + ", ".join(f"{name} {early[name]:.0f} to {late[name]:.0f}" for name in early))
    grown = [f"{name} grew by over {most}" for name, most in ALLOWED.items() if late[name] - early[name] > most]
    is_over = max(each.neo4j_mib for each in samples) > NEO4J_CEILING_MIB
    return grown + ([f"Neo4j took over {NEO4J_CEILING_MIB} MiB"] if is_over else [])


def row(*cells: object) -> None:
    print(" ".join(f"{cell:13.0f}" if isinstance(cell, float) else f"{cell:>13}" for cell in cells), flush=True)


def totals(outcomes: list[Outcome]) -> list[object]:
    times = [each.seconds * 1000 for each in outcomes]
    cuts = quantiles(times, n=20, method="inclusive") if len(times) > 1 else [float("nan")] * 19
    return [len(outcomes), sum(bool(each.error) for each in outcomes), cuts[9], cuts[18]]


def unfinished(connection: Connection, spaces: list[str]) -> list[str]:
    for space in spaces:
        connection.settle(space)
    jobs = connection.call("GetStatus").ingestion
    print(f"Jobs: {jobs.done + jobs.no_facts:,} ended, {jobs.failed} failed")
    return [f"{jobs.failed} jobs failed"] if jobs.failed else []


def measure(service: Served, seconds: float, clients: int, rate: float, spaces: list[str]) -> list[str]:
    users, outcomes, samples = [User(service, seed, spaces) for seed in range(clients)], [], []
    for space in spaces:
        users[0].assert_claims(space)
    start = time.monotonic()
    arguments = start, start + seconds, clients / rate, outcomes
    threads = [threading.Thread(target=each.run, args=arguments, daemon=True) for each in users]
    for thread in threads:
        thread.start()
    row("minute", "calls", "errors", "p50 ms", "p95 ms", *Sample._fields)
    for opening in range(0, int(seconds), 60):
        first = len(samples)
        while len(samples) == first or time.monotonic() < start + min(opening + 60, seconds):
            samples.append(sample(service))
            time.sleep(1)
        ended = [each for each in outcomes if opening <= each.at + each.seconds < opening + 60]
        row(opening // 60 + 1, *totals(ended), *medians(samples[first:]))
    for thread in threads:
        thread.join()
    print()
    row("after warm-up", "calls", "errors", "p50 ms", "p95 ms")
    for kind in MIX:
        row(kind, *totals([each for each in outcomes if each.kind == kind and each.at >= seconds * WARM_UP]))
    errors = [f"{count} times: {error}" for error, count in Counter(e.error for e in outcomes if e.error).items()]
    return errors + growth(samples) + unfinished(users[0].connection, spaces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--clients", type=int, default=4)
    parser.add_argument("--rate", type=float, default=16, help="calls a second, of all clients together")
    parser.add_argument("--spaces", type=int, default=200)
    given = parser.parse_args()
    with TemporaryDirectory() as folder, own_service(Path(folder)) as service:
        spaces = [f"user-{number}" for number in range(given.spaces)]
        faults = measure(service, given.minutes * 60, given.clients, given.rate, spaces)
    print("\n".join(faults) or "No error and no growth.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
