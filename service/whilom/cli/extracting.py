"""The commands that have stored episodes read again, or read offline."""

import json
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import LARGEST_COUNT, Remote, SourceIds, Threads, with_flag_groups
from whilom.cli.output import print_json, report
from whilom.domain.errors import WhilomError

app = typer.Typer()
batch = typer.Typer(help="Have a backfill read offline, after `spaces set --batch`.", no_args_is_help=True)
app.add_typer(batch, name="batch")


@app.command()
@with_flag_groups
def reprocess(
    remote: Remote,
    ids: SourceIds = None,
    thread: Threads = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only count them, and their tokens.")] = False,
) -> None:
    """Queue these episodes, or all, for the present extractor and ontology. Earlier revisions keep the old claims.

    Example: whilom reprocess && whilom wait
    """
    with remote.open() as space:
        response = space.reprocess(*ids or (), threads=thread or (), dry_run=dry_run)
    counts = f"{response.episodes:,} episodes in {response.jobs:,} jobs"
    if remote.json:
        print_json(response)
    elif dry_run:
        print(f"Would queue {counts}. An LLM would be sent about {response.estimated_tokens:,} tokens.")
    else:
        print(f"Queued {counts}. `whilom wait` waits for them.")


@batch.command("export")
@with_flag_groups
def export_prompts(
    remote: Remote,
    model: Annotated[str, Option(metavar="NAME", help="The model that each line names; else the service's.")] = "",
    limit: Annotated[
        int, Option(min=1, max=LARGEST_COUNT, help="At most this many, since providers limit a file's size.")
    ] = 20_000,
) -> None:
    """Print the prompts of the jobs that await a batch, as an input file for the Batch API.

    Example: whilom batch export --model my-model > prompts.jsonl
    """
    with remote.open() as space:
        count = 0
        for count, line in enumerate(islice(space.prompts(model=model), limit), start=1):  # noqa: B007
            print(line)
        queue = space.status().ingestion
    report(f"prompts: {count:,} of the {queue.awaiting_batch:,} that await a batch")
    if queue.queued or queue.running:
        report("some jobs are still on their way; after `whilom wait` they are all here")
    elif not count:
        report("after `whilom spaces set --batch`, the next backfill or `whilom reprocess` will have some")


@batch.command("import")
@with_flag_groups
def import_replies(
    file: Annotated[Path, Argument(metavar="FILE", help="The Batch API's output file, or -.")], remote: Remote
) -> None:
    """Check the replies against their sources, and store their claims. Exits 1 if any could not be used."""
    import io

    from whilom.cli.files import Problems, read_whole
    from whilom_ingest.readers.json_lines import parsed_lines

    problems, lines = Problems(), dict[int, str]()
    try:
        for number, fields in parsed_lines(io.BytesIO(read_whole(file))):
            if isinstance(fields, WhilomError):
                problems.add(f"{file}:{number}", fields)
            else:
                lines[number] = json.dumps(fields)
    except WhilomError as error:
        raise error.at(str(file)) from None
    with remote.open() as space:
        response = space.answer_prompts(lines.values())
    numbers = list(lines)
    for each in response.rejections:
        problems.add(f"{file}:{numbers[each.index]}", each.message)
    if remote.json:
        print_json(response)
    else:
        counts = f"{response.answered:,} used, {response.unneeded:,} not needed, {problems.count:,} failed"
        print(f"Replies: {counts}. Revision r{response.revision}.")
    if response.unneeded and not response.answered:
        report("no job here awaits those replies; they were imported before, or are for another --space")
    problems.exit_if_any()
