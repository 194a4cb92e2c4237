"""The commands that show which names are one entity's, and which may be."""

import typer

from whilom.cli.options import Remote, with_flag_groups
from whilom.cli.output import print_each

app = typer.Typer()
entities = typer.Typer(help="See which names are one entity's, and which may be.", no_args_is_help=True)
app.add_typer(entities, name="entities")


@entities.command()
@with_flag_groups
def duplicates(remote: Remote) -> None:
    """List the entities that may be one, the likeliest first, each with the command that merges them."""
    from whilom.tools import wording

    with remote.open() as space:
        print_each(
            remote.json,
            space.duplicates(),
            lambda each: wording.duplicate(each, remote.space),
            "no two names are alike",
        )


@entities.command()
@with_flag_groups
def aliases(remote: Remote) -> None:
    """List the aliases, merges and splits that are believed. `whilom retract ID` undoes one."""
    from whilom.tools import wording

    with remote.open() as space:
        print_each(remote.json, space.identity_claims(), wording.identity_claim, "there is no alias, merge or split")
