import pytest

from support.shapes import claim, lives, names
from whilom.graph import frequencies, search


def chain_with_noise(workers=80):
    chain = [
        claim("reports_to", person="Noor", manager="Ines", valid_from="2020"),
        claim("works_at", person="Ines", employer="Norvik", valid_from="2015", valid_to="2021"),
        claim("works_at", person="Ines", employer="Halden", valid_from="2022"),
        claim("based_in", organisation="Norvik", place="Porto", valid_from="2000"),
        claim("based_in", organisation="Halden", place="Ghent", valid_from="2000"),
    ]
    staff = [claim("works_at", person=f"Worker {n}", employer="Halden", valid_from="2010") for n in range(workers)]
    firms = [claim("based_in", organisation=f"Firm {n}", place=f"Town {n}", valid_from="2010") for n in range(80)]
    return chain + staff + firms


def test_a_chain_is_followed_through_a_hub_at_the_time_that_was_asked(memory):
    memory.assert_claims(chain_with_noise())
    question = "Where is the firm based that the person Noor reports to works at?"
    now, then = (memory.recall(question, depth=3, limit=3, valid_at=year) for year in ("2024", "2021"))
    assert [names(fact)[1] for fact in now.facts] == ["Ines", "Halden", "Ghent"]
    assert [names(fact)[1] for fact in then.facts] == ["Ines", "Norvik", "Porto"]
    entities = {entity.id: entity.name for entity in now.entities}
    assert list(now.paths[2].fact_ids) == [fact.id for fact in now.facts]
    assert [entities[each] for each in now.paths[2].entity_ids] == ["Noor", "Ines", "Halden"]
    assert max(len(path.fact_ids) for path in memory.recall(question, depth=1).paths) == 1


def test_a_chain_goes_on_through_a_crowded_hub_only_to_facts_that_add_to_it(memory):
    memory.assert_claims(chain_with_noise(workers=170))
    reply = memory.recall("Where does Ines work?", limit=100)
    assert names(reply.facts[0]) == ["Ines", "Halden"]
    halden = reply.facts[0].participants[1].entity_id
    assert not [path for path in reply.paths if path.fact_ids[0] == reply.facts[0].id and halden in path.entity_ids]


def test_a_rare_word_does_not_keep_common_ones_from_finding_passages(memory, monkeypatch):
    monkeypatch.setattr(frequencies, "_MOST_HITS", 3)
    texts = {f"harbour{n}": f"harbour {n}" for n in range(8)} | {"rare": "a quince", "best": "harbour quince"}
    # Quoted text has no vector, so only its words can find it.
    memory.add_episodes({"id": id_, "text": "So.", "quoted": text} for id_, text in texts.items())
    found = [each.episode_id for each in memory.recall("harbour quince", floor=0, limit=20).passages if each.quoted]
    assert found[0] == "best"
    assert any(each.startswith("harbour") for each in found)


def test_better_matches_outside_the_view_do_not_hide_one_inside_it(memory):
    later = [{"text": "So.", "quoted": f"quince {n}", "time": "2024"} for n in range(170)]
    early = {"id": "early", "text": "So.", "quoted": "A quince grew by the old garden wall.", "time": "2019"}
    memory.add_episodes([*later, early], already_read=True)
    assert [each.episode_id for each in memory.recall("quince", during="2019", floor=0).passages if each.quoted] == [
        "early"
    ]


def test_a_role_answers_to_its_name(memory):
    boss = claim("reports_to", manager="Ines", person="Mira")
    memory.assert_claims([boss, lives("Porto"), lives("Ghent", person="Ines")])
    found = memory.recall("Where does Mira's manager live?", limit=2).facts
    assert [fact.text for fact in found] == ["Mira reports to Ines.", "Ines lives in Ghent."]


def test_the_reply_is_self_contained_and_best_first(memory):
    memory.assert_claims(chain_with_noise())
    memory.remember("Noor likes sailing.", id="m1")
    revision = memory.wait().revision
    reply = memory.recall("What does Noor like?", depth=4, limit=7)
    assert (reply.revision, len(reply.facts)) == (revision, 7)
    assert [path.fact_ids[-1] for path in reply.paths] == [fact.id for fact in reply.facts]
    assert {each for path in reply.paths for each in path.fact_ids} == {fact.id for fact in reply.facts}
    assert {each.entity_id for fact in reply.facts for each in fact.participants} == {
        each.id for each in reply.entities
    }
    assert [fact.score for fact in reply.facts] == sorted((fact.score for fact in reply.facts), reverse=True)
    assert (reply.facts[0].evidence[0].quote, reply.facts[0].evidence[0].passage_id) == (
        "Noor likes sailing.",
        reply.passages[0].id,
    )


