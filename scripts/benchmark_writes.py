"""Compare the cost of the 10,000th write to one slot with that of the 100th, on a running service.

    uv run scripts/benchmark_writes.py

The two are timed in turn, each in a space of its own, so that whatever else slows the machine slows both.
"""

import time
import uuid
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from statistics import median

from whilom.client import Client

SIZES = (100, 10_000)
TIMED_WRITES = 40
FILL_BATCH = 2_000

Claim = dict[str, object]


def reading(number: int, value: str) -> Claim:
    at = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=number)
    return {"predicate": "shows", "roles": {"meter": "Meter", "reading": value}, "valid_from": at, "said_at": at}


def measure(client: Client, claim: Callable[[int], Claim]) -> list[float]:
    spaces = {size: client.space(f"benchmark-{uuid.uuid4().hex}") for size in SIZES}
    seconds: dict[int, list[float]] = {size: [] for size in SIZES}
    for size, space in spaces.items():
        space.set_ontology({"predicates": {"shows": {"one_per": ["meter"]}}})
        for start in range(0, size, FILL_BATCH):
            space.assert_claims(map(claim, range(start, min(start + FILL_BATCH, size))))
    for turn in range(TIMED_WRITES):
        for size, space in spaces.items():
            started = time.perf_counter()
            space.assert_claims([claim(size + turn)])
            seconds[size].append(time.perf_counter() - started)
    for space in spaces.values():
        space.delete()
    return [median(seconds[size]) for size in SIZES]


def main() -> None:
    cases = {"new values": lambda n: reading(n, f"Level {n}"), "repeats": lambda n: reading(n, "Level 1")}
    with Client() as client:
        for name, claim in cases.items():
            early, late = measure(client, claim)
            print(f"{name}: 100th {early * 1000:.0f} ms, 10,000th {late * 1000:.0f} ms, ratio {late / early:.2f}")


if __name__ == "__main__":
    main()
