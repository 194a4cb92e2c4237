"""API replicas and workers apart, and how each stops."""

import logging
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from support.commands import neo4j_settings
from support.scripted_model import embeddings, three_words
from support.shapes import eventually, lives, names
from whilom.client import Client, WhilomError
from whilom.server.service import run_service
from whilom.server.settings import Settings


def started(role, connection, model, **overrides):
    llm = {"llm_model": "scripted", "llm_base_url": model.url}
    return run_service(Settings.load(role=role, **llm, **neo4j_settings(connection), **overrides))


def test_an_api_replica_only_queues_and_a_worker_only_works(services, connection, model, name):
    memory = services.with_model(model, role="api").space(name)
    memory.remember("Mira keeps bees.")
    assert not [each for each in threading.enumerate() if each.name == "whilom-worker"]
    assert memory.status().ingestion.queued == 1
    # The port is taken, which a worker has no cause to notice.
    with started("worker", connection, model, listen=services.address) as service:
        assert (service.address, memory.wait(timeout=60).ingestion.done) == ("", 1)
    assert [names(each) for each in memory.facts()] == [["Mira", "bees"]]


@pytest.mark.parametrize(("role", "fix"), [("api", "NEO4J_URI"), ("worker", "NEO4J_URI"), ("both", "--role: write")])
def test_a_role_that_cannot_run_says_why(role, fix, monkeypatch):
    monkeypatch.delenv("WHILOM_NEO4J_URI", raising=False)
    with pytest.raises(WhilomError, match=fix), run_service(Settings.load(role=role)):
        pass


def test_a_drain_finishes_one_job_and_hands_back_one_that_hangs(services, connection, model, name):
    answer = {"Al": threading.Event(), "Bo": threading.Event()}
    model.script = lambda call: answer[call.texts[0][:2]].wait(60) and three_words(call)
    memory = services.with_model(model, role="api").space(name)
    with started("worker", connection, model, drain_seconds=5):
        memory.add_episodes([{"id": who, "text": f"{who} keeps bees."} for who in answer])
        eventually(lambda: len(model.calls) == 2)
        threading.Timer(0.3, answer["Al"].set).start()
    ingestion = memory.status().ingestion
    answer["Bo"].set()
    assert (ingestion.done, ingestion.queued, ingestion.running) == (1, 1, 0)


def test_a_draining_replica_is_unready_and_finishes_its_calls(
    services, connection, model, name, locked, transactions, caplog
):
    caplog.set_level(logging.INFO, "whilom")

    def readiness():
        with closing(HTTPConnection(re.search(r"Monitoring on (\S+)", caplog.text)[1], timeout=30)) as monitor:
            monitor.request("GET", "/readyz")
            return monitor.getresponse().status

    ports = {"listen": "127.0.0.1:0", "monitor_listen": "127.0.0.1:0"}
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        service = running.enter_context(started("api", connection, model, drain_seconds=120, **ports))
        with Client(service.address) as client:
            client.space(name).assert_claims([lives("Porto")])
            with locked(name):
                call = pool.submit(client.space(name).assert_claims, [lives("Ghent")])
                eventually(lambda: transactions("Blocked") and readiness() == 200)
                stopped = pool.submit(running.close)
                eventually(lambda: readiness() == 503)
            assert (call.result(60).revision, stopped.result(60)) == (2, None)


def test_of_two_embedders_that_start_on_an_empty_database_only_one_is_used(services, model, name):
    model.script = embeddings(8)
    first, last = (
        services.with_model(model, role="api", embedder_base_url=model.url, embedder_model=each).space(name)
        for each in ("first", "last")
    )
    for _ in ("before the first space", "and after it"):
        with pytest.raises(WhilomError, match="same WHILOM_EMBEDDER_MODEL"):
            first.assert_claims([lives("Oslo")])
        last.assert_claims([lives("Porto")])
