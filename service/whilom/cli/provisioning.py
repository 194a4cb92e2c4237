"""The commands that prepare a machine, and back up and restore a store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer
from typer import Argument, Option

from whilom.cli.output import report
from whilom.cli.process import prepare_process
from whilom.domain.errors import WhilomError, invalid

if TYPE_CHECKING:
    from whilom.audit.backup_file import Header

app = typer.Typer()
backups = typer.Typer(help="Back up and restore a whole store.", no_args_is_help=True)
app.add_typer(backups, name="backup")

_Data = Annotated[Path | None, Option(metavar="DIR", help="The data folder that `serve` is given.")]
_File = Annotated[Path, Argument(metavar="FILE")]


@app.command()
def prefetch(
    neo4j: Annotated[bool, Option(help="Whether to fetch Neo4j, which WHILOM_NEO4J_URI makes needless.")] = True,
) -> None:
    """Fetch into WHILOM_CACHE all that Whilom would fetch later.

    The folder can then be copied to a machine with no network, and may be read-only.
    """
    from whilom.server import prefetching
    from whilom.server.settings import Settings

    prepare_process()
    settings = Settings.load()
    for fetched in prefetching.prefetch(settings, with_neo4j=neo4j):
        print(f"Have {fetched}.", flush=True)
    print(f"All is in {settings.cache}.")


@backups.command()
def create(
    file: _File,
    data: _Data = None,
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write everything in the store to FILE: all spaces, jobs, API keys and templates.

    It takes the settings of `serve`, which may be running. Writes to a space wait while that space is copied.

    Example: whilom backup create monday.backup
    """
    from whilom.cli.archives import replacing
    from whilom.cli.progress import Bar, progress_bars
    from whilom.server.backups import back_up_store
    from whilom.server.settings import Settings

    prepare_process()
    settings = Settings.load(data=data)
    _require_plain(file)
    if not force and file.exists() and file.stat().st_size:
        raise invalid(f"{file} exists; choose another name, or add --force to replace it")
    with _interruptible("no backup was written"), progress_bars() as bars, replacing(file) as stream:
        bar = Bar(bars, "Copying spaces")
        count = back_up_store(settings, stream, lambda done: bar.show(done, None))
    print(f"Backed up {count:,} space{'s' * (count != 1)} to {file} ({file.stat().st_size:,} bytes).")


@backups.command()
def check(file: _File) -> None:
    """Read all of FILE, and exit 1 unless it is whole and this Whilom can restore it. It needs no store."""
    with _checked(file) as (_, header):
        print(f"The backup of {header.time} is whole.")


@backups.command()
def restore(file: _File, data: _Data = None) -> None:
    """Put a backup into a store that has no spaces. Stop every service of that store first.

    It takes the settings of `serve`. A damaged file changes nothing. If it is interrupted, run it again.

    Example: whilom backup restore monday.backup --data new-folder
    """
    from rich.filesize import decimal

    from whilom.cli.progress import Bar, progress_bars
    from whilom.server.backups import restore_store
    from whilom.server.settings import Settings

    prepare_process()
    settings = Settings.load(data=data)
    with _interruptible("run it again"), _checked(file) as (stream, header), progress_bars() as bars:
        bar, size = Bar(bars, "Restoring", decimal), file.stat().st_size
        restore_store(settings, stream, header, lambda done: bar.show(done, size))
    print(f"Restored the backup of {header.time}.")


def _require_plain(file: Path) -> None:
    """A backup writes a part again if its transaction is retried, and a restore reads twice."""
    if str(file) == "-" or (file.exists() and not file.is_file()):
        raise invalid(f"{file} is a pipe, a device or a folder; name a file")


@contextmanager
def _checked(file: Path) -> Iterator[tuple[BinaryIO, "Header"]]:
    from whilom.audit import backup_file

    _require_plain(file)
    try:
        with file.open("rb") as stream:
            try:
                header = backup_file.check(stream)
            except WhilomError as error:
                raise error.at(str(file)) from None
            yield stream, header
    except OSError as error:
        raise invalid(f"{file}: cannot read it ({error.strerror}); check the path") from None


@contextmanager
def _interruptible(outcome: str) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, BufferError):
        # The second is what the driver makes of an interruption in the middle of a reply.
        report(f"interrupted; {outcome}")
        raise typer.Exit(130) from None
