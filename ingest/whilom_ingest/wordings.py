"""Maps a draft's own words for a predicate and its roles onto the ontology.

Weak models ignore the predicates that they are asked to prefer, and a parser knows none, so code decides
that "moved to" starts `lives_in` and that "quit" ends `works_at`.
"""

from collections import defaultdict
from dataclasses import replace
from enum import Enum, auto

import regex

from whilom.domain.claims import Kind
from whilom.domain.identifiers import normal_label
from whilom.domain.ontology import Ontology, Predicate, Role
from whilom.domain.terms import stems
from whilom_ingest.drafts import Draft, DraftPart, Tense

LITERAL_TYPES = frozenset({"value", "date"})
_STOPPED = regex.compile(
    r"\b(no longer|not any ?more|any ?more|stop(s|ped)?(?= \w)|used to(?= \w)|former(ly)?)\b"
)
_FILLER = frozenset(stems("a an the is am are was were be been has have had do does did will now just"))


class Effect(Enum):
    HOLDS = auto()
    STARTS = auto()
    ENDS = auto()


class Wordings:
    def __init__(self, ontology: Ontology) -> None:
        self._predicates = ontology.predicates
        self._meanings: dict[tuple[str, ...], dict[str, Effect]] = defaultdict(dict)
        for name, predicate in ontology.predicates.items():
            for effect, wordings in (
                (Effect.HOLDS, (name, *predicate.aliases, *predicate.wordings)),
                (Effect.STARTS, predicate.start_wordings),
                (Effect.ENDS, predicate.end_wordings),
            ):
                for wording in wordings:
                    self._meanings[_key(wording)].setdefault(name, effect)

    def meanings(self, wording: str) -> dict[str, Effect]:
        """The predicates that a wording may speak of, in any of its regular inflections."""
        return self._meanings.get(_key(wording), {})

    def interpret(self, draft: Draft) -> list[Draft]:
        """The draft in the ontology's terms: at most one that asserts, and any number that end."""
        wording, stopped = _STOPPED.subn("", normal_label(draft.predicate).replace("_", " "))
        draft = replace(draft, predicate=normal_label(wording), ended=draft.ended or stopped > 0)
        asserting, ending = [], []
        for name, effect in self.meanings(wording).items():
            predicate = self._predicates[name]
            if (parts := _cast(draft.parts, predicate, strict=name != draft.predicate)) is None:
                continue
            known = replace(draft, predicate=name, parts=parts, kind=predicate.kind)
            if effect is Effect.ENDS:
                ending += _as_end(known, predicate)
            elif effect is Effect.STARTS and draft.tense is Tense.PAST and not draft.ended:
                # "Joined" is in the past, but what it started still holds.
                asserting.append(replace(known, tense=Tense.PRESENT, started=True))
            else:
                asserting.append(known)
        return (asserting[:1] + ending) or [draft]


def _as_end(draft: Draft, predicate: Predicate) -> list[Draft]:
    """An end with roles missing matches more, so "I left early" must not end every job."""
    core = predicate.identified_by or tuple(predicate.roles)[:2]
    parts = tuple(part for part in draft.parts if part.role in core) if core else draft.parts
    if {part.role for part in parts} < set(core):
        return []
    return [replace(draft, parts=parts, ended=True, start="", end=draft.end or draft.start)]


def _cast(parts: tuple[DraftPart, ...], predicate: Predicate, strict: bool) -> tuple[DraftPart, ...] | None:
    """Give each part its declared role, or return None if the parts do not suit the predicate.

    With `strict`, the wording alone suggested the predicate, so the roles that identify a state must be
    filled, and by the right types: "I moved to a standing desk" is no change of address.
    """
    roles = predicate.roles
    if not roles:
        return parts
    names = {part.role: "" for part in parts}
    for matches in (_is_named, _is_aliased, _could_be):
        for part in parts:
            free = (name for name in roles if name not in names.values())
            if not names[part.role]:
                names[part.role] = next((n for n in free if matches(part, n, roles[n], predicate)), "")
    cast = [_in_role(part, names[part.role], roles) for part in parts]
    required = set(predicate.identified_by) if predicate.kind is Kind.STATE else set()
    if strict and not required <= {part.role for part in cast if _suits(part, roles.get(part.role, Role()))}:
        return None
    order = list(roles)
    return tuple(sorted(cast, key=lambda part: order.index(part.role) if part.role in roles else len(order)))


def _is_named(part: DraftPart, name: str, role: Role, predicate: Predicate) -> bool:
    return part.role == name


def _is_aliased(part: DraftPart, name: str, role: Role, predicate: Predicate) -> bool:
    rivals = [other for other in predicate.roles.values() if part.role in other.aliases]
    same_sort = (part.type in LITERAL_TYPES) == (role.type in LITERAL_TYPES)
    return part.role in role.aliases and (same_sort or (len(rivals) == 1 and role.type in LITERAL_TYPES))


def _could_be(part: DraftPart, name: str, role: Role, predicate: Predicate) -> bool:
    """A role that a model named in its own way fills the next of the first two that is free."""
    is_core = name in tuple(predicate.roles)[:2]
    return (
        is_core and part.role not in _PREPOSITIONS and part.type not in LITERAL_TYPES and _suits(part, role)
    )


def _suits(part: DraftPart, role: Role) -> bool:
    return not role.type or not part.type or part.type == role.type


def _in_role(part: DraftPart, name: str, roles: dict[str, Role]) -> DraftPart:
    if not name:
        return part
    declared = roles[name].type
    becomes_literal = declared in LITERAL_TYPES and part.type not in LITERAL_TYPES
    return replace(part, role=name, type=declared if becomes_literal else part.type or declared)


def _key(wording: str) -> tuple[str, ...]:
    words = stems(wording)
    return tuple([word for word in words if word not in _FILLER] or words)


_PREPOSITIONS = frozenset(
    "about across after against along among around as at before behind beside between by despite during "
    "for from in inside into like near of off on onto out outside over through to toward towards under "
    "until up via with within without".split()
)
