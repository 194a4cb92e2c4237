"""A speaker who takes back what they have just said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from whilom.domain.episodes import Passage
from whilom_ingest.dates import resolve_date
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.local.places import Places

_CUE = regex.compile(
    r"(?i)^\W*(?:(?:sorry|oops|apologies|no|wait|actually)\W+)*"
    r"(?:i meant?|correction|scratch that|typo|my (?:mistake|bad)|(?:that(?: was|'s)|i was) wrong|wrong name"
    r"|actually,? no|no,? actually)\b|^\*(?=\w[^*]*$)"
)
_REPLACEMENT = regex.compile(
    r"\W*(?:it(?: was|'s| is) )?(?P<right>[\w$€£][\w$€£,.' -]{0,40}?)(?:,? not (?P<wrong>[\w$€£,.' -]{1,40}?))?[.!]*"
)
_YEAR = regex.compile(r"\d{4}")
_MOST_WORDS = 3


@dataclass(frozen=True, slots=True)
class Amendments:
    passage: Passage
    number: int
    places: Places

    def of(self, earlier: Sequence[Draft], own: Sequence[Draft]) -> list[Draft]:
        """`own` were read from the passage, and `earlier` from its speaker's message before it."""
        text = self.passage.text
        if not (cue := _CUE.search(text)):
            return []
        if own:
            pairs = ((wrong, next((each for each in own if _restates(each, wrong)), None)) for wrong in earlier)
            return [replace(old, passage=self.number, quote=new.quote, mistaken=True) for old, new in pairs if new]
        words = _REPLACEMENT.fullmatch(text, cue.end())
        if not words or len(words["right"].split()) > _MOST_WORDS:
            return []
        slip = self._slip(earlier, words["right"], words["wrong"] or "")
        mistakes = [replace(each, passage=self.number, quote=text) for each in earlier if slip in _details(each)]
        mended = [_with(each, slip, words["right"]) for each in mistakes]
        return [*(replace(each, mistaken=True) for each in mistakes), *mended]

    def _slip(self, earlier: Sequence[Draft], right: str, wrong: str) -> str:
        """The words that `right` replaces, or empty unless just one detail could be meant."""
        if wrong:
            fitting = {words for each in earlier for words in _details(each) if wrong.casefold() in words.casefold()}
        else:
            fitting = self._of_the_same_sort(earlier, right)
        return fitting.pop() if len(fitting) == 1 else ""

    def _of_the_same_sort(self, earlier: Sequence[Draft], right: str) -> set[str]:
        parts = [part for each in earlier for part in each.parts[1:]]
        dates = {words for each in earlier for words in (each.start, each.end) if words}
        dates |= {part.text for part in parts if part.type == "date"}
        is_a_date = resolve_date(right, self.passage.episode.said, Tense.PAST) is not None
        if not right[0].isalpha():
            amounts = {part.text for part in parts if part.type == "value" and any(map(str.isdigit, part.text))}
            years = set(filter(_YEAR.search, dates))
            if _YEAR.fullmatch(right) and amounts:
                return years | set(filter(_YEAR.search, amounts)) if is_a_date and years else amounts
            return dates if is_a_date else amounts or {part.text for part in parts if part.type == "value"}
        if is_a_date and dates:
            return dates
        names = [part for part in parts if right[0].isupper() and part.text[0].isupper()]
        if len({part.text for part in names}) > 1:
            sort = self.places.sort_of(right)
            names = [part for part in names if sort and _sort(part) == sort]
        return {part.text for part in names}


def _restates(right: Draft, wrong: Draft) -> bool:
    """The same, but for one part or its date."""
    differing = {part.text for part in wrong.parts} - {part.text for part in right.parts}
    return right.predicate == wrong.predicate and len(differing) + (right.start != wrong.start) == 1


def _details(draft: Draft) -> set[str]:
    return {draft.start, draft.end, *(part.text for part in draft.parts[1:])} - {""}


def _sort(part: DraftPart) -> str:
    return part.type or {"in": "place", "at": "organisation"}.get(part.role, "")


def _with(draft: Draft, slip: str, right: str) -> Draft:
    parts = tuple(replace(each, text=right) if each.text == slip else each for each in draft.parts)
    start, end = (right if words == slip else words for words in (draft.start, draft.end))
    return replace(draft, parts=parts, start=start, end=end)
