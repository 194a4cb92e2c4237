"""Runs an extractor over labelled passages, with the checks that follow it in the service."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields

from whilom.domain.claims import Claim
from whilom.domain.ontology import starter_ontology
from whilom.providers.failures import ModelError, Usage
from whilom.tools.evaluation.cases import Case
from whilom.tools.evaluation.scoring import Count, Score, score
from whilom.tools.wording import printable
from whilom_ingest.drafts import Extractor
from whilom_ingest.grounding import ground
from whilom_ingest.wordings import Wordings


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    claims: list[Claim]
    score: Score
    usage: Usage
    failure: str = ""


def evaluate(cases: Iterable[Case], extractor: Extractor) -> Iterator[Result]:
    """A passage that the model fails on counts as one from which nothing was read."""
    wordings = Wordings(starter_ontology())
    for case in cases:
        window = case.window()
        try:
            reading = extractor.read(window, wordings.ontology)
        except ModelError as error:
            yield Result(case, [], score(case, []), error.usage, str(error))
            continue
        claims = [
            claim for _, claim in ground(reading.drafts, window, wordings, extractor.name).claims if claim.gives_facts
        ]
        yield Result(case, claims, score(case, claims), Usage(reading.input_tokens, reading.output_tokens))


def figures(results: Sequence[Result], extractor: str) -> dict[str, object]:
    total, usage = _total(results), sum((each.usage for each in results), Usage())
    counts = {each.name: getattr(total, each.name) for each in fields(total)}
    return {
        "extractor": extractor,
        "passages": len(results),
        "failed": sum(bool(each.failure) for each in results),
        "input_tokens": usage.input_tokens,
        "output_tokens": usage.output_tokens,
        **{name: {"right": count.right, "of": count.of} for name, count in counts.items()},
    }


def table(results: Sequence[Result], extractor: str) -> str:
    total, kinds = _total(results), defaultdict(list)
    for result in results:
        kinds[result.case.kind].append(result)
    rows = [
        ("statements", total.statement_precision, total.statement_recall),
        *(
            (f"  {kind}", (own := _total(kinds[kind])).statement_precision, own.statement_recall)
            for kind in sorted(kinds)
            if kind
        ),
        ("further participants", total.participant_precision, total.participant_recall),
        ("dates", total.date_precision, total.date_recall),
        ("whole facts", Count(), total.whole_facts),
    ]
    lines = [f"{extractor}, on {len(results):,} passages", f"{'':25}{'precision':20}recall"]
    return "\n".join(map(printable, lines + [f"{name:25}{_share(p):20}{_share(r)}" for name, p, r in rows]))


def miss(result: Result) -> str:
    message = result.case.message
    lines = [f"{message.speaker.name if message.speaker else message.role or '-'}: {message.text}"]
    lines += [f"  wanted {label.model_dump_json(exclude_defaults=True)}" for label in result.case.facts]
    for claim in result.claims:
        parts = [
            *(f"{p.role}: {p.mention.name}" for p in claim.participants),
            *(f"{v.name}: {v.text}" for v in claim.values),
        ]
        times = [f"{name} {at}" for name in ("valid_from", "valid_to", "ends") if (at := getattr(claim, name))]
        lines.append(f"  read   {claim.predicate}({', '.join(parts)}) {', '.join(times)}".rstrip())
    return "\n".join(map(printable, lines))


def _total(results: Iterable[Result]) -> Score:
    return sum((each.score for each in results), Score())


def _share(count: Count) -> str:
    return f"{count.right / count.of:.2f} ({count.right}/{count.of})" if count.of else "-"
