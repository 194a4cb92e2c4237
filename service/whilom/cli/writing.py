"""The commands that change a space."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from whilom.cli.options import Intent, Remote, with_flag_groups
from whilom.cli.output import print_json
from whilom.domain.errors import WhilomError

app = typer.Typer()
ontology = typer.Typer(help="Set or show the rules of a space's predicates.", no_args_is_help=True)
app.add_typer(ontology, name="ontology")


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
    encoding: Annotated[str, _flag("NAME", "Of text that is not UTF-8, UTF-16 or Windows-1252.")] = ""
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


@ontology.command("set")
@with_flag_groups
def set_ontology(
    file: Annotated[Path, Argument(metavar="FILE", help="JSON or YAML, or -.")], intent: Intent, remote: Remote
) -> None:
    """Replace the space's own predicates, and derive the affected facts again."""
    from whilom.cli.files import read_whole
    from whilom.tools import wording
    from whilom_ingest.readers.ontologies import read_ontology

    try:
        given = read_ontology(read_whole(file))
    except WhilomError as error:
        raise error.at(str(file)) from None
    with remote.open() as space:
        response = space.set_ontology(given, **intent.change())
    if remote.json:
        print_json(response)
    elif intent.dry_run:
        print(wording.preview(response.effect))
    else:
        print(f"Set {len(given.predicates)} predicates. Revision r{response.revision}.")


@ontology.command("get")
@with_flag_groups
def get_ontology(
    remote: Remote,
    starter: Annotated[bool, Option("--starter", help="Include the starter predicates.")] = False,
) -> None:
    """Print the space's own predicates, as YAML that `ontology set` takes."""
    import yaml

    from whilom.wire.inputs import ontology_input

    with remote.open() as space:
        response = space.get_ontology(with_starter=starter)
    if remote.json:
        print_json(response)
    else:
        fields = ontology_input(response.ontology).model_dump(mode="json", exclude_defaults=True)
        print(yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, default_flow_style=None), end="")
