"""The ways in which one draft's words may match a wording, the most specific first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from whilom_ingest.wordings.english import PREPOSITIONS, is_passive, key
from whilom_ingest.wordings.roles import Parts

_ACTIVE_ROLES = {"subject": "object", "by": "subject"}
_ORIGINS = ("origin", "source", "previous", "former", "old")


@dataclass(frozen=True, slots=True)
class Phrasing:
    wording: str
    parts: Parts
    complement: str = ""
    """The preposition that the wording took over from a part's role."""


def phrasings(wording: str, parts: Parts) -> Iterator[Phrasing]:
    parts = tuple(replace(part, role="from") if _is_origin(part.role) else part for part in parts)
    prepositions = dict.fromkeys(part.role for part in parts if part.role in PREPOSITIONS)
    objects = [part for part in parts if part.role == "object"]
    rest = tuple(part for part in parts if part.role != "object")
    for preposition in prepositions:
        if len(objects) == 1:
            # "Got a new job at": the object belongs to the wording.
            noun = objects[0].text.split()[-1]
            yield _with_complement(f"{wording} {noun}", preposition, rest)
        if objects and preposition == "as" and key(wording) == key("join"):
            yield _with_complement(wording, preposition, rest)
        if not objects and wording != "is":
            yield _with_complement(wording, preposition, parts)
    if (last := wording.rpartition(" ")[2]) in prepositions:
        yield Phrasing(wording, parts, last)
    if is_passive(wording) and last not in PREPOSITIONS:
        parts = tuple(replace(part, role=_ACTIVE_ROLES.get(part.role, part.role)) for part in parts)
    yield Phrasing(wording, parts)


def _with_complement(wording: str, preposition: str, parts: Parts) -> Phrasing:
    return Phrasing(f"{wording} {preposition}", parts, preposition)


def _is_origin(role: str) -> bool:
    return role.split("_")[0] in (*_ORIGINS, "from")
