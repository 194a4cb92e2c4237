"""Walks the service's descriptors, so that no RPC, and no field that names a space, escapes the checks."""

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from support.credentials import ADMIN_KEY, refusal
from support.shapes import lives
from whilom.client import Reason
from whilom.v1 import reads_pb2
from whilom.wire.service import SERVICE

UNAUTHENTICATED, DENIED = grpc.StatusCode.UNAUTHENTICATED, grpc.StatusCode.PERMISSION_DENIED
RIGHTS = "read", "write", "audit", "erase", "admin"
# Apart from the service's own table. An RPC that is not listed must be refused to all but an admin.
ENOUGH = {
    "read": "Recall Match Ask ListFacts GetNeighbourhood FindPaths ListEpisodes ListMentions ListConflicts GetStatus "
    "ListDuplicates ListIdentityClaims GetOntology SuggestOntology GetMappings GetIngestion WaitIngestion "
    "Context ListBlocks Unfold ListRules ListProcedures DraftProcedure GetRun ListProposals ExportPack",
    "write": "AddEpisodes StreamEpisodes UploadFile AddRecords AssertClaims SetMapping SetOntology Retract Restore "
    "CorrectFact MergeEntities SplitEntity SettleConflict RetryIngestion ReprocessEpisodes ListPrompts AnswerPrompts "
    "EditBlock GiveFeedback SetRule SetProcedure AdvanceRun RecordOutcome DecideProposal LoadPack UndoPack",
    "audit": "GetHistory ExplainFact DiffFacts ListRevisions WatchRevisions VerifySpace ExportSpace",
    "erase": "Erase",
}
OF_A_KIND = {
    "blocks": "ListBlocks EditBlock",
    "procedures": "ListRules SetRule ListProcedures SetProcedure ListProposals DecideProposal",
    "runs": "GetRun AdvanceRun RecordOutcome",
    "feedback": "GiveFeedback",
}
OF_ALL_KINDS = {"ExportPack", "LoadPack", "UndoPack"}
FILTERED = {"ListSpaces", "ListTemplates"}
OF_THE_WHOLE_SERVICE = {"CreateKey", "ListKeys", "RevokeKey"}


def places_of_names(message, seen=()):
    """The path to each field that names spaces."""
    for field in message.fields:
        if field.name in ("space", "prefix"):
            yield (field,)
        elif field.message_type and field.message_type not in seen:
            yield from ((field, *rest) for rest in places_of_names(field.message_type, (*seen, message)))


def request_naming(method, names):
    request = GetMessageClass(method.input_type)()
    for (*path, last), name in names.items():
        message = request
        for field in path:
            message = getattr(message, field.name).add() if field.is_repeated else getattr(message, field.name)
        setattr(message, last.name, name)
    return request


def all_naming(method, name):
    return request_naming(method, dict.fromkeys(places_of_names(method.input_type), name))


@pytest.fixture
def call(admin, services):
    """All that a caller can see of an answer, up to its first message."""

    def call(method, token, *requests):
        rpc = channel.stream_stream(f"/{SERVICE.full_name}/{method.name}")
        headers = [("authorization", f"Bearer {token}")] if token else []
        replies = rpc((each.SerializeToString() for each in requests), metadata=headers, timeout=120)
        try:
            return grpc.StatusCode.OK, next(replies), ()
        except grpc.RpcError as error:
            return error.code(), error.details(), tuple(error.trailing_metadata())
        finally:
            replies.cancel()

    with grpc.insecure_channel(services.address) as channel:
        yield call


@pytest.fixture
def victim(admin, name):
    """No test may leave it changed."""
    space = admin.space(name)
    space.assert_claims([lives("Ghent", "c1"), lives("Oslo", "c2", person="Oren")])
    head = space.verify().head
    yield name
    assert space.verify().head == head


def test_no_rpc_answers_without_a_good_credential(call, admin, victim, new_name):
    revoked, live = (admin.create_key("k", ["admin:*"]).token for _ in range(2))
    admin.revoke_key(revoked)
    forged = live[:-1] + ("0" if live[-1] != "0" else "1")
    for method in SERVICE.methods:
        for token in (None, " ", "nonsense", revoked, forged, ADMIN_KEY[:-1]):
            answer = call(method, token, all_naming(method, victim))
            assert answer[0] is UNAUTHENTICATED, method.name
            assert answer == call(method, token, all_naming(method, new_name())), method.name


def test_another_spaces_admin_is_refused_alike_whether_or_not_the_space_exists(call, admin, name, new_name):
    own = new_name()
    admin.space(own).assert_claims([lives("Porto")])
    # The victim's name starts with the one, and is the start of the other.
    token = admin.create_key("neighbour", [f"admin:{own}*", f"admin:{name[:-1]}", f"admin:{name}x*"]).token

    def answers():
        for method in (each for each in SERVICE.methods if each.name not in FILTERED):
            places = list(places_of_names(method.input_type))
            yield method.name, call(method, token, all_naming(method, name))
            for place in places:
                yield method.name, call(method, token, request_naming(method, {place: name}))
                # An erasure that names a space applies the receipt to that one alone.
                if method.name != "Erase":
                    yield (
                        method.name,
                        call(method, token, request_naming(method, dict.fromkeys(places, own) | {place: name})),
                    )

    before_it_exists = list(answers())
    admin.space(name).assert_claims([lives("Ghent")])
    assert list(answers()) == before_it_exists
    assert [rpc for rpc, (code, *_) in before_it_exists if code is not DENIED] == []
    assert admin.space(name).verify().revision == 1


