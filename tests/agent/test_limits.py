"""What refuses, fails or stops an Ask, and what is kept from the model."""

import json

import pytest

from support.answers import gathered, gives_up, goes_on, items, play, says
from support.commands import run_command
from support.scripted_model import content, error
from support.shapes import claim, lives
from whilom.client import Reason, WhilomError

HOME = says("Remo lives in Ghent.", "lives in Ghent")


def refusal(events):
    with pytest.raises(WhilomError) as raised:
        list(events)
    return raised.value


@pytest.mark.parametrize(
    ("question", "options", "reason", "words"),
    [
        (" ", {}, Reason.INVALID_INPUT, "empty"),
        ("x" * 9_000, {}, Reason.LIMIT_EXCEEDED, "WHILOM_MAX_QUESTION_BYTES"),
        ("Who?", {"max_steps": 11}, Reason.LIMIT_EXCEEDED, "WHILOM_MAX_ASK_STEPS"),
        ("Who?", {"max_steps": -1}, Reason.INVALID_INPUT, "negative"),
        ("Who?", {"asked_at": "soon"}, Reason.INVALID_INPUT, "soon"),
        ("Who?", {"known_at": 99}, Reason.REVISION_NOT_FOUND, "r99"),
        ("Who?", {"also": ["no such space"]}, Reason.SPACE_NOT_FOUND, "no such space"),
    ],
    ids=lambda given: str(given)[:20],
)
def test_a_bad_request_costs_no_model_call(story, llm, question, options, reason, words):
    play(llm, gives_up)
    refused = refusal(story.ask(question, **options))
    assert (refused.reason, words in str(refused), llm.calls) == (reason, True, [])


@pytest.mark.parametrize(
    "first", [content("Ghent, I think."), content('{"sentences": "Ghent"}'), error(500), error(429, retry_after=0)]
)
def test_one_bad_reply_is_tried_again(story, llm, first):
    play(llm, lambda _: first, HOME)
    answer = gathered(story.ask("Where does Remo live?"))
    assert (answer.texts, answer.outcome.model_calls) == (["Remo lives in Ghent."], 2)


@pytest.mark.parametrize(
    ("reply", "reason", "words", "calls"),
    [
        (content("Ghent, I think."), Reason.LLM_UNAVAILABLE, "does not fit the schema", 2),
        (error(500), Reason.LLM_UNAVAILABLE, "500", 2),
        (error(429, retry_after=3600), Reason.LLM_UNAVAILABLE, "the LLM failed", 1),
        (error(401), Reason.LLM_REFUSED, "WHILOM_LLM_API_KEY", 1),
        (content('{"sentences": [', "length"), Reason.LLM_REFUSED, "token limit", 1),
    ],
)
def test_a_model_that_keeps_failing_is_an_error_and_not_an_unknown(story, llm, reply, reason, words, calls):
    play(llm, lambda _: reply)
    refused = refusal(story.ask("Where does Remo live?"))
    assert (refused.reason, words in str(refused), len(llm.calls)) == (reason, True, calls)


def test_tokens_count_against_the_budget_which_stops_the_next_call(load, llm):
    memory = load(claims=[lives("Ghent")])
    memory.update(monthly_tokens=200)
    play(llm, lambda _: content("Hm."), goes_on("Where is Mira?"))
    refused = refusal(memory.ask("Where does Mira live?"))
    assert (refused.reason, "--monthly-tokens" in str(refused), len(llm.calls)) == (Reason.OVER_BUDGET, True, 2)
    assert memory.status().ingestion.month_tokens == 220


def test_secrets_reach_no_model_once_the_space_redacts(load, llm):
    secret = "Tr0ub4dor-x9"
    memory = load(
        [{"text": f"The shed's password: {secret}"}],
        [claim("opens", thing="shed", values={"password": secret}), claim("owns", person="Mira", thing="shed")],
    )
    memory.update(redact_secrets=True)
    play(llm, goes_on("What opens it?", match={"patterns": ["opens(password: ?p)"]}), gives_up)
    _, matched = gathered(memory.ask(f"Is the shed's password: {secret}")).steps
    assert (matched.error, matched.hint, list(matched.found)) == ("", "", [])
    assert "The shed's password: [secret]" in [each["text"] for each in items(llm.calls[0])]
    assert (len(llm.calls), secret in json.dumps([call.body for call in llm.calls])) == (2, False)


@pytest.mark.parametrize("deletes", [False, True])
def test_what_is_erased_meanwhile_is_not_sent(load, llm, deletes):
    memory = load(claims=[lives("Ghent", "home", person="Remo")])

    def erases(call):
        memory.delete() if deletes else memory.erase("home")
        memory.assert_claims([lives("Oslo")])
        return HOME(call)

    play(llm, erases)
    events = memory.ask("Where does Remo live?")
    assert next(events).HasField("step")
    with pytest.raises(WhilomError, match="erased") as raised:
        next(events)
    assert raised.value.reason is Reason.STALE


def test_the_command_prints_the_answer_and_puts_the_trace_aside(story, running, llm, capsys):
    def ask(*flags):
        return run_command(capsys, "ask", "Where does Remo live?", *flags, address=running.address, space=story.name)

    play(llm, HOME)
    result = ask()
    answer, citation = result.out.splitlines()
    assert (result.status, answer, citation.split()[0]) == (0, "Remo lives in Ghent.", "ghent")
    assert result.err.startswith("Step 1: Where does Remo live?")
    assert [next(iter(json.loads(line))) for line in ask("--json").out.splitlines()] == ["step", "sentence", "outcome"]
    play(llm, gives_up)
    assert ask().out == "I do not know.\n"
