"""Results that are ready together share a revision, and no one's failure is another's."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from support.queue import take_next
from support.scripted_model import three_words
from whilom.domain.jobs import Stage
from whilom.graph import spaces
from whilom.ledger.tombstones import Tombstones
from whilom.ledger.writer import Ledger
from whilom.server.models import choose_embedder, choose_extractor
from whilom.server.settings import Settings
from whilom.worker import EmbeddingStep, ExtractionStep, results

PETS = ("ants", "bees", "cats", "dogs")


@pytest.fixture
def worked_by_hand(services, database, model, name):
    """A space with no workers, the step that reads its jobs, and what stores a message for that."""
    memory = services.with_model(model, role="api").space(name)
    settings = Settings.load(llm_model="scripted", llm_base_url=model.url)
    embedder = choose_embedder(settings)
    step = ExtractionStep(database, Ledger(database, embedder, Tombstones(["s"])), choose_extractor(settings), 1, 1)

    def tell(text):
        memory.remember(text)
        EmbeddingStep(database, embedder).run(take_next(database, Stage.EMBED))

    return memory, step, tell


@pytest.fixture
def read_behind_a_lock(worked_by_hand, database):
    """Reads a message of each pet while the space is locked, and gives what each reading raised."""
    memory, step, tell = worked_by_hand
    for pet in PETS:
        tell(f"Mira keeps {pet}.")
    leases = [take_next(database, Stage.EXTRACT) for _ in PETS]

    def hold_until_all_are_ready(tx, threads):
        spaces.lock(tx, leases[0][0].space.key)
        readings = [threads.submit(step.run, leases[0])]
        await_that(lambda: any(door.turn.locked() and not door.gathering.results for door in doors()))
        readings += [threads.submit(step.run, each) for each in leases[1:]]
        await_that(lambda: len(doors()[0].gathering.results) == len(PETS) - 1)
        return readings

    def doors():
        return list(step._commits._doors.values())

    def read():
        with ThreadPoolExecutor(len(PETS)) as threads:
            readings = database.write(lambda tx: hold_until_all_are_ready(tx, threads))
        return memory, [each.exception() for each in readings]

    return read


def await_that(is_so):
    assert any(is_so() or threading.Event().wait(0.02) for _ in range(3_000))


def test_results_that_waited_for_the_lock_share_a_revision(read_behind_a_lock):
    memory, failures = read_behind_a_lock()
    assert failures == [None] * len(PETS)
    assert sorted(each.facts_added for each in memory.log() if each.action == "extract") == [1, 3]


def test_a_result_that_cannot_be_stored_fails_alone(read_behind_a_lock, monkeypatch):
    add_extracted = results.add_extracted

    def refuse_cats(revision, found):
        add_extracted(revision, found)
        if any("cats" in claim.text for _, claim in found):
            raise ValueError("cats")

    monkeypatch.setattr(results, "add_extracted", refuse_cats)
    memory, failures = read_behind_a_lock()
    assert [each and str(each) for each in failures] == [None, None, "cats", None]
    assert sorted(each.participants[1].name for each in memory.facts()) == ["ants", "bees", "dogs"]


def test_a_lost_lease_stores_nothing_beside_the_one_that_took_its_job(worked_by_hand, database, model):
    memory, step, tell = worked_by_hand
    tell("Mira keeps bees and wasps.")
    (lost,) = take_next(database, Stage.EXTRACT, seconds=0)
    (held,) = take_next(database, Stage.EXTRACT)

    def script(call):
        pets = "bees and wasps" if call is model.calls[0] else "bees"
        call.body["messages"][1]["content"] = f'[1, "", "Mira keeps {pets}"]'
        return three_words(call)

    model.script = script
    step.run([replace(each, fresh=True) for each in (lost, held)])
    assert len(model.calls) == 2
    assert [each.participants[1].name for each in memory.facts()] == ["bees"]
