"""Keeps other web sites out. On loopback the service may take no tokens, and nothing else would stop them."""

from collections.abc import Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    # After an upgrade, old modules would otherwise be mixed with new ones.
    "cache-control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        """With `hosts`, it answers to no other name, since strangers can point a name of theirs at loopback."""
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self._objection(scope["method"], Headers(scope=scope))
        app = refusal(HTTPStatus.FORBIDDEN, "permission_denied", objection) if objection else self._app
        await app(scope, receive, send_guarded)

    def _objection(self, method: str, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        if self._hosts and not {host, host.rpartition(":")[0]} & set(self._hosts):
            return f"on loopback it answers only to {' and '.join(self._hosts)}; use one, or have your proxy send it"
        if method not in ("GET", "HEAD") and _is_from_another_site(headers, host):
            return "a page of another site may not call Whilom; call it from that site's backend"
        return ""


def refusal(status: HTTPStatus, code: str, message: str) -> JSONResponse:
    """In the form of Connect's errors."""
    return JSONResponse({"code": code, "message": message}, status)


def _is_from_another_site(headers: Headers, host: str) -> bool:
    """Browsers send the first header only to loopback and over TLS, and what is no browser sends neither."""
    if site := headers.get("sec-fetch-site"):
        return site != "same-origin"
    return "origin" in headers and headers["origin"].lower().partition("://")[2] != host
