"""Proposals for entities and the ontology."""

import shlex

from whilom.tools.wording.audit import signed
from whilom.tools.wording.changes import effect
from whilom.tools.wording.text import block, printable
from whilom.v1 import curation_pb2
from whilom.v1.audit_pb2 import StoredClaim
from whilom.v1.knowledge_pb2 import Entity


def duplicate(source: curation_pb2.Duplicate, space: str | None) -> str:
    command = ["whilom", "merge", source.entity.id, source.into.id, *(["--space", space] if space else [])]
    return block(f"{_named(source.entity)} and {_named(source.into)}: {', '.join(source.reasons)}", shlex.join(command))


def identity_claim(source: StoredClaim) -> str:
    evidence = source.evidence
    origin = [] if evidence.source_id == evidence.claim_id else [f"from {evidence.source_id}"]
    return block(source.claim.text, "  ".join([f"id {evidence.claim_id}", f"r{source.record_from}", *origin]))


def suggestion(source: curation_pb2.Suggestion) -> str:
    lines = [signed("-", each) for each in source.effect.removed] + [signed("+", each) for each in source.effect.added]
    return "\n".join([printable(f"{source.predicate} may be {source.reason}. {effect(source.effect)}"), *lines])


def _named(entity: Entity) -> str:
    return f"{entity.name} <{entity.key}>" if entity.key else entity.name
