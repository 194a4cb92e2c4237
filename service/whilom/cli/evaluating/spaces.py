"""Gives each set of questions its space: a scratch one, one that is kept between runs, or the user's own, to read."""

import hashlib
import signal
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import typer

from whilom.cli.asserting import assert_file
from whilom.cli.evaluating.flags import Venue
from whilom.cli.files import Problems, read_whole
from whilom.cli.ingesting import ingest
from whilom.cli.ingesting.finding import Input, find
from whilom.cli.options import Intent, Remote
from whilom.cli.output import report
from whilom.cli.progress import await_reading, progress_bars
from whilom.client import Client, Reason, Space, WhilomError
from whilom.domain.errors import invalid
from whilom.domain.identifiers import digest
from whilom.tools.evaluation.sets import Folder, Haystack, LabelledSet
from whilom.v1.files_pb2 import ReadOptions
from whilom_ingest.readers.folders import Selection
from whilom_ingest.readers.ontologies import read_ontology

_ARRIVAL_SECONDS = 1.0


class Spaces:
    def __init__(self, client: Client, venue: Venue, options: ReadOptions, problems: Problems) -> None:
        self._client, self._venue, self._options, self._problems = client, venue, options, problems
        self._status = client.status()

    def rehearse(self, call: Callable[[Space], object]) -> None:
        """The service checks a request before it looks for the space, so a refusal need not wait for a long load."""
        if self._venue.space is None:
            with _unless_missing():
                call(self._client.space(_scratch_name()))

    @contextmanager
    def holding(self, labelled: LabelledSet) -> Iterator[Space]:
        if self._venue.space is not None:
            yield self._client.space(self._venue.space.replace("{name}", labelled.name))
        elif self._venue.keep:
            name = f"eval-{labelled.name[:40]}-{self._version(labelled)[:12]}"
            report(f"{labelled.name} is kept in the space {name}")
            # What is stored already is not stored or read again, so this also finishes a load that was cut short.
            yield self._load(labelled, name)
        else:
            with self._scratch() as name:
                yield self._load(labelled, name)

    @contextmanager
    def _scratch(self) -> Iterator[str]:
        name, is_cut_short = _scratch_name(), False
        with _ending_as_interrupt():
            try:
                yield name
            except KeyboardInterrupt:
                is_cut_short = True
                raise
            finally:
                self._delete(name, is_cut_short)

    def _delete(self, name: str, is_cut_short: bool) -> None:
        space = self._client.space(name)
        try:
            if is_cut_short:
                report(f"deleting the scratch space {name}")
                # A write that is on its way would create the space again. This one queues behind it.
                time.sleep(_ARRIVAL_SECONDS)
                space.update(retention_days=0)
            with _unless_missing():
                space.delete()
        except WhilomError as error:
            self._problems.add(f"the scratch space {name} may be left, for `whilom spaces delete`", error)

    def _version(self, labelled: LabelledSet) -> str:
        """It changes with whatever would give the space other content."""
        if isinstance(labelled, Haystack):
            content = [each.model_dump_json() for each in labelled.episodes]
        else:
            files = find([*labelled.ontologies, *labelled.claims, *labelled.episodes], Selection())
            content = [_content(each) for each in files if isinstance(each, Input)]
        status = self._status
        return digest(content, str(self._options), status.version, status.extractor, status.embedder)

    def _load(self, labelled: LabelledSet, name: str) -> Space:
        space = self._client.space(name)
        if isinstance(labelled, Haystack):
            self._load_haystack(labelled, space)
        else:
            self._load_folder(labelled, space, Remote(self._venue.address, name, self._venue.token))
        return space

    def _load_haystack(self, haystack: Haystack, space: Space) -> None:
        place = haystack.questions[0].place
        for rejection in space.add_episodes(haystack.episodes, allow_partial=True, backfill=True).rejections:
            self._problems.add(f"{place}: turn {haystack.episodes[rejection.index].id}", rejection.message)
        with progress_bars() as bars:
            if failed := await_reading(space, bars).ingestion.failed:
                self._problems.add(place, f"jobs failed ({failed:,}); run with --keep, and see `whilom jobs`")

    def _load_folder(self, folder: Folder, space: Space, remote: Remote) -> None:
        if not folder.claims and not folder.episodes:
            raise invalid(f"{folder.path}: it holds only questions; add episodes.jsonl or other files, or give --space")
        for path in folder.ontologies:
            _set_ontology(space, path)
        for path in folder.claims:
            with self._as_a_step():
                assert_file(remote, Intent(), path)
        if folder.episodes:
            options = ReadOptions()
            options.CopyFrom(self._options)
            with self._as_a_step():
                ingest(remote, Intent(), folder.episodes, options, wait=True, watch=False)

    @contextmanager
    def _as_a_step(self) -> Iterator[None]:
        """Another command's result is progress here, and its exit status becomes ours."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except typer.Exit as ended:
            self._problems.count += ended.exit_code


def _content(file: Input) -> str:
    """Not by its time, since a fresh checkout should not pay for extraction again."""
    try:
        with Path(str(file.member.node)).open("rb") as stream:
            return digest(file.member.name, hashlib.file_digest(stream, "sha256").hexdigest())
    except OSError:
        # It is an export's folder, or the load will report it.
        return file.version


def _set_ontology(space: Space, path: Path) -> None:
    try:
        space.set_ontology(read_ontology(read_whole(path)))
    except WhilomError as error:
        raise error.at(str(path)) from None


def _scratch_name() -> str:
    return f"eval-scratch-{uuid.uuid4().hex[:16]}"


@contextmanager
def _unless_missing() -> Iterator[None]:
    try:
        yield
    except WhilomError as error:
        if error.reason is not Reason.SPACE_NOT_FOUND:
            raise


@contextmanager
def _ending_as_interrupt() -> Iterator[None]:
    """So that `kill` and a closed terminal clean up as Ctrl-C does. What `nohup` ignores stays ignored."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [each for each in known if signal.getsignal(each) is signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, signal.default_int_handler)
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)
