"""Runs a command for as long as standard input stays open.

The system closes that pipe however the parent ends, so not even `kill -9` leaves Neo4j behind.
"""

import subprocess
import sys
import threading
from pathlib import Path


def keep(pid_file: Path, command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    pid_file.write_text(str(child.pid), encoding="utf-8")

    def stop_when_abandoned() -> None:
        # Unbuffered, since a thread that holds the buffer's lock would abort the interpreter's exit.
        with open(0, "rb", buffering=0, closefd=False) as pipe:
            pipe.read()
        child.terminate()

    threading.Thread(target=stop_when_abandoned, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(keep(Path(sys.argv[1]), sys.argv[2:]))
