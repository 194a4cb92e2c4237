"""A backfill waits for the queue, and for live messages."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.mails import upload
from support.scripted_model import three_words
from support.shapes import eventually
from whilom.client import Client, Reason, WhilomError
from whilom.graph.cypher import Query


@pytest.fixture
def gate(model):
    gate = threading.Event()
    model.script = lambda call: gate.wait(60) and three_words(call)
    yield gate
    gate.set()


def notes(count, word="old"):
    return [{"text": f"Note{number} is {word}."} for number in range(count)]


def test_a_live_message_is_read_before_the_backfill_that_came_first(model, services, name, gate, database):
    memory = services.with_model(model, llm_concurrency=1).space(name)
    memory.add_episodes(notes(40))
    eventually(lambda: model.calls)
    memory.remember("Mira is live.")
    unembedded = Query("MATCH (j:Job {stage: 'embed'}) WHERE j.due IS NOT NULL RETURN j.id")
    eventually(lambda: not list(database.stream(unembedded)))
    gate.set()
    memory.wait()
    assert model.calls[1].texts == ["Mira is live."]


def test_a_full_queue_holds_back_a_backfill_and_takes_live_messages(model, services, name, gate):
    memory = services.with_model(model, max_queued_jobs=3).space(name)
    memory.add_episodes(notes(3), backfill=True)
    with Client(services.address, timeout=1) as impatient, pytest.raises(WhilomError) as refusal:
        impatient.space(name).add_episodes(notes(2, "late"), backfill=True)
    assert refusal.value.reason is Reason.QUEUE_FULL
    memory.remember("Mira is live.")
    with ThreadPoolExecutor() as pool:
        waiting = [
            pool.submit(memory.add_episodes, notes(2, "late"), backfill=True),
            pool.submit(upload, memory, "a.txt", "Bo is patient."),
        ]
        assert memory.add_episodes(notes(3), backfill=True).revision == 2
        assert len(list(memory.episodes())) == 4
        gate.set()
    assert ([bool(each.result().revision) for each in waiting], len(list(memory.episodes()))) == ([True, True], 7)
