"""The commands that move a whole space out of a service, and into one."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Remote, with_flag_groups
from whilom.cli.output import print_json
from whilom.domain.errors import invalid

app = typer.Typer()

_File = Annotated[Path, Argument(metavar="FILE", help="Compressed if it ends in .gz, .bz2 or .xz; - for a pipe.")]


@app.command()
@with_flag_groups
def export(
    file: _File, remote: Remote, force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False
) -> None:
    """Write a space, with all of its history, as JSON Lines.

    Example: whilom export mira.jsonl.gz --space mira
    """
    from whilom.cli.archives import writing
    from whilom.tools import wording

    if not force and str(file) != "-" and file.is_file() and file.stat().st_size:
        raise invalid(f"{file} exists; choose another name, or add --force to replace it")
    with remote.open() as space, writing(file) as stream:
        size = space.export(stream)
    if str(file) == "-":
        return
    if remote.json:
        print(json.dumps({"file": str(file), "bytes": size}))
    else:
        print(wording.printable(f"Exported {size:,} bytes of JSON Lines to {file}."))


@app.command("import")
@with_flag_groups
def import_(file: _File, remote: Remote) -> None:
    """Restore an export into an empty space of any name. A damaged file changes nothing.

    Example: whilom import mira.jsonl.gz --space mira-copy
    """
    from whilom.cli.archives import reading

    with remote.open() as space, reading(file) as stream:
        response = space.import_(stream)
    if remote.json:
        print_json(response)
    else:
        print(f"Imported. Revision r{response.revision}.\nHead: {response.head}")
