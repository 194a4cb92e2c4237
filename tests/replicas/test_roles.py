"""API replicas and workers apart, and how each stops."""

import threading

import pytest

from support.scripted_model import three_words
from support.shapes import eventually, names
from whilom.client import WhilomError
from whilom.server.service import run_service
from whilom.server.settings import Settings


def worker(connection, model, **overrides):
    neo4j = {f"neo4j_{name}": getattr(connection, name) for name in ("uri", "user", "password", "database")}
    return run_service(Settings.load(role="worker", llm_model="scripted", llm_base_url=model.url, **neo4j, **overrides))


def test_an_api_replica_only_queues_and_a_worker_only_works(services, connection, model, name):
    memory = services.with_model(model, role="api").space(name)
    memory.remember("Mira keeps bees.")
    assert not [each for each in threading.enumerate() if each.name == "whilom-worker"]
    assert memory.status().ingestion.queued == 1
    # The port is taken, which a worker has no cause to notice.
    with worker(connection, model, listen=services.address) as service:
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
    with worker(connection, model, drain_seconds=5):
        memory.add_episodes([{"id": who, "text": f"{who} keeps bees."} for who in answer])
        eventually(lambda: len(model.calls) == 2)
        threading.Timer(0.3, answer["Al"].set).start()
    ingestion = memory.status().ingestion
    answer["Bo"].set()
    assert (ingestion.done, ingestion.queued, ingestion.running) == (1, 1, 0)
