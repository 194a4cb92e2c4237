"""A `whilom serve` of its own process and its own Neo4j, for the bench and for users' tests."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.database import Connection
from whilom.server.settings import Settings

_LONGEST_START_SECONDS = 900
"""The first start fetches Neo4j and the models."""
_KEPT = ("WHILOM_CACHE", "WHILOM_MAVEN_MIRROR")


@dataclass(frozen=True)
class Served:
    address: str
    key: str = field(repr=False)
    data: Path
    process: psutil.Process

    @property
    def neo4j(self) -> psutil.Process:
        return neo4j_process(self.data)

    @property
    def connection(self) -> Connection:
        (port,) = {each.laddr.port for each in self.neo4j.net_connections() if each.status == psutil.CONN_LISTEN}
        return Connection(f"bolt://127.0.0.1:{port}", "neo4j", (self.data / "neo4j/password").read_text().strip())


def neo4j_process(data: Path) -> psutil.Process:
    return psutil.Process(int((data / "neo4j/pid").read_text()))


def plain_environment() -> dict[str, str]:
    """Without the settings that could lead to a hosted model or to a store that is in use, or slow each start."""
    unwanted = "WHILOM_", "PYTHONDONTWRITEBYTECODE"
    return {name: value for name, value in os.environ.items() if name in _KEPT or not name.startswith(unwanted)}


@contextmanager
def own_service(data: Path, **settings: object) -> Iterator[Served]:
    if unknown := settings.keys() - Settings.model_fields.keys():
        raise WhilomError(Reason.MISCONFIGURED, f"there is no setting {min(unknown)!r}; name one as llm_model")
    key, log = str(settings.get("admin_key", "")), data / "service.log"
    environment = {f"WHILOM_{name.upper()}": _spelt(value) for name, value in settings.items() if value is not None}
    command = [sys.executable, "-m", "whilom", "serve", "--data", str(data), "--listen", "127.0.0.1:0"]
    data.mkdir(parents=True, exist_ok=True)
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=plain_environment() | environment, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + _LONGEST_START_SECONDS
            while not (ready := re.search(r"Ready on ([\d.]+:\d+)", log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    last_line = log.read_text().strip().rpartition("\n")[2]
                    raise WhilomError(Reason.SERVICE_UNAVAILABLE, f"the service did not start: {last_line}")
                time.sleep(0.2)
            yield Served(ready[1], key, data, psutil.Process(process.pid))
        finally:
            process.terminate()


def _spelt(value: object) -> str:
    return json.dumps(value) if isinstance(value, dict) else str(value)
