"""A real service's work, as a scrape shows it. Counters belong to the process, so tests look at how they grow."""

import json
import threading
from dataclasses import dataclass

import grpc
import pytest

from support import answers
from support.scripted_model import Reply, content, embeddings, error, fact, facts, relevance, three_words
from support.shapes import eventually
from support.watching import PATIENCE, Scrape, free_address, get
from whilom.client import WhilomError
from whilom.domain.jobs import JobState
from whilom.graph import ingestion
from whilom.graph.cypher import Query
from whilom.providers.failures import ModelError
from whilom.server.models import choose_embedder
from whilom.server.settings import Settings
from whilom.telemetry.metrics import REGISTRY
from whilom.v1 import audit_pb2, service_pb2_grpc


@dataclass
class Growth:
    monitor: str

    def __post_init__(self):
        self._before = Scrape(self.monitor)

    def __call__(self, name, **labels):
        return Scrape(self.monitor)(name, **labels) - self._before(name, **labels)


@pytest.fixture
def monitor():
    return free_address()


def test_calls_are_counted_as_their_callers_saw_them_end(services, monitor, name, caplog, monkeypatch):
    caplog.set_level("INFO", "whilom.server.observing")
    client = services.start(role="api", monitor_listen=monitor)
    memory, grown = client.space(name), Growth(monitor)
    with pytest.raises(WhilomError):
        list(memory.facts())
    memory.update(zone="UTC", retention_days=1)
    monkeypatch.setattr(ingestion, "summarise", lambda *_: 1 / 0)
    with pytest.raises(WhilomError):
        memory.status()
    with grpc.insecure_channel(services.address) as channel:
        watch = service_pb2_grpc.WhilomServiceStub(channel).WatchRevisions
        left = watch(audit_pb2.WatchRevisionsRequest(space=name))
        eventually(lambda: grown("whilom_calls_in_progress", method="WatchRevisions") == 1)
        left.cancel()
        with pytest.raises(grpc.RpcError):
            list(watch(audit_pb2.WatchRevisionsRequest(space=name), timeout=1))
    eventually(lambda: grown("whilom_calls_total") == 5 and grown("whilom_calls_in_progress") == 0)
    endings = [
        ("ListFacts", "NOT_FOUND", "SPACE_NOT_FOUND"),
        ("GetStatus", "INTERNAL", "INTERNAL"),
        ("WatchRevisions", "DEADLINE_EXCEEDED", "DEADLINE_EXCEEDED"),
    ]
    for method, code, reason in [*endings, ("UpdateSpace", "OK", ""), ("WatchRevisions", "CANCELLED", "")]:
        assert grown("whilom_calls_total", method=method, code=code, reason=reason) == 1
        assert grown("whilom_call_duration_seconds_count", method=method, code=code) == 1
    logged = [each.fields for each in caplog.records if each.name == "whilom.server.observing"]
    assert [(each["method"], each["code"], each["reason"]) for each in logged] == endings


def test_each_use_of_a_model_has_its_own_calls_and_tokens(services, model, monitor, name):
    def chat(call):
        if answers.items(call):
            return answers.gives_up(call)
        return facts(fact("Mira keeps bees.", "keeps", subject="Mira", object="bees"), fact("Not said.", "is", a="Bo"))

    def script(call):
        if "messages" in call.body:
            return chat(call)
        reply = embeddings(384)(call) if "input" in call.body else relevance(len)(call)
        return Reply(reply.body | {"usage": {"prompt_tokens": 7} if "input" in call.body else {"total_tokens": 5}})

    model.script = script
    remote = {"embedder_base_url": model.url, "reranker_base_url": model.url, "reranker_model": "r"}
    memory = services.with_model(model, monitor_listen=monitor, recall_floor=0, **remote).space(name)
    grown = Growth(monitor)
    model.calls.clear()
    memory.remember("Mira keeps bees.")
    memory.update(batch_backfills=True)
    memory.add_episodes([{"id": "b", "text": "Bo keeps goats."}], backfill=True)
    memory.wait()
    (prompt,) = map(json.loads, memory.prompts())
    found = facts(fact("Bo keeps goats.", "keeps", subject="Bo", object="goats"))
    for reply in (content("Sorry!"), found):
        memory.answer_prompts([json.dumps({"custom_id": prompt["custom_id"], "response": {"body": reply.body}})])
    list(memory.ask("Who keeps bees?", max_steps=1))

    embedded, reranked = (sum(call.path.endswith(path) for call in model.calls) for path in ("embeddings", "rerank"))
    assert (embedded > 2, reranked > 0) == (True, True)
    expected = {
        "extraction": [1, 100, 10],
        "ask": [1, 100, 10],
        "batch": [1, 200, 20],
        "embedding": [embedded, 7 * embedded, 0],
        "reranking": [reranked, 5 * reranked, 0],
    }
    for use, counts in expected.items():
        tokens = [grown("whilom_model_tokens_total", use=use, direction=each) for each in ("input", "output")]
        assert [grown("whilom_model_calls_total", use=use, outcome="ok"), *tokens] == counts, use
    assert grown("whilom_model_calls_total", use="batch", outcome="malformed") == 1
    assert grown("whilom_model_call_duration_seconds_count") == len(model.calls)
    assert grown("whilom_claims_stored_total") == 2
    assert grown("whilom_claims_dropped_total") == grown("whilom_claims_dropped_total", cause="quote") == 1
    assert grown("whilom_job_attempts_total") == grown("whilom_job_attempts_total", outcome="ok") == 4


