import re

import pytest

from support.credentials import ADMIN_KEY


def test_a_key_from_its_making_to_its_revocation(services, whilom, file, name, monkeypatch):
    services.start(admin_key=ADMIN_KEY)
    assert "--token or WHILOM_TOKEN" in whilom("status").err
    monkeypatch.setenv("WHILOM_TOKEN", ADMIN_KEY)
    made = whilom("keys", "create", "bot", "--grant", f"Write:{name}*", "--grant", "read:book", "--expires", "90d")
    id_, token = made.out.split("_")[1], ["--token", made.out]
    assert re.search(rf"^{id_}  bot  write:{name}\*, read:book  expires 2", whilom("keys", "list").out, re.MULTILINE)

    assert whilom("assert", file({"predicate": "naps", "roles": {"who": "Mira"}}), "--actor", "ann", *token).status == 0
    assert "[key:bot]  assert claims by ann" in whilom("log").out
    assert "You are key:bot.\nGive --space to see a queue." in whilom("status", *token, space=None).out
    assert "lacks the grant 'admin:*'" in whilom("keys", "list", *token).err
    assert " by admin" in whilom("keys", "revoke", id_).out
    refused = whilom("facts", *token)
    assert (refused.status, "has been revoked" in refused.err) == (1, True)


def test_a_template_is_set_applied_and_deleted(whilom, file, name):
    whilom("spaces", "set", "--monthly-tokens", 5)
    ontology = file({"predicates": {"naps": {"kind": "event"}}})
    line = f"{name}*  Asia/Tokyo  predicates: 1  keeps episodes for 30 days\n"
    flags = "--ontology", ontology, "--zone", "Asia/Tokyo", "--retention-days", 30
    assert whilom("templates", "set", f"{name}*", *flags).out == line
    assert line in whilom("templates", "list").out
    whilom("spaces", "set", "--frozen")
    assert "is frozen, and does not take ontology" in whilom("templates", "apply", name).out
    assert "frozen" not in whilom("spaces", "set", "--no-frozen").out
    assert whilom("templates", "apply", name).out == f"{name}  takes ontology, retention_days, zone\n"
    assert whilom("templates", "delete", name).status == 0
    for command in ("delete", "apply"):
        assert "no template has the prefix" in whilom("templates", command, name).err


def test_a_template_that_replaces_another_shows_what_is_gone(whilom, name):
    assert "replaces" not in whilom("templates", "set", name, "--retention-days", 30).err
    replaced = whilom("templates", "set", name, "--redact")
    assert "30 days" not in replaced.out
    assert f"replaces the whole of: {name}*  UTC  keeps episodes for 30 days" in replaced.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--grant", "read:team-*-notes"], "a star may stand only at the end"),
        (["--grant", "read:book,write:user-*"], "several grants"),
        (["--grant", "read:book Write:notes"], "several grants"),
        (["--grant", "read:book", "--expires", "30m"], "days or hours"),
    ],
)
def test_a_key_that_would_not_do_what_was_meant_is_refused(whilom, flags, cause):
    refused = whilom("keys", "create", "bot", *flags)
    assert (refused.status, cause in refused.err) == (1, True)
