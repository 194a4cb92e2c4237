"""Rates, quotas and overload."""

import asyncio
import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from support.credentials import ADMIN_KEY, refusal
from support.shapes import eventually, lives
from whilom.client import AsyncClient, Reason
from whilom.client.attempts import Attempts
from whilom.graph import spaces
from whilom.graph.cypher import Query
from whilom.server.access import gate
from whilom.v1 import operations_pb2, writes_pb2
from whilom.v1.audit_pb2 import WatchRevisionsRequest
from whilom.v1.extraction_pb2 import ReprocessEpisodesRequest
from whilom.v1.reads_pb2 import RecallRequest
from whilom.v1.service_pb2_grpc import WhilomServiceStub

ONE_IN_A_HUNDRED_SECONDS = 0.01


@contextmanager
def stub_of(services):
    with grpc.insecure_channel(services.address) as channel:
        yield WhilomServiceStub(channel)


def test_a_principal_over_its_rate_is_told_when_to_return_and_others_are_not_held_up(admin, services, holder_of):
    token, twin = (admin.create_key("eager", ["read:a"], calls_per_second=ONE_IN_A_HUNDRED_SECONDS).token for _ in "ab")
    with stub_of(services) as stub:
        stub.GetStatus(operations_pb2.GetStatusRequest(), metadata=[("authorization", f"Bearer {token}")])
        with pytest.raises(grpc.RpcError) as raised:
            stub.GetStatus(operations_pb2.GetStatusRequest(), metadata=[("authorization", f"Bearer {twin}")])
    retry = error_details_pb2.RetryInfo()
    assert any(each.Unpack(retry) for each in rpc_status.from_call(raised.value).details)
    assert (raised.value.code(), 0 < retry.retry_delay.seconds <= 100) == (grpc.StatusCode.RESOURCE_EXHAUSTED, True)
    assert holder_of("read:a", calls_per_second=ONE_IN_A_HUNDRED_SECONDS).status().version


def test_a_client_gives_up_at_once_on_a_delay_beyond_its_patience(services):
    client = services.start(calls_per_second=0.001)
    client.status()
    error = refusal(client.status)
    assert (error.reason, error.retry_seconds > 900) == (Reason.RATE_LIMITED, True)


def test_every_kind_of_call_waits_out_its_rate(services, name, monkeypatch):
    refused = []
    real = Attempts.delay_after_refusal

    def noting(self, error):
        refused.append((error.retry_seconds, delay := real(self, error)))
        return delay

    monkeypatch.setattr(Attempts, "delay_after_refusal", noting)
    client = services.start(calls_per_second=1)
    space, exported = client.space(name), io.BytesIO()

    async def both():
        async with AsyncClient(services.address) as client:
            return await asyncio.gather(client.status(), client.space(name).export(io.BytesIO()))

    started = time.monotonic()
    client.status()
    assert space.upload(io.BytesIO(b"Mira keeps bees."), "notes.txt").stored == 1
    client.status()
    assert space.export(exported) > 0
    assert all(asyncio.run(both()))
    # The upload's second message takes a turn too.
    assert time.monotonic() - started >= 6
    assert [each.text for each in space.episodes()] == ["Mira keeps bees."]
    assert refused
    assert all(asked <= waited for asked, waited in refused)


def test_a_principals_queue_quota_spans_spaces_and_holds_up_nobody_else(services, connect, new_name):
    services.start(admin_key=ADMIN_KEY, role="api")
    admin, first, second = connect(ADMIN_KEY), new_name(), new_name()
    token = admin.create_key(first, ["write:*"], queue_quota=2).token
    with stub_of(services) as stub:

        def add(space, text):
            request = writes_pb2.AddEpisodesRequest(space=space, episodes=[{"text": text}])
            return stub.AddEpisodes.future(request, metadata=[("authorization", f"Bearer {token}")]).code()

        ok, full = grpc.StatusCode.OK, grpc.StatusCode.RESOURCE_EXHAUSTED
        assert [add(first, "One."), add(second, "Two."), add(second, "Three."), add(first, "One.")] == [
            ok,
            ok,
            full,
            ok,
        ]
        again = ReprocessEpisodesRequest(space=first)
        assert stub.ReprocessEpisodes.future(again, metadata=[("authorization", f"Bearer {token}")]).code() is full
    admin.space(first).remember("Not held up.")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(connect(token).space(second).remember, "Three.")
        services.start()
        assert waiting.result().receipts
    assert [each.text for each in admin.space(second).episodes()] == ["Two.", "Three."]


