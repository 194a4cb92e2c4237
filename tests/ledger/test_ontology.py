import itertools
from datetime import date
from typing import Literal

import pytest
from pydantic import BaseModel, ConfigDict

from support.scripted_model import fact, facts
from support.shapes import claim, lives, names, shape, spells
from whilom.client import WhilomError, ontology_from_models
from whilom.v1 import knowledge_pb2
from whilom_ingest.readers.ontologies import read_ontology

MARRIAGE = {"predicates": {"wed": {"roles": ["one", "other"], "symmetric": True, "one_per": ["one"]}}}


def roles(found):
    return {each.role: each.name for each in found.participants}


def test_an_inverse_is_the_same_fact_the_other_way_round(memory):
    memory.assert_claims(
        [claim("employs", subject="Halden", object="Mira"), claim("works_at", person="Mira", employer="Halden")]
    )
    memory.set_ontology({"predicates": {"works_at": {"one_per": ["person"], "inverses": ["employs"]}}})
    memory.remember("Halden employs Mira.")
    memory.wait()
    (found,) = memory.facts(predicate="employs")
    assert (roles(found), len(found.evidence)) == ({"person": "Mira", "employer": "Halden"}, 3)
    assert (len(list(memory.facts())), memory.verify().intact) == (1, True)


def test_a_symmetric_fact_is_one_whichever_way_it_is_said_and_either_side_can_end_it(memory):
    memory.set_ontology({"predicates": {"knows": {"symmetric": True}}})
    memory.assert_claims([claim("knows", subject=a, object=b, valid_from="2020") for a, b in ("AB", "BA", "CA")])
    assert sorted(len(each.evidence) for each in memory.facts()) == [1, 2]
    memory.assert_claims([claim("knows", object="A", ends="2022")])
    assert (list(memory.facts()), memory.verify().intact) == ([], True)


def test_a_rival_on_either_side_ends_a_marriage_in_any_order(client, new_name):
    told = [("A", "B", "2010"), ("C", "B", "2015"), ("D", "C", "2020")]
    shapes = []
    for order in itertools.permutations(told):
        memory = client.space(new_name())
        memory.set_ontology(MARRIAGE)
        for one, other, year in order:
            memory.assert_claims([claim("wed", year, one=one, other=other, valid_from=year, said_at=year)])
        shapes.append(shape(memory.facts(all_time=True)))
    periods = [(sorted(names(each)), each.valid.text) for each in memory.facts(all_time=True)]
    assert periods == [(["A", "B"], "2010 to 2014"), (["B", "C"], "2015 to 2019"), (["C", "D"], "since 2020")]
    assert [each.valid.text for each in memory.facts(about="A", all_time=True, said_by="2016")] == ["2010 to 2014"]
    assert (shapes, memory.verify().intact) == ([shapes[0]] * 6, True)


def test_two_marriages_at_once_are_a_conflict(memory):
    memory.set_ontology(MARRIAGE)
    memory.assert_claims([claim("wed", one=a, other=b, valid_from="2010", valid_to="2015") for a, b in ("AB", "CA")])
    (conflict,) = memory.conflicts()
    memory.settle(conflict.id, conflict.loser.evidence.claim_id)
    assert (list(memory.conflicts()), len(list(memory.facts(all_time=True)))) == ([], 1)


class Person(BaseModel):
    name: str


class Customer(Person):
    """Someone who pays us."""

    tier: Literal["free", "pro"]


class Boat(BaseModel):
    name: str


class Rented(BaseModel):
    """A rental."""

    model_config = ConfigDict(json_schema_extra={"kind": "event", "wordings": ["rent"]})
    renter: Customer
    boat: Boat
    price: float | None = None
    due: date | None = None


