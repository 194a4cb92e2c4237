import pytest

from support.shapes import claim, lives, names, spells
from whilom.client import Reason, WhilomError


@pytest.fixture
def firm(memory):
    memory.assert_claims(
        [
            claim("reports_to", person="Noor", manager="Ines", valid_from="2020"),
            claim("works_at", person="Ines", employer="Norvik", valid_from="2015", valid_to="2021"),
            claim("works_at", person="Ines", employer="Halden", valid_from="2022"),
            claim("based_in", organisation="Norvik", place="Porto", valid_from="2000"),
            claim("based_in", organisation="Halden", place="Ghent", valid_from="2001", tags=["registry"]),
        ]
    )
    return memory


def test_valid_at_sees_states_that_hold_and_events_that_have_begun(memory):
    events = [
        claim("met", person="Mira", other=who, valid_from=day)
        for who, day in [("Al", "2019-03-01T10:00Z"), ("Bo", "2023")]
    ]
    memory.assert_claims([lives("Porto", valid_from="2018", valid_to="2019"), *events])
    seen = {
        when: [names(fact)[1] for fact in memory.facts(valid_at=when)]
        for when in ("2017", "2019-12-31", "2020", "2023")
    }
    assert seen == {"2017": [], "2019-12-31": ["Porto", "Al"], "2020": ["Al"], "2023": ["Al", "Bo"]}
    assert spells(memory.facts(during="2019-03-01T10:00Z..2019-03-01T10:00Z"))[1][0] == "Al"


def test_f22_two_ranges_are_refused_and_not_misread(memory):
    memory.assert_claims(
        [claim("met", person="Mira", other=year, valid_from=f"{year}-06-01") for year in ("2019", "2021", "2023")]
    )
    assert [[names(fact)[1] for fact in memory.facts(during=span)] for span in ("2019", "2023..", "..2021")] == [
        ["2019"],
        ["2023"],
        ["2019", "2021"],
    ]
    for either in ("2019..2019 OR 2023..2023", "2019,2023"):
        with pytest.raises(WhilomError, match="is not a time"):
            list(memory.facts(during=either))


def test_known_at_moves_now_to_its_own_moment(memory):
    revision = memory.assert_claims([lives("Porto", valid_from="2020")]).revision
    memory.assert_claims([claim("likes", person="Mira", thing="tea")])
    assert (
        memory.recall("Mira", known_at=revision).period.start_time.ToDatetime()
        < memory.recall("Mira").period.start_time.ToDatetime()
    )
    assert [fact.predicate for fact in memory.facts(known_at=f"r{revision}")] == ["lives_in"]


def test_tags_filter(firm):
    assert [names(fact) for fact in firm.facts(tags=["registry"])] == [["Halden", "Ghent"]]
    assert [names(fact) for fact in firm.recall("Where does Ines work?", tags=["registry"], floor=0).facts] == [
        ["Halden", "Ghent"]
    ]


def test_a_neighbourhood_is_nearest_first_and_bounded_at_every_hop(firm):
    assert [names(fact)[1] for fact in firm.neighbourhood("Noor", depth=3).facts] == ["Ines", "Halden", "Ghent"]
    assert [names(fact)[1] for fact in firm.neighbourhood("Noor", depth=3, valid_at="2021").facts] == [
        "Ines",
        "Norvik",
        "Porto",
    ]
    cut = firm.neighbourhood("Noor", depth=3, limit=2)
    assert (len(cut.facts), cut.truncated, {entity.name for entity in cut.entities}) == (
        2,
        True,
        {"Noor", "Ines", "Halden"},
    )
    assert not firm.neighbourhood("Noor", depth=2, limit=2).truncated


def test_a_path_uses_only_visible_facts_within_its_depth(firm):
    found = firm.paths("Noor", "Porto", valid_at="2021")
    facts, entities = {each.id: each for each in found.facts}, {each.id: each.name for each in found.entities}
    (path,) = found.paths
    assert [facts[each].predicate for each in path.fact_ids] == ["reports_to", "works_at", "based_in"]
    assert [entities[each] for each in path.entity_ids] == ["Noor", "Ines", "Norvik"]
    assert not firm.paths("Noor", "Porto").paths
    assert not firm.paths("Noor", "Porto", valid_at="2021", depth=2).paths
    assert not firm.paths("Noor", "Noor").paths


def test_an_unknown_entity_is_named(firm):
    with pytest.raises(WhilomError, match="'Nobody'") as refusal:
        firm.neighbourhood("Nobody")
    assert refusal.value.reason is Reason.ENTITY_NOT_FOUND


def test_f19_f20_a_space_shows_nothing_of_another(client, new_name):
    ours, theirs = client.space(new_name()), client.space(new_name())
    ours.add_episodes([{"text": "Norvik sells rope."}, {"text": "Our bid is 900.", "speaker": "Mira"}])
    theirs.remember("Norvik owes us 500.", speaker="Oren")
    ours.wait()
    theirs.wait()
    seen = [
        ours.recall("What does Norvik owe?", depth=2),
        ours.neighbourhood("Norvik", depth=2),
        *ours.facts(),
        *ours.episodes(),
    ]
    assert "rope" in str(seen)
    assert "owes" not in str(seen)
    assert "Oren" not in str(seen)
    assert "bid" not in str(theirs.recall("What is our bid?"))
    with pytest.raises(WhilomError, match="names no space"):
        client.space("").recall("What is our bid?")


@pytest.mark.parametrize(
    "text", ["Boat) (x", 'a/b:"c OR', "x' DETACH DELETE n //", "$space", "\\", "*:*", "+-!{}[]^~?"]
)
def test_f30_users_text_is_only_text(memory, text):
    memory.assert_claims(
        [claim(text, "odd", thing={"name": text, "type": text}, other="Mira", tags=[text]), lives("Porto")]
    )
    memory.remember(text, id=text, thread=text, speaker=text)
    memory.wait()
    for facts in (memory.facts(about=text), memory.facts(predicate=text), memory.recall(text, tags=[text]).facts):
        assert [fact.evidence[0].source_id for fact in facts] == ["odd"]
    assert [episode.text for episode in memory.episodes(thread=text)] == [text]
    assert len(memory.paths(text, "Porto").paths) == 1
