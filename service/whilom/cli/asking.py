"""The command that has an LLM answer a question."""

import sys
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import LARGEST_COUNT, Remote, Within, with_flag_groups
from whilom.cli.output import print_json

app = typer.Typer()


@app.command()
@with_flag_groups
def ask(
    within: Within,
    remote: Remote,
    question: Annotated[str, Argument()],
    max_steps: Annotated[
        int | None, Option(min=1, max=LARGEST_COUNT, metavar="N", help="The most reads and prompts; else 4.")
    ] = None,
    asked_at: Annotated[str | None, Option(metavar="T", help='When it is asked, for "last spring".')] = None,
) -> None:
    """Have the service's LLM answer a question, with checked citations. The steps go to standard error.

    Example: whilom ask "Where did Mira live before she joined Halden?"
    """
    from whilom.tools.wording import answers

    with remote.open() as space:
        for event in space.ask(question, max_steps=max_steps or 0, asked_at=asked_at, **within.scope()):
            if remote.json:
                print_json(event)
            elif event.HasField("step"):
                print(answers.step(event.step), file=sys.stderr)
            elif event.HasField("sentence"):
                print(answers.sentence(event.sentence, names_spaces=bool(within.also)))
            else:
                if event.outcome.unknown:
                    print("I do not know.", flush=True)
                print(answers.outcome(event.outcome), file=sys.stderr)
            sys.stdout.flush()
