"""The commands for core memory."""

from dataclasses import dataclass
from typing import Annotated, Any

import typer
from typer import Argument, Option

from whilom.cli.options import LARGEST_COUNT, Intent, Remote, time_or_length, with_flag_groups
from whilom.cli.output import print_each, print_json, report

app = typer.Typer()
blocks = typer.Typer(help="Read and edit core memory: the texts that every context starts with.", no_args_is_help=True)
app.add_typer(blocks, name="blocks")

_Thread = Annotated[str, Option(metavar="T", help="For a working note, which only this thread sees.")]


@dataclass(frozen=True)
class _Details:
    thread: _Thread = ""
    description: Annotated[str | None, Option(metavar="TEXT", help="What it is for.")] = None
    limit: Annotated[int | None, Option(min=1, max=LARGEST_COUNT, metavar="N", help="Its most characters.")] = None
    expires: Annotated[str | None, Option(metavar="T|2h", help='At this time, in days or hours, or "" for never.')] = (
        None
    )
    version: Annotated[int | None, Option(min=0, max=2**62, metavar="N", help="Fail unless it is at this version.")] = (
        None
    )


@blocks.command("list")
@with_flag_groups
def list_blocks(remote: Remote, name: Annotated[str, Argument(metavar="[NAME]")] = "", thread: _Thread = "") -> None:
    """Show the blocks, or one."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        print_each(remote.json, space.blocks(name, thread=thread), memory.block, "there is no such block")


@blocks.command()
@with_flag_groups
def history(name: str, remote: Remote, thread: _Thread = "") -> None:
    """Show every version of a block, the latest first."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        print_each(
            remote.json, space.blocks(name, thread=thread, history=True), memory.block, "there was no such block"
        )


@blocks.command("set")
@with_flag_groups
def set_block(
    name: str,
    block: _Details,
    intent: Intent,
    remote: Remote,
    text: Annotated[str | None, Argument(metavar="[TEXT]", help="Without it, only the flags apply.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="In place of --version.")] = False,
) -> None:
    """Make a block, or give it another text.

    Example: whilom blocks set persona "You are brief and kind." --limit 500
    """
    _edit(name, block, intent, remote, text=text, overwrite=overwrite)


@blocks.command()
@with_flag_groups
def append(name: str, block: _Details, text: str, intent: Intent, remote: Remote) -> None:
    """Add a line."""
    _edit(name, block, intent, remote, append=text)


@blocks.command()
@with_flag_groups
def replace(name: str, block: _Details, old: str, new: str, intent: Intent, remote: Remote) -> None:
    """Replace text that the block has exactly once."""
    _edit(name, block, intent, remote, replace=(old, new))


@blocks.command()
@with_flag_groups
def page_out(
    name: str,
    block: _Details,
    intent: Intent,
    remote: Remote,
    text: Annotated[str, Argument(metavar="[TEXT]", help="Or an id that is paged in. Default: all.")] = "",
) -> None:
    """Move text to the archive, where recall finds it."""
    _edit(name, block, intent, remote, page_out=text)


@blocks.command()
@with_flag_groups
def page_in(name: str, block: _Details, episode_id: str, intent: Intent, remote: Remote) -> None:
    """Have the block show an episode too."""
    _edit(name, block, intent, remote, page_in=episode_id)


@blocks.command()
@with_flag_groups
def delete(name: str, intent: Intent, remote: Remote, thread: _Thread = "") -> None:
    """Delete a block. Its history stays, until you `whilom erase whilom:block:NAME`."""
    _edit(name, _Details(thread), intent, remote, delete=True)


def _edit(name: str, block: _Details, intent: Intent, remote: Remote, **edit: Any) -> None:
    from whilom.tools.wording import memory

    edit |= {"thread": block.thread, "description": block.description, "limit": block.limit}
    edit |= {"expires": block.expires and time_or_length(block.expires), "expected_version": block.version}
    with remote.open() as space:
        response = space.edit_block(name, **edit, **intent.change())
    if remote.json:
        print_json(response)
        return
    print(memory.block(response.block) if response.HasField("block") else "Deleted the block.")
    if intent.dry_run:
        report("this dry run changed nothing")
    elif response.episode_id:
        report(f"archived as {response.episode_id}")
