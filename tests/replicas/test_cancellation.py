"""A caller that goes takes its work in Neo4j with it, and leaves nothing half done."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import grpc
import pytest

from support.scripted_model import content
from support.shapes import eventually, lives
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.inputs import ClaimInput
from whilom.graph import revisions, spaces
from whilom.graph.cypher import Query
from whilom.graph.database import Database
from whilom.graph.scope import Scope, current_scope, uninterrupted, within
from whilom.v1 import ask_pb2, writes_pb2
from whilom.v1.operations_pb2 import DeleteSpaceRequest
from whilom.wire.inputs import claim_message

ENDLESS = Query("UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum((a + b) % 7) AS endless")
QUICK = Query("RETURN 1")


def moving(name):
    return writes_pb2.AssertClaimsRequest(space=name, claims=[claim_message(ClaimInput.of(lives("Ghent")))])


def failure(database, scope, work):
    with within(scope), pytest.raises(WhilomError) as raised:
        database.read(work)
    return raised.value.reason


@pytest.mark.parametrize(("replica", "timeout"), [("direct", None), ("routed", None), ("direct", 3)])
def test_a_write_that_waits_on_a_lock_ends_with_its_call(replicas, space, name, locked, transactions, replica, timeout):
    space.assert_claims([lives("Porto")])
    with locked(name):
        call = replicas[replica].stub.AssertClaims.future(moving(name), timeout=timeout)
        eventually(lambda: transactions("Blocked") or call.done())
        if timeout:
            assert call.code() is grpc.StatusCode.DEADLINE_EXCEEDED
        call.cancel()
        eventually(lambda: not transactions("Blocked"))
    assert space.assert_claims([lives("Oslo")]).revision == 2


@pytest.mark.parametrize(("scheme", "at_once"), [("bolt", 2), ("neo4j", 1)])
def test_a_read_ends_on_both_of_its_sessions(connection, transactions, scheme, at_once):
    gone = threading.Event()
    uri = f"{scheme}://{connection.uri.partition('://')[2]}"
    with closing(Database(replace(connection, uri=uri))) as database, ThreadPoolExecutor() as pool:
        scope = Scope(lambda: not gone.is_set())
        reason = pool.submit(
            failure, database, scope, lambda tx: tx.both(lambda: tx.run(ENDLESS), lambda: tx.run(ENDLESS))
        )
        try:
            eventually(lambda: len(transactions("AS endless")) == at_once)
        finally:
            gone.set()
        assert reason.result(60) is Reason.DEADLINE_EXCEEDED
    assert not transactions("AS endless")


def test_neo4j_keeps_a_deadline_by_itself_and_that_is_no_fault_of_whiloms(database):
    assert failure(database, Scope(seconds_left=lambda: 0.1), lambda tx: tx.run(ENDLESS)) is Reason.DATABASE_UNAVAILABLE


def test_no_query_starts_after_the_caller_has_gone_unless_it_must(database):
    answered = []
    scope = Scope(lambda: not answered)
    assert (
        failure(database, scope, lambda tx: [answered.append(tx.run(QUICK)) for _ in "ab"]) is Reason.DEADLINE_EXCEEDED
    )
    assert len(answered) == 1
    with within(scope), uninterrupted():
        assert database.read(lambda tx: tx.run(QUICK))


def test_a_write_that_changed_nothing_does_not_shield_the_next(database):
    gone = threading.Event()
    with within(Scope(lambda: not gone.is_set())):
        database.write(lambda tx: tx.run(QUICK))
        gone.set()
        with pytest.raises(WhilomError, match="the call ended"):
            database.write(lambda tx: tx.run(QUICK))


@pytest.mark.parametrize("follower", [(revisions, "publish"), (spaces, "_sweep")], ids=["publish", "sweep"])
def test_what_follows_a_commit_is_done_for_a_caller_that_has_gone(
    replicas, space, name, database, monkeypatch, follower
):
    space.assert_claims([lives("Porto")])
    key = database.read(lambda tx: spaces.find_space(tx, name)).key
    reached, real, stub = threading.Event(), getattr(*follower), replicas["direct"].stub

    def late(*arguments):
        reached.set()
        eventually(lambda: not current_scope().is_wanted())
        real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(*follower, late)
        if is_write := follower[0] is revisions:
            call = stub.AssertClaims.future(moving(name))
        else:
            call = stub.DeleteSpace.future(DeleteSpaceRequest(space=name))
        assert reached.wait(60)
        call.cancel()
    left = Query("MATCH (r:Revision {space: $key}) WHERE r.number > 0 RETURN r.hash IS NOT NULL AS published")
    expected = [{"published": True}] * 2 if is_write else []
    eventually(lambda: database.read(lambda tx: tx.run(left, key=key)) == expected)


def test_the_tokens_of_an_ask_are_charged_though_its_caller_has_gone(replicas, space, name):
    space.assert_claims([lives("Porto")])
    replica, gone = replicas["direct"], threading.Event()
    replica.model.script = lambda call: gone.wait(60) and content("{}")
    call = replica.stub.Ask(ask_pb2.AskRequest(space=name, question="Where does Mira live?"))
    eventually(lambda: replica.model.calls)
    call.cancel()
    # A later call on the same channel shows that the service has heard.
    replica.stub.AssertClaims(moving(name))
    gone.set()
    eventually(lambda: space.status().ingestion.month_tokens >= 110)
