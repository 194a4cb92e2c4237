"""What the service makes of the ways in which people, and models, say things."""

import json

import pytest

from support.scripted_model import content, error, fact, facts, three_words
from support.shapes import claim, lives, names, sources, spells


def told(memory, *texts, speaker="Mira"):
    for day, text in enumerate(texts, start=1):
        memory.remember(text, thread="t", speaker=speaker, time=f"2024-03-0{day}T09:00:00Z")
    memory.wait()


def test_what_is_taken_back_was_never_so(memory):
    told(memory, "I live in Ulm.", "Sorry, I meant Utrecht.")
    assert [place for place, _ in spells(memory.facts(all_time=True))] == ["Utrecht"]
    assert [place for place, _ in spells(memory.facts(said_by="2024-03-01"))] == ["Ulm"]
    memory.retract(list(memory.episodes())[1].id)
    assert ([names(each) for each in memory.facts()], memory.verify().intact) == ([["Mira", "Ulm"]], True)


def test_a_model_can_take_back_an_event(model, llm_memory):
    def paid(quote, amount, **more):
        given = fact(quote, "paid", status="happened", payer="I", payee="Bo", amount=("value", amount))
        return {**given, **more}

    model.in_turn(
        facts(paid("I paid Bo 25 euros.", "25 euros")),
        facts(paid("No, 35 euros.", "25 euros", taken_back=True), paid("No, 35 euros.", "35 euros")),
    )
    told(llm_memory, "I paid Bo 25 euros.")
    llm_memory.remember("No, 35 euros.", thread="t", speaker="Mira", time="2024-03-01T09:01:00Z")
    llm_memory.wait()
    assert [each.values[0].text for each in llm_memory.facts(all_time=True)] == ["35 euros"]


def test_a_plan_is_marked_and_one_with_no_date_displaces_nothing(memory):
    told(memory, "I live in Porto.", "I am going to move to Ghent.", "I will visit Oslo in May.")
    assert sorted((each.predicate, each.planned) for each in memory.facts()) == [
        ("lives_in", False),
        ("plans_to_move", True),
        ("visited", True),
    ]


def test_hearsay_keeps_its_source(memory):
    told(memory, "Oren says that Ada works at Halden.")
    assert [each.text for each in memory.facts()] == ["Ada works at Halden according to Oren."]


def test_a_topic_is_a_tag_that_cannot_rank_its_source(model, llm_memory):
    model.always(facts({**fact("Mira keeps bees.", "keeps", who="Mira", what="bees"), "topic": "Billing"}))
    told(llm_memory, "Mira keeps bees.")
    assert [len(list(llm_memory.facts(tags=[tag]))) for tag in ("topic:billing", "billing")] == [1, 0]


def test_a_server_with_no_strict_schemas_is_shown_the_schema_in_the_prompt(model, llm_memory):
    refusal = error(400, "response_format of type json_schema is not supported")
    model.script = lambda call: refusal if "response_format" in call.body else three_words(call)
    told(llm_memory, "Mira keeps bees.")
    told(llm_memory, "Oren repairs clocks.")
    assert (len(list(llm_memory.facts())), len(model.calls)) == (2, 4)
    assert '"according_to"' in model.calls[-1].body["messages"][0]["content"]


def test_f6_the_prompt_does_not_grow_with_the_graph(model, services, new_name):
    client = services.with_model(model)
    for count in (10, 5_000):
        memory = client.space(new_name())
        crowds = ([f"Person {n}" for n in range(first, min(first + 500, count))] for first in range(0, count, 500))
        memory.assert_claims(claim("attended", guest=crowd) for crowd in crowds)
        told(memory, "Mira met Oren.")
        assert len(list(memory.facts(about="Oren"))) == 1
    small, large = (call.body["messages"] for call in model.calls)
    assert small == large


def test_f10_a_schema_in_place_of_data_is_tried_again_and_none_of_it_is_stored(model, llm_memory):
    def echo_once(call):
        schema = call.body["response_format"]["json_schema"]["schema"]
        return content(json.dumps(schema)) if len(model.calls) == 1 else three_words(call)

    model.script = echo_once
    told(llm_memory, "Oren repairs clocks.")
    assert (len(model.calls), [names(each) for each in llm_memory.facts()]) == (2, [["Oren", "clocks"]])


def test_f12_empty_content_is_a_named_error_that_a_setting_mends(model, services, name):
    model.script = lambda call: three_words(call) if call.body.get("reasoning_effort") == "low" else content("")
    memory = services.with_model(model, job_attempts=1).space(name)
    told(memory, "Oren repairs clocks.")
    assert "reasoning_effort" in next(iter(memory.jobs(states=["failed"]))).reason
    services.stop()
    memory = services.with_model(model, llm_options={"reasoning_effort": "low"}).space(name)
    memory.retry()
    assert memory.wait().ingestion.claims == 1


def test_f13_one_short_name_is_one_entity(llm_memory):
    notes = {"a": "KVRT regulates ferries.", "b": "KVRT hired Mira.", "c": "KVRT bakes bread."}
    llm_memory.add_episodes({"id": id_, "text": text} for id_, text in notes.items())
    llm_memory.wait()
    found = list(llm_memory.facts(about="KVRT"))
    assert (len({each.participants[0].entity_id for each in found}), sorted(map(sources, found))) == (
        1,
        [["a"], ["b"], ["c"]],
    )


def test_f14_names_that_differ_in_a_number_are_two_entities(memory):
    told(memory, "Pump 17 leaks. Pump 18 passed inspection.")
    assert [[each.predicate for each in memory.facts(about=pump)] for pump in ("Pump 17", "Pump 18")] == [
        ["leaks"],
        ["passed"],
    ]


@pytest.mark.parametrize("credited", ["you", "the user", "User"])
def test_f26_what_only_an_assistant_recalls_is_no_fact(model, llm_memory, credited):
    model.always(facts(fact("you keep ferrets", "keeps", message=2, who=credited, what="ferrets")))
    chat = [("user", "Hello."), ("assistant", "As I recall, you keep ferrets.")]
    llm_memory.add_episodes({"thread": str(n), "role": role, "text": text} for n in range(10) for role, text in chat)
    assert (llm_memory.wait().ingestion.dropped, list(llm_memory.facts(all_time=True))) == (10, [])


def test_an_assistants_guess_is_not_credited_to_a_user_who_has_only_a_name(memory):
    guesses = "Mira works at Halden. Your sister Ana lives in Rome."
    memory.add_episodes(
        [{"thread": "t", "speaker": "Mira", "text": "Hi"}, {"thread": "t", "role": "assistant", "text": guesses}]
    )
    assert memory.wait().ingestion.claims == 0


@pytest.mark.parametrize("said", ["Ich bin gestern nach Berlin gezogen.", "Я живу в Berlin."])
def test_a_fact_stays_in_its_sources_language_and_still_has_its_rivals(model, llm_memory, said):
    llm_memory.assert_claims([lives("Porto", said_at="2020")])
    model.always(facts(fact(said, "lives_in", person="Mira", place="Berlin")))
    llm_memory.remember(said, speaker="Mira")
    llm_memory.wait()
    assert [each.text for each in llm_memory.facts()] == [f"Mira: {said}"]
