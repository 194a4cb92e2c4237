"""Results go to standard output; progress and problems go to standard error."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from whilom.domain.errors import WhilomError

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from whilom.cli.options import Intent, Remote, TabularRemote
    from whilom.client import Listing
    from whilom.tools.tables import Table

M = TypeVar("M", bound="Message")


def json_fields(message: "Message") -> dict[str, Any]:
    from google.protobuf.json_format import MessageToDict

    return MessageToDict(message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True)


def print_json(message: "Message", **more: object) -> None:
    print(json.dumps({**more, **json_fields(message)}, ensure_ascii=False))


def print_each(as_json: bool, items: Iterable[M], word: Callable[[M], str], if_none: str) -> None:
    is_empty = True
    for item in items:
        is_empty = False
        if as_json:
            print_json(item)
        else:
            print(word(item))
    if is_empty and not as_json:
        report(if_none)


def print_done(remote: "Remote", intent: "Intent", response: Any, done: str) -> None:
    """For a write that changes no fact."""
    if remote.json:
        print_json(response)
    elif intent.dry_run:
        print("It would be accepted. This dry run changed nothing.")
    else:
        print(f"{done}. Revision r{response.revision}.")


def print_effect(remote: "Remote", intent: "Intent", response: Any, done: str) -> None:
    """For a write that may change facts."""
    from whilom.tools import wording

    if remote.json:
        print_json(response)
    elif intent.dry_run:
        print(wording.preview(response.effect))
    else:
        print(f"{done}. {wording.effect(response.effect)} Revision r{response.revision}.")


def print_listing(
    remote: "TabularRemote", listing: "Listing[M, Any]", word: Callable[[M], str], table: "Table[M]", if_none: str
) -> None:
    if remote.csv:
        table.write(listing, sys.stdout)
    else:
        print_each(remote.json, listing, word, if_none)
    report_gaps(listing.response)


def report_gaps(response: "Message") -> None:
    """Say what an answer could not reflect, if its kind of reply tells."""
    from whilom.tools import wording

    backlog = getattr(response, "backlog", None)
    if backlog and (backlog.unread or backlog.failed):
        report(wording.backlog(backlog))
    if hint := getattr(response, "hint", ""):
        report(hint)


def report(problem: WhilomError | str) -> None:
    from whilom.tools.wording import printable

    print(f"whilom: {printable(str(problem))}", file=sys.stderr)
