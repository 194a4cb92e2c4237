"""Builds the claims of one window."""

from collections import Counter
from dataclasses import dataclass, field, replace

import regex

from whilom.domain.claims import Claim, Participant, Value
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.identifiers import digest, normal_label
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import LITERAL_TYPES, Predicate, Role
from whilom.domain.strictness import HEARSAY, breach
from whilom_ingest.dates import resolve_date
from whilom_ingest.drafts import ALSO_CALLED, Draft, DraftPart, Tense
from whilom_ingest.grounding.aliases import alias_claim, alias_drafts
from whilom_ingest.grounding.checks import in_declared_roles, is_borne_out, is_credited, states_a_fact
from whilom_ingest.grounding.drops import Drop, UngroundedError
from whilom_ingest.grounding.first_names import with_full_names
from whilom_ingest.grounding.mentions import as_possessions, is_unnamed, mention
from whilom_ingest.grounding.mistakes import as_first_told, denial
from whilom_ingest.grounding.periods import is_bygone, is_dated, period_of
from whilom_ingest.grounding.sentences import sentence
from whilom_ingest.grounding.source import WORD, Source, find
from whilom_ingest.wordings import BYGONE, PLANS, Wordings

_SPELLINGS_OF_TYPES = {
    **dict.fromkeys(("organization", "org", "company", "employer", "business"), "organisation"),
    **dict.fromkeys(("location", "city", "town", "country", "region"), "place"),
    **dict.fromkeys(("people", "human", "user", "speaker"), "person"),
    **dict.fromkeys(("money", "amount", "quantity", "literal"), "value"),
    **dict.fromkeys(("entity", "unknown", "other", "name", "none"), ""),
}
_OWNERSHIP = "owns"


@dataclass(slots=True)
class Grounded:
    claims: list[tuple[Passage, Claim]] = field(default_factory=list)
    dropped: Counter[Drop] = field(default_factory=Counter)


def ground(drafts: tuple[Draft, ...], window: Window, wordings: Wordings, extractor_name: str) -> Grounded:
    source = Source(window)
    claims: dict[str, tuple[Passage, Claim]] = {}
    dropped: Counter[Drop] = Counter()
    for draft in (*with_full_names(drafts, window, source), *alias_drafts(window)):
        try:
            passage, quote = source.locate(draft)
            found = _claims(replace(draft, quote=quote, parts=_tidied(draft.parts)), passage, source, wordings)
        except UngroundedError as error:
            dropped[error.why] += 1
            continue
        told = {"extractor": extractor_name} | ({"text": _as_said(quote, passage)} if draft.is_foreign else {})
        for claim in found:
            claims.setdefault(claim.id, (passage, claim.model_copy(update=told)))
    return Grounded(list(claims.values()), dropped)


def _as_said(quote: str, passage: Passage) -> str:
    """Our sentences are English, so a fact in another language keeps its source's words."""
    author = passage.episode.author
    return f"{author.name}: {quote}" if author else quote


def _tidied(parts: tuple[DraftPart, ...]) -> tuple[DraftPart, ...]:
    tidy = []
    for part in parts:
        sort, text = normal_label(part.type), " ".join(part.text.split())
        if WORD.search(text):
            tidy.append(DraftPart(normal_label(part.role) or "other", text, _SPELLINGS_OF_TYPES.get(sort, sort)))
    return tuple(tidy)


def _claims(draft: Draft, passage: Passage, source: Source, wordings: Wordings) -> list[Claim]:
    if draft.predicate == ALSO_CALLED:
        if not is_credited(draft, passage.episode, source):
            raise UngroundedError(Drop.EMPTY)
        return [alias_claim(draft, passage, source)]
    if draft.mistaken:
        first, mistaken_in = as_first_told(draft, passage, source)
        denials = (denial(each, passage, draft.quote) for each in _claims(first, mistaken_in, source, wordings))
        return [each.model_copy(update={"id": digest(passage.id, "denial", each.id)}) for each in denials]
    if draft.tense is Tense.FUTURE and not is_dated(draft, passage):
        readings = [wordings.as_intention(draft)]
    else:
        readings = [wordings.as_bygone(e) if is_bygone(e, passage) else e for e in wordings.interpret(draft)]
    ontology = wordings.ontology
    found = [
        _claim(_attributed(in_declared_roles(each, ontology), ontology), passage, source, ontology) for each in readings
    ]
    if admitted := [each for each in found if not breach(each, ontology)]:
        return admitted
    raise UngroundedError(Drop.UNDECLARED)


