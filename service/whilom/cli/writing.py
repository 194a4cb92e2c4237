"""The commands that change a space."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Intent, Remote, with_flag_groups
from whilom.cli.output import print_json
from whilom.domain.errors import WhilomError

app = typer.Typer()
ontology = typer.Typer(help="Set or show the rules of a space's predicates.", no_args_is_help=True)
app.add_typer(ontology, name="ontology")


@app.command()
@with_flag_groups
def ingest(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="JSON Lines files, folders of them, or -.")],
    intent: Intent,
    remote: Remote,
    no_wait: Annotated[bool, Option("--no-wait", help="Return once they are stored, before they are read.")] = False,
) -> None:
    """Store episodes, and wait until their facts have been extracted.

    Example: whilom ingest chat.jsonl --space mira
    """
    from whilom.cli.loading import ingest_files

    ingest_files(remote, intent, paths, wait=not (no_wait or intent.dry_run))


@app.command("assert")
@with_flag_groups
def assert_(
    file: Annotated[Path, Argument(metavar="FILE", help="JSON Lines, or -.")], intent: Intent, remote: Remote
) -> None:
    """Store claims, with no model involved.

    Example: whilom assert claims.jsonl
    """
    from whilom.cli.loading import assert_file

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
