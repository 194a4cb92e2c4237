"""What needs a service of its own."""

import threading

import grpc
import pytest

from support.answers import play, replies
from support.shapes import eventually, lives
from whilom.v1.ask_pb2 import AskRequest
from whilom.v1.service_pb2_grpc import WhilomServiceStub


def test_with_no_llm_it_names_the_setting(services, client, name):
    with grpc.insecure_channel(services.address) as channel, pytest.raises(grpc.RpcError) as raised:
        next(WhilomServiceStub(channel).Ask(AskRequest(space=name, question="Who?")))
    assert (raised.value.code(), "WHILOM_LLM_MODEL" in raised.value.details()) == (
        grpc.StatusCode.FAILED_PRECONDITION,
        True,
    )


def test_after_a_cancellation_no_call_starts_and_the_one_under_way_is_charged(services, model, llm_memory):
    llm_memory.assert_claims([lives("Ghent")])
    cancelled = threading.Event()

    def slow(_call):
        cancelled.wait(60)
        return replies(question="Where is Mira?")

    play(model, slow)
    events = llm_memory.ask("Where does Mira live?")
    assert next(events).step.number == 1
    eventually(lambda: model.calls)
    events.close()
    # It shares the connection, so the service has had the cancellation by the time that this returns.
    llm_memory.status()
    cancelled.set()
    eventually(lambda: llm_memory.status().ingestion.month_tokens == 110)
    # This waits for the handler.
    services.stop()
    assert len(model.calls) == 1
