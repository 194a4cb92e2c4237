"""The commands for the mappings that turn business records into claims."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from whilom.cli.options import Intent, Remote, with_flag_groups
from whilom.cli.output import print_done, print_json, report
from whilom.domain.errors import WhilomError

app = typer.Typer()
mappings = typer.Typer(help="Keep the mappings that turn rows and events into claims.", no_args_is_help=True)
app.add_typer(mappings, name="mappings")


@mappings.command("set")
@with_flag_groups
def set_mapping(
    name: str, file: Annotated[Path, Argument(help="YAML or JSON, or -.")], intent: Intent, remote: Remote
) -> None:
    """Keep a mapping with the space. Records change when they are next sent.

    Example: whilom mappings set hr hr.yaml
    """
    _set(name, read_definition(file), intent, remote)


@mappings.command("delete")
@with_flag_groups
def delete_mapping(name: str, intent: Intent, remote: Remote) -> None:
    """Forget a mapping. Its records stay."""
    _set(name, "", intent, remote)


@mappings.command("list")
@with_flag_groups
def list_mappings(remote: Remote) -> None:
    """Name the space's mappings."""
    from whilom.tools.wording import printable

    with remote.open() as space:
        response = space.get_mappings()
    if remote.json:
        print_json(response)
    elif response.definitions:
        print("\n".join(map(printable, sorted(response.definitions))))
    else:
        report("the space keeps no mapping")


@mappings.command("get")
@with_flag_groups
def get_mapping(name: str, remote: Remote) -> None:
    """Print a mapping as it was written."""
    from whilom.loading.options import definition_of
    from whilom.tools.wording.memory import lines

    with remote.open() as space:
        response = space.get_mappings()
    definition = definition_of(name, response.definitions)
    if remote.json:
        print_json(type(response)(revision=response.revision, definitions={name: definition}))
    else:
        print(lines(definition))


def read_definition(file: Path) -> str:
    from whilom.cli.files import read_text
    from whilom_ingest.mappings import read_mapping

    try:
        read_mapping(definition := read_text(file))
    except WhilomError as error:
        raise error.at(str(file)) from None
    return definition


def _set(name: str, definition: str, intent: Intent, remote: Remote) -> None:
    with remote.open() as space:
        response = space.set_mapping(name, definition, **intent.change())
    print_done(remote, intent, response, f"{'Kept' if definition else 'Deleted'} the mapping")
