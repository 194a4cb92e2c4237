import json
from pathlib import Path

import pytest

from support.credentials import refusal
from support.scripted_model import fact, facts
from support.shapes import claim, lives, names, shape
from whilom.client import Reason

VERSION_1 = Path(__file__).with_name("version-1.pack.json").read_text(encoding="utf-8")


def knowledge(space):
    """Without the sources, which a pack's facts no longer have."""
    return [each[:5] for each in shape(space.facts())]


def everything(space):
    lists = space.episodes(), space.rules(), (each.definition for each in space.procedures())
    return (
        shape(space.facts()),
        *map(list, lists),
        [each.text for each in space.blocks()],
        space.get_ontology().ontology,
    )


def test_a_pack_of_the_first_version_loads_whole_and_is_exported_as_it_was(memory, client, new_name):
    loaded = memory.load_pack(VERSION_1)
    assert (loaded.revision, loaded.effect.added_count) == (1, 7)
    rows = memory.match(
        {"patterns": "dined(member: Ada, member: ?other)", "select": "?other", "order_by": "?other"}
    ).rows
    assert [each.cells[0].text for each in rows] == ["Mira", "Oren Lee"]
    assert {each.predicate for each in memory.neighbourhood("Ada", depth=2).facts} >= {"doubts", "lent"}
    assert len({each.participants[0].entity_id for each in memory.facts(predicate="lives_in")}) == 2
    assert memory.advance("t", start="tea").run.trials[0].worked == 2
    assert memory.load_pack(VERSION_1).unchanged

    def plain(text):
        """In a fixed order, and without the sources, which are each space's own."""
        pack = json.loads(text, object_hook=lambda fields: {k: v for k, v in fields.items() if k != "sources"})
        return {**pack, "facts": sorted(pack["facts"], key=lambda each: each["id"])}

    assert plain(memory.export_pack()) == plain(VERSION_1)
    memory.load_pack(
        memory.export_pack().replace('"place": "Ghent"', '"place": "Porto"').replace('"40 EUR"', '"50 EUR"')
    )
    assert {"Mira lives in Porto.", "Mira lent Oren Lee (amount: 50 EUR)."} <= {each.text for each in memory.facts()}
    assert memory.verify().intact


def test_a_pack_gives_another_space_the_same_current_facts(memory, client, new_name):
    memory.assert_claims(
        [
            lives("Porto", "old", valid_from="2019"),
            lives("Ghent", valid_from="2023-05-02T09:30:00+02:00", tags=["home"]),
            lives("Oslo", person={"name": "Mira", "key": "m2"}, said_at="2022-03"),
            claim("regrets", person="Oren", about={"claim": "old"}),
            claim("married_to", subject="Oren", object="Ada", valid_from="2010", valid_to="2999"),
            claim("rang", caller="Ada", kind="event", valid_from="2024-01", valid_to="2024-03"),
            claim("sneezed", who="Ada", kind="event", said_at="2024-01-05T10:00:00Z"),
        ]
    )
    memory.edit_block("note", text="for one thread", thread="t")
    (other := client.space(packed := new_name())).load_pack(pack := memory.export_pack())
    assert (knowledge(other), "blocks" in json.loads(pack)) == (knowledge(memory), False)
    assert [each["predicate"] for each in json.loads(memory.export_pack(tags="home"))["facts"]] == ["lives_in"]
    recalled = json.loads(memory.export_pack("Who is Oren married to?", limit=1))
    assert ([each["predicate"] for each in recalled["facts"]], list(recalled["entities"])) == (
        ["married_to"],
        ["Ada", "Oren"],
    )

    other.update(frozen=True)
    (agent := client.space(new_name())).assert_claims([claim("reports_to", person="Noor", manager="Oren")])
    found = agent.recall("Who is Noor's manager married to?", also=packed).facts
    assert {each.predicate for each in found} >= {"reports_to", "married_to"}


