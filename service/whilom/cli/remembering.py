"""The commands for what an agent reads, and what it says of that."""

from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import LARGEST_COUNT, Also, Intent, Remote, Thread, other_spaces, with_flag_groups
from whilom.cli.output import print_done, print_json, report

app = typer.Typer()


@app.command()
@with_flag_groups
def context(
    remote: Remote,
    question: Annotated[str, Argument(metavar="[QUESTION]", help="Default: the thread's latest turn.")] = "",
    thread: Thread = "",
    budget: Annotated[int, Option(min=1, max=LARGEST_COUNT, metavar="TOKENS", help="The most tokens.")] = 1_500,
    user: Annotated[str, Option(metavar="NAME", help="Whose profile; by default the thread's user's.")] = "",
    without: Annotated[
        list[str] | None,
        Option(
            metavar="PART", help="blocks, rules, step, pages, outcomes, profile, summary, facts, passages or turns."
        ),
    ] = None,
    also: Also = None,
) -> None:
    """Print the text to put before an agent's next turn.

    Example: whilom context --thread call-7 --also handbook --budget 600
    """
    from whilom.tools.wording import memory

    with remote.open() as space:
        response = space.context(
            question, thread=thread, budget=budget, user=user, without=without or (), also=other_spaces(also)
        )
    if remote.json:
        print_json(response)
        return
    if response.text:
        print(memory.lines(response.text))
    else:
        report(
            "there is nothing to tell" if remote.space_name in response.revisions else "the space does not exist yet"
        )
    for each in response.left_out:
        report(memory.omission(each))


@app.command()
@with_flag_groups
def unfold(
    remote: Remote,
    node: Annotated[str, Argument(metavar="[NODE]", help="A group's id or an entity; by default the top.")] = "",
    predicate: Annotated[str, Option(metavar="P", help="Of an asserted hierarchy; by default part_of.")] = "",
) -> None:
    """Go one level down a hierarchy: that of `spaces set --consolidate`, or one that you asserted."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        response = space.unfold(node, predicate=predicate)
    if remote.json:
        print_json(response)
    elif response.hint:
        report(response.hint)
    else:
        print(memory.unfolded(response))


@app.command()
@with_flag_groups
def feedback(
    verdict: Annotated[str, Argument(metavar="helped|wrong|pin|unpin")],
    ids: Annotated[list[str], Argument(metavar="ID...", help="Of facts or episodes.")],
    intent: Intent,
    remote: Remote,
) -> None:
    """Say that results helped or were wrong, or keep them from fading. It moves them in recall, and changes no fact."""
    with remote.open() as space:
        print_done(remote, intent, space.feedback(ids, verdict, **intent.change()), "Noted")
