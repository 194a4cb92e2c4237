"""The command that erases, and its receipts."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from whilom.cli.options import Intent, Remote, SourceIds, Threads, with_flag_groups
from whilom.cli.output import json_fields, print_json, report
from whilom.domain.errors import WhilomError, invalid

if TYPE_CHECKING:
    from whilom.client import Space
    from whilom.v1.changes_pb2 import EraseResponse, ErasureReceipt

app = typer.Typer()


@app.command()
@with_flag_groups
def erase(
    intent: Intent,
    remote: Remote,
    ids: SourceIds = None,
    thread: Threads = None,
    person: Annotated[str, Option(metavar="KEY", help="All about them: in every space, or in --space.")] = "",
    everything: Annotated[bool, Option("--everything", help="All that the space holds.")] = False,
    receipt: Annotated[Path | None, Option(metavar="FILE", help="What an earlier erasure removed.")] = None,
    save_receipt: Annotated[Path | None, Option(metavar="FILE", help="Keep the receipt in a new file.")] = None,
    yes: Annotated[bool, Option("--yes", help="It cannot be undone.")] = False,
) -> None:
    """Remove content from every revision. The log keeps --reason, so leave the content out of it.

    Example: whilom erase --person mira@example.com --yes --save-receipt mira.json
    """
    from whilom.cli.archives import replacing

    if sum(map(bool, (ids or thread, person, everything, receipt))) != 1:
        raise invalid("give exactly one of: ids or --thread, --person, --everything, --receipt")
    if not (yes or intent.dry_run):
        raise invalid("an erasure cannot be undone; see what would go with --dry-run, or add --yes to go on")
    earlier = _read_receipt(receipt) if receipt else None
    is_everywhere = remote.space is None and bool(person or receipt)
    with remote.client() as client, ExitStack() as files:
        # Opened first, since a path that cannot be written must fail while there is still something to erase.
        kept = files.enter_context(replacing(_unused(save_receipt))) if save_receipt and not intent.dry_run else None
        space = None if is_everywhere else client.space(remote.space_name)
        if space:
            response = space.erase(
                *ids or (),
                threads=thread or (),
                person_key=person,
                whole_space=everything,
                receipt=earlier,
                **intent.change(),
            )
        else:
            response = client.erase(person_key=person, receipt=earlier, **intent.change())
        if kept:
            kept.write(f"{json.dumps(json_fields(response.receipt))}\n".encode())
        # The receipt is put in place before anything else can fail.
        files.close()
        _tell(remote, intent, response, space)
    if earlier and not space:
        for name in sorted({each.space for each in earlier.spaces} - {each.space for each in response.receipt.spaces}):
            report(f"there is no space {name!r}; if it has another name now, apply the receipt again with --space")


def _unused(path: Path) -> Path:
    if str(path) == "-":
        raise invalid("--save-receipt needs a file; to print the receipt, use --json")
    if path.is_file() and path.stat().st_size:
        raise invalid(f"{path} exists, and an earlier receipt cannot be made again; choose another name")
    return path


def _read_receipt(path: Path) -> "ErasureReceipt":
    from google.protobuf.json_format import ParseDict, ParseError

    from whilom.cli.files import read_whole
    from whilom.v1.changes_pb2 import ErasureReceipt

    try:
        fields = json.loads(read_whole(path))
        if isinstance(fields, dict):
            return ParseDict(fields.get("receipt", fields), ErasureReceipt())
    except WhilomError as error:
        raise error.at(str(path)) from None
    except (ValueError, TypeError, RecursionError, ParseError):
        pass
    raise invalid(f"{path}: not a receipt; give what --save-receipt wrote, or what `erase --json` printed")


def _tell(remote: Remote, intent: Intent, response: "EraseResponse", space: "Space | None") -> None:
    from whilom.tools import wording

    erasures = response.receipt.spaces
    if not remote.json:
        for each in erasures:
            print(wording.erasure(each, intent.dry_run))
        if not erasures:
            report("there was nothing to erase")
    elif len(erasures) == 1:
        print_json(response, revision=str(erasures[0].revision))
    elif space:
        print_json(response, revision=str(space.get_ontology().revision))
    else:
        print_json(response)
