"""The commands for packs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Depth, Intent, Limit, Remote, When, revision_number, with_flag_groups
from whilom.cli.output import print_effect, report
from whilom.domain.errors import Reason, WhilomError

if TYPE_CHECKING:
    from whilom.v1 import packs_pb2 as pb

app = typer.Typer()
packs = typer.Typer(help="Hand knowledge on as plain JSON that a person or a model can edit.", no_args_is_help=True)
app.add_typer(packs, name="packs")


@packs.command()
@with_flag_groups
def export(
    when: When,
    remote: Remote,
    question: Annotated[str, Option(metavar="TEXT", help="Only the facts that recall finds for this.")] = "",
    limit: Limit = 50,
    depth: Depth = 2,
) -> None:
    """Print the space's current knowledge, with its ontology, blocks, rules and procedures.

    Example: whilom packs export --space handbook > handbook.json
    """
    with remote.open() as space:
        pack = space.export_pack(question, limit=limit, depth=depth, **when.bounds())
    sys.stdout.write(pack)


@packs.command()
@with_flag_groups
def load(
    file: Annotated[Path, Argument(help="JSON, or -.")],
    intent: Intent,
    remote: Remote,
    replace: Annotated[bool, Option("--replace", help="Also retract all that the pack does not hold.")] = False,
) -> None:
    """Merge a pack with the space, as one revision, which `undo` takes back."""
    from whilom.cli.files import read_text

    with remote.open() as space:
        try:
            response = space.load_pack(read_text(file), replace=replace, **intent.change())
        except WhilomError as error:
            raise error.at(str(file)) if error.reason is Reason.INVALID_INPUT else error from None
    _print(response, intent, remote, "Loaded")
    if response.erased:
        report(f"facts that were left out, since they or their sources had been erased: {len(response.erased):,}")


@packs.command()
@with_flag_groups
def undo(
    revision: Annotated[str, Argument(metavar="r42", help="That of the load.")], intent: Intent, remote: Remote
) -> None:
    """Take back a load. What has been changed again since stays."""
    with remote.open() as space:
        _print(space.undo_pack(revision_number(revision), **intent.change()), intent, remote, "Undone")


def _print(response: "pb.LoadPackResponse | pb.UndoPackResponse", intent: Intent, remote: Remote, done: str) -> None:
    if response.unchanged and not (remote.json or intent.dry_run):
        print("Nothing changed.")
    else:
        print_effect(remote, intent, response, done)
