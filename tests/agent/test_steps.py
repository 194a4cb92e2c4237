"""Ask, through gRPC, with a scripted model."""

from support.answers import gathered, goes_on, play, says, source_ids


def test_a_chain_is_followed_in_steps_and_each_link_is_cited(story, llm):
    text = "Remo, who sold the kayak, lives in Ghent."
    play(llm, goes_on("Where does Remo live?", "kayak from Remo"), says(text, "kayak from Remo", "lives in Ghent"))
    answer = gathered(story.ask("Where does the seller of the kayak live?"))
    first, second = answer.steps
    assert (first.number, first.question) == (1, "Where does the seller of the kayak live?")
    assert (second.number, second.question, source_ids(second.kept)) == (2, "Where does Remo live?", ["kayak"])
    assert "ghent" in source_ids(second.found)
    assert answer.texts == [text]
    passage, fact = answer.sentences[0].citations
    assert (passage.space, passage.source_id, passage.quote) == (story.name, "kayak", "kayak from Remo")
    assert (passage.speaker, passage.said_at) == ("Lu", "2024-03-05T10:00:00Z")
    assert [each.id for each in story.facts(predicate="lives_in")] == [fact.fact_id]
    outcome = answer.outcome
    assert (outcome.unknown, outcome.model_calls, outcome.input_tokens, outcome.output_tokens) == (False, 2, 200, 20)
