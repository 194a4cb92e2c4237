"""FAULTS=200 FAULT_SEED=7 uv run pytest -s tests/faults/test_faults.py

The seed fixes the faults and each client's choices. How they interleave is up to the machine.
"""

import itertools
import os
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

import grpc

from faults.clients import Caller, NoSpaceError, keep_writing
from faults.deployment import PATIENCE_SECONDS, deployed
from faults.history import History, violations
from faults.injection import FAULTS, schedule
from support.shapes import eventually
from whilom.v1.service_pb2_grpc import WhilomServiceStub

_CLIENTS = 4
_RECONNECTING = [("grpc.initial_reconnect_backoff_ms", 100), ("grpc.max_reconnect_backoff_ms", 200)]


def await_progress(history, clients):
    """No fault strikes a system that is idle, or has not come back from the last one."""
    wanted = len(history.reads) + 2
    eventually(lambda: len(history.reads) >= wanted or any(each.done() for each in clients), PATIENCE_SECONDS)
    for client in filter(Future.done, clients):
        client.result()


def inject(deployment, stubs, history, seed, count):
    random, numbers, stopping = Random(seed), itertools.count(), threading.Event()
    with ThreadPoolExecutor(_CLIENTS) as pool:
        clients = [
            pool.submit(keep_writing, Caller(stubs, history), history, Random(f"{seed}/{n}"), numbers, stopping)
            for n in range(_CLIENTS)
        ]
        try:
            for name in schedule(random, count):
                await_progress(history, clients)
                print(f"{time.strftime('%X')} after {len(history.writes)} writes: {name}", flush=True)
                FAULTS[name](deployment, random)
            await_progress(history, clients)
        finally:
            stopping.set()
    for client in clients:
        client.result()


def look_back(caller, history):
    for space in sorted({write.space for write in history.writes}):
        with suppress(NoSpaceError):
            history.endings[space] = caller.ending(space)
    for space, revision in {(sight.space, sight.revision) for _, sight in history.reads if sight}:
        history.again[space, revision] = caller.see(space, revision)


def test_what_clients_saw_under_faults_still_holds(tmp_path):
    history = History()
    with deployed(tmp_path) as deployment, ExitStack() as held:
        channels = [grpc.insecure_channel(each.address, _RECONNECTING) for each in deployment.processes["api"]]
        stubs = [WhilomServiceStub(held.enter_context(channel)) for channel in channels]
        inject(deployment, stubs, history, int(os.environ.get("FAULT_SEED", "1")), int(os.environ.get("FAULTS", "0")))
        deployment.await_ready()
        look_back(Caller(stubs, history), history)
        deployment.await_ready()
    codes = Counter(code for _, code, _ in history.codes)
    acknowledged = sum(bool(write.revision) for write in history.writes)
    print(f"{len(history.writes)} writes, {acknowledged} acknowledged; {len(history.again)} revisions reread; {codes}")
    assert violations(history) == []
    assert codes["UNAVAILABLE"], "no client noticed a fault"
    assert history.again, "nothing was read"
    faults = [line for each in deployment.all() for line in each.log.read_text().splitlines() if " ERROR " in line]
    assert faults == [], f"the logs are in {tmp_path}"
