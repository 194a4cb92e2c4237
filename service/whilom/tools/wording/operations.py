"""Spaces, the queue and the service."""

from whilom.tools.wording.text import instant, printable
from whilom.v1 import operations_pb2, templates_pb2

_MOST_IDS = 3
_JOB_COUNTS = (
    "queued",
    "running",
    "retrying",
    "waiting_on_quota",
    "over_budget",
    "awaiting_batch",
    "failed",
    "no_facts",
    "done",
)


def space(source: operations_pb2.Space) -> str:
    parts = [printable(source.name), f"r{source.revision}", source.zone, f"created {instant(source.create_time)}"]
    parts += ["frozen"] if source.frozen else []
    parts += ["under a legal hold"] if source.legal_hold else []
    return "  ".join([*parts, *_settings(source)])


def template(source: templates_pb2.Template) -> str:
    count = len(source.ontology.predicates)
    parts = [printable(f"{source.prefix}*"), source.zone, *([f"predicates: {count:,}"] if count else [])]
    return "  ".join([*parts, *_settings(source)])


def template_change(source: templates_pb2.TemplateChange) -> str:
    fields = ", ".join(source.fields)
    if source.frozen:
        return printable(f"{source.space}  is frozen, and does not take {fields}")
    expiring = f"; episodes that are then too old, and erased: {source.expiring:,}" if source.expiring else ""
    return printable(f"{source.space}  takes {fields}{expiring}")


def _settings(source: operations_pb2.Space | templates_pb2.Template) -> list[str]:
    parts = [f"keeps episodes for {source.retention_days:,} days"] if source.retention_days else []
    parts += [f"may use {source.monthly_tokens:,} tokens a month"] if source.monthly_tokens else []
    parts += ["keeps backfills for batches"] if source.batch_backfills else []
    parts += ["masks secrets"] if source.redact_secrets else []
    parts += ["consolidates"] if source.consolidate else []
    parts += [f"forgets in {source.fade_days:,} days"] if source.fade_days else []
    return parts


def job(source: operations_pb2.Job) -> str:
    state = operations_pb2.JobState.Name(source.state).removeprefix("JOB_STATE_").lower().replace("_", " ")
    ids = ", ".join(source.episode_ids[:_MOST_IDS]) + (", ..." if len(source.episode_ids) > _MOST_IDS else "")
    notes = [source.reason] if source.reason else []
    if source.HasField("retry_time"):
        notes.append(f"next try at {instant(source.retry_time)}")
    notes += [f"claims: {source.claims}"] if source.claims else []
    notes += [f"dropped {count} because {why}" for why, count in sorted(source.dropped.items()) if source.claims]
    notes += [f"tokens: {source.input_tokens:,} in, {source.output_tokens:,} out"] if source.input_tokens else []
    return printable(f"{state}: {ids} in {source.space}" + "".join(f"; {note}" for note in notes))


def queue(source: operations_pb2.Ingestion, with_examples: bool = False) -> str:
    counts = [f"{count:,} {name.replace('_', ' ')}" for name in _JOB_COUNTS if (count := getattr(source, name))]
    line = f"Jobs: {', '.join(counts) or 'none'}. Claims: {source.claims:,} kept, {source.dropped:,} dropped."
    if source.input_tokens:
        line += f" Tokens: {source.input_tokens:,} in, {source.output_tokens:,} out."
    if source.month_tokens:
        line += f" This month: {source.month_tokens:,}."
    return "\n".join([line, *(f"    {job(each)}" for each in source.examples if with_examples)])


def status(source: operations_pb2.GetStatusResponse) -> str:
    health = "ready, but ingestion is degraded" if source.degraded else "ready"
    lines = [
        f"Whilom {source.version} is {health}.",
        f"Extractor: {source.extractor}",
        f"Embedder: {source.embedder}",
    ]
    lines += [printable(f"You are {source.principal}.")] if source.principal else []
    if not source.HasField("ingestion"):
        return "\n".join([*lines, "Give --space to see a queue."])
    return "\n".join([*lines, queue(source.ingestion, with_examples=True)])
