"""Keeps from the model the secrets that a space stored before it began to redact."""

from whilom.v1.knowledge_pb2 import Fact, Passage
from whilom_ingest.redaction import redact, redact_field


def mask(passage: Passage) -> None:
    passage.text, passage.title, passage.section = map(redact, (passage.text, passage.title, passage.section))


def holds_secret(fact: Fact) -> bool:
    """Such a fact cannot be masked: its secret may be a participant, with no label beside it."""
    texts = [fact.text, *(each.quote for each in fact.evidence), *(each.name for each in fact.participants)]
    return any(redact(text) != text for text in texts) or any(
        redact_field(each.name, each.text) != each.text for each in fact.values
    )