def test_a_request_of_countless_empty_messages_is_refused_unparsed(client, services):
    with grpc.insecure_channel(services.address) as channel:
        call = channel.unary_unary("/whilom.v1.WhilomService/AddEpisodes").future(b"\x12\x00" * 2_200_000)
        assert (call.code(), "2,097,152 fields" in call.details()) == (grpc.StatusCode.INVALID_ARGUMENT, True)


@contextmanager
def locked(database, name):
    """Holds a space's lock. Yields a function that waits until so many writes are queued for it."""
    is_locked, let_go = threading.Event(), threading.Event()
    waiting = Query("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status")

    def hold(tx):
        spaces.lock_or_create(tx, name)
        is_locked.set()
        let_go.wait(120)

    with ThreadPoolExecutor(1) as holder:
        try:
            holder.submit(database.write, hold)
            assert is_locked.wait(60)
            yield lambda count: eventually(lambda: len(database.read(lambda tx: tx.run(waiting))) >= count)
        finally:
            let_go.set()


def test_a_full_replica_refuses_at_once_and_the_client_comes_back(services, database, name):
    client = services.start(concurrent_calls=1)
    client.space(name).assert_claims([lives("Ghent")])
    with ThreadPoolExecutor() as threads, stub_of(services) as stub:
        with locked(database, name) as await_writes:
            write = threads.submit(client.space(name).assert_claims, [lives("Oslo")])
            await_writes(1)
            with pytest.raises(grpc.RpcError) as raised:
                stub.GetStatus(operations_pb2.GetStatusRequest())
            assert raised.value.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
            assert "WHILOM_CONCURRENT_CALLS" in raised.value.details()
            assert client.space(name).wait().settled
            patient = threads.submit(client.status)
        assert (write.result().revision, bool(patient.result().version)) == (2, True)


def test_a_third_large_request_is_refused_and_small_ones_are_not(services, database, name, monkeypatch):
    monkeypatch.setattr(gate, "_LARGE_BYTES", 2_000)
    client = services.start()
    client.space(name).assert_claims([lives("Ghent")])
    large = [{**lives(place), "metadata": {"note": "x" * 2_000}} for place in ("Oslo", "Porto")]
    with ThreadPoolExecutor() as threads, stub_of(services) as stub:
        with locked(database, name) as await_writes:
            writes = [threads.submit(client.space(name).assert_claims, [each]) for each in large]
            await_writes(2)
            third = stub.Recall.future(RecallRequest(space=name, question="bees " * 500))
            assert (third.code(), "large requests" in third.details()) == (grpc.StatusCode.RESOURCE_EXHAUSTED, True)
            assert stub.Recall(RecallRequest(space=name, question="Where does Mira live?")).facts
        assert {each.result().revision for each in writes} == {2, 3}


def test_no_principal_takes_every_slot(services, connect, name):
    services.start(admin_key=ADMIN_KEY, concurrent_streams=4)
    admin = connect(ADMIN_KEY)
    admin.space(name).assert_claims([lives("Ghent")])
    greedy = [("authorization", f"Bearer {admin.create_key('greedy', ['audit:*']).token}")]
    with stub_of(services) as stub:
        watches = [stub.WatchRevisions(WatchRevisionsRequest(space=name), metadata=greedy) for _ in range(3)]
        assert [next(each).revision.number for each in watches] == [1, 1, 1]
        assert "its 3 calls" in stub.WatchRevisions(WatchRevisionsRequest(space=name), metadata=greedy).details()
        assert next(admin.space(name).watch()).number == 1


def test_a_watch_that_ends_gives_back_its_slot(services, name):
    space = services.start(concurrent_streams=1).space(name)
    space.assert_claims([lives("Ghent")])
    with stub_of(services) as stub:
        watch = stub.WatchRevisions(WatchRevisionsRequest(space=name))
        next(watch)
        assert stub.WatchRevisions(WatchRevisionsRequest(space=name)).code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        watch.cancel()
    assert next(space.watch()).number == 1


def test_bytes_that_are_no_request_are_invalid(client, services):
    with grpc.insecure_channel(services.address) as channel:
        recall = channel.stream_unary("/whilom.v1.WhilomService/Recall")
        for messages in ([b"\xff\xff"], [b"\x0a\x01\xff"], []):
            assert recall.future(iter(messages)).code() is grpc.StatusCode.INVALID_ARGUMENT
