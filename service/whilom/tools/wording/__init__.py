"""Replies as lines for people to read."""

from whilom.tools.wording.access import key
from whilom.tools.wording.audit import conflict, difference, explanation, revision, verification
from whilom.tools.wording.changes import effect, erasure, preview
from whilom.tools.wording.curation import duplicate, identity_claim, suggestion
from whilom.tools.wording.knowledge import backlog, episode, fact, passage, paths
from whilom.tools.wording.operations import job, queue, space, status, template, template_change
from whilom.tools.wording.recall import recalled
from whilom.tools.wording.text import printable
from whilom.tools.wording.timelines import timeline

__all__ = [
    "backlog",
    "conflict",
    "difference",
    "duplicate",
    "effect",
    "episode",
    "erasure",
    "explanation",
    "fact",
    "identity_claim",
    "job",
    "key",
    "passage",
    "paths",
    "preview",
    "printable",
    "queue",
    "recalled",
    "revision",
    "space",
    "status",
    "suggestion",
    "template",
    "template_change",
    "timeline",
    "verification",
]
