"""`whilom eval answers`, through the real Ask. Only the model's replies are scripted."""

import json

import pytest

from support.answers import gives_up, says
from support.commands import run_command
from support.scripted_model import content, error
from support.shapes import lives

RIGHT = {"question": "How long does the sourdough need?", "answer": "twelve hours", "evidence": ["bread"], "id": "q1"}
WRONG = {"question": "Who sold Lu her kayak?", "answer": "Remo", "evidence": ["kayak"], "kind": "wrong"}
SILENT = {"question": "Who plays the cello?", "answer": "Ada", "evidence": ["cello"], "kind": "silent"}
ABSENT = {"question": "Who plays the oboe?", "kind": "absent"}
INVENTED = {"question": "Who conducts the orchestra?", "kind": "invented"}
SCRIPTS = {
    RIGHT["question"]: says("It needs 12 hours.", "needs 12 hours"),
    WRONG["question"]: says("Lu capsized near Turku.", "capsized near Turku"),
    INVENTED["question"]: says("Ada is in the orchestra.", "in an orchestra"),
    "How many canoes do I own?": says("You own 3 canoes.", "I own 3 canoes"),
}


def scripted(call):
    return SCRIPTS.get(call.lines[-1]["question"], gives_up)(call)


def means(report, row="all"):
    measures = next(each["measures"] for each in report["rows"] if each["name"] == row)
    return {name: (round(each["mean"], 2), each["questions"]) for name, each in measures.items()}


def judge_settings(model):
    return {"llm_model": "judge", "llm_base_url": model.url, "llm_requests_per_minute": 1e6, "job_retry_seconds": 0.01}


def verdict(is_correct):
    return content(json.dumps({"reason": "So it seems.", "correct": is_correct}))


@pytest.fixture(autouse=True)
def _script(bench):
    bench.script = scripted


def test_answers_citations_and_abstentions_are_scored(loaded, evaluate, folder):
    path = folder(questions=[RIGHT, WRONG, SILENT, ABSENT, INVENTED])
    done = evaluate("answers", path, "--space", loaded, "--misses", "--json")

    assert done.status == 0, done.err
    assert means(done.report) == {
        "matched": (0.4, 5),
        "overlap": (0.33, 3),
        "answered": (0.67, 3),
        "abstained": (0.5, 2),
        "read": (1, 3),
        "cited": (0.33, 3),
        "precision": (0.5, 2),
    }
    assert means(done.report, "absent") == {"matched": (1, 1), "abstained": (1, 1)}
    assert [(each["kind"], each["cited"]) for each in done.report["misses"]] == [
        ("wrong", ["paddle"]),
        ("silent", []),
        ("invented", ["cello"]),
    ]
    assert done.report["per_question"]["input_tokens"] == 100


def test_a_miss_tells_whether_the_evidence_was_read(loaded, evaluate, folder):
    done = evaluate("answers", folder(questions=[RIGHT, WRONG]), "--space", loaded, "--misses")

    assert RIGHT["question"] not in done.out
    for line in ("answer: Remo", "reply: Lu capsized near Turku.", "evidence read, and not cited: kayak"):
        assert f"\n    {line}\n" in done.out
    assert "matched    2  0.500 (0.00, 1.00)" in done.out


def test_the_judge_marks_only_replies_and_its_failure_is_no_verdict(loaded, evaluate, folder, model):
    model.script = lambda call: error(500) if call.lines[0]["question"] == RIGHT["question"] else verdict(True)
    path = folder(questions=[RIGHT, WRONG, SILENT, ABSENT])
    done = evaluate("answers", path, "--space", loaded, "--judge", "--json", **judge_settings(model))

    assert model.calls[-1].lines == [
        {"question": WRONG["question"], "expected": ["Remo"], "reply": "Lu capsized near Turku."}
    ]
    assert (means(done.report)["judged"], means(done.report)["matched"]) == ((0.67, 3), (0.5, 4))
    assert (done.status, done.report["unjudged"], done.report["failed"]) == (1, 1, 0)
    assert "questions.jsonl:1: the judge failed" in done.err


def test_a_failed_ask_is_wrong_even_with_no_answer_and_five_in_a_row_end_the_run(bench, evaluate, folder):
    bench.script, before = lambda _: error(500), bench.spaces()
    path = folder(claims=[lives("Turku")], questions=[{"question": "Where does Mira live?"}] * 7)
    done = evaluate("answers", path, "--json")

    assert (done.status, done.report["failed"], means(done.report)["abstained"]) == (1, 5, (0, 5))
    assert "5 questions in a row failed" in done.err
    assert bench.spaces() == before


def test_longmemeval_replies_are_saved_for_its_own_scorer(bench, evaluate, longmemeval, tmp_path):
    days, saved = set(), tmp_path / "replies.jsonl"
    bench.script = lambda call: days.add(call.lines[-1]["today"]) or scripted(call)
    done = evaluate("answers", longmemeval, "--save", saved, "--json")

    lines = [json.loads(line) for line in saved.read_text().splitlines()]
    assert [(each["question_id"], each["hypothesis"]) for each in lines] == [
        ("q1", "You own 3 canoes."),
        ("q1_abs", "I do not know."),
    ]
    assert (means(done.report)["matched"], means(done.report)["cited"]) == ((1, 2), (1, 1))
    assert days == {"2023-05-30 Tuesday"}


def test_a_mistake_is_named_before_anything_is_loaded(evaluate, folder, model):
    path = folder(episodes=True, questions=[RIGHT])
    model.always(error(401))
    runs = {
        "set WHILOM_LLM_MODEL": evaluate("answers", path, "--judge"),
        "the judge failed": evaluate("answers", path, "--judge", **judge_settings(model)),
        "steps": evaluate("answers", path, "--max-steps", 99),
        "cannot create it": evaluate("answers", path, "--save", path / "questions.jsonl"),
    }
    for message, done in runs.items():
        assert (done.status, done.out, len(done.err.splitlines())) == (1, "", 1)
        assert message in done.err
    assert json.loads((path / "questions.jsonl").read_text()) == RIGHT


def test_a_service_with_no_model_says_so_before_anything_is_loaded(services, folder, capsys):
    services.start()
    path = folder(episodes=True, questions=[RIGHT])
    done = run_command(capsys, "eval", "answers", path, "--address", services.address)

    assert (done.status, len(done.err.splitlines())) == (1, 1)
    assert "Ask needs an LLM" in done.err
