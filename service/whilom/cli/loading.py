"""Sends files to the service, with progress, and says what became of them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from whilom.cli.files import Problems, find_files, read_lines
from whilom.cli.options import Intent, Remote
from whilom.cli.output import json_fields, progress_bars, report
from whilom.client import Space
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.domain.naming import EpisodeNamer
from whilom.tools import wording
from whilom.v1 import operations_pb2, writes_pb2

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
_Written = writes_pb2.AddEpisodesResponse | writes_pb2.AssertClaimsResponse


def ingest_files(remote: Remote, intent: Intent, paths: list[Path], wait: bool) -> None:
    problems, places = Problems(), list[str]()
    with remote.open() as space, progress_bars() as bars:
        lines = (line for file in find_files(paths, problems) for line in _named(file, problems))
        written = space.add_episodes(_tracked(lines, places, bars), allow_partial=True, **intent.change())
        _report_rejections(written, places, problems)
        waited = await_reading(space, bars) if wait else None
        own = {job for receipt in written.receipts for job in receipt.job_ids}
        failed = space.jobs(states=[operations_pb2.JOB_STATE_FAILED]) if waited and waited.ingestion.failed else ()
        reasons = Counter(job.reason for job in failed if job.id in own)
    _summarise(remote, intent, "episodes", written, waited.revision if waited else written.revision, problems.count)
    if waited and not remote.json:
        print(wording.queue(waited.ingestion))
    for reason, count in reasons.most_common():
        problems.add(f"jobs failed ({count:,})", f"{reason}. The text is stored, and `whilom retry` reads it again")
    problems.exit_if_any()


def assert_file(remote: Remote, intent: Intent, file: Path) -> None:
    problems, places = Problems(), list[str]()
    with remote.open() as space, progress_bars() as bars:
        claims = _tracked(read_lines(file, ClaimInput, problems), places, bars)
        written = space.assert_claims(claims, allow_partial=True, **intent.change())
    _report_rejections(written, places, problems)
    _summarise(remote, intent, "claims", written, written.revision, problems.count)
    problems.exit_if_any()


def await_reading(space: Space, bars: "Progress") -> operations_pb2.WaitIngestionResponse:
    task, told = bars.add_task("Reading", total=None), set[int]()

    def show(ingestion: operations_pb2.Ingestion) -> None:
        settled = ingestion.done + ingestion.no_facts + ingestion.failed
        pending = ingestion.queued + ingestion.running + ingestion.retrying + ingestion.waiting_on_quota
        bars.update(task, completed=settled, total=settled + pending)
        for job in ingestion.examples:
            # A wait that may be long must not be silent, even with no terminal to draw on.
            if job.HasField("retry_time") and job.state not in told:
                told.add(job.state)
                report(wording.job(job))

    return space.wait(on_progress=show)


def _named(file: Path, problems: Problems) -> Iterator[tuple[str, EpisodeInput]]:
    """Ids come from the whole file, so that they do not depend on how it is split into requests."""
    namer = EpisodeNamer()
    for place, episode in read_lines(file, EpisodeInput, problems):
        yield place, episode.model_copy(update={"id": namer.name(episode)})


def _tracked(lines: Iterable[tuple[str, T]], places: list[str], bars: "Progress") -> Iterator[T]:
    task = bars.add_task("Storing", total=None)
    for place, item in lines:
        places.append(place)
        bars.advance(task)
        yield item
    bars.update(task, total=len(places))


def _report_rejections(written: _Written, places: list[str], problems: Problems) -> None:
    for rejection in written.rejections:
        problems.add(places[rejection.index], rejection.message)


def _summarise(remote: Remote, intent: Intent, noun: str, written: _Written, revision: int, rejected: int) -> None:
    outcomes = Counter(receipt.outcome for receipt in written.receipts)
    counts = {
        "stored": outcomes[writes_pb2.OUTCOME_STORED],
        "replaced": outcomes[writes_pb2.OUTCOME_REPLACED],
        "unchanged": outcomes[writes_pb2.OUTCOME_UNCHANGED],
        "rejected": rejected,
    }
    if erased := outcomes[writes_pb2.OUTCOME_ERASED]:
        counts["erased"] = erased
    told = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count or name == "stored")
    if remote.json:
        preview = {"effect": json_fields(written.effect)} if intent.dry_run else {}
        print(json.dumps({"revision": str(revision), **counts, **preview}, ensure_ascii=False))
    elif intent.dry_run:
        print(f"{noun.capitalize()} that would be: {told}.\n{wording.preview(written.effect)}")
    else:
        print(f"{noun.capitalize()}: {told}. Revision r{revision}.")
