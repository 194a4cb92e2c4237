"""Decides which predicates a draft asserts, starts or ends."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import regex

from whilom.domain.claims import Kind
from whilom.domain.identifiers import normal_label
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import Predicate
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.wordings.cautions import Effect, is_passing, parts_suit, tense_suits
from whilom_ingest.wordings.changes import as_end, as_start, matchable
from whilom_ingest.wordings.english import PREPOSITIONS, base_form, first_word, key
from whilom_ingest.wordings.phrasings import Phrasing, phrasings
from whilom_ingest.wordings.roles import Parts, cast, fills

PLANS = "plans_to_"
BYGONE = _ONCE, _USED_TO, _CAME_TO = "once_", "used_to_", "came_to_"
_STOPPED = regex.compile(
    r"\b(no longer|(?:do(?:es)? )?not(?=.* any ?more)|any ?more|stop(s|ped)?(?= \w+ing)|^used to(?= \w)"
    r"|former(ly)?)\b"
)
_TAKES_NO_FROM = regex.compile(
    r"(?i)^(as|at|during|while|once|first|earlier|originally|initially|previously|formerly)\b|\b(ago|later)$"
)


class Wordings:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._predicates = {name: _in_built_in_types(each, ontology) for name, each in ontology.predicates.items()}
        self._inverses = {key(inverse): name for name, each in ontology.predicates.items() for inverse in each.inverses}
        self._meanings: dict[tuple[str, ...], dict[str, Effect]] = defaultdict(dict)
        self._openings: set[str] = set()
        self._borrowed = _borrowed_wordings(ontology)
        for name, predicate in ontology.offered().items():
            for effect, wording in self._wordings_of(name, predicate):
                self._meanings[key(wording)].setdefault(name, effect)
                self._openings.update(wording.replace("_", " ").split()[:2])

    def interpret(self, draft: Draft) -> list[Draft]:
        """The draft in the ontology's terms where it has any, and otherwise in its own."""
        words, stopped = _STOPPED.subn("", normal_label(draft.predicate).replace("_", " "))
        wording = " ".join(words.split())
        draft = replace(draft, predicate=normal_label(wording), ended=draft.ended or stopped > 0)
        readings: dict[tuple[str, bool], Draft] = {}
        for phrasing in phrasings(
            wording, tuple(replace(p, type=_built_in(p.type, self.ontology)) for p in draft.parts)
        ):
            for reading in self._readings(*self._turned_round(draft, phrasing)):
                readings.setdefault((reading.predicate, reading.ended), self._in_own_types(reading, draft))
        found = [one for each in readings.values() for one in self._one_by_one(each)] or [draft]
        return [matchable(each, self.ontology.predicates.get(each.predicate, Predicate())) for each in found]

    def as_intention(self, draft: Draft) -> Draft:
        """A plan with no date is a state of mind, and must not displace what is so today."""
        name = normal_label(draft.predicate)
        known = self.ontology.predicates.get(self.ontology.canonical(name), Predicate())
        wording = next(iter(known.end_wordings if draft.ended else (*known.start_wordings, *known.wordings)), name)
        verb = base_form(wording.replace("_", " "))
        stopping = "stop_" if draft.ended and not known.end_wordings else ""
        predicate = normal_label(f"{PLANS}{stopping}{verb}")
        return Draft(
            draft.passage, draft.quote, predicate, draft.parts, according_to=draft.according_to, topic=draft.topic
        )

    def as_bygone(self, draft: Draft) -> Draft:
        """A state that cannot be placed in time has a predicate of its own, so that it displaces nothing."""
        known = self.ontology.predicates.get(draft.predicate, Predicate())
        wording = next(iter(known.wordings), draft.predicate.replace("_", " "))
        is_past = first_word(wording).endswith("ed")
        opening = _CAME_TO if draft.started and not draft.ended else _USED_TO
        predicate = normal_label(_ONCE + wording if is_past else opening + base_form(wording))
        since = regex.sub(r"^(from|since|on|in) ", "", draft.start)
        role = "when" if _TAKES_NO_FROM.search(draft.start) else "from"
        parts = (*draft.parts, DraftPart(role, since, "date")) if since and since in draft.quote else draft.parts
        return Draft(draft.passage, draft.quote, predicate, parts, according_to=draft.according_to, topic=draft.topic)

    def _turned_round(self, draft: Draft, phrasing: Phrasing) -> tuple[Draft, Phrasing]:
        """ "Halden employs Mira" is read as `works_at`, if that has the inverse `employs`."""
        name = self._inverses.get(key(phrasing.wording))
        if not name or len(phrasing.parts) < 2:
            return draft, phrasing
        declared = self._predicates[name].roles
        first, second = phrasing.parts[0].role, phrasing.complement or phrasing.parts[1].role
        swapped = {} if first in declared else dict(zip((second, first), self._predicates[name].pair, strict=False))
        parts = tuple(replace(part, role=swapped.get(part.role, part.role)) for part in phrasing.parts)
        parts = tuple(sorted(parts, key=lambda part: part.role != self._predicates[name].pair[0]))
        return replace(draft, predicate=name), replace(phrasing, wording=name, parts=parts, complement="")

    def _in_own_types(self, reading: Draft, given: Draft) -> Draft:
        """The space's own type, where the extractor or the role names one."""
        roles, types = self.ontology.predicates[reading.predicate].roles, self.ontology.types
        named = {part.text: part.type for part in given.parts if part.type in types}
        named |= {p.text: sort for p in reading.parts if p.role in roles and (sort := roles[p.role].type) in types}
        return replace(reading, parts=tuple(replace(p, type=named.get(p.text, p.type)) for p in reading.parts))

    def _one_by_one(self, draft: Draft) -> Iterator[Draft]:
        """Whoever likes tea and rain may come to like only one of them."""
        predicate = self.ontology.predicates[draft.predicate]
        roles = [role for role in predicate.identified_by if predicate.kind is Kind.STATE]
        lists = [members for role in roles if len(members := [p for p in draft.parts if p.role == role]) > 1]
        if len(lists) != 1 or predicate.one_per:
            yield draft
            return
        for member in lists[0]:
            yield replace(draft, parts=tuple(each for each in draft.parts if each == member or each not in lists[0]))

    def _wordings_of(self, name: str, predicate: Predicate) -> Iterator[tuple[Effect, str]]:
        yield from ((Effect.HOLDS, wording) for wording in (name, *predicate.aliases, *predicate.wordings))
        yield from ((Effect.STARTS, wording) for wording in predicate.start_wordings)
        yield from ((Effect.ENDS, wording) for wording in predicate.end_wordings)
        effect = Effect.STARTS if predicate.kind is Kind.STATE else Effect.HOLDS
        yield from ((effect, wording) for wording in self._borrowed.get(name, ()))

    def _readings(self, draft: Draft, phrasing: Phrasing) -> Iterator[Draft]:
        """At most one that asserts, and any number that end."""
        has_asserted = False
        for name, effect, parts in self._fitting(draft, phrasing):
            predicate = self._predicates[name]
            known = replace(draft, predicate=name, parts=_declared(parts, predicate), kind=predicate.kind)
            if effect is Effect.ENDS:
                yield as_end(known, predicate, draft.parts)
            elif not has_asserted:
                has_asserted = True
                yield (as_start(known) if effect is Effect.STARTS else replace(known, tense=self._tense(draft)))

    def _fitting(self, draft: Draft, phrasing: Phrasing) -> Iterator[tuple[str, Effect, Parts]]:
        """A predicate that the extractor chose by name is trusted. Any other must fit the whole draft."""
        meanings = self._meanings.get(key(phrasing.wording), {})
        is_as_given = normal_label(phrasing.wording) == draft.predicate
        chosen = self.ontology.canonical(draft.predicate) if is_as_given else ""
        could_displace = any(self.ontology.predicates[name].one_per for name in meanings)
        for name in sorted(meanings, key=lambda name: (name not in self._borrowed, name != chosen)):
            predicate, effect = self._predicates[name], meanings[name]
            parts = _cast(phrasing, predicate)
            fits = parts_suit(parts, predicate, effect) and tense_suits(draft, predicate, effect)
            if name == chosen or (fits and not (could_displace and is_passing(draft, effect))):
                yield name, effect, parts

    def _tense(self, draft: Draft) -> Tense:
        """ "Lived in" is past, whatever a model calls it. "Based in" is the ontology's own present."""
        verb = first_word(draft.predicate)
        is_past = verb.endswith("ed") and verb not in self._openings and not (draft.start or draft.ended)
        return Tense.PAST if is_past else draft.tense


