import io
import time
from datetime import UTC, datetime, timedelta

import pytest

from support.credentials import ADMIN_KEY, refusal
from support.shapes import lives
from whilom.client import Reason
from whilom.graph.cypher import Query
from whilom.server.settings import Settings
from whilom.v1.access_pb2 import Grant
from whilom.v1.operations_pb2 import ListSpacesRequest


def test_one_agent_curates_what_others_read_and_the_log_says_who(admin, holder_of, name, new_name, tmp_path):
    curator, reader = holder_of(f"write:{name}", name="curator"), holder_of(f"read:{name[:-2]}*")
    curator.space(name).assert_claims([lives("Ghent")], actor="admin")
    assert len(list(reader.space(name).facts())) == 1
    denied = refusal(reader.space(name).assert_claims, [lives("Oslo")])
    assert (denied.reason, f"key:someone lacks the grant 'write:{name}'" in str(denied)) == (
        Reason.PERMISSION_DENIED,
        True,
    )

    copy = admin.space(new_name())
    with (tmp_path / "export").open("w+b") as file:
        admin.space(name).export(file)
        file.seek(0)
        copy.import_(file)
    for space in (admin.space(name), copy):
        assert [(each.principal, each.actor) for each in space.log()] == [("key:curator", "admin")]


def test_the_chain_covers_the_principal(admin, database, name):
    admin.space(name).assert_claims([lives("Ghent")])
    assert admin.space(name).verify().intact
    blame = Query("MATCH (s:Space {name: $name}), (r:Revision {space: s.key, number: 1}) SET r.principal = 'key:x'")
    database.write(lambda tx: tx.run(blame, name=name))
    assert not admin.space(name).verify().intact


def test_only_a_hash_of_the_token_is_stored_or_listed(admin, database):
    made = admin.create_key("hashed", ["read:a"], calls_per_second=2.5, queue_quota=7, expires="2999")
    stored = database.read(lambda tx: tx.run(Query("MATCH (k:ApiKey {id: $id}) RETURN k {.*} AS k"), id=made.key.id))
    secret = made.token.rpartition("_")[2]
    assert stored
    assert secret not in str(stored)
    assert [each for each in admin.api_keys() if each.id == made.key.id] == [made.key]
    assert (made.key.creator, made.key.expire_time.ToJsonString()) == ("admin", "2999-01-01T00:00:00Z")


def test_a_revoked_key_works_on_no_replica_and_its_watch_ends(admin, services, connect, name):
    made = admin.create_key("leaked", [f"audit:{name}"])
    admin.space(name).assert_claims([lives("Ghent")])
    services.start(admin_key=ADMIN_KEY)
    elsewhere = connect(made.token).space(name)
    watch = elsewhere.watch()
    assert next(watch).number == 1
    assert admin.revoke_key(made.key.id).key.revoker == "admin"
    assert "has been revoked" in str(refusal(elsewhere.verify))
    assert refusal(next, watch).reason is Reason.UNAUTHENTICATED
    assert refusal(admin.revoke_key, "0" * 16).reason is Reason.KEY_NOT_FOUND


def test_what_no_audit_log_can_keep_is_logged_with_its_principal(holder_of, name, caplog):
    caplog.set_level("INFO", "whilom")
    space, exported = holder_of(f"admin:{name}", name="janitor").space(name), io.BytesIO()
    space.assert_claims([lives("Ghent")])
    space.export(exported)
    space.delete()
    space.import_(io.BytesIO(exported.getvalue()))
    assert [(each.message, each.fields["principal"]) for each in caplog.records if " was " in each.message] == [
        ("A key was made", "admin"),
        ("A space was deleted", "key:janitor"),
        ("A space was imported", "key:janitor"),
    ]


def test_a_key_expires(holder_of):
    expires = datetime.now(UTC) + timedelta(seconds=3)
    client = holder_of("read:a", expires=expires)
    time.sleep((expires - datetime.now(UTC)).total_seconds())
    assert "has expired" in str(refusal(client.status))


def test_a_star_in_a_name_is_text_when_the_grant_is_a_message(holder_of, name):
    client = holder_of(Grant(right="RIGHT_WRITE", space=f"{name}*"))
    client.space(f"{name}*").assert_claims([lives("Ghent")])
    assert refusal(client.space(f"{name}a").assert_claims, [lives("Ghent")]).reason is Reason.PERMISSION_DENIED


def test_spaces_are_listed_by_grant_in_order_across_pages(admin, holder_of, name):
    for ending in ("a", "b1", "b2", "b3", "c", "cc", "d1"):
        admin.space(name + ending).update(zone="Europe/Oslo")
    client = holder_of(f"write:{name}d*", f"read:{name}b*", f"audit:{name}b2", f"erase:{name}c", f"read:{name}gone")
    listed, token = [], ""
    while token is not None:
        page = client._call(ListSpacesRequest(page_size=2, page_token=token))
        listed += [each.name.removeprefix(name) for each in page.spaces]
        token = page.next_page_token or None
    assert listed == ["b1", "b2", "b3", "c", "d1"]


def test_erasing_everywhere_takes_the_right_everywhere(admin, holder_of, name):
    admin.space(name).assert_claims([lives("Ghent", person={"name": "Mira", "key": f"{name}@example.org"})])
    denied = refusal(holder_of(f"erase:{name}*").erase, person_key=f"{name}@example.org")
    assert "'erase:*'" in str(denied)
    assert [each.space for each in holder_of("erase:*").erase(person_key=f"{name}@example.org").receipt.spaces] == [
        name
    ]


def test_bad_keys_are_refused_with_the_cause(admin):
    for name, grants, options, cause in (
        ("a b", ["read:a"], {}, "a key's name"),
        ("a", [], {}, "1 to 100 grants"),
        ("a", ["look:a"], {}, "is not a grant"),
        ("a", ["read:"], {}, "is not a grant"),
        ("a", ["read:a\nb*"], {}, "control characters"),
        ("a", [Grant(right="RIGHT_READ")], {}, "a space or a prefix"),
        ("a", ["read:a"], {"expires": "2020"}, "is past"),
        ("a", ["read:a"], {"calls_per_second": float("nan")}, "a rate must be"),
        ("a", ["read:a"], {"queue_quota": -1}, "is negative"),
    ):
        assert cause in str(refusal(admin.create_key, name, grants, **options))


def test_a_service_that_checks_no_tokens_makes_no_key(client):
    assert "WHILOM_ADMIN_KEY" in str(refusal(client.create_key, "a", ["read:a"]))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"listen": "0.0.0.0:0"}, "WHILOM_ALLOW_UNAUTHENTICATED=true"),
        ({"admin_key": "short"}, "32 ASCII characters"),
        ({"admin_key": " " * 40}, "32 ASCII characters"),
        ({"jwt_issuer": "http://127.0.0.1:1"}, "needs WHILOM_JWT_AUDIENCE"),
        ({"jwt_issuer": "us", "jwt_audience": "whilom"}, "WHILOM_JWT_JWKS_URL"),
        ({"tls_client_ca_file": __file__}, "needs WHILOM_TLS_CERT_FILE"),
    ],
)
def test_an_unsafe_or_half_set_up_does_not_start(services, settings, cause):
    assert cause in str(refusal(services.start, **settings))


@pytest.mark.parametrize("settings", [{"allow_unauthenticated": True}, {"admin_key": ADMIN_KEY}])
def test_authentication_or_plain_words_allow_another_address(settings):
    Settings.load(**settings).require_safe_on("0.0.0.0:7420")
    assert refusal(Settings.load().require_safe_on, "[::]:7420").reason is Reason.MISCONFIGURED
