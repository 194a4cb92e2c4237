"""Operations on packs."""

from collections.abc import Mapping
from typing import Any, Unpack

from whilom.client.calls import Steps, new_request_id
from whilom.client.keywords import Bounds, Change, as_json, bounds_message, change_message
from whilom.v1 import packs_pb2 as pb


def export_request(space: str, question: str, limit: int, depth: int, bounds: Bounds) -> pb.ExportPackRequest:
    return pb.ExportPackRequest(space=space, question=question, limit=limit, depth=depth, bounds=bounds_message(bounds))


def load_pack(
    space: str, /, pack: str | bytes | Mapping[str, Any], *, replace: bool = False, **change: Unpack[Change]
) -> Steps[pb.LoadPackResponse]:
    """Merge a pack, given as JSON or as its fields, or have it `replace` the space's content. It is one revision."""
    text = as_json(pack) if isinstance(pack, Mapping) else pack
    response: pb.LoadPackResponse = yield pb.LoadPackRequest(
        space=space,
        data=text.encode() if isinstance(text, str) else text,
        replace=replace,
        request_id=new_request_id(),
        change=change_message(change),
    )
    return response


def undo_pack(space: str, /, revision: int, **change: Unpack[Change]) -> Steps[pb.UndoPackResponse]:
    """Undo the load that made this revision."""
    request = pb.UndoPackRequest(space=space, revision=revision, change=change_message(change))
    response: pb.UndoPackResponse = yield request
    return response
