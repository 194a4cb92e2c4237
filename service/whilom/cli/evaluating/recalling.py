"""`whilom eval recall`."""

import json
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from whilom.cli.evaluating.flags import Part, Paths, Split, Venue
from whilom.cli.options import LARGEST_COUNT, Depth, with_flag_groups
from whilom.cli.output import report
from whilom.cli.writing import ReadFlags
from whilom.domain.errors import invalid

if TYPE_CHECKING:
    from whilom.client import Client
    from whilom.providers.embedder import Embedder

app = typer.Typer()


class Compared(StrEnum):
    ALL = auto()
    BM25 = auto()
    NONE = auto()


@app.command()
@with_flag_groups
def recall(
    paths: Paths,
    venue: Venue,
    flags: ReadFlags,
    k: Annotated[int, Option("--k", min=1, max=500, metavar="N", help="Count the first N episodes, or facts.")] = 10,
    budget: Annotated[
        int, Option(min=1, max=LARGEST_COUNT, metavar="TOKENS", help="Also count the results that fit in this.")
    ] = 1_000,
    depth: Depth = 2,
    floor: Annotated[float | None, Option(min=0, max=1, help="In place of the service's floor.")] = None,
    split: Split = Part.ALL,
    baselines: Annotated[Compared, Option(case_sensitive=False, help="Vectors are slow to make.")] = Compared.ALL,
    misses: Annotated[bool, Option("--misses", help="Show what was missed, and what came instead.")] = False,
    context: Annotated[bool, Option("--context", help="Also count the evidence in a context of --budget.")] = False,
    consolidation: Annotated[bool, Option("--consolidation", help="Ask again with consolidation on.")] = False,
) -> None:
    """Score recall on labelled questions, beside BM25, vectors and their rank fusion.

    Example: whilom eval recall my-folder --split dev --misses --keep
    """
    from functools import partial

    from whilom.cli.evaluating.run import Run
    from whilom.tools.evaluation import recall_report
    from whilom.tools.evaluation.recall import Method, RecallExam, exam_with, side_by_side

    if consolidation and venue.space is not None:
        raise invalid("--consolidation changes the spaces, and --space is only read; give one")
    with venue.client() as client:
        run = Run(client, venue, flags, paths, split)
        run.spaces.rehearse(lambda space: space.recall("Who?", limit=k, depth=depth, floor=floor))
        embedder = _embedder(client) if baselines is Compared.ALL else None
        method = Method(k, budget, depth, floor, baselines is not Compared.NONE, embedder, context)
        if consolidation:
            results = side_by_side(run.results(*(partial(exam_with, each, method) for each in (False, True))))
        else:
            results = list(run.results(partial(RecallExam, method)))
    figures = recall_report.figures(results, method)
    missed = [each for each in results if misses and each.is_miss]
    if venue.json:
        listed = {"misses": [recall_report.miss_fields(each) for each in missed]} if misses else {}
        print(json.dumps({"split": split, **figures.model_dump(), **listed}, ensure_ascii=False))
    else:
        print(*map(recall_report.miss, missed), recall_report.tables(figures), sep="\n\n")
    run.problems.exit_if_any()


def _embedder(client: "Client") -> "Embedder":
    from whilom.server.models import choose_embedder
    from whilom.server.settings import Settings

    embedder, theirs = choose_embedder(Settings.load()), client.status().embedder
    if embedder.name != theirs:
        report(f"the baselines embed with {embedder.name}, and the service with {theirs}; set WHILOM_EMBEDDER_MODEL")
    return embedder
