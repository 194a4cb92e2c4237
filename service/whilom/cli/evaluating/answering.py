"""`whilom eval answers`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer
from typer import Option

from whilom.cli.evaluating.flags import Part, Paths, Split, Venue
from whilom.cli.options import LARGEST_COUNT, with_flag_groups
from whilom.cli.writing import ReadFlags
from whilom.domain.errors import Reason, WhilomError, invalid

if TYPE_CHECKING:
    from whilom.cli.files import Problems
    from whilom.tools.evaluation.answers import Result
    from whilom.tools.evaluation.grading import Judge

app = typer.Typer()

_MOST_FAILURES_IN_A_ROW = 5


@app.command()
@with_flag_groups
def answers(
    paths: Paths,
    venue: Venue,
    flags: ReadFlags,
    max_steps: Annotated[int | None, Option(min=1, max=LARGEST_COUNT, metavar="N", help="As for `whilom ask`.")] = None,
    split: Split = Part.ALL,
    judge: Annotated[bool, Option("--judge", help="Also have this shell's WHILOM_LLM_MODEL mark each reply.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write each reply to this new file as it comes.")] = None,
    misses: Annotated[bool, Option("--misses", help="Show each wrong reply, with its steps.")] = False,
) -> None:
    """Score Ask on labelled questions: its answers, its citations, and whether it says when it does not know.

    Example: whilom eval answers my-folder --judge --misses --keep
    """
    from functools import partial

    from whilom.cli.evaluating.run import Run
    from whilom.tools.evaluation import answers_report
    from whilom.tools.evaluation.answers import examine

    with venue.client() as client:
        run = Run(client, venue, flags, paths, split)
        run.spaces.rehearse(lambda space: list(space.ask("Who?", max_steps=max_steps or 0)))
        marker = _judge() if judge else None
        coming = run.results(lambda space, _: partial(examine, space, max_steps or 0, marker))
        with _new_file(save) as file, closing(coming):
            results = list(_recorded(coming, file, run.problems))
    figures = answers_report.figures(results, marker.name if marker else None)
    missed = [each for each in results if misses and each.is_miss]
    if venue.json:
        listed = {"misses": [answers_report.reply_fields(each) for each in missed]} if misses else {}
        print(json.dumps({"split": split, **figures.model_dump(), **listed}, ensure_ascii=False))
    else:
        print(*map(answers_report.miss, missed), answers_report.tables(figures), sep="\n\n")
    run.problems.exit_if_any()


def _judge() -> "Judge":
    from whilom.providers.failures import ModelError
    from whilom.server.models import choose_llm
    from whilom.server.settings import Settings
    from whilom.tools.evaluation.grading import Judge

    settings = Settings.load()
    if not (llm := choose_llm(settings)):
        raise invalid("--judge needs a model; set WHILOM_LLM_MODEL for this command, as for the service")
    judge = Judge(llm, settings.job_retry_seconds)
    try:
        # A wrong key should not have to wait for a long load.
        judge.verdict("What colour is snow?", ["white"], "Snow is white.")
    except ModelError as error:
        raise WhilomError(Reason.MISCONFIGURED, f"the judge failed: {error}") from None
    return judge


def _recorded(results: "Iterable[Result]", file: TextIO | None, problems: "Problems") -> "Iterator[Result]":
    """Ends early if a model is down, since all that followed would count as wrong."""
    from whilom.tools.evaluation.answers_report import reply_fields

    failures = 0
    for result in results:
        if file:
            # Escaped, since LongMemEval's scorer opens the file in the system's encoding.
            print(json.dumps(reply_fields(result)), file=file, flush=True)
        if result.failure:
            problems.add(result.question.place, result.failure)
        yield result
        failures = failures + 1 if result.failure else 0
        if failures == _MOST_FAILURES_IN_A_ROW:
            problems.add("stopped", f"{failures} questions in a row failed; the figures are of those asked so far")
            return


@contextmanager
def _new_file(path: Path | None) -> Iterator[TextIO | None]:
    if not path:
        yield None
        return
    try:
        file = path.open("x", encoding="utf-8")
    except OSError as error:
        raise invalid(f"{path}: cannot create it ({error.strerror}); give --save another path") from None
    try:
        yield file
    finally:
        is_empty = not file.tell()
        file.close()
        if is_empty:
            path.unlink()
