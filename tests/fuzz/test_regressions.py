"""Each kind of input that once met a fault, with the answer that it must get."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode

import grpc
import pytest

from fuzz.calling import request_for
from fuzz.exports import forged
from fuzz.world import claim

FIRST, LAST = "0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999999Z"
INVALID = grpc.StatusCode.INVALID_ARGUMENT


def lives(id_, place, **fields):
    return claim("lives_in", id_, person="Mira", place=place, **fields)


def refusal(call, rpc, **fields):
    answer = call.send(request_for(rpc, **fields))
    assert answer.code is INVALID, answer
    return answer.details


def test_the_first_and_the_last_instant_are_times_like_any_other(call, name):
    claims = [
        lives("a", "Porto", valid_from=FIRST, valid_to=FIRST, said_at=FIRST),
        lives("b", "Oslo", valid_from="0001", valid_to="9999", said_at="2020"),
        lives("c", "Faro", valid_from=LAST, valid_to=LAST, said_at=LAST),
    ]
    call("AssertClaims", space=name, claims=claims)
    for bounds, places in (({"during": FIRST}, ["Oslo"]), ({"said_by": FIRST, "valid_at": "2020"}, [])):
        assert [each.participants[1].name for each in call("ListFacts", space=name, bounds=bounds).facts] == places
    assert call("VerifySpace", space=name).intact


def test_a_name_that_grows_or_vanishes_when_normalised(call, name):
    ligatures = "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}" * 341
    for predicate in (ligatures, "\x1c"):
        assert "normal form" in refusal(call, "AssertClaims", space=name, claims=[claim(predicate, "", person="Mira")])
    call("AssertClaims", space=name, claims=[lives("a", ligatures)])
    call("AddEpisodes", space=name, episodes=[{"id": "e", "text": ligatures[:3]}])
    assert not call("ListMentions", space=name, entity=ligatures).passages


@pytest.mark.parametrize(
    "altered",
    [{"after": -1}, {"after": 2**63}, {"after": 1e300}, {"revision": -1}, {"now": "2020-01-01T00:00:00+23:59"}],
    ids=str,
)
def test_a_page_token_with_a_place_that_no_page_has(call, name, altered):
    call("AssertClaims", space=name, claims=[lives(each, "Porto", said_at=each) for each in ("2020", "2021")])
    asked = {"space": name, "fact_id": call("ListFacts", space=name).facts[0].id, "page_size": 1}
    tie, (pin,), after = json.loads(urlsafe_b64decode(call("ExplainFact", **asked).next_page_token))

    def token(after=after, **changes):
        return urlsafe_b64encode(json.dumps([tie, [pin | changes], after]).encode()).decode()

    assert call("ExplainFact", **asked, page_token=token()).claims
    assert "page token" in refusal(call, "ExplainFact", **asked, page_token=token(**altered))


def test_an_export_that_was_edited_and_sealed_again(call, name):
    call("AssertClaims", space=name, claims=[lives("a", "Porto"), lives("b", "Oslo")])
    call("AddEpisodes", space=name, episodes=[{"text": "Hi"}])
    export, moment = call.export(name), {"start": LAST, "end": LAST, "precision": "day", "zone": "UTC"}

    def edited(kind, within=None, **beside):
        return forged(export, lambda f: {**f, kind: f[kind] | (within or {}), **beside} if kind in f else f)

    assert call("ImportSpace", space=f"{name}-sound", data=edited("claim", {"text": "Edited."})).revision >= 2
    for cause, data in {
        "no id of its own": edited("claim", {"id": "same"}),
        "too few participants": edited("claim", {"participants": []}),
        "a predicate": edited("claim", {"predicate": "p" * 9000}),
        "not a time zone": edited("claim", {"said": moment | {"zone": "Mars"}}),
        "not in UTC": edited("episode", {"said": moment | {"start": "2020-01-01T00:00:00"}}),
        "too large a number": edited("episode", sequence=2**64),
        "id of a passage": edited("episode", spans=[["p" * 9000, 0, 1]]),
    }.items():
        assert cause in refusal(call, "ImportSpace", space=f"{name}-forged", data=data)


def test_fields_that_had_no_limit(call, name):
    long = "x" * 1025
    for limit, rpc, fields in [
        ("NAME_BYTES", "Retract", {"sources": {"ids": [long]}}),
        ("NAME_BYTES", "ListFacts", {"bounds": {"said_by": long}}),
        ("NAME_BYTES", "ListEpisodes", {"thread": long}),
        ("NAME_BYTES", "VerifySpace", {"head": long}),
        ("TAGS", "UploadFile", {"name": "a.txt", "options": {"include": ["*"] * 101}}),
        ("CLAIMS", "Erase", {"receipt": {"spaces": [{"space": name}] * 10_001}}),
    ]:
        assert f"WHILOM_MAX_{limit}" in refusal(call, rpc, space=name, **fields)
    endless = call.send(*[request_for("StreamEpisodes", space=name, episodes=[{}] * 1000)] * 11)
    assert "the number of episodes that were refused is 11,000" in endless.details
