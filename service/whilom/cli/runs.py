"""The commands that follow a procedure, and say how it went."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from whilom.cli.options import Also, Intent, Remote, other_spaces, with_flag_groups
from whilom.cli.output import print_done, print_json, report

if TYPE_CHECKING:
    from whilom.v1 import procedures_pb2 as pb

app = typer.Typer()
runs = typer.Typer(help="Follow a procedure in a thread. --also names the procedure's space.", no_args_is_help=True)
app.add_typer(runs, name="runs")


@runs.command()
@with_flag_groups
def show(thread: str, remote: Remote, also: Also = None) -> None:
    """Show the step at hand, what has been tried there, and where it leads."""
    with remote.open() as space:
        _print(remote, space.get_run(thread, also=other_spaces(also)))


@runs.command()
@with_flag_groups
def start(thread: str, procedure: str, intent: Intent, remote: Remote, also: Also = None) -> None:
    """Begin a procedure, in place of any that the thread follows."""
    _move(thread, intent, remote, also, start=procedure)


@runs.command("next")
@with_flag_groups
def next_step(thread: str, step: str, intent: Intent, remote: Remote, also: Also = None) -> None:
    """Go to a step. An impossible move is refused."""
    _move(thread, intent, remote, also, step=step)


@runs.command()
@with_flag_groups
def stop(thread: str, intent: Intent, remote: Remote) -> None:
    """Leave the procedure."""
    with remote.open() as space:
        print_done(remote, intent, space.advance(thread, stop=True, **intent.change()), "Stopped the run")


@runs.command()
@with_flag_groups
def outcome(
    procedure: str,
    step: str,
    action: Annotated[str, Argument(help="What was done.")],
    worked: Annotated[bool, Option("--worked/--failed", show_default=False)],
    intent: Intent,
    remote: Remote,
    situation: Annotated[str, Option(metavar="TEXT", help="What it answered.")] = "",
    lesson: Annotated[str, Option(metavar="TEXT", help="Propose that the step should say this.")] = "",
    also: Also = None,
) -> None:
    """Say how an action went. It holds nothing of any thread, so --space can be one that all of them share."""
    with remote.open() as space:
        response = space.record_outcome(
            procedure,
            step,
            action,
            worked=worked,
            situation=situation,
            lesson=lesson,
            also=other_spaces(also),
            **intent.change(),
        )
    proposed = f", and the proposal {response.proposal_id}" if response.proposal_id else ""
    print_done(remote, intent, response, f"Kept the outcome {response.id}{proposed}")


def _move(thread: str, intent: Intent, remote: Remote, also: list[str] | None, **move: Any) -> None:
    with remote.open() as space:
        _print(remote, space.advance(thread, also=other_spaces(also), **move, **intent.change()))
    if intent.dry_run:
        report("this dry run changed nothing")


def _print(remote: Remote, response: "pb.GetRunResponse | pb.AdvanceRunResponse") -> None:
    from whilom.tools.wording import memory

    if remote.json:
        print_json(response)
    elif response.HasField("run"):
        print(memory.run(response.run))
    else:
        report("the thread follows no procedure; `whilom runs start` begins one")
