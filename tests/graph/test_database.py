import threading
from concurrent.futures import ThreadPoolExecutor

from whilom.graph.database import Database


def test_closing_lets_a_transaction_that_is_under_way_finish(connection):
    database, has_begun, is_closed = Database(connection), threading.Event(), threading.Event()

    def work(tx):
        has_begun.set()
        return is_closed.wait(0.5), tx.run("RETURN 1 AS one")[0]["one"]

    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(database.read, work)
        assert has_begun.wait(60)
        database.close()
        is_closed.set()
    assert reading.result() == (False, 1)
