"""One service for each module. Its scripted model extracts nothing, so that a load is quick."""

import json
from types import SimpleNamespace

import pytest

from support.commands import neo4j_settings, run_command
from support.scripted_model import ScriptedModel, facts
from whilom.client import Client
from whilom.server.service import run_service
from whilom.server.settings import Settings

EPISODES = [
    {"id": "kayak", "speaker": "Lu", "time": "2024-03-05T10:00:00Z", "text": "I bought a kayak from Remo yesterday."},
    {"id": "paddle", "speaker": "Lu", "time": "2024-08-09T10:00:00Z", "text": "My kayak capsized near Turku."},
    {"id": "cello", "speaker": "Ada", "time": "2024-09-01T10:00:00Z", "text": "I play the cello in an orchestra."},
    {"id": "bread", "speaker": "Bo", "time": "2024-10-01T10:00:00Z", "text": "My sourdough needs 12 hours."},
]


@pytest.fixture(scope="module")
def bench(connection):
    """`script` answers every call to the model that is not for extraction."""
    with ScriptedModel() as model:
        bench = SimpleNamespace(url=model.url, script=None)
        model.script = lambda call: facts() if "Facts" in str(call.body["response_format"]) else bench.script(call)
        llm = {"llm_model": "scripted", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
        own = {"listen": "127.0.0.1:0", "job_retry_seconds": 0.02, "embedder_base_url": "", "llm_api_key": ""}
        with run_service(Settings.load(**own, **llm, **neo4j_settings(connection))) as service:
            bench.address = service.address
            with Client(service.address) as bench.client:
                bench.spaces = lambda: {each.name for each in bench.client.spaces() if each.name.startswith("eval-")}
                before = bench.spaces()
                bench.made = lambda: bench.spaces() - before
                yield bench
                for name in bench.made():
                    bench.client.space(name).delete()


@pytest.fixture(scope="module")
def loaded(bench):
    """The name of a space that holds EPISODES."""
    space = bench.client.space("test-evaluated")
    space.add_episodes(EPISODES)
    space.wait()
    yield "test-evaluated"
    space.delete()


@pytest.fixture
def evaluate(bench, capsys):
    def run(command, *arguments, **settings):
        done = run_command(capsys, "eval", command, *arguments, "--address", bench.address, **settings)
        done.report = json.loads(done.out) if "--json" in arguments and done.out else None
        return done

    return run


@pytest.fixture
def folder(tmp_path):
    """Each keyword is a JSON Lines file. `episodes=True` writes EPISODES."""

    def write(name="set", **files):
        (tmp_path / name).mkdir(parents=True, exist_ok=True)
        for stem, rows in files.items():
            lines = [row if isinstance(row, str) else json.dumps(row) for row in (EPISODES if rows is True else rows)]
            (tmp_path / name / f"{stem}.jsonl").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def longmemeval(tmp_path):
    """A question with an answer and one without. Its sessions are out of order, as in the oracle file."""
    history = {
        "question_type": "single-session-user",
        "question_date": "2023/05/30 (Tue) 23:40",
        "haystack_session_ids": ["answer_1", "filler"],
        "haystack_dates": ["2023/05/20 (Sat) 02:21", "2023/04/01 (Sat) 09:00"],
        "haystack_sessions": [
            [{"role": "user", "content": "I own 3 canoes.", "has_answer": True}, {"role": "assistant", "content": ""}],
            [{"role": "user", "content": "Suggest a soup."}, {"role": "assistant", "content": "Try lentils."}],
        ],
        "answer_session_ids": ["answer_1"],
    }
    instances = [
        {"question_id": "q1", "question": "How many canoes do I own?", "answer": 3, "added_by_a_tool": 1, **history},
        {"question_id": "q1_abs", "question": "How many yachts do I own?", "answer": "You never said.", **history},
    ]
    (tmp_path / "longmemeval_s.json").write_text(json.dumps(instances, indent=4))
    return tmp_path / "longmemeval_s.json"
