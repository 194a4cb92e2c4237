"""Decides which predicates a draft asserts, starts or ends."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

import regex

from whilom.domain.claims import Kind
from whilom.domain.identifiers import normal_label
from whilom.domain.ontology import Ontology, Predicate
from whilom_ingest.drafts import Draft, Tense
from whilom_ingest.wordings.english import is_habitual, key
from whilom_ingest.wordings.phrasings import Phrasing, phrasings
from whilom_ingest.wordings.roles import Parts, cast, core_roles, fills

_STOPPED = regex.compile(
    r"\b(no longer|(?:do(?:es)? )?not(?=.* any ?more)|any ?more|stop(s|ped)?(?= \w+ing)|^used to(?= \w)"
    r"|former(ly)?)\b"
)
_BRIEFLY = regex.compile(
    r"(?i)\b(for (the|an?|one|two|three|a few|a couple of|\d) (long )?(hour|day|night|weekend|week|summer)s?"
    r"|(for|on) (an? |my |our )?(\w+ )?(holiday|vacation|trip|visit|lunch|dinner|drinks?|call|walk|meeting)"
    r"|at (\d\d?(:\d\d)?( ?[ap]m)?|noon|midnight|dawn)|early(?! \w)|temporarily|tonight"
    r"|(this|in the) (morning|afternoon|evening)|in (my|a) dreams?)\b"
)
_FOR_A_DAY = regex.compile(
    r"(?i)\b(today|tomorrow|this week(end)?|on (mon|tues|wednes|thurs|fri|satur|sun)days?)\b"
)


class Effect(Enum):
    HOLDS = auto()
    STARTS = auto()
    ENDS = auto()


class Wordings:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._meanings: dict[tuple[str, ...], dict[str, Effect]] = defaultdict(dict)
        for name, predicate in ontology.predicates.items():
            for effect, wording in self._wordings_of(name, predicate):
                self._meanings[key(wording)].setdefault(name, effect)

    def interpret(self, draft: Draft) -> list[Draft]:
        """The draft in the ontology's terms where it has any, and otherwise in its own."""
        words, stopped = _STOPPED.subn("", normal_label(draft.predicate).replace("_", " "))
        wording = " ".join(words.split())
        draft = replace(draft, predicate=normal_label(wording), ended=draft.ended or stopped > 0)
        readings: dict[tuple[str, bool], Draft] = {}
        for phrasing in phrasings(wording, draft.parts):
            for reading in self._readings(draft, phrasing):
                readings.setdefault((reading.predicate, reading.ended), reading)
        return _without_leftovers(list(readings.values()), self.ontology) or [draft]

    def _wordings_of(self, name: str, predicate: Predicate) -> Iterator[tuple[Effect, str]]:
        yield from ((Effect.HOLDS, wording) for wording in (name, *predicate.aliases, *predicate.wordings))
        yield from ((Effect.STARTS, wording) for wording in predicate.start_wordings)
        yield from ((Effect.ENDS, wording) for wording in predicate.end_wordings)
        if predicate.wordings:
            return
        # A user's `loan` is told in the same words as the event that lists "loan" among its own.
        effect = Effect.STARTS if predicate.kind is Kind.STATE else Effect.HOLDS
        for other in self.ontology.predicates.values():
            if other.kind is Kind.EVENT and name in other.wordings:
                yield from ((effect, wording) for wording in other.wordings)

    def _readings(self, draft: Draft, phrasing: Phrasing) -> Iterator[Draft]:
        """At most one that asserts, and any number that end."""
        has_asserted = False
        meanings = self._meanings.get(key(phrasing.wording), {})
        chosen = "" if phrasing.complement else self.ontology.canonical(draft.predicate)
        for name in sorted(meanings, key=lambda name: name != chosen):
            predicate, effect = self.ontology.predicates[name], meanings[name]
            parts = _cast(phrasing, predicate)
            if name != chosen and not (
                _suits(parts, predicate) and _can_have(effect, draft, predicate, parts)
            ):
                continue
            known = replace(draft, predicate=name, parts=parts, kind=predicate.kind)
            if effect is Effect.ENDS:
                yield _as_end(known, predicate)
            elif not has_asserted:
                has_asserted = True
                yield _as_start(known) if effect is Effect.STARTS else known


def _cast(phrasing: Phrasing, predicate: Predicate) -> Parts:
    """What follows a wording's own preposition fills the second role, unless another asks for it."""
    is_wanted = any(phrasing.complement in role.aliases for role in predicate.roles.values())
    second = tuple(predicate.roles)[1:2]
    if is_wanted or not second:
        return cast(phrasing.parts, predicate)
    parts = (replace(p, role=second[0]) if p.role == phrasing.complement else p for p in phrasing.parts)
    return cast(tuple(parts), predicate)


def _suits(parts: Parts, predicate: Predicate) -> bool:
    if predicate.kind is Kind.STATE:
        return fills(parts, predicate)
    return sum(part.role in predicate.roles for part in parts) >= min(2, len(core_roles(predicate)))


def _can_have(effect: Effect, draft: Draft, predicate: Predicate, parts: Parts) -> bool:
    """The words suggest the predicate, so the rest of the draft must not speak against it."""
    is_change = effect is not Effect.HOLDS or predicate.kind is Kind.EVENT
    if is_change and is_habitual(draft.predicate.replace("_", " ")) and draft.tense is Tense.PRESENT:
        return False
    if effect is Effect.STARTS and draft.ended:
        return False
    if not is_change and draft.kind is Kind.EVENT and draft.tense is Tense.PAST and not _is_dated(draft):
        return False
    return not (predicate.one_per and _is_passing(effect, draft, predicate, parts))


def _is_dated(draft: Draft) -> bool:
    return bool(draft.end or regex.search(r"\d{4}", draft.start))


def _is_passing(effect: Effect, draft: Draft, predicate: Predicate, parts: Parts) -> bool:
    """A weekend away is no change of home, and joining someone on a walk is no change of job."""
    if effect is Effect.HOLDS:
        return _FOR_A_DAY.search(draft.quote) is not None
    takes_an_object = any(part.role == "object" for part in draft.parts)
    is_occasion = any(p.role in ("for", "at", "on", "in") and p.type == "thing" for p in parts)
    return _BRIEFLY.search(draft.quote) is not None or (takes_an_object and is_occasion)


def _as_start(draft: Draft) -> Draft:
    """ "Joined" is in the past, but what it started still holds."""
    return replace(draft, started=True, tense=Tense.PRESENT if draft.tense is Tense.PAST else draft.tense)


def _as_end(draft: Draft, predicate: Predicate) -> Draft:
    core = core_roles(predicate)
    parts = tuple(part for part in draft.parts if part.role in core) if core else draft.parts
    return replace(draft, parts=parts, ended=True, start="", end=draft.end or draft.start)


def _without_leftovers(readings: list[Draft], ontology: Ontology) -> list[Draft]:
    """A state keeps only its declared roles: where Mira came from is no detail of where she lives."""
    trimmed = []
    for reading in readings:
        predicate = ontology.predicates[reading.predicate]
        is_closed = predicate.identified_by and predicate.kind is Kind.STATE
        declared = tuple(part for part in reading.parts if part.role in predicate.roles)
        trimmed.append(replace(reading, parts=declared) if is_closed and declared else reading)
    return trimmed
