"""Asserted claims, through the service, into facts."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.shapes import claim, lives, names, shape, sources, spells
from whilom.client import Reason, WhilomError
from whilom.v1 import writes_pb2


def test_a_fact_joins_any_number_of_participants_and_typed_values(memory):
    witnesses = [f"Witness {n}" for n in range(30)]
    values = {"amount": "40 EUR", "due": "2024-09-01", "secured": False}
    memory.assert_claims(
        [claim("lent", "c1", lender="Mira", borrower="Oren", witness=witnesses, values=values, valid_from="2024-05")]
    )
    (fact,) = memory.facts(about="witness 17")
    assert sorted(names(fact)) == sorted(["Mira", "Oren", *witnesses])
    amount, due, secured = sorted(fact.values, key=lambda value: value.name)
    assert (amount.number, amount.unit, due.is_date, secured.text) == (40, "EUR", True, "false")
    assert (fact.valid.start_time.ToJsonString(), fact.valid.end_time.ToJsonString()) == (
        "2024-05-01T00:00:00Z",
        "2024-06-01T00:00:00Z",
    )


def test_the_past_does_not_move(memory):
    first = memory.assert_claims([lives("porto", "a", said_at="2021-02-01")]).revision
    then = list(memory.facts(all_time=True))
    memory.assert_claims(
        [lives("Porto", "earlier spelling", said_at="2020-02-01"), lives("Ghent", "b", valid_from="2023")]
    )
    memory.assert_claims([lives("Oslo", "a", said_at="2021-02-01")])
    assert list(memory.facts(all_time=True, known_at=first)) == then
    assert [names(fact)[1] for fact in memory.facts(all_time=True)] == ["Porto", "Oslo", "Ghent"]


def test_more_evidence_is_no_new_version(memory):
    first = memory.assert_claims([lives("Porto", "a", said_at="2020")]).revision
    (before,) = memory.facts()
    memory.assert_claims([lives("Porto", "b", said_at="2021")])
    (after,) = memory.facts()
    assert (after.id, sources(after)) == (before.id, ["a", "b"])
    assert [sources(fact) for fact in memory.facts(known_at=first)] == [["a"]]


def test_any_order_batched_or_singly_once_or_twice_gives_the_same_facts(client, new_name):
    rng = random.Random(3)
    claims = []
    for number in range(24):
        time = rng.choice([{}, {"valid_from": str(rng.randint(2001, 2009))}, {"ends": str(rng.randint(2001, 2009))}])
        predicate, person, place = rng.choice(["lives_in", "rents"]), rng.choice(["Al", "al", "Bo"]), rng.choice("XYZ")
        claims.append(
            claim(predicate, f"c{number}", person=person, place=place, said_at=str(rng.randint(2001, 2009)), **time)
        )
    batched, singly = client.space(new_name()), client.space(new_name())
    batched.assert_claims(claims)
    for each in rng.sample(claims, len(claims)) + claims[:3]:
        singly.assert_claims([each])
    assert len(shape(batched.facts(all_time=True))) > 5
    assert shape(singly.facts(all_time=True)) == shape(batched.facts(all_time=True))


def test_a_repeat_makes_no_revision_and_a_changed_claim_replaces_the_old(memory):
    first = memory.assert_claims([lives("Porto", "home"), claim("likes", person="Mira", thing="tea")])
    again = memory.assert_claims([lives("Porto", "home"), claim("likes", person="Mira", thing="tea")])
    assert (again.revision, {receipt.outcome for receipt in again.receipts}) == (
        first.revision,
        {writes_pb2.OUTCOME_UNCHANGED},
    )
    assert memory.assert_claims([lives("Ghent", "home")]).receipts[0].outcome == writes_pb2.OUTCOME_REPLACED
    assert [names(fact) for fact in memory.facts(predicate="lives_in", all_time=True)] == [["Mira", "Ghent"]]
    assert list(memory.facts(about="Porto", all_time=True)) == []


def test_a_repeated_request_gets_its_first_result_and_does_not_undo_later_writes(memory):
    first = memory.assert_claims([lives("Porto", "home")], request_id="once")
    memory.assert_claims([lives("Ghent", "home")])
    assert memory.assert_claims([lives("Porto", "home")], request_id="once") == first
    assert [names(fact)[1] for fact in memory.facts()] == ["Ghent"]
    with pytest.raises(WhilomError) as refusal:
        memory.assert_claims([lives("Oslo", "home")], request_id="once")
    assert refusal.value.reason is Reason.ID_CLASH


def test_an_unknown_predicate_has_no_rivals(memory):
    memory.assert_claims(
        [claim("plays", who="Mira", what=what, said_at=said) for what, said in [("oboe", "2020"), ("chess", "2021")]]
    )
    assert [names(fact)[1] for fact in memory.facts()] == ["oboe", "chess"]


def test_a_list_in_a_one_per_role_fills_a_slot_for_each_member(memory):
    memory.assert_claims(
        [lives("Porto", person=["Mira", "Oren"], valid_from="2020", said_at="2020"), lives("Ghent", valid_from="2022")]
    )
    assert sorted(names(fact) for fact in memory.facts()) == [["Mira", "Ghent"], ["Oren", "Porto"]]


@pytest.mark.parametrize("end_first", [False, True])
def test_an_end_with_fewer_roles_ends_every_statement_that_it_matches(memory, end_first):
    jobs = [
        claim("works_at", person=who, employer=firm, valid_from="2020")
        for who, firm in [("Al", "Norvik"), ("Bo", "Norvik"), ("Cy", "Halden")]
    ]
    closure = [claim("works_at", "closure", employer="Norvik", ends="2022")]
    for batch in (closure, jobs) if end_first else (jobs, closure):
        memory.assert_claims(batch)
    assert [names(fact) for fact in memory.facts()] == [["Cy", "Halden"]]
    assert {fact.ended_by.source_id for fact in memory.facts(about="Norvik", all_time=True)} == {"closure"}


def test_details_take_their_latest_said_value_and_an_event_can_be_rescheduled(memory):
    memory.set_ontology({"predicates": {"invoiced": {"kind": "event", "identified_by": ["number"]}}})
    memory.assert_claims(
        [
            claim(
                "invoiced",
                customer="Norvik",
                values={"number": 7, "total": "90 EUR"},
                valid_from="2024-01",
                said_at="2023",
            )
        ]
    )
    memory.assert_claims(
        [
            claim(
                "invoiced",
                customer="Norvik",
                values={"number": 7, "total": "95 EUR"},
                valid_from="2024-03",
                said_at="2024",
            )
        ]
    )
    (fact,) = memory.facts()
    assert (fact.valid.text, {value.name: value.text for value in fact.values}) == (
        "2024-03",
        {"number": "7", "total": "95 EUR"},
    )


def test_own_role_names_on_a_starter_predicate_lose_nothing(memory):
    memory.assert_claims([claim("lives_in", who="Mira", where="Porto"), claim("lives_in", who="Oren", where="Ghent")])
    assert sorted(map(names, memory.facts())) == [["Mira", "Porto"], ["Oren", "Ghent"]]


def test_a_roles_alias_is_that_role_and_a_slip_in_its_name_is_refused(memory):
    memory.assert_claims(
        [
            claim("works-at", company=firm, employee="Mira", said_at=year)
            for firm, year in [("Norvik", "2020"), ("Halden", "2022")]
        ]
    )
    assert [(fact.predicate, names(fact)) for fact in memory.facts()] == [("works_at", ["Mira", "Halden"])]
    with pytest.raises(WhilomError, match="did you mean 'person'"):
        memory.assert_claims([claim("lives_in", persn="Mira", place="Porto")])
    with pytest.raises(WhilomError, match="write 'person'"):
        memory.set_ontology({"predicates": {"works_at": {"one_per": ["persn"]}}})


def test_changing_the_ontology_derives_the_facts_again(memory):
    plans = [
        claim("on_plan", firm="Norvik", plan=plan, valid_from=year, said_at=year)
        for plan, year in [("Basic", "2020"), ("Pro", "2022")]
    ]
    before = memory.assert_claims([plans[0], {**plans[1], "predicate": "has_plan"}]).revision
    rules = {"predicates": {"on_plan": {"one_per": ["firm"], "aliases": ["has_plan"]}}}
    after = memory.set_ontology(rules).revision
    assert spells(memory.facts(all_time=True, predicate="has_plan")) == [
        ("Basic", "2020 to 2021"),
        ("Pro", "since 2022"),
    ]
    assert len(list(memory.facts(known_at=before))) == 2
    assert memory.set_ontology(rules).revision == after
    assert list(memory.get_ontology().ontology.predicates) == ["on_plan"]
    assert "lives_in" in memory.get_ontology(with_starter=True).ontology.predicates
    memory.set_ontology({})
    assert shape(memory.facts(all_time=True)) == shape(memory.facts(all_time=True, known_at=before))


def test_keys_identify_entities_and_namesakes_stay_apart(memory):
    welder, lawyer = ({"name": "Sam Reed", "key": key} for key in ("sam@norvik.example", "sam@halden.example"))
    memory.assert_claims([lives("Porto", person=welder), lives("Ghent", person=lawyer)])
    assert sorted(names(fact)[1] for fact in memory.facts(about="sam reed")) == ["Ghent", "Porto"]
    assert [names(fact)[1] for fact in memory.facts(about="SAM@norvik.example")] == ["Porto"]


def test_years_from_1_to_9999_work(memory):
    memory.assert_claims(
        [
            claim("stands", what="Wall", valid_from="0001", valid_to="0360"),
            claim("stands", what="Tower", valid_from="9999"),
        ]
    )
    assert spells(memory.facts(all_time=True)) == [("Wall", "0001 to 0360"), ("Tower", "since 9999")]


def test_times_with_no_offset_are_in_the_zone_of_the_space(memory):
    memory.update(zone="Asia/Tokyo")
    memory.assert_claims([lives("Osaka", valid_from="2020-04-01")])
    (fact,) = memory.facts(valid_at="2020-04-01")
    assert (fact.valid.start_time.ToJsonString(), fact.valid.text) == ("2020-03-31T15:00:00Z", "since 2020-04-01")


def test_an_impossible_period_is_refused_by_name_and_loses_nothing_else(memory):
    claims = [lives("Porto", "good"), lives("Ghent", "bad", valid_from="2020", valid_to="2019"), {"predicate": "p"}]
    with pytest.raises(WhilomError, match=r"claims\[1\]: claim 'bad'.*ends \(2019\) before it starts") as refusal:
        memory.assert_claims(claims[:2])
    assert refusal.value.reason is Reason.IMPOSSIBLE_PERIOD
    written = memory.assert_claims(claims, allow_partial=True)
    assert (written.revision, [each.index for each in written.rejections]) == (1, [1, 2])
    assert [sources(fact) for fact in memory.facts()] == [["good"]]


def test_concurrent_writers_get_a_revision_each_and_readers_see_only_whole_ones(memory):
    def write(number):
        return memory.assert_claims([claim("has", owner=f"W{number}", thing=f"T{n}") for n in range(5)]).revision

    write(0)
    with ThreadPoolExecutor(5) as pool:
        writes = [pool.submit(write, number) for number in range(1, 13)]
        counts = []
        while not all(each.done() for each in writes):
            counts.append(len(list(memory.facts(all_time=True))))
    assert sorted(each.result() for each in writes) == list(range(2, 14))
    assert counts
    assert all(count % 5 == 0 for count in counts)
