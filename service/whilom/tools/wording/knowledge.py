"""Facts, passages and episodes."""

from collections.abc import Mapping

from whilom.tools.wording.text import block, instant, numbered, printable
from whilom.v1 import knowledge_pb2, reads_pb2

_MOST_QUOTES = 2


def fact(source: knowledge_pb2.Fact, with_id: bool = True) -> str:
    notes = source.valid.text + ", upcoming" * source.upcoming + ", planned" * source.planned
    parts = [f"{each.role}: {each.name}" for each in source.participants]
    parts += [f"{each.name}: {each.text}" for each in source.values]
    details = [f"{source.predicate}({', '.join(parts)})" + (f"  id {source.id}" if with_id else "")]
    details += [evidence(each, source.text) for each in source.evidence[:_MOST_QUOTES]]
    if source.evidence_count > _MOST_QUOTES:
        details.append(f"and {source.evidence_count - _MOST_QUOTES:,} more")
    if source.HasField("ended_by") and source.ended_by not in source.evidence:
        details.append(f"ended by {evidence(source.ended_by, source.text)}")
    return block(f"{source.text} [{notes}]", *details)


def recalled(response: reads_pb2.RecallResponse, question: str = "") -> str:
    lines = [f"? {printable(question)}"] if question else []
    lines.append(f"Revision r{response.revision}, {_range(response.period)}.")
    lines.append("\nFacts" if response.facts else "\nNo facts.")
    numbers = {each.id: number for number, each in enumerate(response.facts, start=1)}
    names = {each.id: each.name for each in response.entities}
    for each, path in zip(response.facts, response.paths, strict=True):
        lines.append(numbered(numbers[each.id], fact(each) + _route(path, numbers, names)))
    lines.append("\nPassages" if response.passages else "\nNo passages.")
    lines += [numbered(number, passage(each)) for number, each in enumerate(response.passages, start=1)]
    return "\n".join(lines)


def paths(response: reads_pb2.FindPathsResponse) -> str:
    facts = {each.id: each for each in response.facts}
    return "\n".join(
        numbered(
            number,
            "\n".join(printable(f"{facts[id_].text}  [{facts[id_].valid.text}]  id {id_}") for id_ in path.fact_ids),
        )
        for number, path in enumerate(response.paths, start=1)
    )


def episode(source: knowledge_pb2.Episode) -> str:
    time = "undated" if source.time_source == "undated" else source.time
    heading = ", ".join(filter(None, (source.thread, source.speaker or source.role, time, source.title)))
    heading += passed_on(source.carrier)
    return f"{printable(f'{source.id} ({heading})')}\n    {printable(source.text)}"


def evidence(source: knowledge_pb2.Evidence, fact_text: str) -> str:
    who = ", ".join(filter(None, (source.speaker, "undated" if source.undated else f"said {source.said_at[:10]}")))
    who += passed_on(source.carrier)
    return f"{source.source_id} ({who})" + ("" if source.quote == fact_text else f': "{source.quote}"')


def passage(source: knowledge_pb2.Passage) -> str:
    speaker = f"quoted by {source.speaker}" if source.quoted else source.speaker
    time = "undated" if source.undated else source.time[:10]
    notes = ", ".join(filter(None, (speaker, source.title, source.section, time, "outdated" * source.outdated)))
    return printable(f"{source.episode_id} ({notes}{passed_on(source.carrier)}): {source.text}")


def passed_on(source: knowledge_pb2.Carrier) -> str:
    if not source.id:
        return ""
    to = f" to {', '.join(source.recipients)}" if source.recipients else ""
    return f"; passed on by {source.sender or 'someone'}{to} on {source.time[:10]}"


def backlog(source: reads_pb2.Backlog) -> str:
    return f"episodes missing from this answer: {source.unread:,} unread, {source.failed:,} failed; see `whilom jobs`"


def _route(path: knowledge_pb2.Path, numbers: Mapping[str, int], names: Mapping[str, str]) -> str:
    if len(path.fact_ids) < 2:
        return ""
    return f"\n    reached from {numbers[path.fact_ids[-2]]}, through {printable(names[path.entity_ids[-1]])}"


def _range(period: reads_pb2.ValidRange) -> str:
    start, end = (
        instant(getattr(period, name)) if period.HasField(name) else "" for name in ("start_time", "end_time")
    )
    if start and end:
        return f"valid at {start}" if start == end else f"valid from {start} to {end}"
    return f"valid at or after {start}" if start else f"valid up to {end}" if end else "all time"