@pytest.mark.parametrize("replace", [False, True])
def test_a_load_is_one_revision_and_can_be_undone(memory, replace):
    memory.set_ontology({"predicates": {"naps": {"kind": "event"}}})
    memory.remember("Noor keeps bees.", id="m")
    memory.assert_claims([lives("Braga", "c1"), lives("Faro", "c9", person="Lu")])
    memory.edit_block("persona", text="Before.")
    memory.set_rule("own", "Stay.")
    memory.feedback("m", "pin")
    revision, before = memory.wait().revision, everything(memory)
    assert memory.load_pack(VERSION_1, replace=replace, dry_run=True).effect.added
    assert memory.load_pack(VERSION_1, replace=replace).revision == revision + 1
    places = {names(each)[-1] for each in memory.facts()}
    assert ("Braga" in places, "Faro" in places, "bees" in places) == (False, not replace, not replace)
    assert ("naps" in memory.get_ontology().ontology.predicates, len(list(memory.rules()))) == (
        not replace,
        2 - replace,
    )
    memory.undo_pack(revision + 1)
    assert everything(memory) == before
    assert memory.recall("Who keeps bees?").passages[0].standing.pinned
    assert memory.undo_pack(revision + 1).unchanged
    assert "loaded no pack" in str(refusal(memory.undo_pack, 1))

    loaded = memory.load_pack(VERSION_1, replace=replace).revision
    memory.edit_block("persona", append="Later.")
    memory.retract("c1")
    memory.undo_pack(loaded)
    assert "Braga" not in {names(each)[-1] for each in memory.facts()}
    assert ([each.text for each in memory.blocks()], memory.verify().intact) == (["Be brief.\nLater."], True)


def test_an_erased_source_is_in_no_later_pack_or_profile_even_through_a_copy(model, llm_memory, traces):
    model.always(facts(fact("I moved to Quillhaven", "lives_in", person="I", place="Quillhaven")))
    llm_memory.remember("I moved to Quillhaven.", id="m", role="user")
    llm_memory.wait()
    assert llm_memory.load_pack(llm_memory.export_pack()).unchanged
    llm_memory.correct(next(iter(llm_memory.facts())).id, valid_from="2020")
    llm_memory.set_procedure({"name": "p", "steps": ["Go."]})
    outcome = llm_memory.record_outcome("p", "1", "Row to Quillhaven.", worked=True, lesson="Quillhaven is near.").id
    old = llm_memory.export_pack()
    llm_memory.load_pack(old, replace=True)
    assert "Quillhaven" in llm_memory.context().text
    llm_memory.erase("m", outcome)
    assert ("Quillhaven" in llm_memory.export_pack() + llm_memory.context().text, traces("quillhaven")) == (False, [])
    again = llm_memory.load_pack(old)
    assert (list(again.erased), again.unchanged) == ([0], True)


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        ('{"facts": [\n{"predicate": "a",}]}', "line 2: it is not JSON"),
        ('{"version": 2, "shiny": 1}', "version '2', and this Whilom reads 1"),
        ('{"fact": []}', "did you mean 'facts'"),
        ('{"facts": [{"predicate": "a", "roles": {"x": "A"}}, {"predicate": "b"}]}', "facts[1]: roles"),
        ('{"facts": [{"predicate": "a", "roles": {"x": {"fact": "f9"}}}]}', "no fact in the pack"),
        ('{"facts": [{"predicate": "a", "roles": {"x": "A"}, "valid_from": "soon"}]}', "facts[0]"),
        (
            '{"facts": [{"id": "1", "predicate": "a", "members": "A"}, {"id": "1", "predicate": "b", "members": "A"}]}',
            "another has",
        ),
        ('{"facts": [], "facts": []}', "given twice"),
        ('{"blocks": [{"name": "a", "text": "\\ud800"}]}', "not JSON in UTF-8"),
        ('{"format": "whilom-space", "version": 1}\n{}', "whilom import"),
    ],
)
def test_a_bad_pack_names_its_fault_and_changes_nothing(memory, pack, cause):
    memory.assert_claims([lives("Ghent")])
    error = refusal(memory.load_pack, pack, replace=True)
    assert (cause in str(error), error.reason in (Reason.INVALID_INPUT, Reason.ID_CLASH)) == (True, True), error
    assert [each.number for each in memory.log()] == [1]
