"""Runs, in this process, a command that needs no service."""

import signal
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from whilom.cli import main


def run_command(capsys, *arguments, **settings):
    environment = {f"WHILOM_{name.upper()}": str(value) for name, value in settings.items()}
    on_sigterm = signal.getsignal(signal.SIGTERM)
    with (
        mock.patch.dict("os.environ", environment),
        mock.patch.object(sys, "argv", ["whilom", *map(str, arguments)]),
        pytest.raises(SystemExit) as exited,
    ):
        main()
    signal.signal(signal.SIGTERM, on_sigterm)
    out, err = capsys.readouterr()
    return SimpleNamespace(status=exited.value.code, out=out, err=err)


def neo4j_settings(connection):
    return {f"neo4j_{name}": getattr(connection, name) for name in ("uri", "user", "password", "database")}
