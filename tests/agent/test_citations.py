"""Which of the model's sentences reach the caller."""

import pytest

from support.answers import cite, gathered, gives_up, play, replies, says
from support.scripted_model import fact, facts
from support.shapes import claim, lives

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
        ("Lu hat es am 04.03.2024 gekauft.", [KAYAK]),
        ("Lu bought it on 3/4/2024, and said so on the 5th of March.", [KAYAK]),
        ("Lu在2024年3月4日买的。", [KAYAK]),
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
        ("Lu bought it on 2024-03-17.", [KAYAK], "2024-03-17"),
        ("Lu bought it on 4.5.2024.", [KAYAK], "4.5.2024"),
        ("Lu bought 5 kayaks.", [KAYAK], "5"),
        ("Ada paddled on 4 August.", [KAYAK, TRIP], "4"),
        ("Lu bought it in June 2024.", [KAYAK], "June"),
        ("Ada paddled 8 months after the purchase.", [KAYAK, TRIP], "8"),
        ("Remo lives in Ghent, see https://x.example/a.", [HOME], "https://x.example/a"),
        ("Remo lives in Ghent, see evil.example.", [HOME], "evil.example"),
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


def test_an_undated_text_supports_the_dates_that_it_spells_out(load, llm):
    life = "Edda Rusk (8 February 1828 to 24 March 1905) taught in 1861\N{EN DASH}64"
    memory = load(claims=[claim("taught", person="Edda Rusk", text=life)])
    true = ["Rusk was born on 1828-02-08.", "Rusk lived 77 years.", "Rusk taught until 1864."]
    false = ["Rusk was born on 1828-04-08.", "Rusk lived 79 years.", "Rusk taught until 1865."]
    play(llm, lambda call: replies(*((text, cite(call, life)) for text in (*true, *false))))
    assert gathered(memory.ask("Who was Edda Rusk?", max_steps=1)).texts == true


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
