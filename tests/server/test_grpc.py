"""The API as a caller in any language meets it: raw stubs, statuses, reflection and limits."""

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from google.rpc import error_details_pb2
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_status import rpc_status

from support.shapes import claim, lives
from whilom.domain.errors import Reason
from whilom.v1 import errors_pb2, operations_pb2, reads_pb2, writes_pb2
from whilom.v1.knowledge_pb2 import Claim, Episode, Mention
from whilom.v1.service_pb2_grpc import WhilomServiceStub

INVALID = grpc.StatusCode.INVALID_ARGUMENT
MIRA = Mention(role="person", name="Mira")


@pytest.fixture
def channel(client, services):
    with grpc.insecure_channel(services.address) as channel:
        yield channel


@pytest.fixture
def stub(channel):
    return WhilomServiceStub(channel)


def refusal(stub, request):
    with pytest.raises(grpc.RpcError) as caught:
        getattr(stub, request.DESCRIPTOR.name.removesuffix("Request"))(request)
    info = error_details_pb2.ErrorInfo()
    rpc_status.from_call(caught.value).details[0].Unpack(info)
    assert "\n" not in caught.value.details()
    return caught.value.code(), info.reason.removeprefix("ERROR_REASON_"), caught.value.details()


def test_reflection_describes_the_service(channel):
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert {"whilom.v1.WhilomService", "grpc.health.v1.Health"} <= set(reflected.get_services())
    recall = DescriptorPool(reflected).FindServiceByName("whilom.v1.WhilomService").methods_by_name["Recall"]
    assert "question" in recall.input_type.fields_by_name


def test_the_protos_and_the_code_have_the_same_reasons():
    assert set(errors_pb2.ErrorReason.keys()) == {
        f"ERROR_REASON_{name}" for name in ("UNSPECIFIED", *Reason.__members__)
    }


def test_each_refusal_has_its_status_reason_and_fix(stub, memory, name):
    memory.assert_claims([lives("Porto")])

    def claims(**fields):
        return writes_pb2.AssertClaimsRequest(
            space=name, claims=[Claim(**{"predicate": "p", "mentions": [MIRA], **fields})]
        )

    def episodes(*given):
        return writes_pb2.AddEpisodesRequest(space=name, episodes=given)

    def recall(**fields):
        return reads_pb2.RecallRequest(**{"space": name, "question": "Mira?", **fields})

    cases = [
        (recall(space="no such space"), grpc.StatusCode.NOT_FOUND, "SPACE_NOT_FOUND", "first write"),
        (recall(space=""), INVALID, "INVALID_INPUT", "set `space`"),
        (recall(question=" "), INVALID, "INVALID_INPUT", "empty"),
        (recall(question="x" * 9000), INVALID, "LIMIT_EXCEEDED", "WHILOM_MAX_QUESTION_BYTES"),
        (recall(depth=7), INVALID, "LIMIT_EXCEEDED", "WHILOM_MAX_DEPTH"),
        (recall(limit=-1), INVALID, "INVALID_INPUT", "negative"),
        (recall(bounds={"known_at": "r9"}), grpc.StatusCode.OUT_OF_RANGE, "REVISION_NOT_FOUND", "latest is r1"),
        (recall(bounds={"known_at": "42"}), INVALID, "INVALID_INPUT", "r42"),
        (recall(bounds={"during": "2022..2020"}), INVALID, "IMPOSSIBLE_PERIOD", "swap"),
        (reads_pb2.ListFactsRequest(space=name, page_token="é"), INVALID, "INVALID_INPUT", "start again"),
        (claims(valid_from="2020", valid_to="2019"), INVALID, "IMPOSSIBLE_PERIOD", "before it starts"),
        (claims(said_at="last week"), INVALID, "INVALID_INPUT", "said_at"),
        (claims(mentions=[]), INVALID, "INVALID_INPUT", "roles"),
        (claims(mentions=[MIRA] * 1001), INVALID, "LIMIT_EXCEEDED", "WHILOM_MAX_PARTICIPANTS"),
        (claims(mentions=[Mention(role="a", name="x" * 1025)]), INVALID, "LIMIT_EXCEEDED", "WHILOM_MAX_NAME_BYTES"),
        (claims(kind=9), INVALID, "INVALID_INPUT", "KIND_STATE"),
        (episodes(Episode(text="ok"), Episode()), INVALID, "INVALID_INPUT", "episodes[1]: text"),
        (episodes(Episode(text="ok", zone="Mars/Base")), INVALID, "INVALID_INPUT", "IANA"),
        (episodes(*[Episode(text="x")] * 1001), INVALID, "LIMIT_EXCEEDED", "WHILOM_MAX_EPISODES"),
        (episodes(Episode(text="x" * (16 * 2**20 + 1))), INVALID, "LIMIT_EXCEEDED", "WHILOM_MAX_EPISODE_BYTES"),
        (episodes(Episode(text="x", metadata={"a": "x" * 70000})), INVALID, "LIMIT_EXCEEDED", "METADATA"),
        (operations_pb2.WaitIngestionRequest(space=name, timeout_seconds=61), INVALID, "INVALID_INPUT", "call again"),
    ]
    for request, code, reason, fix in cases:
        got_code, got_reason, message = refusal(stub, request)
        assert (got_code, got_reason) == (code, reason), message
        assert fix in message
    assert (memory.recall("Mira").revision, list(memory.episodes())) == (1, [])


def test_a_stream_commits_as_it_goes_and_can_be_sent_again(stub, memory, name):
    def batches():
        yield writes_pb2.StreamEpisodesRequest(
            space=name, episodes=[Episode(id="a", text="One"), Episode(id="b", text="Two")]
        )
        yield writes_pb2.StreamEpisodesRequest(episodes=[Episode(id="c"), Episode(id="d", text="Four")])

    first, second = stub.StreamEpisodes(batches()), stub.StreamEpisodes(batches())
    assert (first.stored, first.unchanged, [each.index for each in first.rejections]) == (3, 0, [2])
    assert (second.stored, second.unchanged) == (0, 3)
    assert [each.id for each in memory.episodes()] == ["a", "b", "d"]


def test_pages_keep_their_revision_and_belong_to_their_request(stub, memory, name):
    memory.assert_claims([claim("has", owner="Mira", thing=f"T{n}", valid_from="2020") for n in range(5)])
    request, seen = reads_pb2.ListFactsRequest(space=name, page_size=2), []
    while True:
        page = stub.ListFacts(request)
        seen += page.facts
        memory.assert_claims([claim("has", owner="Mira", thing=f"late {len(seen)}", valid_from="2021")])
        if not page.next_page_token:
            break
        request.page_token = page.next_page_token
    assert seen == list(memory.facts(known_at=1))
    assert len(seen) == 5
    request.about = "Mira"
    assert "page token" in refusal(stub, request)[2]


def test_episodes_jobs_and_spaces_page(stub, client, memory, name, new_name):
    memory.add_episodes([{"id": str(n), "text": "Hi"} for n in range(3)])
    client.space(new_name()).update()
    for request, field in (
        (reads_pb2.ListEpisodesRequest(space=name), "episodes"),
        (operations_pb2.GetIngestionRequest(space=name), "jobs"),
        (operations_pb2.ListSpacesRequest(), "spaces"),
    ):
        memory.wait()
        call = getattr(stub, request.DESCRIPTOR.name.removesuffix("Request"))
        whole = list(getattr(call(request), field))
        request.page_size = 1
        request.page_token = call(request).next_page_token
        assert list(getattr(call(request), field)) == whole[1:2]
