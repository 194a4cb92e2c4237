"""The commands for spaces, the queue and the service's status."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from whilom.cli.options import Days, FadeDays, Intent, Remote, with_flag_groups
from whilom.cli.output import print_each, print_json, report
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.jobs import JobState

app = typer.Typer()
spaces = typer.Typer(help="List, configure and delete spaces.", no_args_is_help=True)
app.add_typer(spaces, name="spaces")

_EpisodeIds = Annotated[list[str] | None, Argument(metavar="[EPISODE_ID]...", help="Only the jobs of these.")]


@app.command()
@with_flag_groups
def status(remote: Remote) -> None:
    """Show the extractor, the queue and its failures: of all spaces, or of --space. Exits 0 if ready."""
    from whilom.tools import wording

    with remote.client() as client:
        try:
            response = client.space(remote.space).status() if remote.space else client.status()
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND:
                raise
            # A script waits on this before its first write, with WHILOM_SPACE already set.
            report(error)
            response = client.status()
            response.ingestion.Clear()
            response.ingestion.SetInParent()
            response.degraded = False
    if remote.json:
        print_json(response)
    else:
        print(wording.status(response))


@app.command()
@with_flag_groups
def jobs(
    remote: Remote,
    episode_ids: _EpisodeIds = None,
    state: Annotated[list[JobState] | None, Option(case_sensitive=False, help="Only in this state.")] = None,
) -> None:
    """List a space's jobs, with their states, reasons and tokens."""
    from whilom.tools import wording

    states = [each.name for each in state or ()]
    with remote.open() as space:
        print_each(
            remote.json,
            space.jobs(states=states, episode_ids=episode_ids or ()),
            wording.job,
            "no job matches",
        )


@app.command()
@with_flag_groups
def wait(remote: Remote) -> None:
    """Wait until all that has been stored is read. Exits 1 if a job has failed."""
    from whilom.cli.progress import await_reading, progress_bars
    from whilom.tools import wording

    with remote.open() as space, progress_bars() as bars:
        response = await_reading(space, bars)
    if remote.json:
        print_json(response)
    else:
        print(wording.queue(response.ingestion, with_examples=True))
    raise typer.Exit(1 if response.ingestion.failed else 0)


@app.command()
@with_flag_groups
def retry(
    remote: Remote,
    episode_ids: _EpisodeIds = None,
    no_facts: Annotated[bool, Option("--no-facts", help="Also read again what gave no facts.")] = False,
) -> None:
    """Queue failed and waiting jobs again. Nothing needs to be sent again."""
    with remote.open() as space:
        response = space.retry(episode_ids=episode_ids or (), include_no_facts=no_facts)
    if remote.json:
        print_json(response)
    else:
        print(f"Jobs queued again: {response.queued:,}.")


@spaces.command("list")
@with_flag_groups
def list_spaces(remote: Remote) -> None:
    """List the spaces that you may read."""
    from whilom.tools import wording

    with remote.client() as client:
        print_each(
            remote.json,
            client.spaces(),
            wording.space,
            "there are no spaces that you may read; the first write creates one",
        )


@spaces.command("set")
@with_flag_groups
def set_space(
    intent: Intent,
    remote: Remote,
    zone: Annotated[str | None, Option(help="For times that give none: an IANA name, such as Europe/Lisbon.")] = None,
    retention_days: Days = None,
    hold: Annotated[bool | None, Option("--hold/--no-hold", help="A legal hold blocks erasure and expiry.")] = None,
    monthly_tokens: Annotated[int | None, Option(min=0, max=2**62, help="The LLM's budget; 0 for none.")] = None,
    batch: Annotated[bool | None, Option("--batch/--no-batch", help="Keep backfills for `whilom batch`.")] = None,
    redact: Annotated[bool | None, Option("--redact/--no-redact", help="Mask secrets in what is stored.")] = None,
    frozen: Annotated[bool | None, Option("--frozen/--no-frozen", help="A frozen space takes no write.")] = None,
    consolidate: Annotated[
        bool | None, Option("--consolidate/--no-consolidate", help="Group and summarise its episodes.")
    ] = None,
    fade_days: FadeDays = None,
) -> None:
    """Change the settings of --space.

    Example: whilom spaces set --retention-days 365 --dry-run
    """
    from whilom.tools import wording

    settings: dict[str, Any] = {"zone": zone, "retention_days": retention_days, "legal_hold": hold}
    settings |= {"monthly_tokens": monthly_tokens, "batch_backfills": batch, "redact_secrets": redact, "frozen": frozen}
    settings |= {"consolidate": consolidate, "fade_days": fade_days}
    if all(value is None for value in settings.values()):
        raise invalid("there is nothing to set; give --zone, or another flag that --help lists")
    with remote.open() as space:
        response = space.update(**settings, **intent.change())
    if remote.json:
        print_json(response.space, expiring=response.expiring)
        return
    print(wording.space(response.space))
    if intent.dry_run:
        print(f"Episodes that would be erased as too old: {response.expiring:,}. This dry run changed nothing.")
    elif response.expiring:
        print(f"Episodes that will now be erased as too old: {response.expiring:,}.")


@spaces.command("delete")
@with_flag_groups
def delete_space(
    remote: Remote,
    name: Annotated[str, Argument(help="Needed, since --space may come from the environment.")] = "",
    yes: Annotated[bool, Option("--yes", help="It cannot be undone.")] = False,
) -> None:
    """Delete a space with all of its history."""
    if not name:
        raise invalid("name the space as an argument, and not with --space: whilom spaces delete NAME --yes")
    if not yes:
        raise invalid(f"this deletes {quoted(name)} with all of its history; add --yes to go on")
    with remote.client() as client:
        response = client.space(name).delete()
    if remote.json:
        print_json(response)
    else:
        print(f"Deleted {quoted(name)}.")
