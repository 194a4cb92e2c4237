"""One pass over some files, or one after each change to them."""

import os
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import starmap
from pathlib import Path

import typer

from whilom.cli.ingesting.destination import RemoteDestination
from whilom.cli.ingesting.finding import Finding, Input, find, from_pipe, is_pipe
from whilom.cli.ingesting.journal import DONE, Journal
from whilom.cli.ingesting.report import Report
from whilom.cli.mappings import read_definition
from whilom.cli.options import Intent, Remote
from whilom.cli.output import report
from whilom.cli.progress import Meter, await_reading, progress_bars
from whilom.client import Reason, Space, WhilomError
from whilom.domain.errors import invalid
from whilom.domain.identifiers import digest
from whilom.domain.limits import Limits
from whilom.loading import Loader, reader_for
from whilom.loading.loader import Stored
from whilom.v1.files_pb2 import REMARK_KIND_FAILURE, ReadOptions, Remark
from whilom.v1.operations_pb2 import JOB_STATE_FAILED
from whilom_ingest.readers.dispatch import Reader
from whilom_ingest.readers.folders import SLACK
from whilom_ingest.readers.items import Checkpoint, Failure, Item

_QUIET_SECONDS = 1.0
_OUTAGES = (Reason.SERVICE_UNAVAILABLE, Reason.DATABASE_UNAVAILABLE, Reason.EMBEDDER_UNAVAILABLE)


def ingest(
    remote: Remote, intent: Intent, paths: Sequence[Path], options: ReadOptions, wait: bool, watch: bool
) -> None:
    pipes = [path for path in dict.fromkeys(paths) if is_pipe(path)]
    if watch and (pipes or intent.dry_run):
        raise invalid("--watch follows files and folders, and stores them; drop - and --dry-run")
    new_mappings = _mapping_file(options)
    key = digest(remote.address, remote.space_name, list(map(os.path.realpath, paths)), str(options), new_mappings)
    with remote.open() as space, tempfile.TemporaryDirectory() as scratch:
        reader = reader_for(options, {**_kept_mappings(space), **new_mappings}, Limits.of_environment())
        destination = RemoteDestination(space, intent.change(), new_mappings)

        def load(found: Sequence[Finding]) -> Report:
            outcome = Report(
                remote.json,
                intent.dry_run,
                {each.member.name for each in found if isinstance(each, Input) and not each.member.path},
            )
            _Pass(reader, destination, outcome, None if intent.dry_run else Journal(space, key)).run(found)
            return outcome

        if watch:
            _follow(paths, reader, load)
            return
        piped = [from_pipe(path, Path(scratch)) for path in pipes]
        outcome = load([*piped, *find((path for path in paths if path not in pipes), reader.selection)])
        if wait and not intent.dry_run:
            _await_jobs(space, outcome)
    outcome.show()
    raise typer.Exit(1 if outcome.has_failures else 0)


class _Pass:
    def __init__(
        self, reader: Reader, destination: RemoteDestination, outcome: Report, journal: Journal | None
    ) -> None:
        self._reader, self._outcome, self._journal = reader, outcome, journal
        self._loader = Loader(destination, self._remarked, self._stored)
        outcome.totals = self._loader.totals

    def run(self, found: Sequence[Finding]) -> None:
        offsets, failures = self._journal.resume() if self._journal else ({}, [])
        inputs = [each for each in found if isinstance(each, Input)]
        if resumed := sum(each.version in offsets for each in inputs):
            report(f"going on from an interrupted run, which had reached {resumed:,} of {len(inputs):,} files")
        for item in dict.fromkeys([*starmap(Failure, failures), *(e for e in found if not isinstance(e, Input))]):
            self._loader.take(item)
        with progress_bars() as bars:
            meter = Meter(bars, sum(each.size for each in inputs))
            for each in inputs:
                if (start := offsets.get(each.version, 0)) != DONE:
                    self._load(each, start, meter)
                meter.finish(each.size)
            self._loader.flush()
        if self._journal:
            self._journal.close()

    def _load(self, source: Input, start: int, meter: Meter) -> None:
        for item in self._items(source, start, meter):
            self._loader.take(item)
            if isinstance(item, Checkpoint) and self._journal:
                self._journal.reached(source.version, item.offset)
        if self._journal:
            self._journal.reached(source.version, DONE)

    def _items(self, source: Input, start: int, meter: Meter) -> Iterator[Item]:
        member = source.member
        if member.type == SLACK:
            yield from self._reader.read_folder(member)
            return
        try:
            stream = Path(str(member.node)).open("rb")  # noqa: SIM115
        except OSError as error:
            yield Failure(member.name, f"cannot read it ({error.strerror}); check its permissions")
            return
        with stream:
            for item in self._reader.read(member.name, stream, member.type, start, member.path):
                meter.reach(source.size if stream.closed else stream.tell())
                yield item

    def _remarked(self, remark: Remark) -> None:
        self._outcome.remark(remark)
        if self._journal and remark.kind == REMARK_KIND_FAILURE:
            self._journal.failed(remark.place, remark.message)

    def _stored(self, response: Stored) -> None:
        self._outcome.stored(response)
        if self._journal:
            self._journal.save(response.revision)


def _follow(paths: Sequence[Path], reader: Reader, load: Callable[[Sequence[Finding]], Report]) -> None:
    """It polls, which works on network drives too. A file is read once it has stopped changing."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    report("watching for new and changed files, until Ctrl-C")
    handled, earlier = set[Finding](), set[Finding]()
    with suppress(KeyboardInterrupt):
        while True:
            started = time.monotonic()
            present = list(find(paths, reader.selection, may_be_empty=True))
            pause = max(_QUIET_SECONDS, 5 * (time.monotonic() - started))
            handled &= set(present)
            try:
                if ready := [each for each in present if each in earlier and each not in handled]:
                    load(ready).show()
                    handled.update(ready)
            except WhilomError as error:
                if error.reason not in _OUTAGES:
                    raise
                report(f"{error}. Trying again")
                pause *= 5
            earlier = set(present)
            time.sleep(pause)


def _mapping_file(options: ReadOptions) -> dict[str, str]:
    """If `--mapping` names a file, its definition under its stem, which then takes the file's place in `options`."""
    path = Path(options.mapping)
    if path.suffix.lower() not in (".yaml", ".yml", ".json") and "/" not in options.mapping:
        return {}
    options.mapping = path.stem
    return {path.stem: read_definition(path)}


def _kept_mappings(space: Space) -> dict[str, str]:
    try:
        return dict(space.get_mappings().definitions)
    except WhilomError as error:
        if error.reason is not Reason.SPACE_NOT_FOUND:
            raise
        return {}


def _await_jobs(space: Space, outcome: Report) -> None:
    try:
        with progress_bars() as bars:
            waited = await_reading(space, bars)
    except WhilomError as error:
        if error.reason is not Reason.SPACE_NOT_FOUND or outcome.totals.revision:
            raise
        return
    failed = space.jobs(states=[JOB_STATE_FAILED]) if waited.ingestion.failed else ()
    outcome.waited(waited, Counter(job.reason for job in failed if outcome.owns(job.id)))
