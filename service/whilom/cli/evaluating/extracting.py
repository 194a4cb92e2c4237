"""`whilom eval extraction`, which needs no service."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from whilom.cli.evaluating.flags import Part
from whilom.cli.output import report
from whilom.domain.errors import WhilomError, invalid

if TYPE_CHECKING:
    from whilom.tools.evaluation.cases import Case
    from whilom_ingest.drafts import Extractor

app = typer.Typer()


@app.command()
def extraction(
    file: Annotated[Path | None, Argument(help="Labelled passages. Default: the set that comes with Whilom.")] = None,
    split: Annotated[Part, Option(case_sensitive=False, help="Tune on one half, and report the other.")] = Part.TEST,
    misses: Annotated[bool, Option("--misses", help="Show each passage that was not read perfectly.")] = False,
    prompts: Annotated[bool, Option("--prompts", help="Only print the prompts, as a Batch API file.")] = False,
    replies: Annotated[Path | None, Option(metavar="FILE", help="Score the Batch API's answers to those.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score the extractor that the WHILOM_LLM_ settings choose. Exits 1 if the model failed on any passage.

    Example: whilom eval extraction --split dev --misses
    """
    from whilom.tools.evaluation import extraction
    from whilom.tools.evaluation.cases import read_cases

    if not (cases := [case for case in read_cases(file) if split in (Part.ALL, case.split)]):
        raise invalid(f"no passage is in the {split} split; check the file, or give --split all")
    if prompts:
        _print_prompts(cases)
        return
    extractor = _extractor(replies)
    results = list(extraction.evaluate(cases, extractor))
    if as_json:
        print(json.dumps(extraction.figures(results, extractor.name), ensure_ascii=False))
    else:
        shown = [extraction.miss(each) for each in results if misses and not each.score.is_perfect]
        print("\n\n".join([*shown, extraction.table(results, extractor.name)]))
    failures = Counter(each.failure for each in results if each.failure)
    for reason, count in failures.most_common():
        report(f"passages that failed ({count:,}): {reason}")
    raise typer.Exit(1 if failures else 0)


def _print_prompts(cases: "list[Case]") -> None:
    from whilom.domain.ontology import starter_ontology
    from whilom.providers.batch_files import request_line
    from whilom.server.settings import Settings
    from whilom_ingest.llm.prompt import instructions, transcript
    from whilom_ingest.llm.reply import Facts

    settings, prompt = Settings.load(), instructions(starter_ontology())
    for text in dict.fromkeys(transcript(case.window()) for case in cases):
        print(json.dumps(request_line(settings.llm_model, settings.llm_options, prompt, text, Facts)))


def _extractor(replies: Path | None) -> "Extractor":
    import io

    from whilom.cli.files import read_whole
    from whilom.providers.batch_files import RecordedLlm
    from whilom.server.models import choose_extractor
    from whilom.server.settings import Settings
    from whilom_ingest.llm import LlmExtractor
    from whilom_ingest.readers.json_lines import parsed_lines

    if not replies:
        return choose_extractor(Settings.load())
    try:
        return LlmExtractor(RecordedLlm(fields for _, fields in parsed_lines(io.BytesIO(read_whole(replies)))))
    except WhilomError as error:
        raise error.at(str(replies)) from None
