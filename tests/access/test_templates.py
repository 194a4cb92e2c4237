"""Templates and frozen spaces."""

import io

from support.credentials import refusal
from support.shapes import claim, lives
from whilom.client import Reason

ONE_DESK = {"predicates": {"sits_at": {"kind": "state", "one_per": ["person"]}}}


def sits(desk, since):
    return claim("sits_at", person="Mira", desk=desk, valid_from=since)


def settings(client, name):
    (space,) = (each for each in client.spaces() if each.name == name)
    return space.zone, space.retention_days, space.monthly_tokens


def test_a_first_write_is_read_by_its_template(client, name, new_name):
    client.set_template(name, ontology=ONE_DESK, zone="Asia/Tokyo", retention_days=30, monthly_tokens=9)
    space = client.space(f"{name}-mira")
    assert space.assert_claims([sits("A", "2020"), sits("B", "2021")], expected_revision=0).revision == 2
    (fact,) = space.facts()
    assert fact.valid.start_time.ToJsonString() == "2020-12-31T15:00:00Z"
    assert settings(client, f"{name}-mira") == ("Asia/Tokyo", 30, 9)
    assert [each.action for each in space.log()] == ["apply template", "assert claims"]

    exported, copy = io.BytesIO(), client.space(new_name())
    space.export(exported)
    copy.import_(io.BytesIO(exported.getvalue()))
    assert (copy.verify().head, copy.get_ontology().ontology) == (space.verify().head, space.get_ontology().ontology)


def test_the_longest_prefix_wins_whole_and_a_failed_write_makes_no_space(client, name):
    client.set_template(name, retention_days=30)
    client.set_template(f"{name}-eu-", zone="Europe/Oslo", redact_secrets=True)
    client.space(f"{name}-eu-1").remember("My password is Tr0ub4dor&3xyz.")
    client.space(f"{name}-eu").update(monthly_tokens=5)
    assert "Tr0ub4dor" not in next(client.space(f"{name}-eu-1").episodes()).text
    assert settings(client, f"{name}-eu-1") == ("Europe/Oslo", 0, 0)
    assert settings(client, f"{name}-eu") == ("UTC", 30, 5)
    client.space(f"{name}-dry").assert_claims([lives("Ghent")], dry_run=True)
    refusal(client.space(f"{name}-bad").assert_claims, [lives("Ghent", valid_from="never")])
    assert [each.name for each in client.spaces() if each.name.startswith(name)] == [f"{name}-eu", f"{name}-eu-1"]


def test_applying_reaches_existing_spaces_and_spares_what_is_their_own(client, name):
    def applied(**change):
        changes = client.apply_templates(name, **change).changes
        return {each.space.removeprefix(name): (list(each.fields), each.expiring, each.frozen) for each in changes}

    client.space(f"{name}-older").assert_claims([sits("A", "2020"), sits("B", "2021")])
    client.space(f"{name}-older").remember("Hello.", time="2001")
    client.space(f"{name}-kept").update(retention_days=0)
    client.space(f"{name}-kept").set_ontology({})
    client.set_template(name, retention_days=30)
    client.space(f"{name}-follows").assert_claims([lives("Ghent")])
    client.space(f"{name}-own").update(retention_days=0)
    client.space(f"{name}-own").set_ontology({"predicates": {"naps": {"kind": "event"}}})
    client.space(f"{name}-frozen").update(frozen=True)

    client.set_template(name, retention_days=60, ontology=ONE_DESK)
    both = ["ontology", "retention_days"]
    assert applied(dry_run=True) == {
        "-older": (both, 1, False),
        "-follows": (both, 0, False),
        "-frozen": (both, 0, True),
    }
    assert len(list(client.space(f"{name}-older").facts())) == 2
    applied()
    assert len(list(client.space(f"{name}-older").facts())) == 1
    assert applied() == {"-frozen": (both, 0, True)}

    # A template that passes through a space's own value does not make that value inherited.
    for days in (0, 90):
        client.set_template(name, retention_days=days)
        applied()
    days = {each: settings(client, f"{name}-{each}")[1] for each in ("follows", "own", "kept", "frozen")}
    assert days == {"follows": 90, "own": 0, "kept": 0, "frozen": 30}
    assert client.space(f"{name}-follows").verify().intact


def test_templates_are_checked_listed_by_grant_and_deleted(admin, holder_of, name):
    assert "zone" in str(refusal(admin.set_template, name, zone="Mars/Olympus"))
    assert "retention" in str(refusal(admin.set_template, name, retention_days=-1))
    tenant = holder_of(f"admin:{name}-a*")
    assert refusal(tenant.set_template, name).reason is Reason.PERMISSION_DENIED
    admin.set_template(name)
    own = tenant.set_template(f"{name}-a-", ontology=ONE_DESK).template
    assert list(tenant.templates()) == [own]
    tenant.delete_template(own.prefix)
    assert refusal(tenant.delete_template, own.prefix).reason is Reason.TEMPLATE_NOT_FOUND


def test_a_frozen_space_takes_no_write_until_it_is_thawed(memory):
    memory.assert_claims([lives("Ghent", "c1"), lives("Oslo", "c2", person="Oren")], request_id="first")
    fact = next(memory.facts())
    frozen_at = memory.update(frozen=True).space.revision
    for write in (
        lambda: memory.remember("Hello."),
        lambda: memory.upload(io.BytesIO(b"Hello."), "notes.txt"),
        lambda: memory.assert_claims([lives("Porto")]),
        lambda: memory.set_ontology(ONE_DESK),
        lambda: memory.set_mapping("m", ""),
        lambda: memory.retract("c1"),
        lambda: memory.correct(fact.id, valid_from="2020"),
        lambda: memory.merge("Mira", "Oren"),
        memory.reprocess,
        memory.retry,
        lambda: memory.answer_prompts(["{}"]),
        memory.delete,
    ):
        assert refusal(write).reason is Reason.FROZEN
    assert (len(list(memory.facts())), memory.verify().revision) == (2, frozen_at)
    repeat = memory.assert_claims([lives("Ghent", "c1"), lives("Oslo", "c2", person="Oren")], request_id="first")
    assert repeat.revision == 1
    memory.erase("c2")
    memory.update(frozen=False)
    memory.assert_claims([lives("Porto", person="Noor")])
    assert len(list(memory.facts())) == 2
