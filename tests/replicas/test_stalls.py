"""A process that stalls can neither commit twice when it wakes, nor keep a space locked."""

import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from support.queue import take_next
from support.scripted_model import three_words
from support.shapes import eventually, lives, names
from whilom.domain.jobs import Stage
from whilom.graph import jobs, spaces
from whilom.graph.database import Connection, Database
from whilom.ledger.tombstones import Tombstones
from whilom.ledger.writer import Ledger
from whilom.server.models import choose_embedder, choose_extractor
from whilom.server.settings import Settings
from whilom.worker import EmbeddingStep, ExtractionStep

HOLDER = """
import sys
from whilom.graph import spaces
from whilom.graph.database import Connection, Database

def hold(tx):
    space = spaces.lock_or_create(tx, sys.argv[1]).space
    spaces.take_sequence(tx, space, 1000)
    print("locked", flush=True)
    input()

try:
    Database(Connection(*input().split()), patience_seconds=1).write(hold)
except Exception as error:
    print(error.reason.name)
"""


@pytest.mark.parametrize("wakes", ["while the other reads", "after the other has committed"])
def test_a_worker_that_lost_its_lease_commits_nothing(space, database, model, wakes):
    settings = Settings.load(llm_model="scripted", llm_base_url=model.url)
    embedder = choose_embedder(settings)
    step = ExtractionStep(
        database, Ledger(database, embedder, Tombstones(["secret"])), choose_extractor(settings), 1, 1
    )
    space.remember("Mira keeps bees and wasps.")
    EmbeddingStep(database, embedder).run(take_next(database, Stage.EMBED))
    stalled = take_next(database, Stage.EXTRACT, seconds=0)
    awake = threading.Event()

    def script(call):
        """The two read it differently, so a second commit would show."""
        is_first = call is model.calls[0]
        assert not is_first or awake.wait(60)
        call.body["messages"][1]["content"] = '[1, "", "Mira keeps %s"]' % ("bees and wasps" if is_first else "bees")
        return three_words(call)

    model.script = script
    with ThreadPoolExecutor() as pool:
        late = pool.submit(step.run, stalled)
        eventually(lambda: model.calls)
        fresh = eventually(lambda: take_next(database, Stage.EXTRACT))
        if wakes == "after the other has committed":
            step.run(fresh)
        awake.set()
        late.result(60)
    database.write(lambda tx: jobs.renew(tx, stalled, 0))
    if wakes == "while the other reads":
        assert (list(space.facts()), take_next(database, Stage.EXTRACT)) == ([], [])
        step.run(fresh)
    assert [names(each) for each in space.facts()] == [["Mira", "bees"]]
    assert [each.action for each in space.log()] == ["add episodes", "extract"]


def test_a_paused_process_loses_its_lock_and_its_write(space, name, connection, database):
    space.assert_claims([lives("Porto")])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLDER, name], **pipes) as holder:
        try:
            print(
                connection.uri, connection.user, connection.password, connection.database, file=holder.stdin, flush=True
            )
            assert holder.stdout.readline() == "locked\n"
            holder.send_signal(signal.SIGSTOP)
            assert space.assert_claims([lives("Ghent")]).revision == 2
            holder.send_signal(signal.SIGCONT)
            assert holder.communicate("\n", 60)[0] == "DATABASE_UNAVAILABLE\n"
        finally:
            holder.kill()
    assert database.write(lambda tx: spaces.take_sequence(tx, spaces.find_space(tx, name), 0)) == 0


def test_an_honest_write_or_read_may_take_longer_than_a_stalled_one(space, name, connection, transactions):
    space.assert_claims([lives("Porto")])
    with (
        closing(Database(connection, patience_seconds=1.5)) as slow,
        closing(Database(connection, patience_seconds=0.1)) as reader,
        ThreadPoolExecutor() as pool,
    ):

        def read_slowly(tx):
            spaces.find_space(tx, name)
            waiting = slow.write(hold)
            spaces.find_space(tx, name)
            return waiting

        def hold(tx):
            spaces.lock_or_create(tx, name)
            waiting = pool.submit(space.assert_claims, [lives("Ghent")])
            eventually(lambda: transactions("Blocked"))
            time.sleep(5)
            assert not waiting.done()
            return waiting

        assert reader.read(read_slowly).result(60).revision == 2


def test_a_slow_login_is_not_tried_again_beside_itself():
    """If its password is wrong, Neo4j would lock the user out."""
    with socket.socket() as silent, ThreadPoolExecutor() as pool:
        silent.bind(("127.0.0.1", 0))
        silent.listen()
        silent.settimeout(60)
        connection = Connection(f"bolt://127.0.0.1:{silent.getsockname()[1]}", "neo4j", "wrong")
        with closing(Database(connection, patience_seconds=0.1)) as database:
            write = pool.submit(database.write, lambda _: None)
            with silent.accept()[0]:
                silent.settimeout(0.5)
                with pytest.raises(TimeoutError):
                    silent.accept()
            while not write.done():
                with suppress(TimeoutError):
                    silent.accept()[0].close()
            assert write.exception(60).reason.name == "DATABASE_UNAVAILABLE"
