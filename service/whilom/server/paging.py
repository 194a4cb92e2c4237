"""Page tokens. Each is tied to its request, and to the revision and moment of the first page."""

import hashlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from copy import deepcopy
from typing import Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from whilom.domain.errors import invalid
from whilom.recall.views import Pin

Cursor = TypeVar("Cursor", int, str)
_TOKEN = TypeAdapter(tuple[str, Pin | None, int | str])


class _PagedRequest(Protocol):
    page_size: int
    page_token: str

    def SerializeToString(self, *, deterministic: bool = ...) -> bytes: ...  # noqa: N802


class Page(Generic[Cursor]):
    def __init__(self, request: _PagedRequest, start: Cursor) -> None:
        self._request = _fingerprint(request)
        self.pin: Pin | None = None
        self.after: Cursor = start
        if request.page_token:
            self._resume(request.page_token)

    def next_token(self, after: Cursor | None, pin: Pin | None = None) -> str:
        return "" if after is None else urlsafe_b64encode(_TOKEN.dump_json((self._request, pin, after))).decode()

    def _resume(self, token: str) -> None:
        refusal = invalid("the page token is not from this request; start again without one")
        try:
            request, pin, after = _TOKEN.validate_json(urlsafe_b64decode(token))
        except ValueError:
            raise refusal from None
        if request != self._request or not isinstance(after, type(self.after)):
            raise refusal
        self.pin, self.after = pin, after


def _fingerprint(request: _PagedRequest) -> str:
    same_on_every_page = deepcopy(request)
    same_on_every_page.page_size, same_on_every_page.page_token = 0, ""
    return hashlib.sha256(same_on_every_page.SerializeToString(deterministic=True)).hexdigest()[:16]
