"""A real Kubernetes API server on loopback. It has no nodes, so it validates and admits, and runs nothing."""

import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from checks.tools import CheckError, environment, require, run

_PATIENCE_SECONDS = 180


@contextmanager
def api_server() -> Iterator[tuple[str, ...]]:
    """Gives the start of a kubectl command, in a namespace that warns of whatever is not `restricted`."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        folder, token = Path(name), secrets.token_hex(16)
        store, peer, port = _free_ports(3)
        (folder / "tokens").write_text(f"{token},check,check,system:masters\n")
        (folder / "key").write_bytes(_signing_key())
        etcd = {
            "data-dir": folder / "etcd",
            "listen-client-urls": f"http://127.0.0.1:{store}",
            "advertise-client-urls": f"http://127.0.0.1:{store}",
            "listen-peer-urls": f"http://127.0.0.1:{peer}",
        }
        server = {
            "etcd-servers": f"http://127.0.0.1:{store}",
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": port,
            "cert-dir": folder,
            "token-auth-file": folder / "tokens",
            "anonymous-auth": "false",
            "service-account-issuer": "check",
            "service-account-key-file": folder / "key",
            "service-account-signing-key-file": folder / "key",
            "service-cluster-ip-range": "10.0.0.0/24",
        }
        log = running.enter_context((folder / "log").open("w"))
        processes = []
        for program, flags in (("etcd", etcd), ("kube-apiserver", server)):
            command = [program, *(f"--{flag}={value}" for flag, value in flags.items())]
            processes.append(running.enter_context(subprocess.Popen(command, env=environment(), stderr=log)))
            running.callback(processes[-1].kill)
        kubectl = (
            "kubectl",
            f"--server=https://127.0.0.1:{port}",
            f"--certificate-authority={folder / 'apiserver.crt'}",
            f"--token={token}",
            f"--cache-dir={folder / 'cache'}",
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _is_ready(kubectl):
            is_coming = time.monotonic() < deadline and all(each.poll() is None for each in processes)
            require(is_coming, f"the API server did not start:\n{(folder / 'log').read_text()[-2_000:]}")
            time.sleep(0.5)
        run(*kubectl, "create", "namespace", "check")
        run(*kubectl, "label", "namespace", "check", "pod-security.kubernetes.io/warn=restricted")
        yield (*kubectl, "--namespace=check")


def _is_ready(kubectl: tuple[str, ...]) -> bool:
    try:
        return bool(run(*kubectl, "get", "--raw=/readyz", "--request-timeout=5s"))
    except CheckError:
        return False


def _free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def _signing_key() -> bytes:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(*form)
