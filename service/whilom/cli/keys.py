"""The commands for API keys."""

from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import LARGEST_COUNT, Remote, time_or_length, with_flag_groups
from whilom.cli.output import print_each, print_json, report

app = typer.Typer()
keys = typer.Typer(help="Make, list and revoke API keys. They need the grant admin:*.", no_args_is_help=True)
app.add_typer(keys, name="keys")


@keys.command()
@with_flag_groups
def create(
    name: Annotated[str, Argument(help="Who will use it. Keys of one name are one principal.")],
    grant: Annotated[
        list[str],
        Option(
            metavar="RIGHT:SPACE", help="read, write, audit, erase or admin, or as write.blocks; SPACE* is a prefix."
        ),
    ],
    remote: Remote,
    expires: Annotated[str, Option(metavar="T|90d", help="At this time, or in so many days or hours (h).")] = "",
    calls_per_second: Annotated[float, Option(min=0, metavar="N", help="Its rate, on each replica.")] = 0,
    queue_quota: Annotated[int, Option(min=0, max=LARGEST_COUNT, metavar="N", help="Its most queued jobs.")] = 0,
) -> None:
    """Make a key, and print its token, which cannot be shown again.

    Example: whilom keys create support-bot --grant 'write:user-*' --grant read:handbook --expires 90d
    """
    from whilom.tools import wording

    with remote.client() as client:
        response = client.create_key(
            name, grant, expires=time_or_length(expires), calls_per_second=calls_per_second, queue_quota=queue_quota
        )
    if remote.json:
        print_json(response)
    else:
        report(f"made {wording.key(response.key)}; keep its token, which cannot be shown again")
        print(response.token)


@keys.command("list")
@with_flag_groups
def list_keys(remote: Remote) -> None:
    """List all keys, the expired and revoked too."""
    from whilom.tools import wording

    with remote.client() as client:
        print_each(remote.json, client.api_keys(), wording.key, "there are no keys; `whilom keys create` makes one")


@keys.command()
@with_flag_groups
def revoke(id_: Annotated[str, Argument(metavar="ID", help="The key's id, or its token.")], remote: Remote) -> None:
    """Revoke a key for good. When this returns, no replica accepts it."""
    from whilom.tools import wording

    with remote.client() as client:
        response = client.revoke_key(id_)
    if remote.json:
        print_json(response)
    else:
        print(wording.key(response.key))
