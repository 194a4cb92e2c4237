"""Grants, to and from their messages."""

from whilom.domain.access import Grant, Right, Spaces
from whilom.domain.errors import invalid
from whilom.v1 import access_pb2 as pb

_RIGHTS = {int(pb.Right.Value(f"RIGHT_{right.name}")): right for right in Right}


def grant_message(grant: Grant) -> pb.Grant:
    right, name = f"RIGHT_{grant.right.name}", grant.spaces.name
    return pb.Grant(right=right, prefix=name) if grant.spaces.is_prefix else pb.Grant(right=right, space=name)


def grant_input(message: pb.Grant) -> Grant:
    is_prefix = message.HasField("prefix")
    if message.right not in _RIGHTS or not (is_prefix or message.space):
        raise invalid("a grant needs a right, and a space or a prefix; set both")
    return Grant(_RIGHTS[message.right], Spaces(message.prefix or message.space, is_prefix))
