"""Puts a question to Ask, and scores the reply against its answer and its evidence."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from whilom.client import Reason, Space, WhilomError
from whilom.providers.failures import ModelError
from whilom.tools.evaluation.estimates import share
from whilom.tools.evaluation.grading import Judge, Verdict, overlap
from whilom.tools.evaluation.sets import Question
from whilom.v1.ask_pb2 import AskOutcome, AskStep, Citation, Sentence

_MODELS_FAILURES = (Reason.LLM_UNAVAILABLE, Reason.LLM_REFUSED)


@dataclass(slots=True)
class Result:
    question: Question
    steps: list[AskStep] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    outcome: AskOutcome | None = None
    """None if Ask failed."""
    seconds: float = 0.0
    verdict: Verdict | None = None
    failure: str = ""
    """Of Ask's model, or of the judge."""
    scores: dict[str, float] = field(default_factory=dict)
    """By each measure that the question has the labels for."""

    @property
    def reply(self) -> str:
        return " ".join(each.text for each in self.sentences)

    @property
    def cited(self) -> set[str]:
        return _sources(citation for each in self.sentences for citation in each.citations)

    @property
    def read(self) -> set[str]:
        return _sources(citation for each in self.steps for citation in each.found)

    @property
    def is_miss(self) -> bool:
        """By the best measure that it has."""
        return next((self.scores[each] < 1 for each in ("judged", "matched", "cited") if each in self.scores), False)


def examine(space: Space, max_steps: int, judge: Judge | None, question: Question) -> Result:
    result = _asked(space, max_steps, question)
    result.scores = _answer_scores(result, judge) | _evidence_scores(result)
    return result


def _asked(space: Space, max_steps: int, question: Question) -> Result:
    given, result, started = question.given, Result(question), time.perf_counter()
    try:
        for event in space.ask(given.question, max_steps=max_steps, asked_at=given.asked_at, **question.bounds):
            if event.HasField("step"):
                result.steps.append(event.step)
            elif event.HasField("sentence"):
                result.sentences.append(event.sentence)
            elif event.HasField("outcome"):
                result.outcome = event.outcome
    except WhilomError as error:
        if error.reason not in _MODELS_FAILURES:
            raise
        # It stays in the count: leaving out what a model cannot handle would raise its score.
        result.failure = f"{error}; it counts as wrong"
    result.seconds = time.perf_counter() - started
    return result


def _answer_scores(result: Result, judge: Judge | None) -> dict[str, float]:
    question = result.question
    if not question.is_answerable:
        is_right = float(result.outcome is not None and result.outcome.unknown)
        return dict.fromkeys(["matched", "abstained", *(["judged"] if judge else [])], is_right)
    scores = {"answered": float(bool(result.sentences))}
    if question.answers:
        scores["overlap"] = overlap(question.answers, result.reply)
        scores["matched"] = float(scores["overlap"] == 1)
        if judge:
            scores |= _judged(result, judge)
    return scores


def _judged(result: Result, judge: Judge) -> dict[str, float]:
    if not result.sentences:
        return {"judged": 0.0}
    try:
        result.verdict = judge.verdict(result.question.given.question, result.question.answers, result.reply)
    except ModelError as error:
        result.failure = f"the judge failed: {error}; the reply is left unjudged"
        return {}
    return {"judged": float(result.verdict.correct)}


def _evidence_scores(result: Result) -> dict[str, float]:
    if not (evidence := set(result.question.given.evidence)):
        return {}
    scores = {"read": share(evidence, result.read), "cited": share(evidence, result.cited)}
    return scores | ({"precision": share(result.cited, evidence)} if result.cited else {})


def _sources(citations: Iterable[Citation]) -> set[str]:
    return {each.source_id for each in citations}
