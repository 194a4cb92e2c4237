"""Business records, from rows and events to a history on both clocks."""

import io
from itertools import permutations

import pytest

from support.mails import mail, upload
from support.shapes import spells
from whilom.client import Reason, WhilomError
from whilom.v1 import writes_pb2

PLANS = {
    "id": "account",
    "said_at": "sent",
    "deleted": {"op": "delete"},
    "claims": [{"predicate": "on_plan", "roles": {"customer": "name", "plan": "plan"}, "valid_from": "since"}],
}
HR = """
id: [id, from]
claims:
  - predicate: works_at
    roles: {person: {name: name, key: id}, employer: firm}
    valid_from: from
"""


def event(plan, sent, **more):
    return {"account": 2**60, "name": "Norvik", "plan": plan, "since": "2020", "sent": sent, **more}


def outcomes(response):
    return [writes_pb2.Outcome.Name(each.outcome).removeprefix("OUTCOME_").lower() for each in response.receipts]


def test_an_export_is_a_history_and_its_next_version_corrects_it(model, llm_memory):
    llm_memory.set_mapping("hr", HR)
    rows = "ID;Name;Firm;From\n7;Mira;Norvik;15.03.2019\n7;Mira;{};01.07.2022\n"
    first = upload(llm_memory, "jan.csv", rows.format("Halden"))
    second, third = (upload(llm_memory, "feb.csv", rows.format("Brekka")) for _ in range(2))
    assert [(each.stored, each.replaced, each.unchanged) for each in (first, second, third)] == [
        (2, 0, 0),
        (0, 1, 1),
        (0, 0, 2),
    ]
    assert spells(llm_memory.facts(all_time=True, tags=["record", "hr"])) == [
        ("Norvik", "2019-03-15 to 2022-06-30"),
        ("Brekka", "since 2022-07-01"),
    ]
    assert spells(llm_memory.facts(known_at=first.revision)) == [("Halden", "since 2022-07-01")]
    assert (third.revision, model.calls) == (second.revision, [])
    llm_memory.retract("hr/7/2022-07-01")
    assert spells(llm_memory.facts()) == [("Norvik", "since 2019-03-15")]


@pytest.mark.parametrize(
    ("last", "expected"), [(event("Gold", "2023"), ["Gold"]), (event("", "2023", op="delete"), [])]
)
def test_the_last_said_version_of_a_record_wins_in_any_order(client, new_name, last, expected):
    for order in permutations([event("Free", "2021"), event("Silver", "2022"), last]):
        space = client.space(new_name())
        for each in order:
            space.add_records("crm", [each], definition=PLANS)
        assert [plan for plan, _ in spells(space.facts(all_time=True))] == expected
    assert space.verify().intact


def test_versions_in_one_request_are_all_kept_and_sending_them_again_makes_no_revision(memory):
    events = [event("Gold", "2023"), event("Free", "2021"), {"name": "no id"}]
    first, again = (memory.add_records("crm", events, definition=PLANS, allow_partial=True) for _ in range(2))
    assert (outcomes(first), outcomes(again), again.revision) == (["replaced", "stored"], ["unchanged"] * 2, 2)
    assert ([each.index for each in first.rejections], first.receipts[0].id) == ([2], f"crm/{2**60}")
    assert spells(memory.facts(said_by="2022")) == [("Free", "since 2020")]


def test_one_id_with_two_contents_and_no_time_is_refused(memory):
    rows = [{"id": 7, "name": "Mira", "firm": firm, "from": "2020"} for firm in ("Norvik", "Halden")]
    with pytest.raises(WhilomError, match="comes twice"):
        memory.add_records("hr", rows, definition=HR)


def test_an_erased_record_is_not_stored_again(memory):
    (receipt,) = memory.add_records("crm", [event("Gold", "2023")], definition=PLANS).receipts
    memory.erase(receipt.id)
    assert (outcomes(memory.add_records("crm", [event("Free", "2024")])), list(memory.facts())) == (["erased"], [])