def test_models_become_types_predicates_and_typed_roles():
    ontology = ontology_from_models(Rented)
    assert ontology["types"] == {"customer": {"description": "Someone who pays us.", "is_a": "person"}, "boat": {}}
    types = {name: role["type"] for name, role in ontology["predicates"]["rented"]["roles"].items()}
    assert types == {"renter": "customer", "boat": "boat", "price": "number", "due": "date"}
    tier = ontology["predicates"]["customer_tier"]
    assert (tier["one_per"], tier["roles"]["tier"]["choices"]) == (["customer"], ["free", "pro"])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lives("Porto"), "no predicate"),
        (claim("rented", renter="Mira", skipper="Bo"), "none of the roles"),
        (claim("rented", renter="Mira", price="Bo"), "must be a value"),
        (claim("rented", renter="Mira", values={"price": "a lot"}), "no valid price"),
        (claim("rented", renter="Mira", values={"due": "2024-02-30"}), "no valid due"),
        (claim("customer_tier", customer="Mira", values={"tier": "gold"}), "no valid tier"),
    ],
)
def test_a_strict_ontology_refuses_what_it_does_not_declare(memory, given, cause):
    memory.set_ontology(ontology_from_models(Rented, strict=True))
    with pytest.raises(WhilomError, match=cause):
        memory.assert_claims([given])
    memory.set_ontology(ontology_from_models(Rented))
    assert memory.assert_claims([given]).effect.added_count == 1


def test_a_correction_keeps_to_a_strict_ontology(memory):
    memory.set_ontology(ontology_from_models(Rented, strict=True))
    memory.assert_claims([claim("customer_tier", customer="Mira", values={"tier": "pro"})])
    with pytest.raises(WhilomError, match="no valid tier"):
        memory.correct(next(iter(memory.facts())).id, values={"tier": "gold"})


def test_an_inverse_may_be_spelled_with_a_hyphen(memory):
    declared = {"mentor": {"aliases": ["subject"]}, "pupil": {"aliases": ["object"]}}
    memory.set_ontology({"predicates": {"mentors": {"roles": declared, "inverses": ["learns_from"]}}})
    memory.assert_claims([claim("learns-from", subject="Al", object="Bo")])
    assert [roles(each) for each in memory.facts()] == [{"pupil": "Al", "mentor": "Bo"}]


def test_models_within_models_are_declared_too():
    class Port(BaseModel):
        depth: float

    class Ship(BaseModel):
        home: Port

    class Sails(BaseModel):
        ship: Ship

    ontology = ontology_from_models(Sails)
    assert (set(ontology["types"]), set(ontology["predicates"])) == (
        {"ship", "port"},
        {"sails", "ship_home", "port_depth"},
    )


def test_under_a_strict_ontology_a_model_is_offered_and_believed_only_on_its_terms(model, llm_memory):
    llm_memory.set_ontology(ontology_from_models(Rented, strict=True))
    text = "Mira rented Kestrel in Ghent for a song. Mira is on the Pro plan. Mira likes tea."
    model.always(
        facts(
            fact(
                text,
                "rented",
                status="happened",
                renter=("person", "Mira"),
                boat="Kestrel",
                town="Ghent",
                price=("value", "a song"),
            ),
            fact(text, "customer_tier", customer=("customer", "Mira"), tier=("value", "Pro plan")),
            fact(text, "likes", person="Mira", thing="tea"),
        )
    )
    llm_memory.remember(text)
    assert llm_memory.wait().ingestion.dropped == 1
    found = {each.predicate: (names(each), [v.text for v in each.values]) for each in llm_memory.facts()}
    assert found == {"rented": (["Mira", "Kestrel"], []), "customer_tier": (["Mira"], ["pro"])}
    assert {each.name: each.type for each in llm_memory.neighbourhood("Mira").entities} == {
        "Mira": "customer",
        "Kestrel": "boat",
    }
    prompt = model.calls[0].body["messages"][0]["content"]
    assert ("tier: free|pro" in prompt, "Someone who pays us." in prompt, "lives_in" in prompt) == (True, True, False)


def test_the_local_extractor_fills_a_spaces_own_types(memory):
    memory.set_ontology(ontology_from_models(Rented, strict=True))
    memory.remember("I rented a canoe yesterday. I like tea.", speaker="Mira")
    memory.wait()
    assert [roles(each) for each in memory.facts()] == [{"renter": "Mira", "boat": "canoe"}]


