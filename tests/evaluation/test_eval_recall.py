"""`whilom eval recall`. The questions are so plain that their scores do not depend on how recall is tuned."""

import json

import pytest

from support.scripted_model import content
from support.shapes import lives
from whilom.tools.evaluation.recall import RecallExam

CELLO = {"question": "Who plays the cello?", "evidence": ["cello"], "kind": "one"}
KAYAK = {"question": "What about the kayak?", "evidence": ["kayak", "paddle"], "kind": "two"}


def means(report, measure, system="whilom"):
    return {row["name"]: row["systems"][system]["mean"] for row in report["measures"][measure]}


def test_a_folder_is_loaded_scored_and_deleted(bench, evaluate, folder):
    before = bench.spaces()
    path = folder(episodes=True, questions=[CELLO, {**KAYAK, "kind": "TWO"}], notes=["not an episode"])
    done = evaluate("recall", path, "--k", 1, "--json")

    assert done.status == 0, done.err
    for system in ("whilom", "bm25", "vectors", "fusion"):
        assert means(done.report, "recall", system) == {"all": 0.75, "one": 1, "two": 0.5}
        assert means(done.report, "whole", system) == {"all": 0.5, "one": 1, "two": 0}
        assert means(done.report, "in_budget", system) == {"all": 1, "one": 1, "two": 1}
    assert done.report["measures"]["recall"][0]["systems"]["whilom"] == {"mean": 0.75, "low": 0.5, "high": 1}
    assert 0 < done.report["latency_ms"]["p50"] <= done.report["latency_ms"]["p95"]
    assert bench.spaces() == before


def test_contexts_and_consolidation_are_scored_beside_plain_recall(bench, evaluate, folder):
    bench.script = lambda _: content(json.dumps({"title": "Hobbies", "text": "People tell of their hobbies."}))
    path = folder(episodes=True, questions=[CELLO, KAYAK])
    done = evaluate(
        "recall", path, "--k", 2, "--context", "--consolidation", "--budget", 130, "--baselines", "none", "--json"
    )

    assert done.report["questions"] == 2
    for system in ("whilom", "consolidated"):
        assert means(done.report, "recall", system)["all"] == 1
        assert means(done.report, "in_context", system)["one"] == 1
    assert "give one" in evaluate("recall", path, "--consolidation", "--space", "mine").err


def test_a_loaded_space_is_only_read(bench, loaded, evaluate, folder):
    space = bench.client.space(loaded)
    revision = space.recall("cello").revision
    path = folder("evaluated", questions=[KAYAK], episodes=[{"text": "Never stored."}])
    done = evaluate("recall", path, "--space", "test-{name}", "--budget", 12, "--baselines", "bm25", "--json")

    assert means(done.report, "recall")["all"] == 1
    assert means(done.report, "in_budget")["all"] == means(done.report, "in_budget", "bm25")["all"] == 0.5
    assert space.recall("cello").revision == revision


def test_the_parts_are_fixed_by_each_questions_exact_text(loaded, evaluate, folder):
    path = folder(questions=[{**CELLO, "question": f"Cello {n}? ", "kind": str(n)} for n in range(6)])
    flags = ("--space", loaded, "--baselines", "none", "--json")
    asked = {part: evaluate("recall", path, "--split", part, *flags).report for part in ("dev", "test")}

    assert list(means(asked["test"], "recall")) == ["all", "3"]
    assert list(means(asked["dev"], "recall")) == ["all", "0", "1", "2", "4", "5"]


def test_bad_lines_and_unknown_evidence_are_named_and_the_rest_is_scored(loaded, evaluate, folder):
    lost = {"question": "Who bakes sourdough?", "evidence": ["bread", "loaf"]}
    path = folder(questions=[lost, "{oops", {**CELLO, "evidnce": []}, {**CELLO, "valid_at": "soon"}])
    done = evaluate("recall", path, "--space", loaded, "--baselines", "none", "--misses")

    assert done.status == 1
    assert "questions.jsonl:1: no episode has the id 'loaf'" in done.err.replace('"', "'")
    assert all(f"questions.jsonl:{line}: " in done.err for line in (2, 3, 4))
    assert "missing loaf: (not in the space)" in done.out
    assert "*  1. bread: My sourdough needs 12 hours." in done.out
    assert "  all  1  0.500 (0.50, 0.50)" in done.out


