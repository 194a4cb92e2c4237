"""The API over HTTP, as curl and a Connect client use it."""

import json
import struct
from base64 import b64decode
from contextlib import ExitStack

import httpx
import pytest
from google.rpc.error_details_pb2 import ErrorInfo

from support.commands import run_command
from support.credentials import ADMIN_KEY
from support.shapes import eventually, lives
from support.web import front_end
from whilom.client import Client
from whilom.telemetry import metrics
from whilom.v1.reads_pb2 import ListFactsRequest, ListFactsResponse
from whilom.wire.service import SERVICE

STREAM = {"content-type": "application/connect+json"}


@pytest.fixture
def start(services):
    with ExitStack() as held:

        def start(token="", **settings):
            services.start(role="api", **settings)
            site = held.enter_context(front_end(services.address, token))
            http = httpx.Client(base_url=f"{site.url}/{SERVICE.full_name}", timeout=60, trust_env=False)
            http.site, http.client = site, held.enter_context(Client(services.address, token=ADMIN_KEY))
            return held.enter_context(http)

        yield start


@pytest.fixture
def http(start):
    return start()


def enveloped(*messages):
    bodies = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages]
    return b"".join(struct.pack(">BI", 0, len(body)) + body for body in bodies)


def opened(data):
    while data:
        _, length = struct.unpack_from(">BI", data)
        yield json.loads(data[5 : 5 + length])
        data = data[5 + length :]


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def test_json_in_either_spelling_and_binary_give_what_grpc_gives(http, name):
    mentions = [{"role": "person", "name": "美香"}, {"role": "place", "name": "Ghent"}]
    claims = [{"predicate": "lives_in", "mentions": mentions, "valid_from": "2020"}]
    assert http.post("/AssertClaims", json={"space": name, "claims": claims}).json()["revision"] == "1"
    for field in ("validAt", "valid_at"):
        now, then = (http.post("/ListFacts", json={"space": name, "bounds": {field: at}}) for at in ("2021", "2019"))
        assert (now.json()["facts"][0]["valid"]["startTime"], "facts" in then.json()) == ("2020-01-01T00:00:00Z", False)
    assert "美香" in now.text
    request = ListFactsRequest(space=name).SerializeToString()
    binary = http.post("/ListFacts", content=request, headers={"content-type": "application/proto"})
    assert list(ListFactsResponse.FromString(binary.content).facts) == list(http.client.space(name).facts())


@pytest.mark.parametrize("body", [b"{}", b"", b"\xef\xbb\xbf\r\n {}"])
def test_a_body_is_taken_as_people_type_and_save_it(http, body):
    headers = {"content-type": "Application/JSON; charset=UTF-8"}
    assert http.post("/GetStatus", content=body, headers=headers).json()["version"]


def test_every_rpc_of_the_protos_is_there_and_behind_the_gate(start):
    http = start(admin_key=ADMIN_KEY)
    for method in SERVICE.methods:
        if method.client_streaming or method.server_streaming:
            (end,) = opened(http.post(f"/{method.name}", content=enveloped({}), headers=STREAM).content)
            assert end["error"]["code"] == "unauthenticated", method.name
        else:
            assert http.post(f"/{method.name}", json={}).status_code == 401, method.name


def test_a_stream_that_is_refused_while_it_is_sent_gets_the_services_reason(start):
    http, sent = start(admin_key=ADMIN_KEY), enveloped(*[{"data": "AAAA"}] * 20)
    ends = [next(opened(http.post("/ImportSpace", content=sent, headers=STREAM).content)) for _ in range(60)]
    assert {each["error"]["code"] for each in ends} == {"unauthenticated"}


def test_each_caller_has_its_own_grants_and_only_the_ticket_borrows_the_servers(start, name, new_name):
    http = start(ADMIN_KEY, admin_key=ADMIN_KEY)
    http.client.space(name).assert_claims([lives("Ghent")])
    reader = http.client.create_key("reader", [f"read:{name}"]).token

    def status(rpc, token, space=name):
        return http.post(rpc, json={"space": space}, headers=bearer(token) if token else {}).status_code

    assert [status("/ListFacts", reader), status("/ListFacts", reader, new_name())] == [200, 403]
    assert [status("/ListRevisions", each) for each in (reader, "", "guess", http.site.ticket)] == [403, 401, 401, 200]
    assert http.site.ticket in http.site.link()
    assert ADMIN_KEY not in http.site.link()


def test_an_error_keeps_its_code_message_and_reason(http, name):
    reply = http.post("/ListFacts", json={"space": name})
    (detail,) = reply.json()["details"]
    assert (reply.status_code, reply.json()["code"], name in reply.json()["message"]) == (404, "not_found", True)
    reason = ErrorInfo.FromString(b64decode(detail["value"] + "==")).reason
    assert reason == reply.headers["whilom-reason"] == "ERROR_REASON_SPACE_NOT_FOUND"


