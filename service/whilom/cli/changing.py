"""The commands that change a space's mind."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Entity, FactId, Intent, Remote, SourceIds, Threads, with_flag_groups
from whilom.cli.output import print_effect
from whilom.domain.errors import invalid, quoted

if TYPE_CHECKING:
    from whilom.v1 import changes_pb2 as pb

    _Undoable = pb.CorrectFactResponse | pb.MergeEntitiesResponse | pb.SplitEntityResponse | pb.SettleConflictResponse

app = typer.Typer()


@app.command()
@with_flag_groups
def retract(intent: Intent, remote: Remote, ids: SourceIds = None, thread: Threads = None) -> None:
    """Stop believing episodes, claims or threads. Earlier revisions keep them.

    Example: whilom retract m7 --reason "Mira was joking" --dry-run
    """
    _require_sources(ids, thread)
    with remote.open() as space:
        response = space.retract(*ids or (), threads=thread or (), **intent.change())
    done = "Nothing changed, since that was retracted already" if response.unchanged else "Retracted"
    print_effect(remote, intent, response, done)


@app.command()
@with_flag_groups
def restore(intent: Intent, remote: Remote, ids: SourceIds = None, thread: Threads = None) -> None:
    """Believe retracted episodes, claims or threads again."""
    _require_sources(ids, thread)
    with remote.open() as space:
        response = space.restore(*ids or (), threads=thread or (), **intent.change())
    done = "Nothing changed, since none of that is retracted" if response.unchanged else "Restored"
    print_effect(remote, intent, response, done)


@app.command()
@with_flag_groups
def correct(
    fact_id: FactId,
    intent: Intent,
    remote: Remote,
    role: Annotated[list[str] | None, Option(metavar="role=Name", help="Who fills a role. May be repeated.")] = None,
    value: Annotated[list[str] | None, Option(metavar="name=text", help="Another value. May be repeated.")] = None,
    valid_from: Annotated[str, Option(metavar="T", help="Another start.")] = "",
    valid_to: Annotated[str, Option(metavar="T", help="Another end.")] = "",
    ongoing: Annotated[bool, Option("--ongoing", help="It has not ended after all.")] = False,
    during: Annotated[str, Option(metavar="A..B", help="Only this part of its period; alone: not so then.")] = "",
    never: Annotated[bool, Option("--never", help="It was never so.")] = False,
) -> None:
    """Correct one fact, and leave its sources as they are.

    Example: whilom correct FACT_ID --role place=Ghent --during 2021..2022
    """
    replaces = role or value or valid_from or valid_to or ongoing
    if never and replaces:
        raise invalid("--never puts nothing in the fact's place; drop it, or the new roles, values and dates")
    if not (never or replaces or during):
        raise invalid(
            "give --role, --value, --valid-from, --valid-to, --ongoing or --during; or --never if it never was"
        )
    roles: dict[str, list[str]] = {}
    for name, member in _assignments("--role", role):
        roles.setdefault(name, []).append(member)
    values = dict(_assignments("--value", value))
    if len(values) < len(value or ()):
        raise invalid("two values have one name; keep one")
    with remote.open() as space:
        response = space.correct(
            fact_id,
            roles=roles,
            values=values,
            valid_from=valid_from,
            valid_to=valid_to,
            ongoing=ongoing,
            during=during,
            **intent.change(),
        )
    _print_undoable(remote, intent, response, "Corrected")


@app.command()
@with_flag_groups
def merge(entity: Entity, into: Entity, intent: Intent, remote: Remote) -> None:
    """Make two entities one, with the id and key of the second.

    Example: whilom merge "M. Sol" "Mira Sol"
    """
    with remote.open() as space:
        response = space.merge(entity, into, **intent.change())
    _print_undoable(remote, intent, response, "Merged")


@app.command()
@with_flag_groups
def split(
    entity: Entity,
    source_ids: Annotated[list[str], Argument(metavar="SOURCE_ID...", help="Those that mean another entity.")],
    intent: Intent,
    remote: Remote,
    key: Annotated[str, Option(help="A key by which later mentions can name the new entity.")] = "",
) -> None:
    """Make one entity two, by its sources.

    Example: whilom split Mira m7 m9 --key mira@halden.example
    """
    with remote.open() as space:
        response = space.split(entity, source_ids, key=key, **intent.change())
    _print_undoable(remote, intent, response, f"Split off the entity {response.entity_id}")


@app.command()
@with_flag_groups
def settle(
    conflict_id: Annotated[str, Argument(help="As `whilom conflicts` shows it.")],
    keep: Annotated[str, Option(metavar="ID", help="The claim id or source id of the side that is right.")],
    intent: Intent,
    remote: Remote,
) -> None:
    """Decide between two claims that disagree."""
    with remote.open() as space:
        response = space.settle(conflict_id, keep, **intent.change())
    _print_undoable(remote, intent, response, "Settled")


def _require_sources(ids: list[str] | None, threads: list[str] | None) -> None:
    if not (ids or threads):
        raise invalid("give the ids of episodes or claims, or --thread")


def _assignments(flag: str, given: list[str] | None) -> Iterator[tuple[str, str]]:
    for each in given or ():
        name, _, text = each.partition("=")
        if not (name.strip() and text.strip()):
            raise invalid(f"{flag} {quoted(each)} lacks a side; write it as name=text")
        yield name, text


def _print_undoable(remote: Remote, intent: Intent, response: "_Undoable", done: str) -> None:
    print_effect(remote, intent, response, done)
    if response.id and not (remote.json or intent.dry_run):
        print(f"To undo it, retract {response.id}")