def test_empty_replies_are_counted_apart_for_questions_with_no_answer(loaded, evaluate, folder):
    early = {"known_at": "r0"}
    path = folder(questions=[CELLO, CELLO | early, {"question": "Who sings?", "answer": " ", **early}])
    report = evaluate("recall", path, "--space", loaded, "--baselines", "bm25", "--misses", "--json").report

    assert report["returned_nothing"] == {"answerable": {"count": 1, "of": 2}, "unanswerable": {"count": 1, "of": 1}}
    assert means(report, "recall")["all"] == means(report, "recall", "bm25")["all"] == 0.5
    assert [each["missing"] for each in report["misses"]] == [
        [{"id": "cello", "text": "I play the cello in an orchestra."}]
    ]


def test_claims_are_scored_as_facts_at_each_questions_time(evaluate, folder):
    homes = [
        {"id": city, "predicate": "berths_in", "roles": {"boat": "Norna", "port": city}, "valid_from": year}
        for city, year in (("Turku", "2015"), ("Ghent", "2020"))
    ]
    asked = {"question": "Where does Norna berth?", "valid_at": "2022"}
    path = folder(claims=homes, questions=[{**asked, "evidence": city, "kind": city} for city in ("Turku", "Ghent")])
    (path / "ontology.yaml").write_text("predicates: {berths_in: {kind: state, one_per: [boat]}}")
    report = evaluate("recall", path, "--baselines", "bm25", "--json").report

    assert means(report, "recall") == means(report, "recall", "bm25") == {"all": 0.5, "ghent": 1, "turku": 0}


def test_a_document_or_a_mail_is_named_by_its_path_in_the_folder(evaluate, folder):
    path = folder(questions=[{"question": "What does the crane lift?", "evidence": ["notes\\crane.md", "re.eml"]}])
    (path / "notes").mkdir()
    (path / "notes/crane.md").write_text("The crane lifts timber.")
    (path / "re.eml").write_text("From: bo@example.com\nMessage-ID: <1@example.com>\n\nThe crane lifts steel too.")
    report = evaluate("recall", path, "--baselines", "none", "--json").report

    assert (means(report, "recall"), report["unknown_evidence"]) == ({"all": 1}, 0)


def test_a_kept_space_is_used_again_until_its_files_change(bench, evaluate, folder):
    before, counts = bench.spaces(), []
    for city in ("Turku", "Turku", "Ghent"):
        path = folder(claims=[lives(city, "home")], questions=[{"question": "Where is Mira?", "evidence": "home"}])
        assert evaluate("recall", path, "--keep", "--baselines", "none").status == 0
        counts.append(len(bench.spaces() - before))
    assert counts == [1, 1, 2]


def test_an_interrupted_run_deletes_its_space(bench, evaluate, folder, monkeypatch):
    def interrupt(*_):
        during.append(bench.spaces())
        raise KeyboardInterrupt

    before, during = bench.spaces(), []
    monkeypatch.setattr(RecallExam, "__call__", interrupt)
    done = evaluate("recall", folder(claims=[lives("Turku")], questions=[CELLO]), "--baselines", "none")

    assert done.status != 0
    assert len(during[0] - before) == 1
    assert bench.spaces() == before


def test_longmemeval_is_scored_by_turn_and_by_session(evaluate, longmemeval):
    answerable, unanswerable = json.loads(longmemeval.read_text())
    instances = [{**unanswerable, "haystack_dates": []}, {**answerable, "answer": "três"}]
    longmemeval.write_text(json.dumps(instances, ensure_ascii=False), encoding="latin-1")
    done = evaluate("recall", longmemeval, "--encoding", "latin-1", "--k", 1, "--baselines", "bm25", "--json")

    assert means(done.report, "recall") == means(done.report, "sessions") == {"all": 1, "single-session-user": 1}
    assert done.status == 1
    assert "question 1: " in done.err
    assert "equally long" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "no such folder"),
        (["bare"], "no questions.jsonl in or under it"),
        (["sets/a"], "it holds only questions"),
        (["sets", "--space", "one"], "write {name} in --space"),
        (["sets/a", "--space", "absent"], "absent"),
        (["sets/a", "--space", "one", "--keep"], "nothing to --keep"),
        (["sets/a", "--depth", 99], "depth"),
        (["bare/other.jsonl"], "not LongMemEval's JSON array"),
        (["blank"], "no question was asked"),
    ],
)
def test_a_mistake_is_named_before_anything_is_loaded(bench, evaluate, folder, monkeypatch, arguments, message):
    monkeypatch.chdir(folder("bare", other=[CELLO]).parent)
    for name, questions in {"sets/a": [CELLO], "sets/b": [CELLO], "blank": []}.items():
        folder(name, questions=questions)
    before = bench.spaces()
    done = evaluate("recall", *arguments, "--baselines", "none")

    assert (done.status, done.out, bench.spaces()) == (1, "", before)
    assert message in done.err