def test_each_rpc_takes_exactly_its_right(call, admin, new_name):
    for right in RIGHTS:
        name = new_name()
        admin.space(name).assert_claims([lives("Ghent")])
        token = admin.create_key(right, [f"{right}:{name}*"]).token
        let_in = {each.name for each in SERVICE.methods if call(each, token, all_naming(each, name))[0] is not DENIED}
        if right == "admin":
            assert let_in == set(SERVICE.methods_by_name) - OF_THE_WHOLE_SERVICE
        else:
            assert let_in == {*ENOUGH["read"].split(), *ENOUGH[right].split(), *FILTERED}, right


def test_a_narrowed_grant_opens_only_the_rpcs_of_its_kind(call, admin, name):
    reads, both = set(ENOUGH["read"].split()), {*ENOUGH["read"].split(), *ENOUGH["write"].split()}
    kinds = {kind: set(names.split()) for kind, names in OF_A_KIND.items()}
    kinds["knowledge"] = both - OF_ALL_KINDS.union(*kinds.values())
    for kind, own in kinds.items():
        for right, reached in (("read", reads), ("write", both)):
            token = admin.create_key(kind, [f"{right}.{kind}:{name}*"]).token
            let_in = {e.name for e in SERVICE.methods if call(e, token, all_naming(e, name))[0] is not DENIED}
            assert let_in == (own & reached) | FILTERED | {"Context"}, (right, kind)


def test_a_request_that_names_no_space_reaches_none(call, admin, victim, new_name):
    token = admin.create_key("neighbour", [f"admin:{new_name()}*"]).token
    admin.set_template(victim)
    answers = {each.name: call(each, token, all_naming(each, "")) for each in SERVICE.methods}
    assert {name for name, (code, *_) in answers.items() if code is not DENIED} == {*FILTERED, "GetStatus"}
    assert [answers[name][1] for name in FILTERED] == [b"", b""]


def test_status_shows_others_queues_only_to_who_may_read_all(holder_of, victim, new_name):
    status = holder_of(f"admin:{new_name()}", name="neighbour").status()
    assert (status.principal, status.HasField("ingestion"), status.degraded) == ("key:neighbour", False, False)
    assert holder_of("read:*").status().HasField("ingestion")


def test_a_stream_cannot_turn_to_another_space(call, admin, victim, new_name):
    own = new_name()
    token = admin.create_key("neighbour", [f"admin:{own}"]).token
    for method in (each for each in SERVICE.methods if each.client_streaming):
        first = all_naming(method, own)
        if method.name == "UploadFile":
            first.name = "notes.txt"
        assert call(method, token, first, all_naming(method, victim))[0] is DENIED, method.name


def test_page_tokens_and_ids_of_another_space_are_no_way_in(call, admin, holder_of, victim, new_name):
    name = new_name()
    own = holder_of(f"admin:{name}").space(name)
    own.assert_claims([lives("Porto", "mine", person="Noor")])
    token = admin.create_key("neighbour", [f"admin:{name}"]).token
    list_facts = SERVICE.methods_by_name["ListFacts"]
    _, first_page, _ = call(list_facts, ADMIN_KEY, reads_pb2.ListFactsRequest(space=victim, page_size=1))
    page = reads_pb2.ListFactsResponse.FromString(first_page)
    assert page.next_page_token
    for space, code in ((victim, DENIED), (name, grpc.StatusCode.INVALID_ARGUMENT)):
        request = reads_pb2.ListFactsRequest(space=space, page_token=page.next_page_token)
        assert call(list_facts, token, request)[0] is code
    (fact,) = page.facts
    assert refusal(own.why, fact.id).reason is Reason.FACT_NOT_FOUND
    assert refusal(own.correct, fact.id, valid_from="2020").reason is Reason.FACT_NOT_FOUND
    assert refusal(own.neighbourhood, fact.participants[0].entity_id).reason is Reason.ENTITY_NOT_FOUND
    assert {refusal(each, "c1").reason for each in (own.retract, own.erase)} == {Reason.SOURCE_NOT_FOUND}


def test_reflection_needs_a_credential_and_health_does_not(admin, services):
    with grpc.insecure_channel(services.address) as channel:
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert health.status == health.SERVING
        describe = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
        request = reflection_pb2.ServerReflectionRequest(list_services="")
        assert describe(iter([request])).code() is UNAUTHENTICATED
        (reply,) = describe(iter([request]), metadata=[("authorization", f"bearer  {ADMIN_KEY}")])
        assert SERVICE.full_name in [each.name for each in reply.list_services_response.service]
