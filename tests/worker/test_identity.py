"""The other names that a text gives."""

import io

import pytest

from support.scripted_model import fact, facts
from support.shapes import claim, lives, names


def say(memory, *lines, thread="t"):
    """Each is "Speaker: text", and is read before the next is sent."""
    for line in lines:
        speaker, _, text = line.partition(": ")
        memory.remember(text, id=f"{thread}/{line}", thread=thread, speaker=speaker)
        memory.wait()


def people(memory):
    return {each.participants[0].entity_id for each in memory.facts(all_time=True)}


def aliases(memory):
    return [each.claim.text for each in memory.identity_claims()]


def test_call_me_joins_two_names_until_it_is_retracted(memory):
    say(memory, "Maureen: I live in Ghent.", "Bo: Mo works at Halden.", "Maureen: Please call me Mo.")
    assert (len(people(memory)), aliases(memory)) == (1, ["Maureen is also called Mo."])
    assert [names(each) for each in memory.facts(about="Mo")] == [["Maureen", "Ghent"], ["Maureen", "Halden"]]
    memory.retract(next(iter(memory.identity_claims())).evidence.claim_id)
    memory.reprocess()
    memory.wait()
    assert (len(people(memory)), memory.verify().intact) == (2, True)


def test_a_nickname_that_two_people_claim_is_neithers(memory):
    say(memory, "Maureen: Call me Mo. I live in Ghent.", "Bo: Mo works at Halden.")
    say(memory, "Mohamed: Call me Mo. I live in Riga.", thread="other")
    assert len(people(memory)) == 3


@pytest.mark.parametrize("text", ["Call me Monday.", "Don't call me Mo.", "Call me ASAP!", "Can you call me Mo?"])
def test_not_every_call_me_gives_a_name(memory, text):
    say(memory, f"Maureen: {text}")
    assert aliases(memory) == []


def test_an_abbreviation_in_brackets_is_an_alias_if_it_spells_the_name(memory):
    memory.remember("Mira joined the Bureau of Harbour Works (BHW). Oren joined Halden Freight (UK).")
    memory.assert_claims([claim("based_in", organisation="BHW", place="Ghent")])
    memory.wait()
    assert aliases(memory) == ["Bureau of Harbour Works is also called BHW."]
    assert [names(each) for each in memory.facts(predicate="based_in")] == [["Bureau of Harbour Works", "Ghent"]]


def test_a_model_can_give_an_alias_in_any_script(model, llm_memory):
    model.always(facts(fact("Зовите меня Саша", "also_called", thing="Александр", name="Саша")))
    llm_memory.remember("Зовите меня Саша.", speaker="Александр")
    llm_memory.assert_claims([lives("Рига", person="саша")])
    llm_memory.wait()
    assert [names(each) for each in llm_memory.facts(about="Александр")] == [["Александр", "Рига"]]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_first_name_means_the_full_one_only_within_its_thread(memory, order):
    lines = ["Bo: Mira Voss works at Halden.", "Bo: Mira lives in Ghent."]
    say(memory, lines[order[0]], *(f"Al: ok {n}" for n in range(3)), lines[order[1]])
    assert len(people(memory)) == 1
    say(memory, "Bo: Mira likes tea.", thread="other")
    assert (len(people(memory)), memory.verify().intact) == (2, True)


def test_a_first_name_that_two_people_have_means_neither(memory):
    say(memory, "Bo: Sam Reed works at Halden.", "Bo: Sam lives in Ghent.", "Sam Holt: I like tea.")
    assert len(people(memory)) == 3


def test_a_first_name_in_a_mail_means_its_addressee(memory):
    envelope = {"to": [{"name": "Jon Aas", "key": "jon@halden.example"}]}
    memory.add_episodes([{"speaker": "Mira", "text": "Jon lives in Ghent.", "envelope": envelope}])
    memory.wait()
    assert len(list(memory.facts(about="jon@halden.example", predicate="lives_in"))) == 1


def test_an_alias_is_exported_and_is_erased_with_its_source(client, memory, new_name):
    say(memory, "Bo: Mira Quillhaven works at Halden.", "Bo: Mira lives in Ghent.", "Al: Call me Ally.")
    copy, file = client.space(new_name()), io.BytesIO()
    memory.erase("t/Bo: Mira Quillhaven works at Halden.")
    memory.export(file)
    copy.import_(io.BytesIO(file.getvalue()))
    assert b"Mira Quillhaven" not in file.getvalue()
    for space in (memory, copy):
        assert ([names(each) for each in space.facts()], space.verify().intact) == ([["Mira", "Ghent"]], True)
        assert aliases(space) == ["Al is also called Ally."]


def test_duplicates_are_only_proposed_and_merge_in_one_step(memory):
    written = ["Halden Ltd", "Halden", "Pump 17", "Pump 18", "Zoë Berg", "Zoe Berg"]
    memory.assert_claims([claim("is_in", thing=name, place=f"Dock {n}") for n, name in enumerate(written)])
    found = list(memory.duplicates())
    assert [{each.entity.name, each.into.name} for each in found] == [
        {"Zoë Berg", "Zoe Berg"},
        {"Halden", "Halden Ltd"},
    ]
    assert len(people(memory)) == 6
    memory.merge(found[0].entity.id, found[0].into.id)
    assert [list(each.reasons) for each in memory.duplicates()] == [list(found[1].reasons)]


