"""Where a client calls, how it gets there, and as whom."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypedDict

import grpc

from whilom.client.keywords import require_known
from whilom.domain.errors import invalid

Token = str | Callable[[], str]

_DEFAULT_ADDRESS = "127.0.0.1:7420"
_TLS_SCHEME, _PLAIN_SCHEME = "grpcs://", "grpc://"
_CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", -1),
    # A channel otherwise waits up to two minutes before it notices that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # A name may stand for several replicas.
    ("grpc.lb_policy_name", "round_robin"),
)


class Tls(TypedDict, total=False):
    """Files in PEM. Each defaults to WHILOM_ and its name in capitals, and any of them turns TLS on."""

    ca_file: str | Path | None
    """The authorities to trust, in place of the public ones."""
    cert_file: str | Path | None
    key_file: str | Path | None
    """These two are the client's own, for mutual TLS."""


class Target:
    def __init__(self, address: str | None, token: Token | None, timeout: float | None, tls: Tls) -> None:
        # A misspelt keyword would leave the connection in the clear.
        require_known(tls, Tls)
        given = (address or os.environ.get("WHILOM_ADDRESS") or _DEFAULT_ADDRESS).strip()
        self.address, self.timeout = given.removeprefix(_TLS_SCHEME).removeprefix(_PLAIN_SCHEME), timeout
        is_plain = given.startswith(_PLAIN_SCHEME)
        if is_plain and any(tls.values()):
            raise invalid(f"an address with {_PLAIN_SCHEME} has no TLS; write {_TLS_SCHEME}, or give no certificate")
        self._credentials = None if is_plain else _credentials(tls, is_asked_for=given.startswith(_TLS_SCHEME))
        self._token = token or os.environ.get("WHILOM_TOKEN") or ""
        if isinstance(self._token, str):
            _fit_for_a_header(self._token)
        self.bookmarks = Bookmarks()

    def token(self) -> str:
        return _fit_for_a_header(self._token() if callable(self._token) else self._token)

    def channel(self) -> grpc.Channel:
        if self._credentials:
            return grpc.secure_channel(self.address, self._credentials, _CHANNEL_OPTIONS)
        return grpc.insecure_channel(self.address, _CHANNEL_OPTIONS)

    def async_channel(self) -> grpc.aio.Channel:
        if self._credentials:
            return grpc.aio.secure_channel(self.address, self._credentials, _CHANNEL_OPTIONS)
        return grpc.aio.insecure_channel(self.address, _CHANNEL_OPTIONS)


class Bookmarks:
    """How far in a Neo4j cluster's log this client has been, so that no replica shows it less."""

    def __init__(self) -> None:
        self.held = frozenset[str]()
        self._lock = threading.Lock()

    def replace(self, sent: frozenset[str], received: Iterable[str]) -> None:
        """Those that other calls have brought back meanwhile may be later, and stay."""
        if later := frozenset(received):
            with self._lock:
                self.held = self.held - sent | later


def _fit_for_a_header(token: str) -> str:
    # A token that was read from a file often ends in a newline.
    token = token.strip()
    if not (token.isascii() and token.isprintable()):
        raise invalid("the token holds a character that no token has; copy it again")
    return token


def _credentials(tls: Tls, is_asked_for: bool) -> grpc.ChannelCredentials | None:
    ca, cert, key = (_pem(name, tls.get(name)) for name in Tls.__annotations__)
    if bool(cert) != bool(key):
        raise invalid("a client's certificate needs its key; give both WHILOM_CERT_FILE and WHILOM_KEY_FILE")
    return grpc.ssl_channel_credentials(ca, key, cert) if is_asked_for or ca or cert else None


def _pem(name: str, given: object) -> bytes | None:
    variable = f"WHILOM_{name.upper()}"
    if not (path := given or os.environ.get(variable)):
        return None
    try:
        content = Path(str(path)).read_bytes()
    except OSError as error:
        raise invalid(f"cannot read {path}: {error.strerror}; check {variable}") from None
    if b"-----BEGIN " not in content:
        raise invalid(f"{path} is not in PEM; check {variable}")
    return content
