"""How far a long command has come: bars on a terminal, and now and then a line elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

from whilom.cli.output import report
from whilom.client import Space
from whilom.tools import wording
from whilom.v1 import operations_pb2

_LINE_SECONDS = 15
_UPDATE_SECONDS = 0.1


@contextmanager
def progress_bars() -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[detail]}", markup=False),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bars:
        yield bars


class Bar:
    def __init__(self, bars: Progress, verb: str, spell: Callable[[int], str] = "{:,}".format) -> None:
        self._bars, self._verb, self._spell = bars, verb, spell
        self._task: TaskID = bars.add_task(verb, total=None, detail="")
        self._updated = self._told = time.monotonic()

    def show(self, done: int, total: int | None) -> None:
        if (now := time.monotonic()) < self._updated + _UPDATE_SECONDS:
            return
        self._updated = now
        self._bars.update(self._task, completed=done, total=total)
        task = self._bars.tasks[self._bars.task_ids.index(self._task)]
        detail = self._spell(done) + (f" of {self._spell(total)}" if total else "")
        detail += f", {self._spell(round(task.speed))} a second" if task.speed else ""
        self._bars.update(self._task, detail=detail)
        if self._bars.disable and now >= self._told + _LINE_SECONDS:
            self._told = now
            left = f", {timedelta(seconds=task.time_remaining)} left" if task.time_remaining else ""
            report(f"{self._verb.lower()}: {detail}{left}")


class Meter:
    """Progress through the bytes of some files."""

    def __init__(self, bars: Progress, total: int) -> None:
        self._bar, self._total, self._finished = Bar(bars, "Storing", decimal), total, 0

    def reach(self, offset: int) -> None:
        self._bar.show(self._finished + offset, self._total)

    def finish(self, size: int) -> None:
        self._finished += size


def await_reading(space: Space, bars: Progress) -> operations_pb2.WaitIngestionResponse:
    bar, told = Bar(bars, "Reading"), set[int]()

    def show(ingestion: operations_pb2.Ingestion) -> None:
        settled = ingestion.done + ingestion.no_facts + ingestion.failed
        pending = ingestion.queued + ingestion.running + ingestion.retrying + ingestion.waiting_on_quota
        bar.show(settled, settled + pending)
        for job in ingestion.examples:
            # A wait that may be long must not be silent about its cause.
            if job.HasField("retry_time") and job.state not in told:
                told.add(job.state)
                report(wording.job(job))

    return space.wait(on_progress=show)