def test_what_was_split_is_not_proposed_and_namesakes_come_with_a_doubt(memory):
    memory.assert_claims([lives("Porto", "a"), lives("Ghent", "b")])
    memory.split("Mira", ["b"], key="m2")
    memory.assert_claims([lives(f"Dock {key}", person={"name": "Sam Reed", "key": key}) for key in "12"])
    assert [list(each.reasons) for each in memory.duplicates()] == [
        ["they have the same name", "but they have different keys"]
    ]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_speakers_own_name_is_nobodys_alias(memory, order):
    lines = ["Sam: I live in Riga.", "Samantha Reed: I live in Ghent. Call me Sam."]
    for place in order:
        say(memory, lines[place], thread=str(place))
    assert len(list(memory.facts())) == 2
    memory.erase(person_key="Samantha Reed")
    assert [each.speaker for each in memory.episodes()] == ["Sam"]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_a_speakers_own_name_is_nobodys_first_name(memory, order):
    lines = ["Bo: Mira Voss works at Halden.", "Bo: Mira likes tea.", "Mira: I live in Ghent."]
    say(memory, *(lines[place] for place in order))
    assert (len(list(memory.facts(about="Mira Voss"))), len(people(memory))) == (1, 2)


@pytest.mark.parametrize("undo", ["retract", "erase"])
def test_a_first_name_outlasts_one_of_the_passages_with_the_full_one(memory, undo):
    say(memory, "Bo: Mira Voss works at Halden.", "Bo: Mira Voss lives in Porto.", "Bo: Mira lives in Ghent.")
    getattr(memory, undo)("t/Bo: Mira Voss works at Halden.")
    assert ([names(each) for each in memory.facts()], memory.verify().intact) == ([["Mira Voss", "Ghent"]], True)


def test_a_first_name_that_was_retracted_stays_so(memory):
    say(memory, "Bo: Mira Voss works at Halden.", "Bo: Mira lives in Ghent.")
    memory.retract(next(iter(memory.identity_claims())).evidence.claim_id)
    memory.retract("t/Bo: Mira Voss works at Halden.")
    say(memory, "Bo: Mira Voss likes tea.")
    assert aliases(memory) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Bank of Halden, also known as BofH, lends.", ["Bank of Halden is also called BofH."]),
        ("I met a designer from Lisbon, also known as Nita.", []),
        ("My name is Ann Lee.", []),
    ],
)
def test_an_alias_is_for_the_whole_of_a_name(memory, text, found):
    say(memory, f"Customer: {text}")
    assert aliases(memory) == found


def test_an_alias_does_not_rename_its_entity(memory):
    say(memory, "Rob: Call me Bobby. I live in Ghent.", "Rob: I like tea.")
    memory.retract("t/Rob: I like tea.")
    assert ([names(each) for each in memory.facts()], memory.verify().intact) == ([["Rob", "Ghent"]], True)


def tell(memory, *lines):
    for year, speaker, text in lines:
        memory.remember(text, speaker=speaker, time=year, thread="t")
        memory.wait()


def homes(facts):
    return sorted((*names(each), each.valid.HasField("end_time")) for each in facts if each.predicate == "lives_in")


STORY = [
    ("2020", "Maureen", "I live in Ghent."),
    ("2021", "Bo", "Mo lives in Riga."),
    ("2024", "Maureen", "Call me Mo."),
]


@pytest.mark.parametrize("order", [list, reversed])
def test_said_by_knows_no_alias_that_was_given_later(memory, order):
    tell(memory, *order(STORY))
    then, apart = {"said_by": "2022", "all_time": True}, [("Maureen", "Ghent", False), ("Mo", "Riga", False)]
    assert homes(memory.facts(**then)) == apart
    assert [homes(memory.facts(about=name, **then)) for name in ("Maureen", "Mo")] == [apart[:1], apart[1:]]
    assert homes(memory.neighbourhood("Mo", **then).facts) == apart[1:]
    assert homes(memory.recall("Where does Mo live?", limit=1, **then).facts) == apart[1:]
    assert ("Mo", "Riga", False) in homes(memory.recall("Who is in Riga?", **then).facts)
    assert [each.text for each in memory.mentions("Maureen", **then)] == ["I live in Ghent."]
    joined = [("Maureen", "Ghent", True), ("Maureen", "Riga", False)]
    assert homes(memory.facts(about="Mo", said_by="2024", all_time=True)) == joined


def test_said_by_knows_an_alias_until_a_second_person_claimed_it(memory):
    tell(memory, *STORY, ("2025", "Mohamed", "Call me Mo."))
    assert homes(memory.facts(about="Mo")) == [("Mo", "Riga", False)]
    assert homes(memory.facts(about="Mo", said_by="2024")) == [("Maureen", "Riga", False)]


def test_said_by_knows_no_full_name_that_was_given_later(memory):
    tell(memory, ("2020", "Bo", "Mira lives in Ghent."), ("2023", "Bo", "Mira Voss lives in Riga."))
    assert len(people(memory)) == 1
    assert homes(memory.facts(about="Mira", said_by="2021")) == [("Mira", "Ghent", False)]
    assert list(memory.facts(about="Mira Voss", said_by="2021")) == []
