"""The measure of extraction, which needs no service."""

import json
import sys

import pytest

from support.scripted_model import fact, facts
from whilom.cli import main
from whilom.tools.evaluation.cases import read_cases

SALE = {
    "message": {
        "speaker": "Mira",
        "time": "2024-06-12",
        "text": "I sold a crane to Bo yesterday. Ada has left Halden.",
    },
    "facts": [
        {"relation": "sold", "participants": ["Mira", "crane", "Bo"], "start": "2024-06-11"},
        {"relation": "works_at", "participants": ["Ada", "Halden"], "ended": True},
        {"relation": "owns", "participants": ["Mira", "crane"], "ended": True, "optional": True},
    ],
}


@pytest.fixture
def evaluate(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["whilom", "eval", "extraction", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code, json.loads(capsys.readouterr().out)

    return run


def shares(figures):
    return {name: (each["right"], each["of"]) for name, each in figures.items() if isinstance(each, dict)}


def test_a_models_answers_to_the_exported_prompts_are_scored(evaluate, file):
    cases = file(SALE)
    _, request = evaluate(cases, "--split", "all", "--prompts")
    reply = facts(
        fact("I sold a crane to Bo", "sold", status="happened", seller="I", item="a crane", buyer="Bo"),
        fact("Ada has left Halden.", "works_at", person="Ada", employer="Halden"),
    )
    replies = file({"custom_id": request["custom_id"], "response": {"body": reply.body}}, name="replies.jsonl")
    status, figures = evaluate(cases, "--split", "all", "--replies", replies, "--json")
    assert (status, figures["extractor"], figures["input_tokens"]) == (0, "LLM m", 100)
    assert shares(figures) == {
        "statement_precision": (2, 3),
        "statement_recall": (1, 2),
        "participant_precision": (1, 1),
        "participant_recall": (1, 1),
        "date_precision": (0, 0),
        "date_recall": (0, 1),
        "whole_facts": (1, 2),
    }


def test_an_answer_to_another_prompt_is_a_failure(evaluate, file):
    replies = file({"custom_id": "stale", "response": {"body": facts().body}}, name="replies.jsonl")
    status, figures = evaluate(file(SALE), "--split", "all", "--replies", replies, "--json")
    assert (status, figures["failed"], shares(figures)["statement_recall"]) == (1, 1, (0, 2))


def test_a_qualifier_may_land_in_a_claims_period(evaluate, file):
    listed = {"subject": "Ada", "predicate": "employer", "object": "Halden", "qualifiers": [["start time", "2019"]]}
    lines = [{"text": f"Ada joined Halden in {year} .", "facts": [listed]} for year in (2019, 2021)]
    assert shares(evaluate(file(*lines), "--split", "all", "--json")[1])["whole_facts"] == (1, 2)


def test_the_bundled_set_has_two_halves_of_distinct_passages():
    cases = list(read_cases(None))
    assert len({case.message.text for case in cases}) == len(cases) >= 150
    assert {case.split for case in cases} == {"dev", "test"}
