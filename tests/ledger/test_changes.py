"""Changing one's mind: retraction, correction, identity and rank."""

import pytest

from support.shapes import claim, lives, names, shape, sources, spells
from whilom.client import Reason, WhilomError
from whilom.v1 import audit_pb2


def refusal(action):
    with pytest.raises(WhilomError) as caught:
        action()
    return caught.value.reason


def test_f9_giving_away_ends_ownership_and_april_still_has_it(memory):
    memory.remember("Oren owns a green canoe.", time="2024-02-10")
    memory.remember("Oren gave the green canoe away.", time="2024-06-10")
    memory.wait()
    assert [names(fact) for fact in memory.facts(predicate="owns", valid_at="2024-04")] == [["Oren", "green canoe"]]
    assert list(memory.facts(predicate="owns", valid_at="2024-07")) == []


def test_f25_a_corrected_document_answers_anew_and_the_audit_shows_the_old(memory):
    memory.remember("The hall seats 80.", id="d1", time="2024-01-01")
    before = memory.wait().revision
    replaced = memory.remember("The hall seats 95.", id="d1", time="2024-03-01").revision
    memory.wait()
    assert ["95" in fact.text for fact in memory.facts(all_time=True)] == [True]
    old, new = memory.history(about="hall")
    assert ("80" in old.fact.text, old.fact.record_from, old.record_to, new.record_to) == (True, before, replaced, 0)
    assert ["80" in fact.text for fact in memory.facts(said_by="2024-02")] == [True]
    assert [each.text for each in memory.episodes(said_by="2024-02")] == ["The hall seats 80."]


def test_undo_is_exact_and_restoring_calls_no_model(model, llm_memory):
    llm_memory.remember("Mira keeps bees.", id="kept", time="2020")
    llm_memory.wait()
    without = shape(llm_memory.facts(all_time=True))
    llm_memory.add_episodes(
        [{"id": str(n), "thread": "t", "time": "2019", "text": f"MIRA keeps {n}."} for n in range(2)]
    )
    llm_memory.wait()
    whole = shape(llm_memory.facts(all_time=True))
    llm_memory.retract(threads=["t"])
    assert shape(llm_memory.facts(all_time=True)) == without != whole
    assert [each.id for each in llm_memory.episodes()] == ["kept"]
    llm_memory.restore(threads=["t"])
    llm_memory.wait()
    assert (shape(llm_memory.facts(all_time=True)), len(model.calls)) == (whole, 2)
    assert len(llm_memory.recall("apiculture", floor=0).passages) == 3
    assert llm_memory.verify().intact


def test_one_extracted_claim_can_be_retracted_while_its_episode_stays(memory):
    memory.remember("I live in Porto and I work at Norvik.", id="m", speaker="Mira")
    memory.wait()
    (job,) = memory.facts(predicate="works_at")
    memory.retract(job.evidence[0].claim_id)
    assert ([fact.predicate for fact in memory.facts()], len(list(memory.episodes()))) == (["lives_in"], 1)
    memory.retract("m")
    memory.restore("m")
    assert len(list(memory.facts())) == 1
    memory.restore(job.evidence[0].claim_id)
    assert len(list(memory.facts())) == 2


def test_a_dry_run_shows_the_change_and_makes_none(memory):
    memory.assert_claims([lives("Porto", "a", valid_from="2020"), lives("Ghent", "b", valid_from="2022")])
    effect = memory.retract("b", dry_run=True).effect
    assert spells(effect.added) == [("Porto", "since 2020")]
    assert sorted(spells(effect.removed)) == [("Ghent", "since 2022"), ("Porto", "2020 to 2021")]
    assert [each.number for each in memory.log()] == [1]


