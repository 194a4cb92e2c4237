"""First names, and the full names that they stand for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import regex

from whilom.domain.episodes import Window
from whilom.domain.identifiers import normal_name
from whilom_ingest.drafts import ALSO_CALLED, Draft, DraftPart
from whilom_ingest.grounding.source import Source

_FULL_NAME = regex.compile(
    r"(?:(?:Dr|Prof|Mrs?|Ms)\.? )?+(\p{Lu}[\p{L}\p{M}-]+)(?: [\p{L}\p{M}.'-]+){0,2} \p{Lu}[\p{L}\p{M}'-]+"
)


def with_full_names(drafts: tuple[Draft, ...], window: Window, source: Source) -> Iterable[Draft]:
    """A first name means the one such person that its mail or document has. The ledger does as much for a thread."""
    if not window.passages or window.passages[0].episode.is_turn:
        return drafts
    people = {part.text for draft in drafts for part in draft.parts if part.type == "person"}
    full = _by_first_name(people | {each.name for each in source.authors.values()})

    def spelled(part: DraftPart) -> DraftPart:
        is_short = part.type in ("person", "") and part.text in full and normal_name(part.text) not in source.authors
        return replace(part, text=full[part.text], type="person") if is_short else part

    return (d if d.predicate == ALSO_CALLED else replace(d, parts=tuple(map(spelled, d.parts))) for d in drafts)


def first_name(name: str) -> str:
    """Empty unless it is a person's full name."""
    found = _FULL_NAME.fullmatch(name)
    return found[1] if found else ""


def _by_first_name(names: Iterable[str]) -> dict[str, str]:
    """The full names whose first name nobody else among them has."""
    full: dict[str, set[str]] = defaultdict(set)
    for name in names:
        full[first_name(name)].add(name)
    return {first: one for first, (one, *others) in full.items() if first and not others}
