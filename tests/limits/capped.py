"""`whilom serve` as a process that is killed if it takes more memory than it is allowed."""

import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil

from support.shapes import eventually


class Capped:
    def __init__(self, process, most_bytes):
        self._process, self._most = psutil.Process(process.pid), most_bytes
        self.address, self.peak, self.was_killed = "", 0, False

    def memory(self):
        return self._process.memory_info().rss

    def watch(self, ended):
        """A limit on address space would count threads' stacks and mapped models, which take no memory."""
        with suppress(psutil.NoSuchProcess):
            while not ended.wait(0.02):
                self.peak = max(self.peak, self.memory())
                if self.peak > self._most:
                    self.was_killed = True
                    self._process.kill()


@contextmanager
def capped_service(settings, most_bytes, log):
    """It has no workers, so what is queued stays so."""
    inherited = {name: value for name, value in os.environ.items() if name == "WHILOM_CACHE" or "WHILOM_" not in name}
    environment = inherited | {f"WHILOM_{name.upper()}": str(value) for name, value in settings.items()}
    command = [sys.executable, "-m", "whilom", "serve", "--role", "api", "--listen", "127.0.0.1:0"]
    with log.open("w") as output, subprocess.Popen(command, env=environment, stderr=output) as process:
        service, ended = Capped(process, most_bytes), threading.Event()
        threading.Thread(target=service.watch, args=(ended,), daemon=True).start()

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"Ready on ([\d.]+:\d+)", log.read_text())

        try:
            service.address = eventually(address, seconds=300)[1]
            yield service
        finally:
            ended.set()
            process.kill()
