"""The faults. Each is over when it returns, but what it ended may still be starting when the next one strikes."""

import signal
import time
from functools import partial

from faults.deployment import DRAIN_SECONDS, LEASE_SECONDS, MODEL_SECONDS, PATIENCE_SECONDS
from support.scripted_model import error
from support.shapes import eventually


def victim(deployment, random, role):
    order = random.sample(deployment.processes[role], 2)
    return eventually(lambda: next((each for each in order if each.is_ready()), None), PATIENCE_SECONDS)


def kill(deployment, random, role):
    process = victim(deployment, random, role)
    process.kill()
    process.start()


def terminate(deployment, random, role):
    process = victim(deployment, random, role)
    process.running.terminate()
    assert process.running.wait(DRAIN_SECONDS + 30) == 0
    process.start()


def pause(deployment, random, role):
    """For long enough to lose its leases, and sometimes its locks."""
    process = victim(deployment, random, role).running
    process.send_signal(signal.SIGSTOP)
    time.sleep(LEASE_SECONDS * random.uniform(1.2, 2.5))
    process.send_signal(signal.SIGCONT)


def restart_neo4j(deployment, _, abruptly):
    # A process that starts while Neo4j is down exits, as it should.
    deployment.await_ready()
    deployment.restart_neo4j(abruptly)


def misbehave(deployment, _, script):
    model = deployment.model
    model.script, before = script, len(model.calls)
    eventually(lambda: len(model.calls) > before + 1, PATIENCE_SECONDS)
    model.script = deployment.read


FAULTS = {
    **{
        f"{fault.__name__} {role}": partial(fault, role=role)
        for fault in (kill, terminate, pause)
        for role in ("api", "worker")
    },
    "model hangs": partial(misbehave, script=lambda _: time.sleep(MODEL_SECONDS + 1) or error(504)),
    "model fails": partial(misbehave, script=lambda _: error(500)),
    "model sends 429": partial(misbehave, script=lambda _: error(429, retry_after="1")),
    "kill Neo4j": partial(restart_neo4j, abruptly=True),
    "stop Neo4j": partial(restart_neo4j, abruptly=False),
}
_ONE_OF_EACH = [name for name in FAULTS if name != "stop Neo4j"]


def schedule(random, count):
    """One of each kind, and then more at random. Neo4j is slow to start, so its turn comes less often."""
    weights = [1 if "Neo4j" in name else 5 for name in FAULTS]
    first = random.sample(_ONE_OF_EACH, len(_ONE_OF_EACH))
    more = ["stop Neo4j", *random.choices(list(FAULTS), weights, k=count)]
    return [*first, *more][: count or len(first)]