@pytest.mark.parametrize("most_nearest", [80, 10_000], ids=["by a scan", "by a wider search"])
def test_superseded_values_do_not_crowd_out_the_one_that_holds(memory, monkeypatch, most_nearest):
    """Each was open when it was written, so the vector index cannot rule any of them out."""
    monkeypatch.setattr(search, "_MOST_NEAREST", most_nearest)
    ran, run = set(), search.Search._run
    monkeypatch.setattr(search.Search, "_run", lambda own, name, **given: ran.add(name) or run(own, name, **given))
    memory.set_ontology({"predicates": {"priced": {"one_per": ["item"]}}})
    prices = [
        claim("priced", item="Rope", values={"price": n}, valid_from=str(1700 + n), said_at=str(1700 + n))
        for n in range(130)
    ]
    memory.assert_claims([{**price, "predicate": "costs"} for price in prices])
    memory.set_ontology({"predicates": {"priced": {"one_per": ["item"], "aliases": ["costs"]}}})
    for number in (3, 77, 129):
        (fact,) = memory.recall("how expensive was cordage?", valid_at=str(1700 + number), floor=0).facts
        assert fact.values[0].number == number
    assert ("facts_by_scan" in ran) == (most_nearest == 80)


def test_with_no_bound_the_future_is_marked_and_a_date_in_the_question_widens(memory):
    memory.assert_claims(
        [
            lives(place, valid_from=year, said_at="2024")
            for place, year in [("Porto", "2010"), ("Ghent", "2020"), ("Mars", "2999")]
        ]
    )
    assert {names(fact)[1]: fact.upcoming for fact in memory.recall("Where does Mira live?").facts} == {
        "Ghent": False,
        "Mars": True,
    }
    dated = [names(fact)[1] for fact in memory.recall("Where did Mira live in 2015?").facts]
    assert (dated[0], len(dated)) == ("Porto", 3)
    assert [names(fact)[1] for fact in memory.recall("Where did Mira live in 2015?", valid_at="2021").facts] == [
        "Ghent"
    ]


def test_passages_are_found_by_meaning_and_bounded_before_the_limit(memory):
    memory.add_episodes(
        [{"id": f"new{n}", "text": f"The puppy chewed shoe {n}.", "time": "2024-05-01"} for n in range(110)]
    )
    memory.add_episodes(
        [
            {"id": "old", "text": "Our hound ran off.", "time": "2019-05-01"},
            {"id": "tax", "text": "Taxes are due.", "time": "2019-05-01"},
        ]
    )
    memory.wait()
    assert [each.episode_id for each in memory.recall("puppy", limit=1, valid_at="2020").passages] == ["old"]
    assert {each.episode_id for each in memory.recall("puppy", during="2019").passages} == {"old", "tax"}


def test_a_superseded_passage_is_marked_and_ranks_below_its_successor(memory):
    memory.add_episodes(
        [
            {"id": year, "time": year, "speaker": "Mira", "text": text}
            for year, text in [("2020", "I live in Porto."), ("2022", "I moved to Ghent.")]
        ]
    )
    memory.wait()
    assert [(each.episode_id, each.outdated) for each in memory.recall("Where does Mira live?").passages] == [
        ("2022", False),
        ("2020", True),
    ]
    assert [each.outdated for each in memory.recall("Where does Mira live?", valid_at="2021").passages] == [False]


def test_a_word_of_one_character_is_found_by_keyword(memory):
    memory.add_episodes([{"id": "cat", "text": "我养了一只猫。"}, {"id": "tea", "text": "我每天喝茶。"}])
    best = memory.recall("猫在哪里", explain=True, floor=0).passages[0]
    assert (best.episode_id, best.score_parts["words"] > 0) == ("cat", True)


def test_other_scripts_and_questions_of_only_stop_words_work(memory):
    memory.add_episodes([{"id": "jp", "text": "美香は東京に住んでいます。"}, {"id": "en", "text": "It rained."}])
    memory.wait()
    assert memory.recall("東京").passages[0].episode_id == "jp"
    assert len(memory.recall("what is it?", floor=0).passages) == 2
    assert len(memory.recall(" ".join(f"w{n}" for n in range(1500)), floor=0).passages) == 2


def test_a_speaker_is_named_in_a_script_without_spaces(memory):
    memory.add_episodes([{"id": who, "speaker": who, "text": "明天开会。"} for who in ("李", "王")])
    assert memory.recall("王说了什么", floor=0).passages[0].episode_id == "王"


def test_a_quotation_stays_unless_what_it_says_is_among_the_results(memory):
    asking, budget = "Can we discuss the Atlas budget on Tuesday?", "The Atlas budget is 40,000 EUR for hardware."
    memory.add_episodes(
        [{"id": "m1", "text": asking, "quoted": budget}, {"id": "m2", "text": "Yes.", "quoted": asking}]
    )
    assert [each.text for each in memory.recall("What is the Atlas budget?").passages if each.quoted] == [budget]
