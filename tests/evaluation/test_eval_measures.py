"""The parts of the evaluations that need no service."""

import io
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whilom.tools.evaluation.baselines import Baselines
from whilom.tools.evaluation.estimates import Estimate
from whilom.tools.evaluation.grading import overlap
from whilom.tools.evaluation.holdings import Hit
from whilom.tools.evaluation.longmemeval import read_haystacks
from whilom.tools.evaluation.sets import Question, QuestionLine


@pytest.mark.parametrize(
    ("answer", "reply", "expected"),
    [
        ("the Anglican Communion", "It is in an anglican communion.", 1),
        ("Newton D . Baker", "Newton D. Baker owned it.", 1),
        ("running and pottery", "She runs.", 0.5),
        ("7 May 2023", "On May 7th, 2023.", 1),
        ("7 May 2023", "On 2023-05-07.", 1),
        ("2023-02-07", "On 7 Feb 2023.", 1),
        ("before 9 June 2023", "After 9 June 2023.", 0.75),
        ("273,282", "It has 273282 people.", 1),
        ("7th", "It came 7.", 1),
        ("1200", "It has 12.", 0),
        ("6.8", "It is 8.6 or 6 long.", 0),
        (35.0, "There are thirty-five.", 1),
        (3, "There are 35.", 0),
        (0, "There are 0.", 1),
        (False, "No, she did not.", 1),
        ("no", "Nobody knows.", 0),
        (["UK", "United Kingdom"], "The United Kingdom.", 1),
        ([["Ada", "Bo"]], "Ada came.", 0.5),
        ("Zürich", "In Zu\u0308rich.", 1),
        ("猫", "她养了一只猫。", 1),
        ("A", "B", 0),
        ("?", "", 0),
    ],
)
def test_overlap_compares_words_and_numbers_however_they_are_spelt(answer, reply, expected):
    question = Question("", QuestionLine(question="?", answer=answer))
    assert overlap(question.answers, reply) == expected


@settings(max_examples=60)
@given(st.text("aB 19.,-:/?é猫²").filter(str.strip))
def test_an_answer_matches_itself_and_never_silence(answer):
    assert (overlap([answer], answer), overlap([answer], "")) == (1, 0)


def test_the_interval_of_a_share_is_as_wide_as_theory_says():
    values = [1.0] * 320 + [0.0] * 80
    estimate, margin = Estimate.of(values), 1.96 * math.sqrt(0.8 * 0.2 / 400)

    assert (estimate.low, estimate.mean, estimate.high) == pytest.approx((0.8 - margin, 0.8, 0.8 + margin), abs=0.005)
    assert Estimate.of(values[::-1]) == estimate


def test_bm25_prefers_the_rare_word_and_returns_nothing_that_lacks_them_all():
    texts = ["red boat", "red car", "blue kayaks", "green door"]
    baselines = Baselines([(Hit((text,), text), text) for text in texts], None)

    assert [hit.text for hit in baselines.search("A red kayak?")["bm25"]] == ["blue kayaks", "red boat", "red car"]
    assert baselines.search("zebra") == Baselines([], None).search("red") == {"bm25": []}


def test_longmemevals_sessions_are_told_in_order_and_without_their_labels(longmemeval):
    answerable, unanswerable = read_haystacks("file", io.BytesIO(longmemeval.read_bytes()))

    assert [(each.id, each.role, each.time[:16]) for each in answerable.episodes] == [
        ("s2:1", "user", "2023-04-01T09:00"),
        ("s2:2", "assistant", "2023-04-01T09:00"),
        ("s1:1", "user", "2023-05-20T02:21"),
    ]
    assert "answer" not in "".join(each.model_dump_json() for each in answerable.episodes)
    assert (answerable.questions[0].given.evidence, answerable.questions[0].answers) == (("s1:1",), ["3"])
    assert not unanswerable.questions[0].is_answerable


def test_a_file_cut_short_gives_its_whole_questions_and_then_an_error(longmemeval):
    first, failure = read_haystacks("file", io.BytesIO(longmemeval.read_bytes()[:-100]))

    assert first.name == "q1"
    assert "JSON" in str(failure)
