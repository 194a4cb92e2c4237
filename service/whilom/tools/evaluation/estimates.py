"""Means with their confidence intervals, for all questions and for each group of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, Protocol, TypeVar
from unicodedata import normalize

import numpy
from pydantic import BaseModel

from whilom.tools.evaluation.sets import Question
from whilom.tools.wording import printable

INTERVALS = "Brackets hold 95% confidence intervals."
_RESAMPLES = 2_000


class Estimate(BaseModel):
    """A mean over questions, with its 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        """A seeded percentile bootstrap. It draws how often each value comes, so their order does not matter."""
        distinct, counts = numpy.unique(values, return_counts=True)
        draws = numpy.random.default_rng(0).multinomial(len(values), counts / len(values), _RESAMPLES)
        low, high = numpy.percentile(draws @ distinct / len(values), [2.5, 97.5])
        return cls(mean=round(float(numpy.mean(values)), 6), low=round(low, 6), high=round(high, 6))

    def spelled(self, sign: str = "") -> str:
        return f"{self.mean:{sign}.3f} ({self.low:{sign}.2f}, {self.high:{sign}.2f})"


class Latency(BaseModel):
    """In milliseconds."""

    p50: float
    p95: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Latency":
        median, slow = 1_000 * numpy.percentile(seconds, [50, 95])
        return cls(p50=round(median, 1), p95=round(slow, 1))

    def spelled(self) -> str:
        return f"Latency: {self.p50:,.0f} ms at p50, {self.p95:,.0f} ms at p95."


def share(wanted: set[str], found: set[str]) -> float:
    return len(wanted & found) / len(wanted)


class _Asked(Protocol):
    @property
    def question(self) -> Question: ...


A = TypeVar("A", bound=_Asked)
By = Literal["all", "kind", "folder"]


def groups(results: Sequence[A]) -> Iterator[tuple[By, str, list[A]]]:
    """All of them, then those of each kind, and those of each folder if there are several."""
    kinds, folders = defaultdict(list), defaultdict(list)
    for result in results:
        kinds[normalize("NFC", result.question.given.kind).lower()].append(result)
        folders[result.question.folder].append(result)
    yield "all", "all", list(results)
    if any(kinds):
        yield from (("kind", kind or "no kind", kinds[kind]) for kind in sorted(kinds))
    if len(folders) > 1:
        yield from (("folder", folder, members) for folder, members in folders.items() if folder)


def table(heading: str, rows: Sequence[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join([heading, *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)])
