import asyncio
import inspect
import re
import socket
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from support.scripted_model import error
from support.shapes import claim, names
from whilom.client import AsyncClient, AsyncSpace, Client, Reason, Space, WhilomError, matching, operations, packs


def test_the_readmes_five_lines_work(services, client, name, monkeypatch, capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    monkeypatch.setenv("WHILOM_ADDRESS", services.address)
    exec(example.replace('"mira"', repr(name)), {})
    assert capsys.readouterr().out == "Mira works at Halden.\n"


def test_the_async_client_does_the_same(services, client, name):
    async def use():
        async with AsyncClient(services.address) as connection:
            memory = connection.space(name)
            await memory.remember("I joined Halden yesterday.", speaker="Mira")
            await memory.wait()
            with pytest.raises(WhilomError) as refusal:
                await memory.recall("Mira", depth=99)
            return await memory.recall("Mira"), [fact async for fact in memory.facts()], refusal.value.reason

    recalled, listed, reason = asyncio.run(use())
    assert (names(recalled.facts[0]), listed, reason) == (
        ["Mira", "Halden"],
        list(client.space(name).facts()),
        Reason.LIMIT_EXCEEDED,
    )
    assert {name for name in dir(Space) if name[0] != "_"} == {name for name in dir(AsyncSpace) if name[0] != "_"}


def test_more_than_one_request_holds_is_split_and_rejections_keep_their_places(memory):
    episodes = [
        {"id": str(n), "text": "Hi", "thread": "t", "time": "never" if n == 1100 else "2020"} for n in range(1200)
    ]
    episodes[7] = {"id": "7"}
    written = memory.add_episodes(iter(episodes), allow_partial=True)
    assert (len(written.receipts), [each.index for each in written.rejections]) == (1198, [7, 1100])
    assert [each.id for each in memory.episodes()] == [str(n) for n in range(1200) if n not in (7, 1100)]


def test_metadata_that_would_not_come_back_exactly_is_refused(memory):
    deep = {}
    for _ in range(31):
        deep = {"a": deep}
    memory.assert_claims([claim("p", a="A", metadata=deep)])
    for metadata, cause in (({"id": 2**60}, "as a string"), ({"a": deep}, "nested")):
        with pytest.raises(WhilomError, match=cause):
            memory.remember("Hi", metadata=metadata)


def test_waiting_gives_up_when_told_to(model, llm_memory):
    model.always(error(429, retry_after="600"))
    llm_memory.remember("Mira keeps bees.")
    with pytest.raises(WhilomError) as refusal:
        llm_memory.wait(timeout=0.1)
    assert refusal.value.reason is Reason.DEADLINE_EXCEEDED


def test_one_id_or_state_may_stand_for_a_list_of_it():
    assert next(operations.retry("mira", episode_ids="m17")).episode_ids == ["m17"]
    one, listed = (
        operations.jobs("mira", "", states="failed", episode_ids="m17"),
        operations.jobs("mira", "", states=["Failed"], episode_ids=["m17"]),
    )
    assert next(one) == next(listed)
    with pytest.raises(WhilomError, match="'broken' is no job state; give one of queued"):
        next(operations.jobs("mira", "", states="broken"))


@pytest.mark.parametrize("space", [Space, AsyncSpace])
def test_help_shows_only_the_arguments_that_callers_give(space):
    assert list(inspect.signature(space.jobs).parameters) == ["self", "states", "episode_ids"]
    assert list(inspect.signature(space.undo_pack).parameters) == ["self", "revision", "change"]


def test_no_service_is_one_line_with_the_fix():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with Client(f"127.0.0.1:{held.getsockname()[1]}") as client, pytest.raises(WhilomError, match="whilom serve"):
            client.status()


def test_the_client_loads_no_server_model_or_driver():
    code = "import sys, whilom.client; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert "grpc" in loaded
    assert not loaded & {"neo4j", "openai", "spacy", "fastembed", "numpy", "whilom_ingest"}


def test_patterns_alone_are_a_query():
    pattern = "lives_in(?who, Ghent)"
    for query in (pattern, [pattern]):
        assert next(matching.match("mira", query)) == next(matching.match("mira", {"patterns": [pattern]}))


def test_a_pack_may_hold_dates_and_nothing_else_that_json_lacks():
    assert next(packs.load_pack("mira", {"from": date(2024, 5, 1)})).data == b'{"from": "2024-05-01"}'
    with pytest.raises(TypeError, match="a set has no form"):
        next(packs.load_pack("mira", {"tags": {"a"}}))
