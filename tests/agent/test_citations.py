"""Which of the model's sentences reach the caller."""

import pytest

from support.answers import cite, gathered, gives_up, play, replies, says
from support.scripted_model import fact, facts
from support.shapes import lives

QUESTION = "What of Lu's kayak, Ada's paddling, and Remo's home?"
KAYAK, TRIP, HOME = "bought a kayak from Remo", "paddled 12 km", "lives in Ghent"


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ("Lu bought it on Monday 4 March 2024.", [KAYAK]),
        ("On 2024-03-04, she bought it.", [KAYAK]),
        ("Additionally, they paddled twelve km.", [TRIP]),
        ("Paddling came five months after the purchase.", [KAYAK, TRIP]),
        ("There were 2 such messages.", [KAYAK, TRIP]),
        ("Ghent has been Remo's home since 2020.", [HOME]),
        ("Remo wohnt in Ghent.", [HOME]),
    ],
)
def test_a_sentence_may_reword_what_it_cites(story, llm, text, quotes):
    play(llm, says(text, *quotes))
    assert gathered(story.ask(QUESTION, max_steps=1)).texts == [text]


@pytest.mark.parametrize(
    ("text", "quotes", "why"),
    [
        ("Remo lives in Paris.", [HOME], "Paris"),
        ("Paris is his home.", [HOME], "Paris"),
        ("Remo lives in Ghent.", [KAYAK], "Ghent"),
        ("They paddled 21 km.", [TRIP], "21"),
        ("They paddled thirty km.", [TRIP], "30"),
        ("Lu bought it on 2024-03-17.", [KAYAK], "17"),
        ("Lu bought it in June 2024.", [KAYAK], "June"),
        ("Ada paddled 8 months after the purchase.", [KAYAK, TRIP], "8"),
        ("Remo lives in Ghent, see https://x.example/a.", [HOME], "https://x.example/a"),
        ("Remo lives in Ghent.", [], "evidence"),
        ("...", [HOME], "a word"),
    ],
)
def test_a_sentence_that_adds_to_its_evidence_is_dropped_and_the_model_is_told_why(story, llm, text, quotes, why):
    play(llm, says(text, *quotes))
    answer = gathered(story.ask(QUESTION))
    assert (answer.texts, answer.outcome.unknown, answer.outcome.dropped, len(llm.calls)) == ([], True, 1, 2)
    told = llm.calls[1].lines[-2]
    assert (told["dropped"], why in told["why"]) == (text, True)


def test_one_invented_citation_drops_its_sentence_and_no_other(story, llm):
    def invents(call):
        true = cite(call, KAYAK)
        false = [{"ref": "p99", "quote": KAYAK}, *({**true, "quote": each} for each in ("sold a canoe", "a", "", TRIP))]
        return replies(*(("Lu sold it.", true, each) for each in false), (f"Lu has a kayak [{true['ref']}].", true))

    play(llm, invents)
    answer = gathered(story.ask(QUESTION, max_steps=1))
    assert (answer.texts, answer.outcome.dropped, len(llm.calls)) == (["Lu has a kayak."], 5, 1)


def test_a_dropped_sentence_can_be_mended_once(story, llm):
    play(llm, says("Remo lives in Ghent.", KAYAK), says("Remo lives in Ghent.", HOME))
    answer = gathered(story.ask(QUESTION))
    assert (answer.texts, answer.outcome.dropped, answer.outcome.model_calls) == (["Remo lives in Ghent."], 0, 2)


def test_the_models_own_question_is_no_evidence(story, llm):
    play(llm, lambda _: replies(question="Does Remo live in Paris?"), says("Remo lives in Paris.", HOME))
    assert gathered(story.ask(QUESTION, max_steps=2)).outcome.unknown


def test_a_citation_has_the_sources_words_however_the_model_quoted_them(load, llm):
    memory = load(claims=[lives("Ghent")])
    said = "Good news: I'm with Halden now!"
    llm.always(facts(fact(said, "works_at", person="Mira", employer="Halden")))
    memory.remember(said, speaker="Mira")
    memory.wait()

    def quotes(call):
        retyped = {**cite(call, "Good news", "p"), "quote": "good NEWS - i\N{RIGHT SINGLE QUOTATION MARK}m with"}
        return replies(("Mira works at Halden.", retyped, cite(call, "works at Halden", "f")))

    play(llm, quotes, gives_up)
    (sentence,) = gathered(memory.ask("Where does Mira work?")).sentences
    assert [each.quote for each in sentence.citations] == ["Good news: I'm with", said]