def test_its_next_version_replaces_a_claim_that_a_caller_sent_under_one_of_its_ids(memory):
    memory.add_records("crm", [event("Gold", "2023")], definition=PLANS)
    (id_,) = (each.claim_id for fact in memory.facts() for each in fact.evidence)
    memory.assert_claims([{"id": id_, "predicate": "on_plan", "roles": {"customer": "Norvik", "plan": "Silver"}}])
    assert outcomes(memory.add_records("crm", [event("Free", "2024")], definition=PLANS)) == ["replaced"]
    assert spells(memory.facts()) == [("Free", "since 2020")]


def test_restoring_brings_back_its_last_version_and_nothing_that_only_an_earlier_one_said(memory):
    city = {"predicate": "billed_in", "roles": {"customer": "name", "place": "city"}}
    mapping, source = PLANS | {"claims": [*PLANS["claims"], city]}, f"crm/{2**60}"
    memory.add_records("crm", [event("Gold", "2023", city="Porto"), event("Free", "2024", city="")], definition=mapping)
    assert memory.restore(source).unchanged
    memory.retract(source)
    memory.restore(source)
    assert spells(memory.facts()) == [("Free", "since 2020")]
    memory.add_records("crm", [event("", "2025", op="delete")], definition=mapping)
    assert not list(memory.facts())
    memory.restore(source)
    assert spells(memory.facts()) == [("Free", "since 2020")]


@pytest.mark.parametrize(
    ("steps", "is_unchanged"),
    [(["Free", "delete", "delete"], False), (["Gold", "retract", "Free"], True), (["Gold", "delete", "Free"], True)],
)
def test_restoring_gives_the_last_version_whatever_closed_the_others(memory, steps, is_unchanged):
    city = {"predicate": "billed_in", "roles": {"customer": "name", "place": "city"}}
    mapping, source = PLANS | {"claims": [*PLANS["claims"], city]}, f"crm/{2**60}"
    for year, step in enumerate(steps, start=2023):
        if step == "retract":
            memory.retract(source)
        else:
            version = event(step, str(year), op=step, city="Porto" if step == "Gold" else "")
            memory.add_records("crm", [version], definition=mapping)
    assert memory.restore(source).unchanged is is_unchanged
    assert spells(memory.facts()) == [("Free", "since 2020")]


def test_an_attached_table_is_a_document_whatever_mapping_fits_it(memory):
    memory.set_mapping("hr", HR)
    upload(memory, "m.eml", mail("a@x", "See this.", attach=[("hr.csv", b"id,name,firm,from\n7,Mira,Brekka,2020\n")]))
    assert (list(memory.facts(tags=["record"])), len(list(memory.episodes()))) == ([], 2)


def test_mappings_are_kept_with_the_space_and_travel_with_it(client, memory, new_name):
    memory.set_mapping("hr", HR)
    memory.add_records("crm", [event("", "2023", op="delete")], definition=PLANS)
    memory.set_mapping("crm", "")
    memory.export(file := io.BytesIO())
    copy = client.space(new_name())
    copy.import_(io.BytesIO(file.getvalue()))
    assert (dict(copy.get_mappings().definitions), copy.verify().intact) == ({"hr": HR}, True)
    with pytest.raises(WhilomError) as refusal:
        copy.add_records("crm", [event("Gold", "2024")])
    assert refusal.value.reason is Reason.MAPPING_NOT_FOUND


def test_one_id_twice_in_a_file_is_refused_however_far_apart(memory):
    memory.set_mapping("hr", HR)
    rows = ["id,name,firm,from", *(f"{n},P{n},Norvik,2020" for n in range(260)), "0,P0,Halden,2020"]
    done = upload(memory, "hr.csv", "\n".join(rows))
    assert (done.stored, done.replaced, [each.place for each in done.remarks]) == (260, 0, ["hr.csv:262"])


def test_a_table_with_a_renamed_column_is_refused_and_not_read_as_prose(memory):
    memory.set_mapping("hr", HR)
    done = upload(memory, "next.csv", "id,name,company,from\n7,Mira,Norvik,2020\n")
    assert (done.stored, done.failed, "no column 'firm'" in done.remarks[0].message) == (0, 1, True)
