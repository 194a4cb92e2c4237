"""Ask's figures and misses, for programs and for people."""

from collections.abc import Sequence
from statistics import fmean

from pydantic import BaseModel

from whilom.tools.evaluation.answers import Result
from whilom.tools.evaluation.estimates import INTERVALS, By, Estimate, Latency, groups, table
from whilom.tools.wording.text import block

_MEANINGS = {
    "judged": "right, by the judge's verdict",
    "matched": "right, by having every word of the answer",
    "overlap": "share of the answer's words that the reply has",
    "answered": "replied, where there is an answer",
    "abstained": "did not know, where there is no answer",
    "read": "share of the evidence that the model was shown",
    "cited": "share of the evidence that the reply cites",
    "precision": "share of the cited sources that are evidence",
}
_BY_GROUP = ("judged", "matched", "read", "cited")


class Score(Estimate):
    questions: int


class Row(BaseModel):
    by: By
    name: str
    questions: int
    measures: dict[str, Score]


class Figures(BaseModel):
    judge: str | None
    questions: int
    failed: int
    unjudged: int
    unknown_evidence: int
    rows: list[Row]
    latency_ms: Latency | None
    per_question: dict[str, float]
    """Means over the calls that ended well, since only those tell their cost."""


def figures(results: Sequence[Result], judge: str | None) -> Figures:
    costs = [cost for each in results if (cost := _cost(each))]
    return Figures(
        judge=judge,
        questions=len(results),
        failed=len(results) - len(costs),
        unjudged=sum(bool(each.outcome and each.failure) for each in results),
        unknown_evidence=sum(len(each.question.unknown) for each in results),
        rows=[_row(*group) for group in groups(results)],
        latency_ms=Latency.of([each.seconds for each in results if each.outcome]) if costs else None,
        per_question={name: round(fmean(each[name] for each in costs), 2) for name in (costs[0] if costs else ())},
    )


def tables(shown: Figures) -> str:
    whole, *parts = shown.rows
    scores = [[name, f"{each.questions:,}", each.spelled(), _MEANINGS[name]] for name, each in whole.measures.items()]
    written = [table("All questions", [["", "n", "", ""], *scores])]
    if parts:
        columns = [name for name in _BY_GROUP if name in whole.measures]
        written.append(table("By group", [["", "n", *columns], *(_cells(row, columns) for row in parts)]))
    counts = {
        "Ask failed, counted as wrong": shown.failed,
        "The judge failed, left out of judged": shown.unjudged,
        "Evidence ids that the space does not have, counted as missed": shown.unknown_evidence,
    }
    lines = [f"Questions: {shown.questions:,}. {INTERVALS}"]
    lines += [f"Judge: {shown.judge}."] if shown.judge else []
    if shown.latency_ms:
        costs = (f"{mean:,.1f} {name.replace('_', ' ')}" for name, mean in shown.per_question.items())
        lines += [shown.latency_ms.spelled(), f"For each question: {', '.join(costs)}."]
    lines += [f"{what}: {count:,}." for what, count in counts.items() if count]
    return "\n\n".join([*written, "\n".join(lines)])


def reply_fields(result: Result) -> dict[str, object]:
    """`question_id` and `hypothesis` are what LongMemEval's own scorer reads."""
    question = result.question
    return {
        "question_id": question.given.id or question.place,
        "hypothesis": _reply(result),
        "place": question.place,
        **question.given.model_dump(exclude_defaults=True, exclude={"id"}),
        "steps": [step.match or step.question for step in result.steps],
        "cited": sorted(result.cited),
        "scores": result.scores,
        **({"verdict": result.verdict.reason} if result.verdict else {}),
        **({"failure": result.failure} if result.failure else {}),
    }


def miss(result: Result) -> str:
    question = result.question
    lines = [f"answer: {' | '.join(question.answers)}"] if question.answers else []
    lines += [] if question.is_answerable else ["it has no answer"]
    lines.append(f"reply: {_reply(result)}" if result.outcome else f"failed: {result.failure}")
    lines += [f"judge: {result.verdict.reason}"] if result.verdict else []
    for step in result.steps:
        lines.append(f"step {step.number}: {step.match or step.question} ({step.error or f'{len(step.found)} read'})")
    if result.outcome and result.outcome.dropped:
        lines.append(f"sentences that failed the checks: {result.outcome.dropped}")
    evidence = set(question.given.evidence)
    fates = {
        "evidence cited": evidence & result.cited,
        "evidence read, and not cited": (evidence & result.read) - result.cited,
        "evidence never read": evidence - result.read - result.cited,
        "others cited": result.cited - evidence,
    }
    lines += [f"{fate}: {', '.join(sorted(ids))}" for fate, ids in fates.items() if ids]
    return block(question.heading, *lines)


def _reply(result: Result) -> str:
    return "I do not know." if result.outcome and result.outcome.unknown else result.reply


def _cost(result: Result) -> dict[str, int]:
    if not (outcome := result.outcome):
        return {}
    return {
        "steps": len(result.steps),
        "model_calls": outcome.model_calls,
        "input_tokens": outcome.input_tokens,
        "output_tokens": outcome.output_tokens,
        "dropped_sentences": outcome.dropped,
    }


def _row(by: By, name: str, results: Sequence[Result]) -> Row:
    values = {measure: [each.scores[measure] for each in results if measure in each.scores] for measure in _MEANINGS}
    scores = {key: Score(questions=len(own), **Estimate.of(own).model_dump()) for key, own in values.items() if own}
    return Row(by=by, name=name, questions=len(results), measures=scores)


def _cells(row: Row, columns: Sequence[str]) -> list[str]:
    scores = (row.measures[name].spelled() if name in row.measures else "-" for name in columns)
    return [row.name, f"{row.questions:,}", *scores]
