"""Runs the command line in this process, against a service that starts when it is first needed."""

import json
import sys
from types import SimpleNamespace

import pytest

from whilom.cli import main


@pytest.fixture
def whilom(services, name, monkeypatch, capsys):
    def run(*arguments, space=name):
        if not services.address:
            services.start()
        where = ["--address", services.address, *(["--space", space] if space else [])]
        monkeypatch.setattr(sys, "argv", ["whilom", *map(str, arguments), *where])
        with pytest.raises(SystemExit) as exited:
            main()
        out, err = capsys.readouterr()
        rows = [json.loads(line) for line in out.split("\n")[:-1]] if "--json" in arguments else None
        return SimpleNamespace(status=exited.value.code, out=out, err=err, rows=rows)

    return run


@pytest.fixture
def file(tmp_path):
    def write(*lines, name="input.jsonl"):
        encoded = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
        (tmp_path / name).write_bytes(b"\r\n".join(encoded))
        return tmp_path / name

    return write