def _attributed(draft: Draft, ontology: Ontology) -> Draft:
    """An ending matches only what has all of its parts, unless the ontology says which of them count."""
    is_detail = bool(ontology.predicates.get(draft.predicate, Predicate()).identified_by)
    if not WORD.search(draft.according_to) or (draft.ended and not is_detail):
        return draft
    return replace(draft, parts=(*draft.parts, DraftPart(HEARSAY, " ".join(draft.according_to.split()))))


def _topic(draft: Draft) -> list[str]:
    """Prefixed, since a tag can rank a source, and no text may choose its own rank."""
    topic = normal_label(draft.topic)
    return [f"topic:{topic}"] if regex.fullmatch(r"[\w-]{2,40}", topic) else []


def _claim(draft: Draft, passage: Passage, source: Source, ontology: Ontology) -> Claim:
    episode = passage.episode
    if not states_a_fact(draft, ontology) or not is_credited(draft, episode, source):
        raise UngroundedError(Drop.EMPTY)
    participants = _participants(draft, passage, source)
    predicate = ontology.predicates.get(draft.predicate, Predicate())
    values = _values(draft, predicate, episode, source)
    details = {name: role for name, role in predicate.roles.items() if name not in predicate.pair and ontology.strict}
    if unfit := {each.name for each in values if each.name in details and not details[each.name].admits(each)}:
        return _claim(
            replace(draft, parts=tuple(p for p in draft.parts if p.role not in unfit)), passage, source, ontology
        )
    if not is_borne_out(draft, participants, predicate, source):
        raise UngroundedError(Drop.UNSUPPORTED)
    period = period_of(draft, passage)
    fillers = _fillers(draft, participants, values)
    content = [draft.predicate, [(p.role, p.mention.entity_id) for p in participants], repr(values)]
    return Claim(
        id=digest(passage.id, content, repr(period)),
        predicate=draft.predicate,
        participants=participants,
        values=values,
        kind=draft.kind,
        text=sentence(draft.predicate, predicate, fillers, draft.kind if period.ends else None),
        quote=draft.quote,
        valid_from=period.start,
        valid_to=period.end,
        ongoing=period.ongoing,
        ends=period.ends,
        is_planned=draft.tense is Tense.FUTURE or draft.predicate.startswith(PLANS),
        **episode.provenance() | {"tags": (*episode.tags, *_topic(draft))},
    )


def _participants(draft: Draft, passage: Passage, source: Source) -> tuple[Participant, ...]:
    entities = (part for part in draft.parts if part.type not in LITERAL_TYPES)
    participants = tuple(dict.fromkeys(Participant(p.role, mention(p, passage, source)) for p in entities))
    says_more = draft.start or draft.end or len(draft.parts) > len(participants)
    if all(is_unnamed(each.mention) for each in participants) and not says_more:
        raise UngroundedError(Drop.UNRESOLVED)
    return as_possessions(participants) if draft.predicate == _OWNERSHIP else participants


def _values(draft: Draft, predicate: Predicate, episode: Episode, source: Source) -> tuple[Value, ...]:
    """One for each role, so a list is joined."""
    texts: dict[str, list[str]] = {}
    for part in draft.parts:
        if part.type in LITERAL_TYPES:
            source.require(part.text)
            date = resolve_date(part.text, episode.said, _tense_of(part, draft)) if part.type == "date" else None
            text = regex.sub(r"^an? (?=\p{L})", "", part.text) if part.role == "title" else part.text
            choices = predicate.roles.get(part.role, Role()).choices
            chosen = [each for each in choices if find(each, text)]
            texts.setdefault(part.role, []).append(chosen[0] if len(chosen) == 1 else str(date or text))
    return tuple(Value(role, " and ".join(dict.fromkeys(members))) for role, members in texts.items())


def _tense_of(date: DraftPart, draft: Draft) -> Tense:
    """What was put off to Friday lies ahead, though the putting off is past. What used to be so began in the past."""
    if date.role == "to":
        return Tense.FUTURE
    return Tense.PAST if draft.predicate.startswith(BYGONE) else draft.tense


def _fillers(draft: Draft, participants: tuple[Participant, ...], values: tuple[Value, ...]) -> dict[str, list[str]]:
    fillers: dict[str, list[str]] = {part.role: [] for part in draft.parts}
    for participant in participants:
        fillers[participant.role].append(participant.mention.name)
    for value in values:
        fillers[value.name].append(value.text)
    return fillers