def test_a_write_records_who_and_why_and_may_expect_a_revision(memory):
    memory.assert_claims([lives("Porto", "a")])
    assert refusal(lambda: memory.retract("a", expected_revision=0)) is Reason.STALE
    assert refusal(lambda: memory.retract("a", "typo")) is Reason.SOURCE_NOT_FOUND
    memory.retract("a", expected_revision=1, actor="ada", reason="wrong person")
    assert [(r.action, r.actor, r.reason, r.retracted, r.facts_removed) for r in memory.log(after=1)] == [
        ("retract", "ada", "wrong person", 1, 1)
    ]


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ({"roles": {"place": "Bruges"}}, [("Porto", "2015 to 2019"), ("Bruges", "since 2020")]),
        ({"valid_from": "2022"}, [("Porto", "2015 to 2021"), ("Ghent", "since 2022")]),
        ({"valid_to": "2023"}, [("Porto", "2015 to 2019"), ("Ghent", "2020 to 2023")]),
        ({}, [("Porto", "since 2015")]),
        (
            {"roles": {"place": "Oslo"}, "during": "2021..2022"},
            [("Porto", "2015 to 2019"), ("Ghent", "2020"), ("Oslo", "2021 to 2022"), ("Ghent", "since 2023")],
        ),
    ],
    ids=["value", "start", "end", "never", "part"],
)
def test_a_correction_changes_one_fact_leaves_its_source_and_can_be_undone(memory, correction, expected):
    memory.assert_claims(
        [lives(place, place, valid_from=year, said_at=year) for place, year in [("Porto", "2015"), ("Ghent", "2020")]]
    )
    before, (fact,) = shape(memory.facts(all_time=True)), memory.facts()
    corrected = memory.correct(fact.id, **correction)
    assert spells(memory.facts(all_time=True)) == expected
    assert shape(memory.facts(all_time=True, said_by="2024")) == before
    assert refusal(lambda: memory.correct(fact.id)) is Reason.STALE
    memory.retract(corrected.id)
    assert shape(memory.facts(all_time=True)) == before
    assert memory.verify().intact


def test_what_is_left_around_a_corrected_part_goes_with_its_source(memory):
    memory.assert_claims([lives("Ghent", "s", valid_from="2010", said_at="2010")])
    memory.correct(next(iter(memory.facts())).id, roles={"place": "Oslo"}, during="2015")
    memory.retract("s")
    assert spells(memory.facts(all_time=True)) == [("Oslo", "2015")]


@pytest.mark.parametrize("cut_short", ["by an end", "by a correction"])
def test_denying_a_fact_revives_nothing_that_had_been_cut_from_it(memory, cut_short):
    memory.assert_claims([lives("Ghent", valid_from="1950", valid_to="1969", said_at="1951")])
    if cut_short == "by an end":
        memory.assert_claims([lives("Ghent", ends="1959", said_at="1975")])
    else:
        memory.correct(next(iter(memory.facts(all_time=True))).id, during="1960..")
    memory.correct(next(iter(memory.facts(all_time=True))).id)
    assert list(memory.facts(all_time=True)) == []


def test_an_events_value_and_date_can_be_corrected(memory):
    memory.assert_claims(
        [
            claim("paid", payer="Al", payee="Bo", values={"amount": "40 EUR"}, valid_from=day)
            for day in ("2024-01-05", "2024-02-05")
        ]
    )
    first, _ = memory.facts()
    assert refusal(lambda: memory.correct(first.id, values={"amont": "5"})) is Reason.INVALID_INPUT
    memory.correct(first.id, values={"amount": "45 EUR"}, valid_from="2024-01-06")
    assert [(fact.valid.text, fact.values[0].text) for fact in memory.facts()] == [
        ("2024-01-06", "45 EUR"),
        ("2024-02-05", "40 EUR"),
    ]


def test_a_merge_makes_rivals_of_two_entities_facts_and_the_past_keeps_them_apart(memory):
    memory.assert_claims(
        [
            lives("Porto", person="M. Voss", valid_from="2015", said_at="2015"),
            lives("Ghent", valid_from="2020", said_at="2020"),
        ]
    )
    apart = list(memory.facts(all_time=True))
    merged = memory.merge("M. Voss", "Mira")
    assert [names(fact) for fact in memory.facts(about="Mira")] == [["M. Voss", "Ghent"]]
    assert list(memory.facts(all_time=True, known_at=1)) == apart
    memory.retract(merged.id)
    assert shape(memory.facts(all_time=True)) == shape(apart)
    assert memory.verify().intact


