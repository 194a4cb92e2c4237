"""Makes a draft the start or the end of a state."""

from dataclasses import replace

from whilom.domain.predicates import LITERAL_TYPES, Predicate
from whilom_ingest.drafts import Draft, Tense
from whilom_ingest.wordings.english import is_a_cause
from whilom_ingest.wordings.roles import Parts, core_roles


def as_start(draft: Draft) -> Draft:
    """ "Joined" is in the past, but what it started still holds."""
    return replace(draft, started=True, tense=Tense.PRESENT if draft.tense is Tense.PAST else draft.tense)


def as_end(draft: Draft, predicate: Predicate, given: Parts) -> Draft:
    """One wording may end several predicates, so their roles say nothing of a name's type."""
    core = core_roles(predicate)
    untyped = {part.text for part in given if not part.type}
    parts = tuple(
        replace(part, type="") if part.text in untyped and part.type not in LITERAL_TYPES else part
        for part in draft.parts
        if part.role in core or not core or is_a_cause(part.role)
    )
    return replace(draft, parts=parts, ended=True, start="", end=draft.end or draft.start)


def matchable(draft: Draft, predicate: Predicate) -> Draft:
    """An ending matches only what has all of its parts, so it keeps its cause only where the ontology ignores that."""
    if not draft.ended or predicate.identified_by:
        return draft
    return replace(draft, parts=tuple(part for part in draft.parts if not is_a_cause(part.role)))
