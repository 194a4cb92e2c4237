"""Counts the fields of a request that has not been parsed yet."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from google.protobuf.descriptor import Descriptor

from whilom.domain.errors import Reason, WhilomError, invalid
from whilom.domain.limits import Limits

_BYTES_FOR_A_FIELD = 32
_VARINT, _DELIMITED = 0, 2
_FIXED_WIDTHS = {1: 8, 5: 4}


def require_few_fields(data: bytes, kind: Descriptor, limits: Limits) -> None:
    """Before `data` is parsed: an empty message takes two bytes of it, and then a hundred times as much memory."""
    most = max(limits.max_request_bytes, Limits().max_request_bytes) // _BYTES_FOR_A_FIELD
    if len(data) > 2 * most and any(count > most for count, _ in enumerate(_fields(data, kind), start=1)):
        message = f"the request has over {most:,} fields; send less at once, or raise WHILOM_MAX_REQUEST_BYTES"
        raise WhilomError(Reason.LIMIT_EXCEEDED, f"{message} on the service")


def _fields(data: bytes, kind: Any) -> Iterator[None]:
    """Once for each, at any depth. It passes over what is malformed, which the parser then refuses."""
    at, around = 0, [(len(data), _messages_in(kind))]
    while at < len(data):
        while at >= around[-1][0] and len(around) > 1:
            around.pop()
        tag, at = _varint(data, at)
        yield
        if tag & 7 == _VARINT:
            _, at = _varint(data, at)
        elif tag & 7 == _DELIMITED:
            length, at = _varint(data, at)
            if length and (inner := around[-1][1].get(tag >> 3)):
                around.append((at + length, _messages_in(inner)))
            else:
                at += length
        elif tag & 7 in _FIXED_WIDTHS:
            at += _FIXED_WIDTHS[tag & 7]
        else:
            # A group, which no field here is. What it holds is not what its numbers would mean outside it.
            raise invalid("the request holds a field of a kind that proto3 lacks; send it with the stubs")


@cache
def _messages_in(kind: Any) -> dict[int, Any]:
    return {field.number: field.message_type for field in kind.fields if field.message_type}


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return value, at + place + 1
    return 0, len(data)
