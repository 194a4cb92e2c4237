"""What the bench has found, as tables and as a plot."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any


class Measure(StrEnum):
    """In the order of the table."""

    RECALL_P50 = "Recall, p50, ms"
    RECALL_P95 = "Recall, p95, ms"
    EVIDENCE = "Evidence in the first 10 facts, %"
    THROUGHPUT = "Recalls a second, from 4 callers"
    AT_THE_HUB = "Recall at the hub, p50, ms"
    IN_THE_PAST = "Recall at a past revision, p50, ms"
    IN_A_TINY_SPACE = "Recall in a tiny space, p50, ms"
    DURING_BACKFILL = "Recall during a backfill, p95, ms"
    MESSAGE_P50 = "One message, p50, ms"
    MESSAGE_P95 = "One message, p95, ms"
    MESSAGE_CALLS = "One message, model calls"
    MESSAGE_TOKENS = "One message, input tokens"
    BACKFILL = "Backfill, messages a second"
    BACKFILL_CALLS = "Backfill, model calls a message"
    BACKFILL_TOKENS = "Backfill, input tokens a message"
    COMMAND = "`whilom recall`, whole process, ms"
    IMPORT_GRPC = '`python -c "import grpc"`, ms'
    OWN_MEMORY = "The service's memory at the end, MiB"
    NEO4J_MEMORY = "Neo4j's memory at the end, MiB"
    DISK = "Disk, MiB"


_PLOTTED = Measure.RECALL_P50, Measure.MESSAGE_P50, Measure.BACKFILL


@dataclass(frozen=True, slots=True)
class Figure:
    facts: int
    measure: Measure
    system: str
    value: float


@dataclass(slots=True)
class Findings:
    figures: list[Figure] = field(default_factory=list)
    mistakes: dict[str, dict[str, str]] = field(default_factory=dict)
    """By system and story. Empty where it was right."""

    def fields(self) -> dict[str, Any]:
        figures = [asdict(each) | {"measure": each.measure.name.lower()} for each in self.figures]
        return {"figures": figures, "mistakes": self.mistakes}

    def lines(self) -> Iterator[str]:
        for facts in sorted({each.facts for each in self.figures}):
            cells = {(each.measure, each.system): _rounded(each.value) for each in self.figures if each.facts == facts}
            measures = [each for each in Measure if any(measure is each for measure, _ in cells)]
            yield from _table(f"{facts:,} facts", measures, dict.fromkeys(system for _, system in cells), cells)
        told = {(story, name): each or "right" for name, own in self.mistakes.items() for story, each in own.items()}
        if told:
            yield from _table("Where did she live?", dict.fromkeys(story for story, _ in told), self.mistakes, told)

    def plot(self, file: Path) -> None:
        from matplotlib.figure import Figure as Canvas

        canvas = Canvas(figsize=(13, 4), layout="constrained")
        systems = list(dict.fromkeys(each.system for each in self.figures))
        for measure, axes in zip(_PLOTTED, canvas.subplots(1, len(_PLOTTED)), strict=True):
            for number, system in enumerate(systems):
                if points := sorted(
                    (e.facts, e.value) for e in self.figures if (e.measure, e.system) == (measure, system)
                ):
                    axes.plot(*zip(*points, strict=True), marker="o", label=system, color=f"C{number}")
            axes.set(title=measure.value, xlabel="facts in the space", xscale="log", yscale="log")
            axes.grid(alpha=0.3)
        canvas.legend(*canvas.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(systems))
        canvas.savefig(file, dpi=110)


def _table(title: str, rows: Iterable[str], columns: Iterable[str], cells: dict[Any, str]) -> Iterator[str]:
    names = list(columns)
    yield f"| {' | '.join([title, *names])} |"
    yield "|---" * (1 + len(names)) + "|"
    for row in rows:
        yield f"| {' | '.join([row, *(cells.get((row, name), '') for name in names)])} |"
    yield ""


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
