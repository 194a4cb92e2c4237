"""Grants, to and from their messages."""

from whilom.domain.access import Grant, MemoryKind, Right, Spaces
from whilom.domain.errors import invalid
from whilom.v1 import access_pb2 as pb

_RIGHTS = {int(pb.Right.Value(f"RIGHT_{right.name}")): right for right in Right}
_KINDS = {int(pb.MemoryKind.Value(f"MEMORY_KIND_{kind.name}")): kind for kind in MemoryKind}


def grant_message(grant: Grant) -> pb.Grant:
    right, name = f"RIGHT_{grant.right.name}", grant.spaces.name
    message = pb.Grant(right=right, prefix=name) if grant.spaces.is_prefix else pb.Grant(right=right, space=name)
    message.MergeFrom(pb.Grant(kind=grant.kind and f"MEMORY_KIND_{grant.kind.name}"))
    return message


def grant_input(message: pb.Grant) -> Grant:
    is_prefix = message.HasField("prefix")
    if message.right not in _RIGHTS or not (is_prefix or message.space):
        raise invalid("a grant needs a right, and a space or a prefix; set both")
    if message.kind and message.kind not in _KINDS:
        raise invalid("a grant's kind is none that the service knows; leave it out for all kinds")
    return Grant(_RIGHTS[message.right], Spaces(message.prefix or message.space, is_prefix), _KINDS.get(message.kind))
