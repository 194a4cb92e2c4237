"""Page tokens. Each is tied to its request, and to the revision and moment of the first page.

A caller can alter one, so it holds no space and no right: only a place within what the request itself may read.
"""

import hashlib
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from google.protobuf.message import Message
from pydantic import NonNegativeInt, TypeAdapter

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space, View
from whilom.graph.database import Transaction
from whilom.recall.views import Bounds, Pin, open_view

Cursor = TypeVar("Cursor")
T = TypeVar("T")
M = TypeVar("M", bound=Message)

_PAGE_BYTES = 3 * 1024 * 1024  # gRPC clients refuse a reply over 4 MiB unless told otherwise.


class _PagedRequest(Protocol):
    page_size: int
    page_token: str

    def SerializeToString(self, *, deterministic: bool = ...) -> bytes: ...  # noqa: N802


class MemoCursor(NamedTuple):
    """In a list of memos the key counts, and in the history of one the version."""

    key: str = ""
    version: NonNegativeInt = 0


class Page(Generic[Cursor]):
    def __init__(self, request: _PagedRequest, cursor: type[Cursor], start: Cursor) -> None:
        self._request = _fingerprint(request)
        self._token: TypeAdapter[tuple[str, list[Pin], Cursor]] = _token_adapter(cursor)  # type: ignore[arg-type]
        self._pins: list[Pin] = []
        self.after = start
        if request.page_token:
            self._resume(request.page_token)

    def open(self, tx: Transaction, space: Space, bounds: Bounds, which: int = 0) -> View:
        """The view of the first page. A request with several opens them in order."""
        view, pin = open_view(tx, space, bounds, self._pins[which] if which < len(self._pins) else None)
        self._pins[which : which + 1] = [pin]
        return view

    def next_token(self, after: Cursor | None) -> str:
        return (
            ""
            if after is None
            else urlsafe_b64encode(self._token.dump_json((self._request, self._pins, after))).decode()
        )

    def cut(
        self, found: Sequence[T], size: int, message: Callable[[T], M], cursor: Callable[[T], Cursor]
    ) -> tuple[list[M], str]:
        """The messages that fit in this page, and the token of the next, which starts at the first that does not."""
        shown = fitting(map(message, found[:size]))
        return shown, self.next_token(cursor(found[len(shown)]) if len(shown) < len(found) else None)

    def _resume(self, token: str) -> None:
        try:
            content = urlsafe_b64decode(token)
            request, self._pins, self.after = self._token.validate_json(content, strict=True)
            json.loads(content, parse_int=_require_storable)
        except ValueError:
            raise foreign_token() from None
        if request != self._request or (isinstance(self.after, int) and self.after < 0):
            raise foreign_token()


def foreign_token() -> WhilomError:
    return invalid("the page token is not from this request; start again without one")


def fitting(messages: Iterable[M]) -> list[M]:
    """The first of them, and as many more as fit in a reply."""
    taken, size = list[M](), 0
    for each in messages:
        if (size := size + each.ByteSize()) > _PAGE_BYTES and taken:
            break
        taken.append(each)
    return taken


def _require_storable(number: str) -> None:
    if abs(int(number)) > OPEN:
        raise ValueError


@cache
def _token_adapter(cursor: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[str, list[Pin], cursor])


def _fingerprint(request: _PagedRequest) -> str:
    same_on_every_page = deepcopy(request)
    same_on_every_page.page_size, same_on_every_page.page_token = 0, ""
    return hashlib.sha256(same_on_every_page.SerializeToString(deterministic=True)).hexdigest()[:16]
