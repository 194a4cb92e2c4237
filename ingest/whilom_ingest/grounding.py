"""Turns drafts into claims, keeping only what the source bears out."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

import regex

from whilom.domain.claims import Claim, Kind, Mention, Participant, Value, sentence
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.identifiers import digest, normal_label, normal_name
from whilom.domain.moments import Moment
from whilom.domain.terms import stems
from whilom_ingest.dates import resolve_date
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.wordings import LITERAL_TYPES, Wordings

_FIRST_PERSON = frozenset({"i", "me", "myself", "we", "us", "ourselves", "speaker", "the speaker"})
_OTHER_PRONOUNS = frozenset(
    "you yourself he him himself she her herself it itself they them themselves this that these those "
    "there here someone something everyone everything anyone anything".split()
)
_POSSESSIVE = regex.compile(r"(?i)(?:my|our) (.+)")
_DESCRIPTION = regex.compile(r"(?:[Aa]n?|[Tt]he|[Tt]his|[Tt]hat|[Tt]hese|[Tt]hose|[Ss]ome) (\P{Lu}.*)")
_OTHERS_POSSESSION = regex.compile(r"(?i)(?:your|his|her|its|their) (.+)")
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
_SPELLINGS_OF_TYPES = {"organization": "organisation", "company": "organisation", "location": "place"}
_LONGEST_NAME = 200


class Drop(StrEnum):
    QUOTE = "the quote is not in the source"
    NAME = "a participant or value is not in the source"
    UNRESOLVED = "it is unclear who or what is meant"
    EMPTY = "it states no fact"
    PERIOD = "the period is impossible"


class _Unevidenced(Exception):  # noqa: N818 - it is a verdict on a draft, not a failure
    def __init__(self, why: Drop) -> None:
        self.why = why


@dataclass(slots=True)
class Grounded:
    claims: list[tuple[Passage, Claim]] = field(default_factory=list)
    dropped: Counter[Drop] = field(default_factory=Counter)


def ground(drafts: tuple[Draft, ...], window: Window, wordings: Wordings, extractor: str) -> Grounded:
    grounded, seen = Grounded(), set()
    source = _Source(window)
    for draft in drafts:
        try:
            passage, quote = source.locate(draft)
            readings = wordings.interpret(replace(draft, quote=quote, parts=_tidied(draft.parts)))
            claims = [_claim(reading, passage, source, extractor) for reading in readings]
        except _Unevidenced as verdict:
            grounded.dropped[verdict.why] += 1
            continue
        grounded.claims += [(passage, claim) for claim in claims if claim.id not in seen]
        seen.update(claim.id for claim in claims)
    return grounded


class _Source:
    """Everything that the extractor was shown."""

    def __init__(self, window: Window) -> None:
        self._passages = window.passages
        shown = [*window.context, *window.passages]
        self.authors = {normal_name(a.name): a for p in shown if (a := p.episode.author)}
        self._stems = set(stems(" ".join([*self.authors, *(f"{p.episode.title} {p.text}" for p in shown)])))

    def locate(self, draft: Draft) -> tuple[Passage, str]:
        """The passage and its exact words. Models miscount passages and retype punctuation."""
        named = self._passages[draft.passage : draft.passage + 1]
        for passage in (*named, *self._passages):
            if exact := _find(draft.quote, passage.text):
                return passage, exact
        raise _Unevidenced(Drop.QUOTE)

    def require(self, text: str) -> None:
        if not set(stems(text)) <= self._stems or len(text) > _LONGEST_NAME:
            raise _Unevidenced(Drop.NAME)


def _find(words: str, text: str) -> str:
    """`words` as `text` spells them, whatever their case and punctuation, or "" if it lacks them."""
    if not (parts := _WORD.findall(words)):
        return ""
    if words in text:
        return words
    pattern = r"[^\p{L}\p{N}]*".join(map(regex.escape, parts))
    found = regex.search(rf"(?i){pattern}[.!?]?", text)
    return found[0] if found else ""


def _tidied(parts: tuple[DraftPart, ...]) -> tuple[DraftPart, ...]:
    tidy = []
    for part in parts:
        kind = normal_label(part.type)
        text = " ".join(part.text.split())
        if _WORD.search(text):
            tidy.append(
                DraftPart(normal_label(part.role) or "other", text, _SPELLINGS_OF_TYPES.get(kind, kind))
            )
    return tuple(tidy)


def _claim(draft: Draft, passage: Passage, source: _Source, extractor: str) -> Claim:
    episode = passage.episode
    entities = [part for part in draft.parts if part.type not in LITERAL_TYPES]
    literals = {part.role: part for part in draft.parts if part.type in LITERAL_TYPES}
    participants = tuple(dict.fromkeys(Participant(p.role, _mention(p, episode, source)) for p in entities))
    values = tuple(_value(part, draft, episode, source) for part in literals.values())
    if not participants or not _WORD.search(draft.predicate) or len(draft.predicate) > _LONGEST_NAME:
        raise _Unevidenced(Drop.EMPTY)
    period = _period(draft, passage)
    content = [draft.predicate, [(p.role, p.mention.entity_id) for p in participants], repr(values)]
    return Claim(
        id=digest(passage.id, content, repr(period)),
        source_id=episode.id,
        predicate=draft.predicate,
        participants=participants,
        values=values,
        kind=draft.kind,
        text=sentence(draft.predicate, participants, values),
        quote=draft.quote,
        valid_from=period.start,
        valid_to=period.end,
        ongoing=period.ongoing,
        ends=period.ends,
        said=episode.said,
        position=episode.position,
        speaker=episode.author.name if episode.author else "",
        tags=episode.tags,
        extractor=extractor,
    )


def _mention(part: DraftPart, episode: Episode, source: _Source) -> Mention:
    normal, author = normal_name(part.text), episode.author
    if author and (normal in _FIRST_PERSON or normal == normal_name(author.name)):
        return replace(author, type=author.type or "person")
    if normal in _FIRST_PERSON or normal in _OTHER_PRONOUNS:
        raise _Unevidenced(Drop.UNRESOLVED)
    if other_author := source.authors.get(normal):
        return replace(other_author, type=other_author.type or "person")
    if author and (owned := _POSSESSIVE.fullmatch(part.text)):
        source.require(owned[1])
        return Mention(f"{author.name}'s {owned[1]}", part.type)
    described = next(filter(None, (p.fullmatch(part.text) for p in _DESCRIBING)), None)
    source.require(
        described[1] if described else regex.sub(r"['\N{RIGHT SINGLE QUOTATION MARK}]s\b", "", part.text)
    )
    if described:
        return Mention(described[1], part.type, scope=episode.thread or f"episode {episode.id}")
    return Mention(part.text, part.type)


_DESCRIBING = (_DESCRIPTION, _POSSESSIVE, _OTHERS_POSSESSION)


def _value(part: DraftPart, draft: Draft, episode: Episode, source: _Source) -> Value:
    source.require(part.text)
    date = resolve_date(part.text, episode.said, draft.tense) if part.type == "date" else None
    return Value(part.role, str(date) if date else part.text)


@dataclass(frozen=True, slots=True)
class _Period:
    start: Moment | None = None
    end: Moment | None = None
    ongoing: bool = False
    ends: Moment | None = None


def _period(draft: Draft, passage: Passage) -> _Period:
    said = passage.episode.said
    stopped = draft.ended and draft.tense is not Tense.FUTURE
    is_over = stopped or draft.tense is Tense.PAST
    start_tense = Tense.FUTURE if draft.tense is Tense.FUTURE else Tense.PAST
    if draft.kind is Kind.EVENT:
        start_tense = draft.tense
    start = _date(draft.start, passage, start_tense)
    end = _date(draft.end, passage, Tense.PAST if is_over else Tense.FUTURE)
    told = Moment.instant(said.last, said.zone)
    if end and is_over and end.start <= told.start < end.end:
        end = replace(end, end=told.end)
    if start and end and end.last < start.start:
        raise _Unevidenced(Drop.PERIOD)
    if draft.ended and not (start and end):
        return _Period(ends=end or start or Moment.instant(said.start, said.zone))
    if draft.kind is Kind.EVENT:
        return _Period(start, end)
    if draft.tense is Tense.PAST and not end:
        # "I lived in Oslo in 2015" speaks of that year only, and with no date it must not displace today.
        if not start:
            raise _Unevidenced(Drop.PERIOD)
        return _Period(start, replace(start, end=min(start.end, max(told.end, start.start))))
    still_holds = draft.tense is Tense.PRESENT and not draft.started and not end
    return _Period(start, end, ongoing=still_holds and start is not None and start.start < said.start)


def _date(words: str, passage: Passage, tense: Tense) -> Moment | None:
    """Time words that the passage lacks were made up. The claim is kept without them."""
    return resolve_date(words, passage.episode.said, tense) if _find(words, passage.text) else None
