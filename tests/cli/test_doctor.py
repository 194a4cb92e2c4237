import json
import re
import socket
import threading

import pytest

from support.commands import neo4j_settings, run_command
from support.scripted_model import Reply, content, embeddings, error, fact, facts
from support.shapes import lives


def tokens(call):
    return sum(len(message["content"]) for message in call.body["messages"]) // 4


def counted(reply, count):
    return Reply({**reply.body, "usage": {"prompt_tokens": count, "completion_tokens": 10}})


def capable(call):
    known = [
        fact("I live in Porto.", "lives_in", person="Mira", place="Porto"),
        fact("Norvik sold a crane to Halden", "sold", status="happened", seller="Norvik", buyer="Halden"),
    ]
    found = [each | {"message": n} for n, text in enumerate(call.texts, 1) for each in known if each["quote"] in text]
    return counted(facts(*found), tokens(call))


def is_full(call):
    return len(call.lines) > len(call.texts)


@pytest.fixture
def doctor(capsys, model):
    def run(**overrides):
        settings = {"neo4j_uri": "", "llm_model": "m", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
        result = run_command(capsys, "doctor", "--json", **{**settings, **overrides})
        rows = [json.loads(line) for line in result.out.splitlines()]
        assert result.status == any(row["state"] == "wrong" for row in rows)
        return "\n".join("{state} {check}: {message}".format(**row) for row in rows)

    model.script = capable
    return run


def test_a_sound_model_passes_in_two_calls(doctor, model):
    assert re.findall(r"^(.*?):", doctor(), re.MULTILINE) == [
        "ok embedder",
        "skipped neo4j",
        "ok extraction",
        "ok schema",
        "ok full window",
        "ok time",
    ]
    assert [len(call.texts) for call in model.calls] == [3, 12]


@pytest.mark.parametrize("size", [1, 75, 100_000])
def test_any_window_size_can_be_tried(doctor, size):
    assert not re.search("wrong|warning", doctor(window_size=size))


def test_with_no_model_the_local_rules_are_tried(capsys):
    result = run_command(capsys, "doctor", neo4j_uri="")
    assert (result.status, bool(re.search("ok +extraction +local.*2 of", result.out))) == (0, True)


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (lambda call: error(401), "wrong extraction: .*WHILOM_LLM_API_KEY"),
        (lambda call: Reply(b"Not Found", 404), "wrong extraction: .*WHILOM_LLM_BASE_URL"),
        (lambda call: error(404, "The model `m` does not exist"), "wrong extraction: .*no such model.*_LLM_MODEL"),
        (lambda call: error(429, "insufficient_quota"), "wrong extraction: .*quota"),
        (lambda call: content('{"facts": [', "length"), "wrong extraction: .*max_completion_tokens"),
        (lambda call: content("<think>Hm.</think>"), "wrong extraction: .*reasoning_effort"),
        (lambda call: content("Gladly."), "wrong extraction: .*does not fit the schema"),
        (lambda call: error(400, "maximum context length"), "wrong extraction: .*larger context"),
        (lambda call: facts(), "wrong extraction: .*0 of.*WHILOM_LLM_MODEL"),
        (lambda call: facts(fact("Lu rows.", "rows", who="Lu")), "wrong extraction: .*dropped.*not in the source"),
        (lambda call: counted(capable(call), 256), "wrong context: .*256 tokens.*OLLAMA_CONTEXT_LENGTH"),
        (lambda call: counted(capable(call), tokens(call) - 900 * is_full(call)), "wrong context: .*in silence"),
        (lambda call: counted(capable(call), 100), "warning context: .*only 100 tokens"),
        (lambda call: facts() if is_full(call) else capable(call), "wrong full window: .*WHILOM_WINDOW_SIZE"),
        (
            lambda call: error(400, "maximum context length") if len(call.texts) > 6 else capable(call),
            "warning context: .*3 calls.*WHILOM_WINDOW_SIZE",
        ),
        (
            lambda call: content("{", "length") if len(call.texts) > 3 else capable(call),
            "wrong full window: .*max_completion_tokens",
        ),
        (
            lambda call: (
                error(400, "no json_schema") if "json_schema" in call.body["response_format"] else capable(call)
            ),
            "warning schema: .*refuses.*json_object",
        ),
        (
            lambda call: capable(call) if "$defs" in call.body["messages"][0]["content"] else content("Gladly."),
            "warning schema: .*ignores",
        ),
    ],
)
def test_each_fault_has_its_line(doctor, model, script, line):
    model.script = script
    report = doctor()
    assert re.search(line, report)
    assert ("wrong" in report) == line.startswith("wrong")


def test_a_model_that_hangs_or_is_absent_is_named(doctor, model):
    released = threading.Event()
    model.script = lambda call: released.wait(30) and facts()
    assert re.search("wrong extraction: .*WHILOM_LLM_TIMEOUT_SECONDS", doctor(llm_timeout_seconds=0.1))
    released.set()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        report = doctor(llm_base_url=f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert re.search("wrong extraction: cannot reach.*WHILOM_LLM_BASE_URL", report)


def test_a_malformed_setting_is_a_finding_too(doctor):
    assert doctor(llm_options="{").startswith("wrong settings: WHILOM_LLM_OPTIONS")


def test_a_failing_embedder_does_not_hide_the_rest(doctor, model):
    model.script = lambda call: error(401) if "input" in call.body else capable(call)
    assert re.search(
        "(?s)wrong embedder: .*WHILOM_EMBEDDER_API_KEY.*ok extraction", doctor(embedder_base_url=model.url)
    )


def test_neo4j_is_checked_against_the_embedder(doctor, model, memory, connection):
    memory.assert_claims([lives("Porto")])
    model.script = embeddings(8)
    given = {**neo4j_settings(connection), "llm_model": ""}
    assert re.search(r"ok neo4j: \d{4}\.", doctor(**given))
    assert re.search("wrong neo4j: .*WHILOM_NEO4J_DATABASE", doctor(**given | {"neo4j_database": "missing"}))
    given["embedder_base_url"] = model.url
    assert re.search("wrong neo4j: .*384 dimensions.*gives 8.*whilom reembed", doctor(**given))
    assert re.search("wrong neo4j: .*made by.*whilom reembed", doctor(**given, embedder_model="other"))
