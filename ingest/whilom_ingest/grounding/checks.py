"""Whether a draft is a fact that its source, its speaker and the ontology can stand for."""

from dataclasses import replace

import regex

from whilom.domain.claims import Participant
from whilom.domain.episodes import Episode
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import LITERAL_TYPES, Predicate, Role
from whilom.domain.terms import stems, terms
from whilom_ingest.drafts import SILENT_ROLES, Draft
from whilom_ingest.grounding.drops import Drop, UngroundedError
from whilom_ingest.grounding.mentions import concerns_a_user
from whilom_ingest.grounding.source import LONGEST_NAME, WORD, Source

_TALK = regex.compile(r"(said|says?|ask(s|ed)?|greet(s|ed|ing)?|thank(s|ed)?|repl(y|ies|ied))(_.*)?")
_YOU = regex.compile(r"(?i)\byour?\b")
_REFERRING = frozenset(stems("i me my we us our he him his she her it its they them their there"))


def states_a_fact(draft: Draft, ontology: Ontology) -> bool:
    is_worded = WORD.search(draft.predicate) is not None and len(draft.predicate) <= LONGEST_NAME
    is_talk = draft.predicate not in ontology.predicates and _TALK.fullmatch(draft.predicate) is not None
    is_question = draft.quote.endswith("?") and not regex.search(r"[.!] ", draft.quote)
    has_entity = any(part.type not in LITERAL_TYPES for part in draft.parts)
    return is_worded and has_entity and not is_talk and not is_question


def is_borne_out(draft: Draft, participants: tuple[Participant, ...], predicate: Predicate, source: Source) -> bool:
    """A weak model quotes a greeting, and fills the first predicate that it was shown with the speakers."""
    speakers = {author.entity_id for author in source.authors.values()}
    is_miscast = any(
        predicate.roles.get(each.role, Role()).type == "place" and each.mention.entity_id in speakers
        for each in participants
    )
    quoted = set(stems(draft.quote))
    texts = (*(part.text for part in draft.parts), draft.start)
    is_named = any(quoted.intersection(terms(text) or stems(text)) for text in texts)
    return not is_miscast and (is_named or not quoted.isdisjoint(_REFERRING))


def is_credited(draft: Draft, episode: Episode, source: Source) -> bool:
    """An assistant that repeats a memory, or invents one, is no evidence for it."""
    if episode.role == "assistant":
        return not _YOU.search(draft.quote) and not any(concerns_a_user(part, source) for part in draft.parts)
    return episode.role not in SILENT_ROLES


def in_declared_roles(draft: Draft, ontology: Ontology) -> Draft:
    """Under a strict ontology a fact is kept without the parts for which it has no role."""
    predicate = ontology.predicates.get(draft.predicate, Predicate())
    if not ontology.strict or not (roles := predicate.roles):
        return draft
    parts = tuple(part for part in draft.parts if part.role in roles)
    filled = {part.role for part in parts}
    ends_a_slot = draft.ended and filled and filled == set(predicate.one_per)
    if len(filled) < min(2, len(roles)) and not ends_a_slot:
        raise UngroundedError(Drop.UNDECLARED)
    return replace(draft, parts=parts)
