"""Ask through Match, under filters, and across spaces."""

import json

import pytest

from support.answers import gathered, gives_up, goes_on, items, play, replies, says, source_ids
from support.shapes import claim, lives

LOANS = ["lent(lender: 'Remo', borrower: ?who, amount: ?a)"]


def matches(*patterns, **clauses):
    return goes_on("Exactly?", match={"patterns": patterns, **clauses})


def from_row(*texts):
    return lambda call: replies(*((text, {"ref": items(call)[0]["ref"]}) for text in texts))


@pytest.fixture(scope="module")
def club(load):
    note = {"id": "note", "speaker": "Ines", "text": "Remo coaches the kayak club."}
    members = [claim("joined", f"member{n}", person=f"Rower {n}", club="Otters", valid_from="2020") for n in range(120)]
    return load([note], [lives("Oslo", "oslo", person="Bo", valid_from="2019"), *members])


def test_a_sum_is_worked_out_by_match_and_cites_its_facts(story, llm):
    play(llm, matches(*LOANS, select=["sum(?a) as ?total"]), from_row("Remo lent 65 EUR.", "Remo lent 66 EUR."))
    answer = gathered(story.ask("How much did Remo lend?", max_steps=2))
    assert (answer.texts, source_ids(answer.sentences[0].citations)) == (["Remo lent 65 EUR."], ["loan1", "loan2"])
    assert story.match(json.loads(answer.steps[1].match)).rows[0].cells[0].text == "65 EUR"


def test_what_the_model_wrote_into_its_query_is_no_evidence(story, llm):
    query = matches(*LOANS, select=["?who", "'Paris' as ?city", "99 as ?n", "abs(97) + 1 as ?m"])
    play(llm, query, from_row("Remo lent to Lu.", "Remo lent to Paris.", "Remo lent 99 EUR.", "Remo lent 98 EUR."))
    assert gathered(story.ask("Who borrowed from Remo?", max_steps=2)).texts == ["Remo lent to Lu."]


def test_what_the_model_wrote_is_no_evidence_under_a_columns_name_either(story, llm):
    query = matches(*LOANS, select=["?who", "'Paris' as ?city", "?city", "99 as ?n", "?n - 1"])
    play(llm, query, from_row("Remo lent to Lu.", "Remo lent to Paris.", "Remo lent 98 EUR."))
    assert gathered(story.ask("Who borrowed from Remo?", max_steps=2)).texts == ["Remo lent to Lu."]


def test_the_model_may_write_several_columns_as_one_text(story, llm):
    play(llm, matches(*LOANS, select=["count(), sum(?a)"]), from_row("Remo lent 65 EUR.", "Remo lent 66 EUR."))
    assert gathered(story.ask("How much did Remo lend?", max_steps=2)).texts == ["Remo lent 65 EUR."]


def test_the_model_is_told_what_is_wrong_with_a_query(story, llm):
    unlike, misspelt = matches(*LOANS, select=["?a + ?who"]), matches("lends(lender: ?x)")
    play(llm, matches("lent("), unlike, misspelt, gives_up)
    gathered(story.ask("How much did Remo lend?"))
    _, unreadable, refused, empty = (line for line in llm.calls[-1].lines if "step" in line)
    assert ("cannot read" in unreadable["error"], "Lu" in refused["error"], "lent" in empty["hint"]) == (True,) * 3


def test_a_query_cannot_reach_past_the_callers_time(story, llm):
    home = "lives_in(person: 'Remo', place: ?where)"
    play(llm, matches(home), matches(f"{home} any_time"), gives_up)
    _, within, past = gathered(story.ask("Where does Remo live?", valid_at="2016")).steps
    assert (source_ids(within.found), list(past.found), "any_time" in past.error) == (["turku"], [], True)


def test_the_model_is_told_of_rows_that_it_does_not_see_and_can_count_them(club, llm):
    members = "joined(person: ?p, club: 'Otters')"
    play(llm, matches(members), matches(members, select=["count(?p)"]), from_row("The Otters have 120 members."))
    answer = gathered(club.ask("How many members have the Otters?"))
    assert (len(items(llm.calls[1])), "more rows" in llm.calls[1].lines[-2]["hint"]) == (25, True)
    assert (answer.texts, len(answer.sentences[0].citations)) == (["The Otters have 120 members."], 100)


@pytest.mark.parametrize(
    ("only", "recalled", "matched"),
    [
        ({"speakers": ["Ada"]}, ["trip"], []),
        ({"tags": ["trips"]}, ["trip"], []),
        ({"sources": ["claim"], "predicates": ["lent"]}, ["loan1", "loan2"], ["loan1", "loan2"]),
    ],
)
def test_a_filter_holds_at_every_step(story, llm, only, recalled, matched):
    play(llm, goes_on("Who paddled, and whom did Remo lend to?"), matches(*LOANS), gives_up)
    steps = gathered(story.ask("Who paddled in a kayak, and what was lent by Remo?", **only)).steps
    assert [source_ids(each.found) for each in steps] == [recalled, recalled, matched]


def test_a_row_may_join_spaces_which_stay_at_their_revisions(story, club, llm):
    def moves_him(call):
        club.assert_claims([lives("Rome", person="Bo", valid_from="2022")])
        return matches(*LOANS, "lives_in(person: ?who, place: ?where)")(call)

    play(llm, moves_him, from_row("Bo borrowed from Remo, and lives in Oslo."))
    before = {each.name: each.get_ontology().revision for each in (story, club)}
    answer = gathered(story.ask("Where do those who borrowed from Remo live?", also=[club.name]))
    cited = {(each.space, each.source_id) for each in answer.sentences[0].citations}
    assert (cited, dict(answer.outcome.revisions)) == ({(story.name, "loan2"), (club.name, "oslo")}, before)


def test_what_is_recalled_from_several_spaces_names_its_own(story, club, llm):
    play(llm, says("Remo, who sold the kayak, coaches the club.", "kayak from Remo", "coaches the kayak club"))
    (sentence,) = gathered(story.ask("What has Remo to do with kayaks?", also=[club.name])).sentences
    assert [(each.space, each.source_id) for each in sentence.citations] == [(story.name, "kayak"), (club.name, "note")]
    assert {each["space"] for each in items(llm.calls[0])} == {story.name, club.name}
