import time

import jwt
import pytest

from support.credentials import Issuer, new_signing_key, refusal
from support.shapes import lives
from whilom.client import Reason
from whilom.server.access import issuer as issuer_module


@pytest.fixture
def issuer(services):
    with Issuer() as issuer:
        services.start(**issuer.settings)
        yield issuer


def test_a_jwt_carries_its_grants_and_its_subject_is_in_the_log(issuer, connect, name):
    for grants in (
        [f"WRITE:{name}"],
        f"openid profile:edit write:{name[:-1]}*",
        [7, None, {"right": "nap", "space": name}, {"right": "write", "space": name}],
        [{"right": "write", "prefix": name[:-1]}],
    ):
        client = connect(issuer.token(grants))
        client.space(name).assert_claims([lives(str(grants))])
        assert refusal(client.space("other").get_ontology).reason is Reason.PERMISSION_DENIED
    assert {each.principal for each in connect(issuer.token()).space(name).log()} == {"jwt:mira"}
    for grants in (None, [], {"admin": "*"}, [{"right": "read", "space": "*"}]):
        assert refusal(connect(issuer.token(grants)).space(name).get_ontology).reason is Reason.PERMISSION_DENIED
    assert "WHILOM_JWT_GRANTS_CLAIM" in str(refusal(connect(issuer.token([])).space(name).get_ontology))


def test_each_kind_of_bad_jwt_is_refused(issuer, connect):
    secret = "a secret that the issuer published by mistake"
    issuer.other_keys.append({**jwt.algorithms.HMACAlgorithm.to_jwk(secret, as_dict=True), "kid": "shared"})
    for token, cause in (
        (issuer.token(exp=time.time() - 100), "has expired"),
        (issuer.token(nbf=time.time() + 300), "is not valid yet"),
        (issuer.token(aud="billing"), "another audience"),
        (issuer.token(iss="http://elsewhere"), "another issuer"),
        *((issuer.token(**{claim: None}), "lacks one of") for claim in ("exp", "sub", "aud", "iss")),
        (issuer.token(sub="mira\nadmin"), "printable subject"),
        (issuer.token(key=new_signing_key()), "not one that this service knows"),
        (issuer.token(algorithm="none"), "not one that this service knows"),
        (issuer.token(key=secret, algorithm="HS256"), "not one that this service knows"),
        (issuer.token(kid="shared", key=secret, algorithm="HS256"), "not one that this service knows"),
        ("a.b.c", "not one that this service knows"),
    ):
        error = refusal(connect(token).status)
        assert (error.reason, cause in str(error)) == (Reason.UNAUTHENTICATED, True), cause


def test_the_issuers_keys_are_followed_and_outlast_its_outage(issuer, connect, monkeypatch):
    monkeypatch.setattr(issuer_module, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(issuer_module, "_FRESH_SECONDS", 0)
    first = connect(issuer.token())
    issuer.is_down = True
    assert "cannot get the issuer's keys" in str(refusal(first.status))
    issuer.is_down = False
    assert first.status().principal == "jwt:mira"
    issuer.is_down = True
    assert first.status().principal == "jwt:mira"
    issuer.is_down, issuer.keys = False, {"second": new_signing_key()}
    assert connect(issuer.token(kid="second")).status().principal == "jwt:mira"
    assert refusal(first.status).reason is Reason.UNAUTHENTICATED


def test_made_up_key_ids_do_not_reach_the_issuer(issuer, connect, monkeypatch):
    monkeypatch.setattr(issuer_module, "_PAUSE_SECONDS", 600)
    for number in range(10):
        refusal(connect(issuer.token(kid=str(number), key=new_signing_key())).status)
    assert issuer.fetches == 1


def test_a_watch_goes_on_with_a_renewed_token(issuer, connect, name, monkeypatch):
    monkeypatch.setattr(issuer_module, "_PAUSE_SECONDS", 0)
    current = [issuer.token()]
    space = connect(lambda: current[0]).space(name)
    space.assert_claims([lives("Ghent")])
    watch = space.watch()
    assert next(watch).number == 1
    issuer.keys = {"second": new_signing_key()}
    current[0] = issuer.token(kid="second")
    space.assert_claims([lives("Oslo")])
    assert next(watch).number == 2