def test_a_split_moves_some_sources_to_a_new_entity(memory):
    memory.assert_claims(
        [lives(place, place, person="Sam", said_at=year) for place, year in [("Porto", "2020"), ("Ghent", "2021")]]
    )
    assert refusal(lambda: memory.split("Sam", ["elsewhere"])) is Reason.INVALID_INPUT
    memory.split("Sam", ["Ghent"], key="sam@halden.example")
    assert [names(fact)[1] for fact in memory.facts(about="Sam")] == ["Porto", "Ghent"]
    assert [sources(fact) for fact in memory.facts(about="sam@halden.example")] == [["Ghent"]]
    assert refusal(lambda: memory.merge("Sam", "Porto")) is Reason.INVALID_INPUT
    assert memory.verify().intact


def test_a_customers_word_never_overwrites_billings(memory):
    memory.set_ontology({"predicates": {"on_plan": {"one_per": ["firm"], "source_ranks": ["billing"]}}})
    memory.assert_claims(
        [claim("on_plan", "bill", firm="Norvik", plan="Basic", valid_from="2022", said_at="2022", tags=["billing"])]
    )
    memory.assert_claims(
        [claim("on_plan", "chat", firm="Norvik", plan="Pro", valid_from="2020", ongoing=True, said_at="2024")]
    )
    assert spells(memory.facts(all_time=True)) == [("Pro", "2020 to 2021"), ("Basic", "since 2022")]
    assert memory.why(next(iter(memory.facts(all_time=True))).id).end_rule == audit_pb2.END_RULE_OUTRANKED
    (conflict,) = memory.conflicts()
    assert (conflict.winner.claim.id, conflict.loser.claim.id, conflict.by_rank) == ("bill", "chat", True)
    memory.settle(conflict.id, "chat")
    assert (spells(memory.facts(all_time=True)), list(memory.conflicts())) == ([("Pro", "since 2020")], [])


@pytest.mark.parametrize(("keep", "in_2019"), [("porto", "Porto"), ("ghent", "Ghent")])
def test_two_firm_claims_conflict_until_one_is_kept(memory, keep, in_2019):
    memory.assert_claims(
        [
            lives("Porto", "porto", valid_from="2015-01-01", valid_to="2021-12-31", said_at="2022"),
            lives("Ghent", "ghent", valid_from="2018-01-01", valid_to="2019-12-31", said_at="2023"),
            lives("Oslo", "no conflict", valid_from="2024", said_at="2024"),
        ]
    )
    (conflict,) = memory.conflicts(about="Mira")
    assert (conflict.winner.claim.id, conflict.period.text) == ("ghent", "2018-01-01 to 2019-12-31")
    memory.settle(conflict.id, keep)
    assert list(memory.conflicts()) == []
    assert [names(fact)[1] for year in ("2016", "2019", "2021") for fact in memory.facts(valid_at=year)] == [
        "Porto",
        in_2019,
        "Porto",
    ]


@pytest.mark.parametrize("cause_first", [False, True])
@pytest.mark.parametrize("bounds", [{}, {"said_by": "2999"}])
def test_a_role_can_name_another_fact_and_traversals_go_through_it(memory, cause_first, bounds):
    facts = [claim("flooded", "flood", site="Mill"), claim("delayed", "delay", order="Order 7")]
    cause = [claim("caused", cause={"claim": "flood"}, effect={"claim": "delay"})]
    for batch in (cause, facts) if cause_first else (facts, cause):
        memory.assert_claims(batch)
    found = memory.paths("Order 7", "Mill", **bounds)
    predicates = {fact.id: fact.predicate for fact in found.facts}
    assert [[predicates[each] for each in path.fact_ids] for path in found.paths] == [["delayed", "caused", "flooded"]]
    assert len(memory.neighbourhood("Order 7", depth=3, **bounds).facts) == 3
    assert [each.claim for fact in memory.facts(predicate="caused") for each in fact.participants] == ["flood", "delay"]
