"""Replies as lines for people to read."""

import re
import unicodedata
from collections.abc import Mapping
from textwrap import indent

from google.protobuf.timestamp_pb2 import Timestamp

from whilom.v1 import knowledge_pb2, operations_pb2, reads_pb2

_MOST_QUOTES = 2
_MOST_IDS = 3
_JOB_COUNTS = ("queued", "running", "retrying", "waiting_on_quota", "failed", "no_facts", "done")
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    plain = re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)
    return "".join("\ufffd" if c in _REORDERING or unicodedata.category(c) in ("Cc", "Cs") else c for c in plain)


def fact(source: knowledge_pb2.Fact) -> str:
    notes = source.valid.text + (", upcoming" if source.upcoming else "")
    parts = [f"{each.role}: {each.name}" for each in source.participants]
    parts += [f"{each.name}: {each.text}" for each in source.values]
    details = [f"{source.predicate}({', '.join(parts)})"]
    details += [_evidence(each, source.text) for each in source.evidence[:_MOST_QUOTES]]
    if source.evidence_count > _MOST_QUOTES:
        details.append(f"and {source.evidence_count - _MOST_QUOTES:,} more")
    if source.HasField("ended_by") and source.ended_by not in source.evidence:
        details.append(f"ended by {_evidence(source.ended_by, source.text)}")
    return "\n".join([printable(f"{source.text} [{notes}]"), *(f"    {printable(line)}" for line in details)])


def recalled(response: reads_pb2.RecallResponse, question: str = "") -> str:
    lines = [f"? {printable(question)}"] if question else []
    lines.append(f"Revision r{response.revision}, {_range(response.period)}.")
    lines.append("\nFacts" if response.facts else "\nNo facts.")
    numbers = {each.id: number for number, each in enumerate(response.facts, start=1)}
    names = {each.id: each.name for each in response.entities}
    for each, path in zip(response.facts, response.paths, strict=True):
        lines.append(_numbered(numbers[each.id], fact(each) + _route(path, numbers, names)))
    lines.append("\nPassages" if response.passages else "\nNo passages.")
    lines += [_numbered(number, _passage(each)) for number, each in enumerate(response.passages, start=1)]
    return "\n".join(lines)


def paths(response: reads_pb2.FindPathsResponse) -> str:
    facts = {each.id: each for each in response.facts}
    return "\n".join(
        _numbered(
            number,
            "\n".join(printable(f"{facts[id_].text}  [{facts[id_].valid.text}]") for id_ in path.fact_ids),
        )
        for number, path in enumerate(response.paths, start=1)
    )


def episode(source: knowledge_pb2.Episode) -> str:
    heading = ", ".join(filter(None, (source.thread, source.speaker or source.role, source.time, source.title)))
    return f"{printable(f'{source.id} ({heading})')}\n    {printable(source.text)}"


def space(source: operations_pb2.Space) -> str:
    return f"{printable(source.name)}  r{source.revision}  {source.zone}  created {_time(source.create_time)}"


def job(source: operations_pb2.Job) -> str:
    state = operations_pb2.JobState.Name(source.state).removeprefix("JOB_STATE_").lower().replace("_", " ")
    ids = ", ".join(source.episode_ids[:_MOST_IDS]) + (", ..." if len(source.episode_ids) > _MOST_IDS else "")
    notes = [source.reason] if source.reason else []
    if source.HasField("retry_time"):
        notes.append(f"next try at {_time(source.retry_time)}")
    notes += [f"claims: {source.claims}"] if source.claims else []
    notes += [f"dropped {count} because {why}" for why, count in sorted(source.dropped.items()) if source.claims]
    notes += [f"tokens: {source.input_tokens:,} in, {source.output_tokens:,} out"] if source.input_tokens else []
    return printable(f"{state}: {ids} in {source.space}" + "".join(f"; {note}" for note in notes))


def queue(source: operations_pb2.Ingestion, with_examples: bool = False) -> str:
    counts = [f"{count:,} {name.replace('_', ' ')}" for name in _JOB_COUNTS if (count := getattr(source, name))]
    line = f"Jobs: {', '.join(counts) or 'none'}. Claims: {source.claims:,} kept, {source.dropped:,} dropped."
    if source.input_tokens:
        line += f" Tokens: {source.input_tokens:,} in, {source.output_tokens:,} out."
    return "\n".join([line, *(f"    {job(each)}" for each in source.examples if with_examples)])


def status(source: operations_pb2.GetStatusResponse) -> str:
    health = "ready, but ingestion is degraded" if source.degraded else "ready"
    lines = [
        f"Whilom {source.version} is {health}.",
        f"Extractor: {source.extractor}",
        f"Embedder: {source.embedder}",
    ]
    return "\n".join([*lines, queue(source.ingestion, with_examples=True)])


def _evidence(source: knowledge_pb2.Evidence, fact_text: str) -> str:
    who = ", ".join(filter(None, (source.speaker, f"said {source.said_at[:10]}")))
    return f"{source.source_id} ({who})" + ("" if source.quote == fact_text else f': "{source.quote}"')


def _passage(source: knowledge_pb2.Passage) -> str:
    notes = (source.speaker, source.title, source.time[:10], "outdated" if source.outdated else "")
    return printable(f"{source.episode_id} ({', '.join(filter(None, notes))}): {source.text}")


def _route(path: knowledge_pb2.Path, numbers: Mapping[str, int], names: Mapping[str, str]) -> str:
    if len(path.fact_ids) < 2:
        return ""
    return f"\n    reached from {numbers[path.fact_ids[-2]]}, through {printable(names[path.entity_ids[-1]])}"


def _numbered(number: int, text: str) -> str:
    return f"{number:>2}. {indent(text, '    ').lstrip()}"


def _range(period: reads_pb2.ValidRange) -> str:
    start, end = (_time(getattr(period, name)) if period.HasField(name) else "" for name in ("start_time", "end_time"))
    if start and end:
        return f"valid at {start}" if start == end else f"valid from {start} to {end}"
    return f"valid at or after {start}" if start else f"valid up to {end}" if end else "all time"


def _time(timestamp: Timestamp) -> str:
    return timestamp.ToDatetime().isoformat(timespec="seconds") + "Z"
