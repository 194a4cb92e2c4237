"""An API replica and a worker, as real processes, put through failures with a canary in all that must stay private.

The tests read what their operator would then have: logs, scrapes and spans.
"""

import io
import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
import yaml

from support.commands import neo4j_settings
from support.scripted_model import Reply, ScriptedModel, content, embeddings, error, three_words
from support.shapes import eventually, lives
from support.watching import PATIENCE, Collector, Scrape, free_address, get
from whilom.client import Client, WhilomError
from whilom.domain.errors import Reason
from whilom.graph import spaces
from whilom.graph.cypher import Query
from whilom.v1 import knowledge_pb2, reads_pb2, service_pb2_grpc, writes_pb2

ROOT = Path(__file__).parents[2]
TRACE, CALLERS_SPAN = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
SPACE, ADMIN_KEY = f"canary-space-{os.getpid()}", "canary-admin-key-of-thirty-two-characters"
AGENT = f"agent-{os.getpid()}"
# No input is known to cause a fault, so one is planted: it quotes the text, as a library's error may.
SERVE = """
from whilom.cli import main
from whilom.ledger import assertion
from whilom.worker import results

def planted(function, text_of):
    def faulty(*arguments):
        if "Faulty" in (text := str(text_of(*arguments))):
            raise ValueError(text)
        return function(*arguments)
    return faulty

results.ground = planted(results.ground, lambda drafts, window, *_: window.passages)
assertion.require_admitted = planted(assertion.require_admitted, lambda claim, _: claim)
main()
"""


@contextmanager
def process(folder, role, **settings):
    log, monitor = folder / f"{role}.log", free_address()
    given = {"role": role, "listen": "127.0.0.1:0", "monitor_listen": monitor, **settings}
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("WHILOM_", "OTEL_"))}
    environment |= {f"WHILOM_{name.upper()}": str(value) for name, value in given.items()}
    # Only a flush at shutdown can deliver the spans.
    environment |= {"OTEL_SERVICE_NAME": role, "OTEL_BSP_SCHEDULE_DELAY": "3600000", "OPENAI_LOG": "debug"}
    with log.open("w") as file:
        running = subprocess.Popen([sys.executable, "-c", SERVE, "serve"], env=environment, stdout=file, stderr=file)
    try:
        yield SimpleNamespace(log=log, monitor=monitor, running=running)
        running.terminate()
        assert running.wait(2 * PATIENCE) == 0
    finally:
        running.kill()
        running.wait()


def ready(started):
    def line():
        assert started.running.poll() is None, started.log.read_text()
        return re.search(r"Ready (?:on (\S+)|as a worker);", started.log.read_text())

    return eventually(line, 4 * PATIENCE)[1]


def script(call):
    """Every failure repeats the whole request, as some servers do."""
    echo = json.dumps([call.headers, call.body])[-250:] + " canary"
    if "input" in call.body:
        return error(400, echo) if "Unembeddable" in str(call.body) else embeddings(384)(call)
    if "query" in call.body:
        return error(500, echo)
    replies = {
        "Refused": error(400, echo),
        "Garbled": content(echo),
        "Html": Reply(echo.encode()),
        "?": error(403, echo),
    }
    return next((reply for word, reply in replies.items() if word in call.body["messages"][1]["content"]), None) or (
        three_words(call)
    )


