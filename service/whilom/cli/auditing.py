"""The commands that show how a space came to believe what it does."""

import re
import signal
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import (
    About,
    Entity,
    FactId,
    KnownAt,
    Predicate,
    Remote,
    SaidBy,
    TabularRemote,
    When,
    revision_number,
    with_flag_groups,
)
from whilom.cli.output import print_json, print_listing, report, report_gaps
from whilom.domain.errors import invalid

if TYPE_CHECKING:
    from whilom.client import Bounds

app = typer.Typer()

_After = Annotated[str | None, Option(metavar="r42", help="Only revisions after this one.")]
_REVISION = re.compile(r"[rR][0-9]+")


@app.command()
@with_flag_groups
def history(
    when: When,
    remote: TabularRemote,
    name: Annotated[str, Argument(metavar="[NAME]", help="A name, key or id.")] = "",
    predicate: Predicate = "",
    fact: Annotated[str, Option(metavar="ID", help="The versions of this fact, in place of NAME.")] = "",
) -> None:
    """Draw every version that was ever believed: when it was true, and when it was believed.

    Example: whilom history Mira --predicate lives_in
    """
    from whilom.tools import tables, wording

    if bool(name) == bool(fact):
        raise invalid("give either a name or --fact ID")
    with remote.open() as space:
        listing = space.history(about=name, predicate=predicate, fact_id=fact, **when.bounds())
        if remote.csv:
            tables.VERSIONS.write(listing, sys.stdout)
        elif remote.json:
            for version in listing:
                print_json(version)
        elif versions := list(listing):
            print(wording.timeline(versions))
        else:
            report("no fact matches; a name must be exact, and `whilom recall` finds those that are close")
    report_gaps(listing.response)


@app.command()
@with_flag_groups
def why(fact_id: FactId, remote: TabularRemote, known_at: KnownAt = None, said_by: SaidBy = None) -> None:
    """Show on whose word a fact is believed, and what ended it."""
    from whilom.tools import tables, wording

    with remote.open() as space:
        response = space.why(fact_id, known_at=known_at, said_by=said_by)
    if remote.csv:
        tables.GROUNDS.write(tables.grounds(response), sys.stdout)
    elif remote.json:
        print_json(response)
    else:
        print(wording.explanation(response))
    report_gaps(response)


@app.command()
@with_flag_groups
def diff(
    before: Annotated[str, Argument(metavar="A", help="A revision such as r3, or a valid time.")],
    when: When,
    remote: TabularRemote,
    after: Annotated[str, Argument(metavar="[B]", help="Likewise. Default: the latest revision, or now.")] = "",
    said: Annotated[bool, Option("--said", help="A and B are said times, as in --said-by.")] = False,
    about: About = "",
    predicate: Predicate = "",
) -> None:
    """List the facts that only A has (-), and those that only B has (+). The other flags bound both sides.

    Example: whilom diff 2021 2024 --about Mira
    """
    from whilom.tools import tables, wording

    if not after and not _REVISION.fullmatch(before):
        after = datetime.now(UTC).isoformat()
    with remote.open() as space:
        listing = space.diff(_side(before, when, said), _side(after, when, said), about=about, predicate=predicate)
        print_listing(remote, listing, wording.difference, tables.DIFFERENCES, "they have the same facts")


@app.command()
@with_flag_groups
def mentions(name: Entity, when: When, remote: TabularRemote) -> None:
    """List every passage that names an entity, or gave a claim about it."""
    from whilom.tools import tables, wording

    with remote.open() as space:
        listing = space.mentions(name, **when.bounds())
        print_listing(remote, listing, wording.passage, tables.PASSAGES, "no passage names it")


@app.command()
@with_flag_groups
def conflicts(when: When, remote: TabularRemote, about: About = "", predicate: Predicate = "") -> None:
    """List the claims that cannot both be true. `whilom settle` decides between them."""
    from whilom.tools import tables, wording

    with remote.open() as space:
        listing = space.conflicts(about=about, predicate=predicate, **when.bounds())
        print_listing(remote, listing, wording.conflict, tables.CONFLICTS, "no conflict matches")


@app.command()
@with_flag_groups
def log(remote: TabularRemote, after: _After = None, known_at: KnownAt = None) -> None:
    """List a space's revisions, oldest first: who changed what, when and why."""
    from whilom.tools import tables, wording

    with remote.open() as space:
        listing = space.log(revision_number(after or "r0"), known_at=known_at)
        print_listing(remote, listing, wording.revision, tables.REVISIONS, "no revision matches")


@app.command()
@with_flag_groups
def watch(remote: Remote, after: _After = None) -> None:
    """Print each new revision as it commits, until Ctrl-C. It waits out a restart of the service."""
    from whilom.tools import wording

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), remote.open() as space:
        # Asked even with --after, or a wrong address would look like an outage, and be waited out for ever.
        latest = space.get_ontology().revision
        for revision in space.watch(revision_number(after) if after else latest):
            if remote.json:
                print_json(revision)
            else:
                print(wording.revision(revision))
            sys.stdout.flush()


@app.command()
@with_flag_groups
def verify(
    remote: Remote,
    head: Annotated[str, Option(metavar="HASH", help="A head that was kept elsewhere. The chain must hold it.")] = "",
) -> None:
    """Recompute the chain of hashes, and the facts from the claims. Exits 1 if anything differs."""
    from whilom.tools import wording

    with remote.open() as space:
        response = space.verify(head)
    if remote.json:
        print_json(response)
    else:
        print(wording.verification(response))
    raise typer.Exit(0 if response.intact else 1)


def _side(given: str, when: When, is_said: bool) -> "Bounds":
    shared = when.bounds()
    if not given:
        return shared
    if _REVISION.fullmatch(given):
        return {**shared, "known_at": given.lower()}
    if is_said:
        return {**shared, "said_by": given}
    return {**shared, "valid_at": given, "during": None, "all_time": False}
