"""Installs the linters in the project's environment, and runs them."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import rattler

_PREFIX = Path(sys.prefix, "deploy-tools")
_CONDA = ("docker-compose 5.*", "etcd 3.*", "kubernetes-client", "kubernetes-helm 4.*", "kubernetes-server 1.34.*")
# BuildKit's own parser and checks, with most of hadolint's rules and ShellCheck.
TALLY = ("uv", "tool", "run", "--quiet", "--from", "tally-cli==0.45.0", "tally")


class CheckError(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise CheckError(complaint)


def run(*command: str | Path, given: str = "", env: Mapping[str, str] | None = None, refusal: str = "") -> str:
    """With `refusal`, it must fail and say that."""
    done = subprocess.run(
        command, input=given, env=environment() | dict(env or {}), capture_output=True, text=True, timeout=300
    )
    said = done.stdout + done.stderr
    is_expected = done.returncode and refusal in said if refusal else not done.returncode
    wanted = f"should refuse with {refusal!r}" if refusal else "failed"
    require(is_expected, f"`{' '.join(map(str, command))}` {wanted}:\n{said}")
    return done.stdout


def environment() -> dict[str, str]:
    """A developer's own settings and cluster are kept out of it."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("WHILOM_", "NEO4J_", "HELM_"))}
    return kept | {"PATH": f"{_PREFIX / 'bin'}{os.pathsep}{os.environ['PATH']}", "KUBECONFIG": os.devnull}


def install() -> None:
    stamp = _PREFIX / "installed"
    if not stamp.exists() or stamp.read_text() != repr(_CONDA):
        asyncio.run(_install_from_conda())
        stamp.write_text(repr(_CONDA))


async def _install_from_conda() -> None:
    records = await rattler.solve(["conda-forge"], _CONDA, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, _PREFIX, show_progress=False)


def promtool() -> str:
    """Not every build of conda-forge's Prometheus has it, so Debian's is unpacked. That needs no root."""
    if found := shutil.which("promtool", path=environment()["PATH"]):
        return found
    require(shutil.which("apt-get"), "install Prometheus, so that promtool is on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "partial").mkdir()
        private = ("-qq", "-o", f"Dir::State::Lists={scratch}", "-o", f"Dir::Cache={scratch}")
        # An unrelated source that cannot be reached makes this fail; the download then tells if it mattered.
        subprocess.run(["apt-get", *private, "update"], capture_output=True, timeout=300)
        # Later releases package it apart.
        for package in ("promtool", "prometheus"):
            fetch = ["apt-get", *private, "download", package]
            if not subprocess.run(fetch, cwd=scratch, capture_output=True, timeout=300).returncode:
                run("dpkg-deb", "--extract", next(Path(scratch).glob("*.deb")), Path(scratch, "files"))
                return str(shutil.copy(Path(scratch, "files/usr/bin/promtool"), _PREFIX / "bin"))
    raise CheckError("apt-get cannot fetch Prometheus; install it, so that promtool is on the PATH")
