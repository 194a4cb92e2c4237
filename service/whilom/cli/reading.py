"""The commands that read a space."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import (
    About,
    Depth,
    Entity,
    Limit,
    Predicate,
    Remote,
    TabularRemote,
    When,
    Within,
    with_flag_groups,
)
from whilom.cli.output import print_each, print_json, print_listing, report, report_gaps
from whilom.domain.errors import WhilomError, invalid

app = typer.Typer()


@app.command()
@with_flag_groups
def recall(
    within: Within,
    remote: Remote,
    question: Annotated[str | None, Argument(metavar="[QUESTION]")] = None,
    questions: Annotated[Path | None, Option(metavar="FILE", help="JSON Lines: one question to a line.")] = None,
    limit: Limit = 10,
    depth: Depth = 2,
    asked_at: Annotated[str, Option(metavar="TIME", help='When it is asked, from which "last spring" counts.')] = "",
    floor: Annotated[
        float | None, Option(metavar="0..1", help="Return nothing if the best score is less.", show_default=False)
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show the parts of each score.")] = False,
    faded: Annotated[bool, Option("--faded", help="Also what has faded.")] = False,
) -> None:
    """Rank facts and passages for a question.

    Example: whilom recall "Where does Mira's manager live?" --valid-at 2023-06
    """
    from whilom.cli.files import OF_ONE_QUESTION, Problems, read_lines
    from whilom.domain.inputs import QuestionInput
    from whilom.tools import wording

    if (question is None) == (questions is None):
        raise invalid("give either a question or --questions FILE")
    problems = Problems()
    asked = (
        read_lines(questions, QuestionInput, problems)
        if questions
        else [("", QuestionInput.of({"question": question}))]
    )
    with remote.open() as space:
        for place, each in asked:
            scope = within.scope()
            if each.valid_at:
                scope |= {"valid_at": each.valid_at, "during": None, "all_time": False}
            if each.known_at:
                scope["known_at"] = each.known_at
            try:
                response = space.recall(
                    each.question,
                    limit=limit,
                    depth=depth,
                    asked_at=each.asked_at or asked_at,
                    floor=floor,
                    explain=explain,
                    with_faded=faded,
                    **scope,
                )
            except WhilomError as error:
                if not place or error.reason not in OF_ONE_QUESTION:
                    raise
                problems.add(place, error)
                continue
            if remote.json:
                print_json(response)
            else:
                print(wording.recalled(response, each.question if questions else ""))
            report_gaps(response)
    problems.exit_if_any()


@app.command()
@with_flag_groups
def facts(when: When, remote: TabularRemote, about: About = "", predicate: Predicate = "") -> None:
    """List every matching fact, exactly, in order of start.

    Example: whilom facts --about Mira --during 2021..2023 --known-at r12
    """
    from whilom.tools import tables, wording

    with remote.open() as space:
        listing = space.facts(about=about, predicate=predicate, **when.bounds())
        print_listing(remote, listing, wording.fact, tables.FACTS, "no fact matches")


@app.command()
@with_flag_groups
def episodes(when: When, remote: TabularRemote, thread: Annotated[str, Option(help="Only this thread.")] = "") -> None:
    """List what was stored, in order of arrival."""
    from whilom.tools import tables, wording

    with remote.open() as space:
        listing = space.episodes(thread=thread, **when.bounds())
        print_listing(remote, listing, wording.episode, tables.EPISODES, "no episode matches")


@app.command()
@with_flag_groups
def neighbourhood(entity: Entity, when: When, remote: Remote, depth: Depth = 1, limit: Limit = 100) -> None:
    """List the facts within some hops of an entity, nearest first."""
    from whilom.tools import wording

    with remote.open() as space:
        response = space.neighbourhood(entity, depth=depth, limit=limit, **when.bounds())
    report_gaps(response)
    if remote.json:
        print_json(response)
        return
    print_each(remote.json, response.facts, wording.fact, "it has no facts in that period; try --all-time")
    if response.truncated:
        report(f"these are the nearest {limit}; raise --limit for more")


@app.command()
@with_flag_groups
def paths(source: Entity, target: Entity, when: When, remote: Remote, depth: Depth = 4, limit: Limit = 10) -> None:
    """Show the shortest chains of facts between two entities."""
    from whilom.tools import wording

    with remote.open() as space:
        response = space.paths(source, target, depth=depth, limit=limit, **when.bounds())
    report_gaps(response)
    if remote.json:
        print_json(response)
    elif response.paths:
        print(wording.paths(response))
    else:
        report(f"no chain of up to {depth} facts joins them in that period; try --depth or --all-time")
