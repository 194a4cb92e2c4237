"""Recall's figures and misses, for programs and for people."""

from collections.abc import Sequence

import numpy
from pydantic import BaseModel

from whilom.tools.evaluation.estimates import INTERVALS, By, Estimate, Latency, groups, table
from whilom.tools.evaluation.recall import CONSOLIDATED, OURS, Method, Result
from whilom.tools.wording.text import block

_HEADINGS = {
    "recall": "Evidence found in the first {k}",
    "whole": "Questions with all of their evidence in the first {k}",
    "in_budget": "Evidence found within {budget:,} tokens",
    "in_context": "Evidence in a context of {budget:,} tokens",
    "sessions": "Evidence sessions reached by the first {k}",
}
_MISSING_CHARACTERS, _RETURNED_CHARACTERS = 1_000, 160


class Row(BaseModel):
    by: By
    name: str
    questions: int
    systems: dict[str, Estimate]
    best_baseline: str | None
    lead: Estimate | None
    """Over the best baseline, question by question."""


class Empty(BaseModel):
    count: int
    of: int


class Figures(BaseModel):
    k: int
    budget: int
    depth: int
    questions: int
    unknown_evidence: int
    measures: dict[str, list[Row]]
    latency_ms: Latency
    returned_nothing: dict[str, Empty]


def figures(results: Sequence[Result], method: Method) -> Figures:
    scored = {name: [each for each in results if name in each.scores[OURS]] for name in _HEADINGS}
    return Figures(
        k=method.k,
        budget=method.budget,
        depth=method.depth,
        questions=len(results),
        unknown_evidence=sum(len(each.question.unknown) for each in results),
        measures={name: [_row(name, *group) for group in groups(own)] for name, own in scored.items() if own},
        latency_ms=Latency.of([each.seconds for each in results]),
        returned_nothing={
            "answerable": _empty([each for each in results if each.question.is_answerable]),
            "unanswerable": _empty([each for each in results if not each.question.is_answerable]),
        },
    )


def tables(shown: Figures) -> str:
    parts = [
        table(_HEADINGS[name].format(k=shown.k, budget=shown.budget), [_columns(rows[0]), *map(_cells, rows)])
        for name, rows in shown.measures.items()
    ]
    nothing = [f"{each.count:,} of {each.of:,} {name}" for name, each in shown.returned_nothing.items() if each.of]
    lines = [
        f"Questions: {shown.questions:,}. {INTERVALS}",
        shown.latency_ms.spelled(),
        f"Returned nothing: for {', and for '.join(nothing)}.",
    ]
    if shown.unknown_evidence:
        lines.append(f"Evidence ids that the space does not have, counted as missed: {shown.unknown_evidence:,}.")
    return "\n\n".join([*parts, "\n".join(lines)])


def miss_fields(result: Result) -> dict[str, object]:
    return {
        "place": result.question.place,
        **result.question.given.model_dump(exclude_defaults=True),
        "missing": [{"id": id_, "text": text} for id_, text in result.missing.items()],
        "returned": [{"ids": hit.sources, "text": hit.text} for hit in result.returned],
    }


def miss(result: Result) -> str:
    question, given = result.question, result.question.given
    lines = [] if question.is_answerable else ["it has no answer, yet recall returned something"]
    lines += [f"answer: {' | '.join(question.answers)}"] if question.answers else []
    for id_, text in result.missing.items():
        lines.append(f"missing {id_}: {_cut(text, _MISSING_CHARACTERS) if text is not None else '(not in the space)'}")
    for rank, hit in enumerate(result.returned, start=1):
        mark = " " if set(hit.sources).isdisjoint(given.evidence) else "*"
        lines.append(f"{mark}{rank:>3}. {', '.join(hit.sources)}: {_cut(hit.text, _RETURNED_CHARACTERS)}")
    return block(question.heading, *lines)


def _row(measure: str, by: By, name: str, results: Sequence[Result]) -> Row:
    values = {system: [each.scores[system][measure] for each in results] for system in results[0].scores}
    systems = {system: Estimate.of(own) for system, own in values.items()}
    best = max(
        (each for each in systems if each not in (OURS, CONSOLIDATED)),
        key=lambda each: systems[each].mean,
        default=None,
    )
    lead = Estimate.of(numpy.subtract(values[OURS], values[best]).tolist()) if best else None
    return Row(by=by, name=name, questions=len(results), systems=systems, best_baseline=best, lead=lead)


def _empty(results: Sequence[Result]) -> Empty:
    return Empty(count=sum(each.is_empty for each in results), of=len(results))


def _columns(row: Row) -> list[str]:
    return ["", "n", *row.systems, "lead over the best" if row.lead else ""]


def _cells(row: Row) -> list[str]:
    estimates = (each.spelled() for each in row.systems.values())
    return [row.name, f"{row.questions:,}", *estimates, row.lead.spelled("+") if row.lead else ""]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."