def use(address):
    """Returns the key that it made."""
    with Client(address, token=ADMIN_KEY) as admin:
        key = admin.create_key(AGENT, grants=[f"write:{SPACE}"]).token
    headers = {"authorization": f"Bearer {key}", "traceparent": f"00-{TRACE}-{CALLERS_SPAN}-01"}
    headers |= {"tracestate": "canary=canary", "baggage": "canary=canary", "x-canary": "canary"}
    with grpc.insecure_channel(address) as channel, Client(address, token=key) as client:
        episode = knowledge_pb2.Episode(id="canary-id", text="Canary keeps canaries.", thread="canary-thread")
        stub, memory = service_pb2_grpc.WhilomServiceStub(channel), client.space(SPACE)
        stub.AddEpisodes(writes_pb2.AddEpisodesRequest(space=SPACE, episodes=[episode]), metadata=[*headers.items()])
        memory.wait()
        words = ("Refused", "Garbled", "Html", "Faulty", "Unembeddable")
        memory.add_episodes([{"id": f"canary-{word}", "text": f"{word} canary sings."} for word in words])
        assert memory.wait().ingestion.failed == len(words)
        assert "canary" in memory.recall("Which canary keeps canaries", floor=0).hint
        memory.upload(io.BytesIO(b"%PDF-1.4 canary"), "canary.pdf")
        # The client would try this one again.
        with pytest.raises(grpc.RpcError):
            stub.Recall(
                reads_pb2.RecallRequest(space=SPACE, question="Unembeddable canary"), metadata=[*headers.items()]
            )
        for refused in (
            lambda: list(memory.ask("Which canary keeps canaries?")),
            lambda: memory.assert_claims([lives("Faulty canary")]),
            lambda: memory.assert_claims([lives("Canary", valid_from="canary")]),
            lambda: list(client.space("canary-other").facts()),
        ):
            with pytest.raises(WhilomError):
                refused()
        with pytest.raises(grpc.RpcError):
            channel.unary_unary("/whilom.v1.WhilomService/Recall")(b"\x0a\x07canary\xff", metadata=[*headers.items()])
        with pytest.raises(grpc.RpcError):
            channel.unary_unary("/canary/Canary")(b"canary")
    with Client(address, token="canary-wrong-key") as stranger, pytest.raises(WhilomError):
        stranger.space(SPACE).recall("canary")
    return key


def clear_up(database):
    database.write(lambda tx: tx.run(Query("MATCH (k:ApiKey {name: $name}) DELETE k"), name=AGENT))
    if database.read(lambda tx: spaces.exists(tx, SPACE)):
        spaces.delete_space(database, SPACE)


@pytest.fixture(scope="module")
def seen(connection, database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("processes")
    with Collector() as collector, ScriptedModel() as model, ExitStack() as running:
        model.script = script
        settings = neo4j_settings(connection) | {"admin_key": ADMIN_KEY, "otlp_endpoint": collector.url}
        settings |= {"llm_model": "scripted", "reranker_model": "scripted", "llm_requests_per_minute": 1e6}
        settings |= {"job_attempts": 1, "job_retry_seconds": 0.01, "erasure_secret": "canary-erasure-secret"}
        for each in ("llm", "embedder", "reranker"):
            settings |= {f"{each}_base_url": f"{model.url}?token=canary-token", f"{each}_api_key": "canary-api-key"}
            settings |= {f"{each}_headers": '{"X-Team": "canary-header"}'}
        running.callback(clear_up, database)
        api = running.enter_context(process(folder, "api", log_format="json", **settings))
        worker = running.enter_context(process(folder, "worker", **settings))
        address, _ = ready(api), ready(worker)
        key = use(address)
        assert get(api.monitor, "/canary")[0] == 404
        eventually(lambda: all("whilom_queue_jobs" in Scrape(each.monitor) for each in (api, worker)))
        scrapes = [Scrape(each.monitor) for each in (api, worker)]
        running.close()
    return SimpleNamespace(
        key=key, api_log=api.log.read_text(), worker_log=worker.log.read_text(), scrapes=scrapes, collector=collector
    )


def test_no_text_name_or_secret_reaches_a_log_a_metric_or_a_span(seen):
    shown = [seen.api_log, seen.worker_log, *(each.text for each in seen.scrapes), str(seen.collector.requests)]
    assert all(shown)
    for text in shown:
        assert [line for line in text.splitlines() if "canar" in line.lower() or seen.key in line] == []
    assert not any("agent-" in each.text for each in seen.scrapes)


def test_one_trace_runs_from_the_caller_through_another_process_to_the_model(seen):
    spans = {each.name: each for each in seen.collector.spans if each.trace == TRACE}
    call, extract, chat = spans["whilom.v1.WhilomService/AddEpisodes"], spans["job extract"], spans["chat scripted"]
    assert (call.service, call.parent, call.attributes["rpc.status_code"]) == ("api", CALLERS_SPAN, "OK")
    assert "agent-" in call.attributes["whilom.principal"]
    assert (extract.service, extract.parent, spans["job embed"].parent) == ("worker", call.id, call.id)
    by_worker = [each for each in seen.collector.spans if (each.trace, each.service) == (TRACE, "worker")]
    assert {each.parent for each in by_worker if each.name.startswith("embeddings ")} == {
        spans["job embed"].id,
        extract.id,
    }
    assert (chat.parent, chat.failed) == (extract.id, False)
    assert chat.attributes == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "scripted",
        "gen_ai.usage.input_tokens": 100,
        "gen_ai.usage.output_tokens": 10,
        "server.address": "127.0.0.1",
    }


