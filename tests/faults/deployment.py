"""Two API replicas and two workers as processes, with a Neo4j and a scripted model of their own."""

import itertools
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import psutil

from support.commands import neo4j_settings
from support.neo4j_server import quick_neo4j
from support.scripted_model import ScriptedModel, embeddings, fact, facts
from support.shapes import eventually

LEASE_SECONDS, DRAIN_SECONDS, MODEL_SECONDS = 2, 4, 2
PATIENCE_SECONDS = 300


class Process:
    """Like a supervised one, but it is started again only when a fault has ended it."""

    def __init__(self, log, settings):
        self.log, self.address = log, settings.get("listen")
        own = {f"WHILOM_{name.upper()}": str(value) for name, value in settings.items()}
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("WHILOM_")} | own
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self._began = log.tell()
            self.running = subprocess.Popen(
                [sys.executable, "-m", "whilom", "serve"], env=self._environment, stdout=log, stderr=log
            )

    def is_ready(self):
        said = self.log.read_bytes()[self._began :].decode()
        assert self.running.poll() is None, f"{self.log.name} ended by itself: {said[-2000:]}"
        return "Ready " in said

    def kill(self):
        self.running.kill()
        self.running.wait()


class Deployment:
    def __init__(self, folder, held):
        self._folder = folder
        self.model, embedder = held.enter_context(ScriptedModel()), held.enter_context(ScriptedModel())
        self._readings = itertools.count()
        self.model.script, embedder.script = self.read, embeddings(8)
        port = reserved_port(held)
        self._neo4j = quick_neo4j(folder, heap="1g", page_cache="128m", port=port)
        shared = {
            **neo4j_settings(held.enter_context(self._neo4j)),
            "llm_model": "scripted",
            "llm_base_url": self.model.url,
            "llm_timeout_seconds": MODEL_SECONDS,
            "llm_concurrency": 3,
            "llm_requests_per_minute": 1e6,
            "embedder_model": "scripted",
            "embedder_base_url": embedder.url,
            "job_lease_seconds": LEASE_SECONDS,
            "job_attempts": 100,
            "job_retry_seconds": 0.1,
            "drain_seconds": DRAIN_SECONDS,
        }
        # All four start at once on the empty database. One of each kind uses routing, as in a cluster.
        self.processes = {"api": [], "worker": []}
        for role, scheme in itertools.product(self.processes, ("bolt", "neo4j")):
            own = {"role": role, "neo4j_uri": f"{scheme}://127.0.0.1:{port}"}
            if role == "api":
                own["listen"] = f"127.0.0.1:{reserved_port(held)}"
            self.processes[role].append(process := Process(folder / f"{role}-{scheme}.log", shared | own))
            held.callback(process.kill)

    def read(self, call):
        """Differently each time, so that a job that committed twice would leave two facts."""
        reading = next(self._readings)
        # So that a fault is likely to find a worker in the middle of a job.
        time.sleep(0.1 * (reading % 5))
        return facts(
            *(
                fact(text, f"keeps_{reading % 50}", message=number, subject=text.split()[0], object="bees")
                for number, text in enumerate(call.texts, start=1)
            )
        )

    def all(self):
        return [*self.processes["api"], *self.processes["worker"]]

    def await_ready(self):
        eventually(lambda: all(process.is_ready() for process in self.all()), PATIENCE_SECONDS)

    def restart_neo4j(self, abruptly):
        if abruptly:
            psutil.Process(int((self._folder / "neo4j/pid").read_text())).kill()
        self._neo4j.__exit__()
        self._neo4j.__enter__()


def reserved_port(held):
    """Bound and not listening, so that nothing else is given it while its server is down."""
    reservation = held.enter_context(socket.socket())
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation.getsockname()[1]


@contextmanager
def deployed(folder):
    with ExitStack() as held:
        deployment = Deployment(folder, held)
        deployment.await_ready()
        yield deployment
