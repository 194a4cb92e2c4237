"""The log, and the grounds for what is believed."""

from collections.abc import Sequence

from whilom.tools.wording.knowledge import fact, passed_on
from whilom.tools.wording.text import block, instant, printable
from whilom.v1 import audit_pb2 as pb
from whilom.v1.knowledge_pb2 import Fact

_LISTED_IDS = 3
_REVISION_COUNTS = ("added", "retracted", "erased", "facts_added", "facts_removed")
_END_RULES = {
    pb.END_RULE_STATED: "a claim stated its period",
    pb.END_RULE_ENDED: "a claim said that it ended",
    pb.END_RULE_SUPERSEDED: "a rival superseded it",
    pb.END_RULE_OUTRANKED: "a source of higher rank took its place",
    pb.END_RULE_CORRECTED: "it was corrected",
}


def revision(source: pb.Revision) -> str:
    counts = [f"{count:,} {name.replace('_', ' ')}" for name in _REVISION_COUNTS if (count := getattr(source, name))]
    action = source.action + (f" by {source.actor}" if source.actor else "")
    # Before all that a caller can word, so that none can pass for it.
    principal = f"[{source.principal}]" if source.principal else ""
    reason = f'"{source.reason}"' if source.reason else ""
    parts = (
        f"r{source.number}",
        instant(source.time),
        principal,
        action,
        ", ".join(counts),
        _few(source.source_ids),
        reason,
    )
    return printable("  ".join(filter(None, parts)))


def belief(source: pb.FactVersion) -> str:
    if not source.HasField("record_from_time"):
        return "follows from what had been said"
    first = f"r{source.fact.record_from} ({instant(source.record_from_time)})"
    if not source.record_to:
        return f"believed since {first}"
    return f"believed from {first} until r{source.record_to} ({instant(source.record_to_time)})"


def explanation(source: pb.ExplainFactResponse) -> str:
    subject = source.version.fact
    lines = [block(f"{subject.text} [{subject.valid.text}]", f"id {subject.id}", belief(source.version))]
    lines += [_claim("Supported by", each) for each in source.claims]
    if source.HasField("ended_by"):
        lines.append(_claim("Ended by", source.ended_by))
    if source.end_rule in _END_RULES:
        lines.append(f"It ends because {_END_RULES[source.end_rule]}.")
    if source.HasField("removed_by"):
        lines.append(f"No longer believed since {revision(source.removed_by)}")
    return "\n".join(lines)


def difference(source: pb.Difference) -> str:
    return signed("+" if source.added else "-", source.fact)


def signed(sign: str, source: Fact) -> str:
    return f"{sign} {fact(source)}"


def conflict(source: pb.Conflict) -> str:
    heading = printable(f"{source.predicate} [{source.period.text}]  id {source.id}")
    preferred = f"  Preferred, {'by rank' if source.by_rank else 'as said later'}:"
    return "\n".join([heading, _claim(preferred, source.winner), _claim("  Against:", source.loser)])


def verification(source: pb.VerifySpaceResponse) -> str:
    verdict = f"Intact up to r{source.revision}." if source.intact else f"Not intact: {source.difference}"
    return "\n".join([printable(verdict), *([printable(f"Head: {source.head}")] if source.head else [])])


def _few(ids: Sequence[str]) -> str:
    return f"({', '.join(ids[:_LISTED_IDS])}{', ...' if ids[_LISTED_IDS:] else ''})" if ids else ""


def _claim(label: str, source: pb.StoredClaim) -> str:
    evidence = source.evidence
    who = ", ".join(
        filter(None, (evidence.speaker, "undated" if evidence.undated else f"said {evidence.said_at}"))
    ) + passed_on(evidence.carrier)
    origin = f"read by {source.extractor}" if source.extractor else "asserted"
    stored = f"stored in r{source.record_from}" + (f" by {source.actor}" if source.actor else "")
    heading = f'{label} {evidence.source_id} ({who}): "{evidence.quote}"'
    return block(heading, f"claim {evidence.claim_id}, {origin}, {stored}")
