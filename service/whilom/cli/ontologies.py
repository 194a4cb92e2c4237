"""The commands for a space's ontology."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Intent, Remote, with_flag_groups
from whilom.cli.output import print_json, report
from whilom.domain.errors import WhilomError

if TYPE_CHECKING:
    from whilom.domain import ontology as domain
    from whilom.v1.knowledge_pb2 import Ontology

app = typer.Typer()
ontology = typer.Typer(help="Set, show or propose the rules of a space's predicates.", no_args_is_help=True)
app.add_typer(ontology, name="ontology")


@ontology.command("set")
@with_flag_groups
def set_ontology(
    file: Annotated[Path, Argument(metavar="FILE", help="JSON or YAML, or -.")], intent: Intent, remote: Remote
) -> None:
    """Replace the space's own predicates, and derive the affected facts again."""
    from whilom.tools import wording

    given = read_ontology_file(file)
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
    with remote.open() as space:
        response = space.get_ontology(with_starter=starter)
    if remote.json:
        print_json(response)
    else:
        print(_as_yaml(response.ontology), end="")


@ontology.command()
@with_flag_groups
def suggest(remote: Remote, limit: Annotated[int, Option(min=1, max=1_000, help="At most this many.")] = 20) -> None:
    """Propose rules for the predicates that have been coined, as YAML that `ontology set` takes.

    Example: whilom ontology suggest > ontology.yaml
    """
    from whilom.tools import wording

    with remote.open() as space:
        response = space.suggest_ontology(limit=limit)
    if remote.json:
        print_json(response)
        return
    if not response.suggestions:
        report("there is nothing to suggest; this is the ontology as it stands")
    for each in response.suggestions:
        print(*(f"# {line}" for line in wording.suggestion(each).splitlines()), sep="\n", end="\n\n")
    print(_as_yaml(response.ontology), end="")


def read_ontology_file(file: Path) -> "domain.Ontology":
    from whilom.cli.files import read_whole
    from whilom_ingest.readers.ontologies import read_ontology

    try:
        return read_ontology(read_whole(file))
    except WhilomError as error:
        raise error.at(str(file)) from None


def _as_yaml(message: "Ontology") -> str:
    import yaml

    from whilom.wire.inputs import ontology_input

    fields = ontology_input(message).model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, default_flow_style=None)
