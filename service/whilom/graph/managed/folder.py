"""What can be told from a data folder without starting its Neo4j."""

import re
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.database import Connection
from whilom.graph.managed.swap import BUILT


def require_store(data: Path) -> None:
    if not (data / "neo4j").is_dir() and not (data / BUILT).is_dir():
        message = f"there is no store in {data}; give the --data that `whilom serve` uses"
        raise WhilomError(Reason.MISCONFIGURED, message)


def running_connection(data: Path) -> Connection | None:
    """To the server of a Whilom that is using the folder now."""
    home = data.resolve() / "neo4j"
    try:
        with FileLock(data / "whilom.lock", timeout=0):
            return None
    except Timeout:
        pass
    except OSError:
        return None
    try:
        # From another container the port would be some other program's, which must not be sent the password.
        if f"--home-dir={home}" not in psutil.Process(int(_text(home / "pid"))).cmdline():
            return None
        (address,) = re.findall(r"^server\.bolt\.listen_address=(.+)$", _text(home / "conf/neo4j.conf"), re.MULTILINE)
        return Connection(f"bolt://{address}", "neo4j", _text(home / "password"))
    except (OSError, ValueError, psutil.Error):
        return None


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