def test_a_caller_over_its_rate_is_told_when_to_return(start):
    http = start(calls_per_second=0.01)
    refused = next(each for each in (http.post("/ListSpaces", json={}) for _ in range(50)) if each.is_error)
    assert (refused.status_code, int(refused.headers["retry-after"]) > 0) == (429, True)


def test_mistakes_are_named(http, services):
    def said(status, path="/ListFacts", method="POST", kind="application/json", **sent):
        reply = http.request(method, path, **{"headers": {"content-type": kind}} | sent)
        assert reply.status_code == status, reply.text
        return reply.json()["message"]

    assert "validat" in said(400, content=b'{"space": "a", "bounds": {"validat": "2020"}}')
    for broken in (b"{", b"[]", b'{"space": 1}', b'{"space": "\xff"}', b'{"space": "\\ud800"}', b'{"a":' * 100_000):
        assert "is no ListFactsRequest" in said(400, content=broken)
    assert "are no ListFactsRequest" in said(400, content=b"\x0a\x05a", kind="application/proto")
    assert "8388608" in said(429, content=b" " * (8 * 2**20 + 1))
    assert "application/json" in said(415, data={"space": "a"}, kind="application/x-www-form-urlencoded")
    assert "connect+json" in said(415, "/WatchRevisions", content=b"{}")
    assert "no such RPC" in said(404, "/listfacts")
    assert "POST" in said(405, method="GET")
    assert "ASCII" in said(400, headers={b"content-type": b"application/json", b"authorization": "é".encode()})
    services.stop()
    assert services.address in said(503, content=b"{}")


def test_a_stream_of_requests_is_stored_until_it_breaks(http, name):
    def send(*messages):
        return list(opened(http.post("/StreamEpisodes", content=enveloped(*messages), headers=STREAM).content))

    reply, end = send({"space": name, "episodes": [{"text": "One."}]}, {"episodes": [{"text": "Two."}]})
    assert (reply["stored"], "error" in end) == (2, False)
    (end,) = send({"space": name, "episodes": [{"text": "One."}]}, b"{")
    assert end["error"]["code"] == "invalid_argument"
    (end,) = send({"episodes": [{"text": "Three."}]}, *[{"episodes": [{"text": "x" * 10_000}]}] * 200)
    assert "space" in end["error"]["message"]


def test_a_watch_brings_each_revision_and_ends_with_its_caller_or_its_deadline(http, name):
    memory, request = http.client.space(name), {"content": enveloped({"space": name}), "headers": STREAM}
    memory.assert_claims([lives("Ghent")])

    def watches():
        return metrics.REGISTRY.get_sample_value("whilom_calls_in_progress", {"method": "WatchRevisions"})

    with http.stream("POST", "/WatchRevisions", **request, timeout=60) as reply:
        chunks = reply.iter_bytes()
        assert next(opened(next(chunks)))["revision"]["number"] == "1"
        memory.assert_claims([lives("Porto", person="Ines")])
        assert next(opened(next(chunks)))["revision"]["number"] == "2"
        assert watches() == 1
    eventually(lambda: watches() == 0)
    timed = http.post("/WatchRevisions", **request | {"headers": STREAM | {"connect-timeout-ms": "300"}})
    assert list(opened(timed.content))[-1]["error"]["code"] == "deadline_exceeded"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"sec-fetch-site": "same-origin"}, 200),
        ({"host": "localhost:1", "origin": "http://localhost:1"}, 200),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"host": "rebound.example", "origin": "http://rebound.example", "sec-fetch-site": "same-origin"}, 403),
        ({"host": "localhost.example:80"}, 403),
    ],
)
def test_another_site_is_refused(http, headers, status):
    reply = http.post("/ListSpaces", json={}, headers=headers)
    assert reply.status_code == status
    assert not [each for each in reply.headers if each.startswith("access-control")]


def test_no_command_opens_a_service_without_tokens_to_the_network(http, services, capsys, tmp_path):
    ui = run_command(capsys, "ui", "--address", services.address, "--listen", "0.0.0.0:0")
    assert (ui.status, "takes no tokens" in ui.err) == (1, True)
    serve = run_command(capsys, "serve", "--data", tmp_path, "--http", "0.0.0.0:0", allow_unauthenticated=True)
    assert (serve.status, "takes no tokens" in serve.err) == (1, True)
    (pem := tmp_path / "any.pem").touch()
    tls = run_command(capsys, "serve", "--data", tmp_path, "--http", "127.0.0.1:0", tls_cert_file=pem, tls_key_file=pem)
    assert (tls.status, "has no TLS" in tls.err) == (1, True)
    assert "HOST:PORT" in run_command(capsys, "ui", "--address", services.address, "--listen", "7422").err