def _built_in(sort: str, ontology: Ontology) -> str:
    """Empty for one of the space's own types that may be anything."""
    return ontology.types[sort].is_a if sort in ontology.types else sort


def _in_built_in_types(predicate: Predicate, ontology: Ontology) -> Predicate:
    if not ontology.types:
        return predicate
    roles = {name: r.model_copy(update={"type": _built_in(r.type, ontology)}) for name, r in predicate.roles.items()}
    return predicate.model_copy(update={"roles": roles})


def _borrowed_wordings(ontology: Ontology) -> dict[str, tuple[str, ...]]:
    """A user's bare `loan` is told in the words of the event that lists "loan" among its own."""
    bare = {name for name, predicate in ontology.predicates.items() if not predicate.wordings}
    events = (predicate for predicate in ontology.predicates.values() if predicate.kind is Kind.EVENT)
    return {name: event.wordings for event in events for name in event.wordings if name in bare}


def _cast(phrasing: Phrasing, predicate: Predicate) -> Parts:
    """What follows a wording's own preposition fills the second role, unless another asks for it."""
    is_wanted = any(phrasing.complement in role.aliases for role in predicate.roles.values())
    second = tuple(predicate.roles)[1:2]
    if is_wanted or not second:
        return cast(phrasing.parts, predicate)
    parts = (replace(p, role=second[0]) if p.role == phrasing.complement else p for p in phrasing.parts)
    return cast(tuple(parts), predicate)


def _declared(parts: Parts, predicate: Predicate) -> Parts:
    """Where Mira came from is no detail of where she lives."""
    is_closed = predicate.kind is Kind.STATE and predicate.identified_by and predicate.roles
    if not is_closed or not fills(parts, predicate):
        return parts
    return tuple(part for part in parts if part.role in predicate.roles or part.role not in PREPOSITIONS)
