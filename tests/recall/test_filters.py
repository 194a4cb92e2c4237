import pytest

from support.shapes import claim, lives, names, sources
from whilom.domain.errors import WhilomError


def test_each_filter_applies_before_the_limit(memory):
    crowd = [
        {"id": f"n{n}", "thread": "main", "speaker": "Bo", "text": f"Rope costs {n}, says the rope list."}
        for n in range(70)
    ]
    wanted = {
        "tagged": {"tags": ["mine"]},
        "aside": {"thread": "aside", "speaker": "Bo"},
        "ada": {"thread": "main", "speaker": {"name": "Ada", "key": "ada@example.org"}},
        "noted": {"speaker": "Bo", "metadata": {"shop": {"floor": 2}}},
    }
    memory.add_episodes(
        [*crowd, *({"id": id_, "text": "I bought twine and rope.", **more} for id_, more in wanted.items())]
    )
    memory.wait()
    for scope, found in [
        ({"tags": ["mine"]}, "tagged"),
        ({"threads": ["aside"]}, "aside"),
        ({"speakers": ["ada"]}, "ada"),
        ({"speakers": ["ada@example.org"], "threads": ["main", "aside"]}, "ada"),
        ({"sources": ["document"]}, "tagged"),
        ({"metadata": {"shop.floor": "2"}}, "noted"),
    ]:
        reply = memory.recall("What does rope cost?", limit=3, depth=3, floor=0, **scope)
        assert [each.episode_id for each in reply.passages] == [found], scope
        assert all(sources(fact) == [found] for fact in reply.facts), scope


@pytest.mark.parametrize("bounds", [{}, {"said_by": "2999"}])
def test_facts_are_filtered_at_every_hop(memory, bounds):
    boat = claim("owns", person="Mira", item={"name": "Petrel", "type": "vessel"}, metadata={"sure": True})
    memory.assert_claims([boat, lives("Ghent"), *(lives("Ghent", person=f"Mira {n}") for n in range(40))])
    for scope in ({"predicates": ["owns"]}, {"entity_types": ["vessel"]}, {"metadata": {"sure": "true"}}):
        reply = memory.recall("Where does Mira live?", limit=2, depth=3, floor=0, **scope, **bounds)
        assert [names(fact) for fact in reply.facts] == [["Mira", "Petrel"]], scope


def test_what_a_fact_replaced_is_filtered_too(memory):
    memory.assert_claims([lives("Porto", valid_from="2010"), lives("Ghent", valid_from="2020", tags=["open"])])
    assert [len(memory.recall("Where does Mira live?", tags=tags).facts[0].replaced) for tags in ([], ["open"])] == [
        1,
        0,
    ]


def test_recall_says_when_it_has_nothing(memory):
    memory.add_episodes([{"speaker": "Mira", "text": text} for text in ("I live in Ghent.", "My bicycle was stolen.")])
    memory.wait()
    unknown = "What is the boiling point of ethanol?"
    nothing, something = memory.recall(unknown), memory.recall("Was anything stolen from Mira?")
    assert (len(nothing.facts), len(nothing.passages), "nothing answers this" in nothing.hint) == (0, 0, True)
    assert (something.passages[0].text, something.hint) == ("My bicycle was stolen.", "")
    assert memory.recall("Has Mira been robbed?").passages[0].score < something.passages[0].score
    assert len(memory.recall(unknown, floor=0).passages) == 2
    for floor in (-0.1, 1.5, float("nan")):
        with pytest.raises(WhilomError, match="from 0 to 1"):
            memory.recall(unknown, floor=floor)


@pytest.mark.parametrize("bounds", [{}, {"said_by": "2999"}])
def test_evidence_keeps_to_the_tags(memory, bounds):
    memory.assert_claims(
        [
            lives("Ghent", "open", valid_from="2010", said_at="2011", tags=["open"]),
            lives("Ghent", "shut", valid_from="2010", said_at="2012", text="Mira hides in Ghent."),
            lives("Riga", "moved", valid_from="2020"),
        ]
    )
    (fact,) = memory.recall("Where does Mira live?", tags=["open"], all_time=True, **bounds).facts
    assert (fact.text, sources(fact), fact.evidence_count, fact.HasField("ended_by")) == (
        "Mira lives in Ghent.",
        ["open"],
        1,
        False,
    )
    assert "check their spelling" in memory.recall("Where does Mira live?", tags=["opne"], **bounds).hint
