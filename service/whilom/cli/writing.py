"""The commands that store files and claims."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from whilom.cli.options import Intent, Remote, with_flag_groups

app = typer.Typer()


def _flag(metavar: str, help_: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help_)


@dataclass(frozen=True)
class ReadFlags:
    include: Annotated[list[str] | None, _flag("PATTERN", "Only what matches, such as *.pdf. May be repeated.")] = None
    exclude: Annotated[list[str] | None, _flag("PATTERN", "Not the files or folders that match. May be repeated.")] = (
        None
    )
    tags: Annotated[list[str] | None, _flag("TAG", "For every episode. May be repeated.", "--tag")] = None
    time: Annotated[str, _flag("T", "When documents and transcripts were said; else their own dates.")] = ""
    zone: Annotated[str, _flag("ZONE", "For times with no offset; else the space's.", "--zone")] = ""
    date_order: Annotated[str, _flag("dmy|mdy|ymd", "For dates that could be read two ways.")] = ""
    encoding: Annotated[str, _flag("NAME", "If not UTF-8 or UTF-16. Except in JSON, Windows-1252 is assumed.")] = ""
    password: Annotated[str, Option(envvar="WHILOM_FILE_PASSWORD", help="Of locked PDFs and zips.")] = ""
    type: Annotated[str, _flag("TYPE", "Read the files as this type, such as mbox, txt or whatsapp.", "--as")] = ""
    mapping: Annotated[str, _flag("NAME|FILE", "Read tables and JSON as records, by this mapping.")] = ""


@app.command()
@with_flag_groups
def ingest(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders, archives, patterns, or -.")],
    flags: ReadFlags,
    intent: Intent,
    remote: Remote,
    no_wait: Annotated[bool, Option("--no-wait", help="Return once they are stored, before they are read.")] = False,
    watch: Annotated[bool, Option("--watch", help="Go on, and store each file that is added or changed.")] = False,
) -> None:
    """Store mail, documents, chats, records or episodes, and wait until their facts have been extracted.

    Example: whilom ingest ~/archive --exclude '*.png' --dry-run
    """
    from whilom.cli import ingesting
    from whilom.v1.files_pb2 import ReadOptions

    ingesting.ingest(remote, intent, paths, ReadOptions(**asdict(flags)), wait=not no_wait, watch=watch)


@app.command("assert")
@with_flag_groups
def assert_(
    file: Annotated[Path, Argument(metavar="FILE", help="JSON Lines, or -.")], intent: Intent, remote: Remote
) -> None:
    """Store claims, with no model involved.

    Example: whilom assert claims.jsonl
    """
    from whilom.cli.asserting import assert_file

    assert_file(remote, intent, file)
