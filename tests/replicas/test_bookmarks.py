"""With routing, as in a cluster. One server never lags, so these watch what the replicas tell it to wait for."""

import base64
from contextlib import closing
from dataclasses import replace

import neo4j
import pytest

from support.shapes import lives
from whilom.domain.inputs import ClaimInput
from whilom.graph.cypher import Query
from whilom.graph.database import Database
from whilom.v1 import reads_pb2, writes_pb2
from whilom.wire.inputs import claim_message

HEADER = "whilom-bookmark"


def bookmarks_of(call):
    return [value for key, value in call.trailing_metadata() if key == HEADER]


def write(replica, name):
    request = writes_pb2.AssertClaimsRequest(space=name, claims=[claim_message(ClaimInput.of(lives("Porto")))])
    return bookmarks_of(replica.stub.AssertClaims.with_call(request)[1])


def read(replica, name, bookmarks):
    metadata = [(HEADER, each) for each in bookmarks]
    # Neo4j would wait longer than this for a bookmark from the future.
    reply, call = replica.stub.ListFacts.with_call(reads_pb2.ListFactsRequest(space=name), 25, metadata)
    return len(reply.facts), bookmarks_of(call)


def position(bookmark):
    """The transaction's number. Neo4j packs a list of one database's UUID and an integer, and then an empty list."""
    packed = base64.b64decode(bookmark.removeprefix("FB:"))[19:-1]
    return int.from_bytes(packed[1:] or packed)


def altered(bookmark, change):
    return "FB:" + base64.b64encode(change(base64.b64decode(bookmark.removeprefix("FB:")))).decode()


@pytest.fixture
def begun(monkeypatch):
    """The mode of each transaction of a call, and the latest write that it must wait for."""
    begun, real = [], neo4j.ManagedTransaction._begin

    def begin(self, database, user, bookmarks, mode, metadata, timeout, *others, **named):
        if timeout or mode == neo4j.WRITE_ACCESS:
            begun.append((mode, max(map(position, bookmarks), default=0)))
        real(self, database, user, bookmarks, mode, metadata, timeout, *others, **named)

    monkeypatch.setattr(neo4j.ManagedTransaction, "_begin", begin)
    return begun


def test_a_read_through_another_replica_waits_for_the_callers_write(replicas, space, name, begun):
    (written,) = write(replicas["routed"], name)
    begun.clear()
    count, (reached,) = read(replicas["other"], name, [written])
    assert count == 1
    assert min(awaited for mode, awaited in begun if mode == neo4j.READ_ACCESS) >= position(written) > 0
    assert position(reached) >= position(written)
    begun.clear()
    read(replicas["other"], name, [reached])
    assert {mode for mode, _ in begun} == {neo4j.READ_ACCESS}, "the leader is asked only about what is new"


@pytest.mark.parametrize("replica", ["direct", "other"])
def test_a_bad_bookmark_is_harmless_and_is_replaced(replicas, space, name, replica):
    (real,) = write(replicas["routed"], name)
    future = altered(real, lambda raw: raw[:19] + b"\xca\x10\0\0\0" + raw[-1:])
    foreign = altered(real, lambda raw: raw[:5] + b"abc" + raw[8:])
    assert position(future) == 2**28
    for bad in ([""], ["junk"], ["FB:AAAA"], [foreign], [future], [real, future, "x" * 4_000]):
        count, (given,) = read(replicas[replica], name, bad)
        assert (count, position(real) <= position(given) < position(future)) == (1, True)


def test_a_replica_drops_its_own_bookmarks_when_neo4j_refuses_them(connection):
    uri = f"neo4j://{connection.uri.partition('://')[2]}"
    with closing(Database(replace(connection, uri=uri))) as database:
        database._bookmarks.manager.update_bookmarks([], ["junk"])
        with pytest.raises(Exception, match="try again shortly"):
            database.read(lambda tx: tx.run(Query("RETURN 1")))
        assert database.read(lambda tx: tx.run(Query("RETURN 1 AS n"))) == [{"n": 1}]