def test_suggestions_say_what_they_would_change_and_change_nothing(memory):
    drives = [("A", "Fiat", "2018"), ("A", "Saab", "2020"), ("B", "Kia", "2019"), ("C", "Audi", "2019")]
    memory.assert_claims(
        [
            *(claim("drives", subject=who, object=car, said_at=year) for who, car, year in drives),
            *(claim("plays", subject=who, object=what, said_at="2020") for who, what in ("Ax", "Ay", "Bx", "Cz")),
            claim("drove", subject="D", object="Ford"),
            *(
                claim("flew", subject=who, object="Oslo", kind=kind)
                for who, kind in zip("ABC", ("event", "event", "state"), strict=True)
            ),
        ]
    )
    reply = memory.suggest_ontology()
    reasons = {each.predicate: each.reason.partition(":")[0] for each in reply.suggestions}
    assert reasons["drove"] == "an alias of drives"
    assert (reasons["drives"], reasons["flew"]) == ("one per subject", "of the kind event")
    assert ("plays" in reasons, [each.number for each in memory.log()]) == (False, [1])
    (effect,) = (each.effect for each in reply.suggestions if each.predicate == "drives")
    assert (spells(effect.removed), spells(effect.added)) == (
        [("Fiat", "since at least 2018")],
        [("Fiat", "at least 2018 to 2019")],
    )
    memory.set_ontology(reply.ontology)
    assert sorted(names(each)[1] for each in memory.facts(predicate="drives")) == ["Audi", "Ford", "Kia", "Saab"]
    assert (list(memory.suggest_ontology().suggestions), memory.verify().intact) == ([], True)


@pytest.mark.parametrize(
    ("told", "reason"),
    [
        ({"knows": ["AB", "BA", "CD", "DC"]}, "symmetric"),
        ({"mentors": ["AB", "CD", "EF"], "learns_from": ["BA", "DC"]}, "the inverse of mentors"),
        ({"mentors": ["AB", "CD", "EF"], "coaches": ["AB", "CD"]}, "an alias of mentors"),
        ({"employed_by": ["AB"]}, "an alias of works_at"),
    ],
)
def test_a_suggestion_that_is_applied_leaves_one_fact_for_each_pair(memory, told, reason):
    memory.assert_claims([claim(name, subject=a, object=b) for name, pairs in told.items() for a, b in pairs])
    reply = memory.suggest_ontology()
    assert [each.reason.partition(":")[0] for each in reply.suggestions] == [reason]
    memory.set_ontology(reply.ontology)
    assert len(list(memory.facts())) == len({frozenset(pair) for pairs in told.values() for pair in pairs})


def test_a_passive_is_no_alias_of_its_verb_and_is_has_no_rivals(memory):
    kinds = [("A", "tall", "2019"), ("A", "kind", "2021"), ("B", "wise", "2020"), ("C", "old", "2020")]
    told = [claim("is", subject=who, object=what, said_at=year) for who, what, year in kinds]
    memory.assert_claims([*told, claim("wrote", subject="A", object="F"), claim("was_written", subject="G", by="B")])
    assert list(memory.suggest_ontology().suggestions) == []


def test_a_type_that_is_not_declared_and_a_key_that_comes_twice_are_refused(memory):
    with pytest.raises(WhilomError, match="list that under"):
        memory.set_ontology({"predicates": {"sails": {"roles": {"boat": "bote"}}}})
    with pytest.raises(WhilomError, match="line 3: 'a' is given twice"):
        read_ontology(b"predicates:\n  a: {}\n  a: {kind: event}")
    twice = knowledge_pb2.Predicate(roles=[{"name": "boat", "type": "thing"}, {"name": "boat", "type": "place"}])
    with pytest.raises(WhilomError, match="'boat' is given twice"):
        memory.set_ontology(knowledge_pb2.Ontology(predicates={"sails": twice}))
