"""A small HTTP server for scrapes and probes. It asks for no credential, so what a caller can hold is bounded."""

import logging
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from whilom.domain.errors import Reason, WhilomError

log = logging.getLogger(__name__)

_MOST_CONNECTIONS = 64
_POLL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Page:
    body: bytes
    status: HTTPStatus = HTTPStatus.OK
    content_type: str = "text/plain; charset=utf-8"


Pages = Mapping[str, Callable[[], Page]]


@contextmanager
def serving(listen: str, pages: Pages) -> Iterator[int]:
    """Gives the port."""
    host, _, port = listen.rpartition(":")
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), int(port), type=socket.SOCK_STREAM)[0]
        server = _Server(family, address, pages)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "it is no host's name"
        message = f"cannot listen on {listen}: {cause}; give another WHILOM_MONITOR_LISTEN"
        raise WhilomError(Reason.MISCONFIGURED, message) from None
    with server:
        threading.Thread(target=server.serve_forever, args=(_POLL_SECONDS,), name="whilom-monitor", daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 2 * _MOST_CONNECTIONS

    def __init__(self, family: socket.AddressFamily, address: Any, pages: Pages) -> None:
        self.address_family, self.pages = family, pages
        self._open: dict[socket.socket, None] = {}
        super().__init__(address, _Handler)

    def process_request(self, request: Any, client_address: Any) -> None:
        """The oldest connection makes room, so that idle ones cannot shut a probe out."""
        self._open[request] = None
        for oldest in list(self._open)[:-_MOST_CONNECTIONS]:
            with suppress(OSError):
                oldest.shutdown(socket.SHUT_RDWR)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        self._open.pop(request, None)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):
            log.exception("The monitoring port met an unexpected error")


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def do_GET(self) -> None:
        self.wfile.write(self._begin().body)

    def do_HEAD(self) -> None:
        self._begin()

    def _begin(self) -> Page:
        pages = self.server.pages
        make = pages.get(self.path.partition("?")[0])
        page = make() if make else Page(f"try {', '.join(pages)}\n".encode(), HTTPStatus.NOT_FOUND)
        self.send_response_only(page.status)
        self.send_header("Content-Type", page.content_type)
        self.send_header("Content-Length", str(len(page.body)))
        self.end_headers()
        return page

    def log_message(self, *_: object) -> None:
        """A request's line is a stranger's text."""