def test_failed_attempts_are_told_apart_and_a_failed_job_degrades_only_ingestion(services, model, monitor, name):
    memory, grown = services.with_model(model, monitor_listen=monitor).space(name), Growth(monitor)
    model.in_turn(error(429, retry_after="0.01"), error(500), error(400))
    memory.remember("Mira keeps bees.")
    assert memory.wait().ingestion.failed == 1
    attempts = [grown("whilom_job_attempts_total", stage="extract", outcome=each) for each in ("quota", "model", "ok")]
    assert attempts == [1, 2, 0]
    assert [grown("whilom_model_calls_total", outcome=each) for each in ("quota", "failed", "refused")] == [1, 1, 1]
    eventually(lambda: get(monitor, "/readyz") == (200, "ready, but ingestion is degraded\n"))
    eventually(lambda: Scrape(monitor)("whilom_queue_jobs", state="failed") == 1)
    scrape = Scrape(monitor)
    gauges = [scrape(f"whilom_{each}") for each in ("database_up", "ingestion_degraded", "queue_age_seconds")]
    assert gauges == [1, 1, 0]


def test_the_queues_age_runs_from_when_a_job_was_last_queued(services, model, database, name):
    def queue():
        return database.read(ingestion.queue)

    def set_queued_at(expression):
        query = Query(f"MATCH (s:Space {{name: $name}}), (j:Job {{space: s.key}}) SET j.queued_at = {expression}")
        database.write(lambda tx: tx.run(query, name=name))

    answering = threading.Event()
    model.script = lambda _: answering.wait(4 * PATIENCE) and error(400)
    memory = services.with_model(model, llm_concurrency=1).space(name)
    memory.add_episodes([{"id": each, "text": f"{each} keeps bees."} for each in ("Al", "Bo", "Cy")])
    eventually(lambda: model.calls and (queue().jobs[JobState.QUEUED], queue().jobs[JobState.RUNNING]) == (2, 1))
    assert 0 < queue().age_seconds < 3600
    set_queued_at("null")  # As an import leaves it.
    assert 0 < queue().age_seconds < 3600
    set_queued_at("timestamp() - 3600001")
    assert 3600 < queue().age_seconds < 7200
    answering.set()
    memory.wait()
    assert (queue().jobs[JobState.FAILED], queue().age_seconds) == (3, 0)
    answering.clear()
    model.script = lambda call: answering.wait(4 * PATIENCE) and three_words(call)
    memory.retry()
    assert 0 < queue().age_seconds < 3600
    answering.set()
    memory.wait()
    assert set(queue().jobs.values()) == {0}


@pytest.mark.parametrize("usage", [None, 3, {"prompt_tokens": "3"}, {"prompt_tokens": -3}, {"total_tokens": 10**400}])
def test_an_absurd_count_of_tokens_spoils_neither_the_reply_nor_the_counter(model, usage):
    def tokens():
        return REGISTRY.get_sample_value("whilom_model_tokens_total", {"use": "embedding", "direction": "input"})

    model.script, before = lambda call: Reply(embeddings(4)(call).body | {"usage": usage}), tokens()
    assert len(choose_embedder(Settings.load(embedder_base_url=model.url)).embed(["bees"])) == 1
    assert tokens() == before


def test_a_model_that_hangs_is_told_from_one_that_breaks_off(model):
    def calls(outcome):
        return REGISTRY.get_sample_value("whilom_model_calls_total", {"use": "embedding", "outcome": outcome}) or 0

    released, broken_off = threading.Event(), Reply(b"", headers={"Content-Length": 1})
    model.script = lambda _: released.wait(PATIENCE) and broken_off
    for outcome, seconds in (("timeout", 0.05), ("unreachable", PATIENCE)):
        before = calls(outcome)
        with pytest.raises(ModelError):
            choose_embedder(Settings.load(embedder_base_url=model.url, embedder_timeout_seconds=seconds)).embed(["a"])
        assert calls(outcome) == before + 1
        released.set()
