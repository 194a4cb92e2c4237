"""Puts the API and the explorer on one socket."""

import asyncio
import hmac
import mimetypes
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from whilom.client.target import Target
from whilom.web.connect import Connect, Upstream
from whilom.web.guard import Guard, refusal
from whilom.web.listening import host_of, is_loopback, url_of
from whilom.wire.service import SERVICE

_GRACE_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Site:
    url: str
    token: str = field(repr=False)
    """Lent only to whoever has the ticket."""
    ticket: str = field(default_factory=secrets.token_urlsafe, repr=False)
    """It stands in for the token in a link, which a browser's history keeps, and dies with the process."""

    def link(self, **parameters: str | None) -> str:
        given = {name: value for name, value in {**parameters, "ticket": self.token and self.ticket}.items() if value}
        return f"{self.url}/#explore?{urlencode(given)}" if given else f"{self.url}/"

    def authorization(self, header: str) -> str:
        return f"Bearer {self.token}" if self.token and hmac.compare_digest(header, f"Bearer {self.ticket}") else header


@contextmanager
def serving(listener: socket.socket, address: str, token: str = "") -> Iterator[Site]:
    """On a thread of its own, in front of the service at `address`."""
    site, target = Site(url_of(listener), token.strip()), Target(address, token, None, {})
    config = uvicorn.Config(
        "", lifespan="off", ws="none", log_config=None, log_level="error", timeout_graceful_shutdown=_GRACE_SECONDS
    )
    server = uvicorn.Server(config)

    async def run() -> None:
        async with target.async_channel() as channel:
            with target.channel() as blocking:
                connect = Connect(Upstream(channel, blocking, target.address, site.authorization))
                config.app = Guard(_routes(connect), ("localhost", host_of(listener)) if is_loopback(listener) else ())
                await server.serve([listener])

    thread = threading.Thread(target=lambda: asyncio.run(run()), name="whilom-http", daemon=True)
    thread.start()
    try:
        yield site
    finally:
        server.should_exit = True
        thread.join()


def _routes(connect: Connect) -> ASGIApp:
    # Windows' registry may say otherwise, and a browser then runs no module.
    mimetypes.add_type("text/javascript", ".js")
    explorer = Starlette(routes=[Mount("/", StaticFiles(packages=[("whilom.web", "explorer")], html=True))])

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        is_call = scope["method"] not in ("GET", "HEAD") or scope["path"].startswith(connect.path)
        await ((_mistake(scope) or connect) if is_call else explorer)(scope, receive, send)

    return route


def _mistake(scope: Scope) -> ASGIApp | None:
    """The library would answer these with no word of why."""
    method = SERVICE.methods_by_name.get(scope["path"].removeprefix(f"/{SERVICE.full_name}/"))
    if not method:
        return refusal(HTTPStatus.NOT_FOUND, "unimplemented", f"no such RPC; POST to /{SERVICE.full_name}/NAME")
    if scope["method"] != "POST":
        return refusal(HTTPStatus.METHOD_NOT_ALLOWED, "unimplemented", "send every call as a POST")
    is_stream = method.client_streaming or method.server_streaming
    taken = [f"application/{'connect+' if is_stream else ''}{each}" for each in ("json", "proto")]
    if Headers(scope=scope).get("content-type", "").partition(";")[0].strip().lower() not in taken:
        framing = ", with each message in Connect's envelope" if is_stream else ""
        message = f"{method.name} takes the Content-Type {' or '.join(taken)}{framing}"
        return refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "invalid_argument", message)
    return None
