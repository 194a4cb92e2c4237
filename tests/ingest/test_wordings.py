"""A draft's own words, mapped onto the ontology."""

from dataclasses import replace

import pytest

from whilom.domain.claims import Kind
from whilom.domain.ontology import Ontology, starter_ontology
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.wordings import Wordings

STARTER = Wordings(starter_ontology())


def draft(predicate: str, **parts: str) -> Draft:
    """Each part is its text, or its text and its type after a colon."""
    return Draft(0, "", predicate, tuple(DraftPart(role, *text.split(":")) for role, text in parts.items()))


def roles(reading: Draft) -> dict[str, str]:
    return {part.role: part.text for part in reading.parts}


@pytest.mark.parametrize("wording", ["moved", "moved to", "MOVED_TO", "relocatedTo", "has moved to"])
@pytest.mark.parametrize("role", ["to", "destination", "new_city", "object"])
def test_a_move_starts_a_home_in_any_words(wording: str, role: str) -> None:
    [home] = STARTER.interpret(draft(wording, who="Mira", **{role: "Ghent"}))
    assert (home.predicate, home.started) == ("lives_in", True)
    assert roles(home) == {"person": "Mira", "place": "Ghent"}


@pytest.mark.parametrize("wording", ["no longer works at", "stopped working at", "used to work at", "quit"])
def test_the_wording_ends_a_job_though_the_flag_is_unset(wording: str) -> None:
    job = STARTER.interpret(draft(wording, employee="Mira", company="Norvik"))[0]
    assert (job.predicate, job.ended) == ("works_at", True)
    assert roles(job) == {"person": "Mira", "employer": "Norvik"}


def test_where_someone_came_from_is_not_their_home() -> None:
    readings = STARTER.interpret(draft("moved", person="Mira", origin="Porto", destination="Ghent"))
    assert {(roles(reading)["place"], reading.ended) for reading in readings} == {
        ("Porto", True),
        ("Ghent", False),
    }


@pytest.mark.parametrize("goal", ["the couch", "the couch:thing", "Slack:organisation"])
def test_only_a_place_becomes_a_home(goal: str) -> None:
    [reading] = STARTER.interpret(draft("moved to", subject="Mira", object=goal))
    assert reading.predicate == "moved_to"


def test_leaving_nothing_in_particular_ends_nothing() -> None:
    [reading] = STARTER.interpret(draft("left", subject="Mira"))
    assert not reading.ended


def test_a_past_wording_outweighs_a_present_tense() -> None:
    assert STARTER.interpret(draft("lived in", subject="Mira", object="Oslo"))[0].tense is Tense.PAST
    assert STARTER.interpret(draft("based in", subject="Norvik", object="Oslo"))[0].tense is Tense.PRESENT


def test_a_habit_is_not_an_event() -> None:
    [habit] = STARTER.interpret(draft("sells", subject="Norvik", object="rope"))
    assert (habit.predicate, habit.kind, habit.ended) == ("sells", Kind.STATE, False)


def test_finding_is_not_founding() -> None:
    found = replace(draft("found", subject="Mira", object="a key"), kind=Kind.EVENT, tense=Tense.PAST)
    assert STARTER.interpret(found) == [found]


def test_a_users_wordings_work_in_any_inflection() -> None:
    berth = {"roles": ["boat", "harbour"], "one_per": "boat", "start_wordings": "dock at"}
    wordings = Wordings(Ontology.of({"predicates": {"berthed_in": berth}}).over_starter())
    [reading] = wordings.interpret(draft("docked", subject="Petrel", at="Tarnby"))
    assert (reading.predicate, roles(reading)) == ("berthed_in", {"boat": "Petrel", "harbour": "Tarnby"})


@pytest.mark.parametrize(
    ("wording", "keeps_it"), [("quit", True), ("no longer works at", True), ("no longer sells", False)]
)
def test_an_ending_keeps_its_cause_only_where_it_would_still_match(wording: str, keeps_it: bool) -> None:
    ending = STARTER.interpret(draft(wording, subject="Mira", object="Norvik", because="the pay was bad:value"))[0]
    assert ending.ended
    assert ("because" in roles(ending)) == keeps_it
