"""The socket of a front end that speaks HTTP."""

import socket
from collections.abc import Callable
from ipaddress import ip_address

from whilom.client import Client, Reason, WhilomError


def listen(address: str, flag: str, service_takes_tokens: Callable[[], bool]) -> socket.socket:
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise WhilomError(Reason.MISCONFIGURED, f"{flag}: write it as HOST:PORT, such as 127.0.0.1:7422")
    try:
        family, *_, found = socket.getaddrinfo(host.strip("[]"), int(port), type=socket.SOCK_STREAM)[0]
        if not (ip_address(found[0]).is_loopback or service_takes_tokens()):
            message = f"the service takes no tokens, so anyone who can reach {address} could use the memory"
            raise WhilomError(Reason.MISCONFIGURED, f"{message}; set up keys, or listen on 127.0.0.1")
        return socket.create_server((found[0], int(port)), family=family)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise WhilomError(Reason.MISCONFIGURED, f"cannot listen on {address}: {cause}; give another {flag}") from None


def is_refused(tokenless: Client) -> bool:
    try:
        tokenless.status()
    except WhilomError as error:
        if error.reason is Reason.UNAUTHENTICATED:
            return True
        raise
    return False


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def host_of(listener: socket.socket) -> str:
    """As a URL spells it."""
    host = str(listener.getsockname()[0])
    return f"[{host}]" if ":" in host else host


def url_of(listener: socket.socket) -> str:
    return f"http://{host_of(listener)}:{listener.getsockname()[1]}"
