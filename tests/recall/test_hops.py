from math import exp

import pytest

from support.shapes import claim, names

DOCUMENTS = {
    "Kestrel Bridge": "Kestrel Bridge is a footbridge over the Aume. It was designed by Ilse Varga and opened in 1974.",
    "Ilse Varga": "Ilse Varga (1931-2002) grew up in Szeged, and took her degree at the Delft Polytechnic.",
    **{
        f"{name} Bridge": f"{name} Bridge was designed by a designer who went to study at a school of design."
        for name in ("Alder", "Birch", "Cedar", "Damson", "Elder", "Fir")
    },
}
QUESTION = "Where did the designer of Kestrel Bridge study?"


def documents(chosen=DOCUMENTS):
    return [{"id": title, "title": title, "text": DOCUMENTS[title]} for title in chosen]


def hops(passage):
    return [(hop.source_id, hop.through) for hop in passage.path]


def test_a_name_leads_to_a_passage_that_shares_no_word_with_the_question(memory):
    memory.add_episodes(documents())
    memory.wait()
    first, second = memory.recall(QUESTION, limit=2, explain=True).passages
    assert [(each.episode_id, hops(each)) for each in (first, second)] == [
        ("Kestrel Bridge", []),
        ("Ilse Varga", [("Kestrel Bridge", "Ilse Varga")]),
    ]
    assert second.score == pytest.approx(1 / (1 + exp(-sum(second.score_parts.values()))))
    direct = memory.recall(QUESTION, limit=2, depth=1).passages
    assert "Ilse Varga" not in [each.episode_id for each in direct]
    assert not any(each.path or each.score_parts for each in direct)


def test_a_hop_crosses_from_one_conversation_to_another(memory):
    said = {
        "a": "Big news, our new landlord is Teodor Brandt.",
        "b": "Ran into Teodor Brandt, who keeps bees as a pastime.",
        **{f"c{n}": f"Everyone needs a hobby, that is my thought number {n}." for n in range(4)},
        **{f"d{n}": f"The bus was late again, by {n} minutes." for n in range(20)},
    }
    memory.add_episodes([{"id": id_, "thread": id_, "speaker": "Mira", "text": text} for id_, text in said.items()])
    memory.wait()
    found = memory.recall("What is the hobby of Mira's landlord?", limit=3).passages
    assert [("a", "Teodor Brandt")] in [hops(each) for each in found if each.episode_id == "b"]


def test_facts_lead_to_passages_and_passages_to_facts(client, new_name):
    told, listed = client.space(new_name()), client.space(new_name())
    told.add_episodes(documents(DOCUMENTS.keys() - {"Kestrel Bridge"}))
    told.assert_claims([claim("designed", "c1", designer="Ilse Varga", work="Kestrel Bridge")])
    listed.add_episodes(documents(["Kestrel Bridge"]))
    studied = {"Ilse Varga": "Delft", "Bo Lind": "Lund", "Kes Brid": "Oslo"}
    listed.assert_claims([claim("studied_at", person=who, school=where) for who, where in studied.items()])
    told.wait(), listed.wait()
    found = {each.episode_id: hops(each) for each in told.recall(QUESTION, limit=3).passages}
    assert found["Ilse Varga"] == [("c1", "Ilse Varga")]
    reply = listed.recall(QUESTION)
    schools = [
        (fact, path) for fact, path in zip(reply.facts, reply.paths, strict=True) if fact.predicate == "studied_at"
    ]
    fact, path = schools[0]
    assert names(fact) == ["Ilse Varga", "Delft"]
    assert path.source_id == "Kestrel Bridge" or len(path.fact_ids) == 2


def test_a_hop_crosses_spaces_and_each_result_names_its_own(client, new_name):
    spaces = new_name(), new_name()
    works, people = map(client.space, spaces)
    works.add_episodes(documents(DOCUMENTS.keys() - {"Ilse Varga"}))
    people.add_episodes(documents(["Ilse Varga"]))
    revisions = {name: client.space(name).wait().revision for name in spaces}
    reply = works.recall(QUESTION, limit=2, also=[spaces[1]])
    assert [(each.episode_id, each.space) for each in reply.passages] == [
        ("Kestrel Bridge", spaces[0]),
        ("Ilse Varga", spaces[1]),
    ]
    assert reply.revisions == revisions


def test_a_chain_of_facts_crosses_spaces_each_at_its_own_revision(client, new_name):
    spaces = new_name(), new_name()
    staff, homes = map(client.space, spaces)
    staff.assert_claims([claim("reports_to", person="Mira", manager={"name": "I. Roth", "key": "ines@example.org"})])
    ines = {"name": "Ines", "key": "ines@example.org"}
    before = homes.assert_claims([claim("lives_in", person=ines, place="Porto", valid_from="2010")]).revision
    others = [claim("lives_in", person=f"Manager {n}", place="Riga") for n in range(5)]
    homes.assert_claims([claim("lives_in", person=ines, place="Ghent", valid_from="2020"), *others])
    for known_at, place in [("", "Ghent"), (f"r{before}", "Porto")]:
        reply = staff.recall("Where does Mira's manager live?", limit=2, also={spaces[1]: known_at})
        assert [(names(fact)[1], fact.space) for fact in reply.facts] == [("I. Roth", spaces[0]), (place, spaces[1])]
        assert reply.paths[1].entity_ids[1] == reply.facts[1].participants[0].entity_id


def test_the_passages_of_a_likely_chain_of_facts_come_first(memory):
    said = [
        ("Priya", "I report to Oren."),
        ("Oren", "I live in Oslo."),
        ("Priya", "My manager likes tea."),
        *(("Priya", f"Live music for the managers, part {n}.") for n in range(6)),
    ]
    memory.add_episodes(
        [{"id": f"m{n}", "thread": f"t{n}", "speaker": who, "text": text} for n, (who, text) in enumerate(said)]
    )
    memory.wait()
    assert {"m0", "m1"} <= {
        each.episode_id for each in memory.recall("Where does Priya's manager live?", limit=3).passages
    }


def test_match_says_which_names_were_too_ambiguous_to_join(client, new_name):
    spaces = new_name(), new_name()
    client.space(spaces[0]).assert_claims([claim("works_on", person="Priya", project="Atlas")])
    namesakes = "Priya", {"name": "Priya", "key": "priya@example.org"}
    client.space(spaces[1]).assert_claims([claim("lives_in", person=each, place="Leeds") for each in namesakes])
    query = {"patterns": ["works_on(person: ?who)", "lives_in(person: ?who, place: ?where)"]}
    reply = client.space(spaces[0]).match(query, also=spaces[1:])
    assert (len(reply.rows), "'priya' did not join across spaces" in reply.hint) == (0, True)


def test_a_question_that_is_only_a_name_gets_its_own_facts_before_its_neighbours(memory):
    own = [claim("knows", person="Mira", other="Oren", text="This is who Mira is.")]
    own += [claim(f"did_{n}", person="Mira", thing=f"valve {n}", text=f"Mira oiled valve {n}.") for n in range(3)]
    memory.assert_claims([*own, *(claim("likes", person="Oren", thing=each) for each in ("tea", "jam", "rye"))])
    assert ["Mira" in names(each) for each in memory.recall("Who is Mira?").facts] == [True] * 4 + [False] * 3
