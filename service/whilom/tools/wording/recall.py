"""What recall found, with how it found it."""

from collections.abc import Iterator, Mapping

from whilom.tools.wording.knowledge import fact, passage
from whilom.tools.wording.memory import node
from whilom.tools.wording.text import instant, numbered, printable
from whilom.v1 import knowledge_pb2, reads_pb2

_ORDERS = {
    reads_pb2.TIME_ORDER_FIRST: "the earliest",
    reads_pb2.TIME_ORDER_LATEST: "the latest",
    reads_pb2.TIME_ORDER_DATED: "what gives a time",
}


def recalled(response: reads_pb2.RecallResponse, question: str = "") -> str:
    lines = [f"? {printable(question)}"] if question else []
    spans_spaces = len(response.revisions) > 1
    revisions = ", ".join(f"{space}@r{number}" for space, number in sorted(response.revisions.items()))
    read = f"Revisions {revisions}" if spans_spaces else f"Revision r{response.revision}"
    lines.append(printable(f"{read}, {_range(response.period)}."))
    if response.HasField("understood"):
        lines.append(printable(_understood(response.understood)))
    if response.summaries:
        lines += ["\nSummaries", *(numbered(n, node(each)) for n, each in enumerate(response.summaries, start=1))]
    lines.append("\nFacts" if response.facts else "\nNo facts.")
    numbers = {each.id: number for number, each in reversed(list(enumerate(response.facts, start=1)))}
    names = {each.id: each.name for each in response.entities}
    for number, (each, path) in enumerate(zip(response.facts, response.paths, strict=True), start=1):
        replaced = (f"replaced: {old.text} [{old.valid.text}]" for old in each.replaced)
        lines.append(_result(number, fact(each), *replaced, *_route(path, numbers, names), *_notes(each, spans_spaces)))
    lines.append("\nPassages" if response.passages else "\nNo passages.")
    for number, found in enumerate(response.passages, start=1):
        hops = ", then ".join(f"from {hop.source_id}, through {hop.through}" for hop in found.path)
        lines.append(_result(number, passage(found), hops and f"reached {hops}", *_notes(found, spans_spaces)))
    return "\n".join(lines)


def _result(number: int, text: str, *details: str) -> str:
    return numbered(number, "\n    ".join([text, *map(printable, filter(None, details))]))


def _route(path: knowledge_pb2.Path, numbers: Mapping[str, int], names: Mapping[str, str]) -> Iterator[str]:
    if source := (numbers[path.fact_ids[-2]] if len(path.fact_ids) > 1 else path.source_id):
        # An entity that stands for a claim takes no role in that claim's fact.
        yield f"reached from {source}, through {names.get(path.entity_ids[-1], 'what it says')}"


def _notes(result: knowledge_pb2.Fact | knowledge_pb2.Passage, with_space: bool) -> Iterator[str]:
    if with_space:
        yield f"in {result.space}"
    if result.HasField("standing"):
        standing = result.standing
        yield f"helped {standing.helped:,}, wrong {standing.wrong:,}" + ", pinned" * standing.pinned
    if parts := sorted(result.score_parts.items(), key=lambda part: (-part[1], part[0])):
        yield f"score {result.score:.2f}: " + ", ".join(f"{name} {part:+.2f}" for name, part in parts)


def _understood(time: reads_pb2.UnderstoodTime) -> str:
    start, end = _ends(time)
    period = _stretch(start, end) if start or end else ""
    meaning = ", ".join(filter(None, (_ORDERS.get(time.order), period, time.dated_by and f"going by {time.dated_by}")))
    return f'Understood "{time.phrase}" as {meaning}.'


def _range(period: reads_pb2.ValidRange) -> str:
    start, end = _ends(period)
    return f"valid {_stretch(start, end)}" if start or end else "all time"


def _ends(period: reads_pb2.ValidRange | reads_pb2.UnderstoodTime) -> tuple[str, str]:
    start = instant(period.start_time) if period.HasField("start_time") else ""
    return start, instant(period.end_time) if period.HasField("end_time") else ""


def _stretch(start: str, end: str) -> str:
    if start and end:
        return f"at {start}" if start == end else f"from {start} to {end}"
    return f"at or after {start}" if start else f"up to {end}"
