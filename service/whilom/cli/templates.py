"""The commands for templates."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.ontologies import read_ontology_file
from whilom.cli.options import Days, FadeDays, Intent, Remote, with_flag_groups
from whilom.cli.output import print_each, print_json, report
from whilom.domain.access import Spaces
from whilom.domain.errors import quoted

app = typer.Typer()
templates = typer.Typer(help="Give all spaces whose names start alike one set-up.", no_args_is_help=True)
app.add_typer(templates, name="templates")

_Prefix = Annotated[
    str, Argument(help="As user- or 'user-*'; '*' for all spaces.", callback=lambda text: Spaces.parse(text).name)
]


@templates.command("set")
@with_flag_groups
def set_template(
    prefix: _Prefix,
    remote: Remote,
    ontology: Annotated[Path | None, Option(metavar="FILE", help="JSON or YAML, or -.")] = None,
    zone: Annotated[str, Option(help="For times that give none: an IANA name, such as Europe/Lisbon.")] = "",
    retention_days: Days = None,
    monthly_tokens: Annotated[int, Option(min=0, max=2**62, help="Each space's budget for the LLM.")] = 0,
    batch: Annotated[bool, Option("--batch", help="Keep backfills for `whilom batch`.")] = False,
    redact: Annotated[bool, Option("--redact", help="Mask secrets in what is stored.")] = False,
    consolidate: Annotated[bool, Option("--consolidate", help="Group and summarise episodes.")] = False,
    fade_days: FadeDays = None,
) -> None:
    """Replace the whole set-up that new spaces with this prefix start with.

    Example: whilom templates set user- --ontology ontology.yaml --retention-days 365
    """
    from whilom.tools import wording

    with remote.client() as client:
        response = client.set_template(
            prefix,
            ontology=read_ontology_file(ontology) if ontology else None,
            zone=zone,
            retention_days=retention_days or 0,
            monthly_tokens=monthly_tokens,
            batch_backfills=batch,
            redact_secrets=redact,
            consolidate=consolidate,
            fade_days=fade_days or 0,
        )
    if remote.json:
        print_json(response.template)
    else:
        print(wording.template(response.template))
        if response.HasField("previous") and response.previous != response.template:
            report(f"it replaces the whole of: {wording.template(response.previous)}")
        report("new spaces start so; `whilom templates apply` brings the others up to it")


@templates.command("list")
@with_flag_groups
def list_templates(remote: Remote) -> None:
    """List the templates of the spaces that you administer."""
    from whilom.tools import wording

    with remote.client() as client:
        print_each(remote.json, client.templates(), wording.template, "there are no templates that you administer")


@templates.command()
@with_flag_groups
def apply(prefix: _Prefix, intent: Intent, remote: Remote) -> None:
    """Bring the spaces with this prefix up to their templates. What a space was given for itself stays.

    A shorter retention erases, so look first with --dry-run.
    """
    from whilom.tools import wording

    with remote.client() as client:
        changes = client.apply_templates(prefix, **intent.change()).changes
    print_each(remote.json, changes, wording.template_change, "no space has anything to take from a template")
    if intent.dry_run and changes:
        report("this dry run changed nothing")


@templates.command()
@with_flag_groups
def delete(prefix: _Prefix, remote: Remote) -> None:
    """Delete a template. Spaces keep what they took from it."""
    with remote.client() as client:
        response = client.delete_template(prefix)
    if remote.json:
        print_json(response)
    else:
        print(f"Deleted the template of {quoted(prefix + '*')}.")
