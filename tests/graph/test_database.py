import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from whilom.graph.cypher import Query, with_lists_boxed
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


@pytest.mark.parametrize("tags", [[], ["a", "b"]])
def test_lists_arrive_whole_and_as_one_type_of_parameter_whether_or_not_they_are_empty(database, tags):
    query = Query("RETURN $tags + $tags_too AS both, $tag AS tag")
    given = {"tags": tags, "tags_too": ("c",), "tag": "d"}
    assert database.read(lambda tx: tx.run(query, **given)) == [{"both": [*tags, "c"], "tag": "d"}]
    _, sent = with_lists_boxed(query, given)
    assert {name: type(each) for name, each in sent.items()} == {"tag": str, "lists": dict}