def test_spans_say_what_failed_and_a_callers_mistake_is_no_failure(seen):
    failed = {(each.name.split("/")[-1], each.attributes["error.type"]) for each in seen.collector.spans if each.failed}
    assert failed >= {("chat scripted", "malformed"), ("rerank scripted", "failed"), ("job extract", "internal")}
    assert {kind for name, kind in failed if name in ("AssertClaims", "ListFacts")} == {"INTERNAL"}


def test_a_failed_call_is_one_line_that_leads_to_its_trace(seen):
    lines = [json.loads(line) for line in seen.api_log.splitlines()]
    failures = [each for each in lines if each["message"] == "A call failed"]
    assert [(each["method"], each["reason"], "agent-" in each.get("principal", "")) for each in failures] == [
        ("Recall", "EMBEDDER_UNAVAILABLE", True),
        ("Ask", "LLM_REFUSED", True),
        ("AssertClaims", "INTERNAL", True),
        ("AssertClaims", "INVALID_INPUT", True),
        ("ListFacts", "PERMISSION_DENIED", True),
        ("Recall", "INVALID_INPUT", True),
        ("Recall", "UNAUTHENTICATED", False),
    ]
    spans = {each.id: each for each in seen.collector.spans}
    assert all(spans[each["span_id"]].attributes["whilom.reason"] == each["reason"] for each in failures)
    (fault,) = [each for each in lines if "exception" in each]
    assert (fault["exception"].split()[0], fault["trace_id"]) == ("ValueError", failures[2]["trace_id"])


def test_a_failed_attempt_is_one_line_that_names_its_job(seen):
    line = r"An attempt at a job failed space_key=\S+ job=\S+ stage=(\w+) attempt=1 outcome=\w+ error=(\S+) .*trace_id"
    assert sorted(re.findall(line, seen.worker_log)) == [
        ("embed", "RefusedError(400)"),
        ("extract", "MalformedError"),
        ("extract", "ModelError"),
        ("extract", "RefusedError(400)"),
        ("extract", "ValueError"),
    ]


@pytest.fixture(scope="module")
def rules():
    groups = yaml.safe_load((ROOT / "deploy/helm/whilom/files/alerts.yaml").read_text())["groups"]
    return [rule for group in groups for rule in group["rules"]]


def test_the_alerts_name_only_metrics_and_labels_that_the_service_exposes(seen, rules):
    samples = [sample for scrape in seen.scrapes for sample in scrape.samples]
    # They take a full replica, an outage or a deadline to appear.
    rare = {"reason": set(Reason.__members__), "code": set(grpc.StatusCode.__members__)}
    for rule in rules:
        selectors = re.findall(r"(whilom_\w+)(?:\{(.*?)\})?", rule["expr"])
        assert selectors, rule["alert"]
        for metric, matchers in selectors:
            series = [each.labels for each in samples if each.name == metric]
            assert series, metric
            for label, values in re.findall(r'(\w+)(?:=~|!=|=)"(.*?)"', matchers):
                assert set(values.split("|")) <= {each[label] for each in series} | rare.get(label, set())


def test_the_manual_has_every_metric_and_an_entry_for_every_alert(seen, rules):
    manual = (ROOT / "docs/monitoring.md").read_text()
    exposed = {name for scrape in seen.scrapes for name in re.findall(r"# TYPE (whilom_\w+)", scrape.text)}
    assert set(re.findall(r"^\| `(whilom_\w+)`", manual, re.MULTILINE)) == exposed
    assert re.findall(r"^### (\w+)$", manual, re.MULTILINE) == [rule["alert"] for rule in rules]
    for rule in rules:
        assert rule["annotations"]["runbook"] == f"docs/monitoring.md#{rule['alert'].lower()}"
