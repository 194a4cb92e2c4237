"""A space's lock is taken and its record is read by one query."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from whilom.graph import spaces

COUNT = "MATCH (s:Space {key: $key}) SET s.written = $written"
BLOCKED = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"


def test_each_writer_sees_what_the_one_before_it_wrote(database, services, name):
    key = database.write(partial(spaces.lock_or_create, name=name)).space.key

    def count(tx):
        tx.run(COUNT, key=key, written=spaces.lock(tx, key).written + 1)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: database.write(count), range(120)))
    assert database.write(partial(spaces.lock, key=key)).written == 120


def test_a_writer_that_waited_finds_that_the_space_was_deleted(database, services, name):
    key = database.write(partial(spaces.lock_or_create, name=name)).space.key

    def delete_before_another(tx, thread):
        spaces.lock(tx, key)
        waiting = thread.submit(database.write, partial(spaces.lock, key=key))
        assert any(database.read(lambda own: own.run(BLOCKED)) or threading.Event().wait(0.02) for _ in range(3_000))
        tx.run(spaces._QUERIES["detach"], space=key)
        return waiting

    with ThreadPoolExecutor(1) as thread:
        assert database.write(lambda tx: delete_before_another(tx, thread)).result() is None
    spaces.finish_deletions(database)
