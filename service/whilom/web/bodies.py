"""Messages in either of Connect's encodings. Binary ones are passed on unread, for the service to weigh first."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor
from google.protobuf.message_factory import GetMessageClass

from whilom.domain.errors import invalid

_LONGEST_COMPLAINT = 300
_LARGE_BYTES = 64 * 1024
_FOR_LARGE_BODIES = ThreadPoolExecutor(1, "whilom-json")
"""Nobody has checked their tokens yet, so they may keep only each other waiting."""


@dataclass(frozen=True, slots=True)
class Body:
    data: bytes
    is_json: bool

    @classmethod
    async def of(cls, binary: bytes, kind: Descriptor, is_json: bool) -> Self:
        return cls(await asyncio.to_thread(_to_json, binary, kind) if is_json else binary, is_json)

    async def to_binary(self, kind: Descriptor) -> bytes:
        if not self.is_json:
            return self.data
        threads = _FOR_LARGE_BODIES if len(self.data) > _LARGE_BYTES else None
        return await asyncio.get_running_loop().run_in_executor(threads, _from_json, self.data, kind)


@dataclass(frozen=True, slots=True)
class Unread:
    """A codec that leaves the work for later, since the library would do it on the event loop."""

    encoding: str

    def name(self) -> str:
        return self.encoding

    def encode(self, message: Body) -> bytes:
        return message.data

    def decode(self, data: bytes | bytearray, message_class: type[Body]) -> Body:
        return Body(bytes(data), self.encoding == "json")


def _from_json(data: bytes, kind: Descriptor) -> bytes:
    """An unknown field is refused: ignoring a misspelt `valid_at` would give a wrong answer in silence."""
    try:
        text = data.decode("utf-8-sig").strip() or "{}"
        # The parser takes an empty list or string for an empty message.
        if not text.startswith("{"):
            raise json_format.ParseError("it must be an object")
        return json_format.Parse(text, GetMessageClass(kind)()).SerializeToString()
    except (json_format.ParseError, UnicodeError) as error:
        complaint = " ".join(str(error).split())[:_LONGEST_COMPLAINT]
        raise invalid(f"the JSON is no {kind.name}: {complaint}") from None


def _to_json(data: bytes, kind: Descriptor) -> bytes:
    return json_format.MessageToJson(GetMessageClass(kind).FromString(data), indent=None, ensure_ascii=False).encode()
