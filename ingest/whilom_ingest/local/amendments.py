"""A speaker who takes back what they have just said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from whilom_ingest.drafts import Draft, DraftPart

_CUE = regex.compile(
    r"(?i)^\W*(?:(?:sorry|oops|apologies|no|wait|actually)\W+)*"
    r"(?:i meant?|correction|scratch that|typo|my (?:mistake|bad)|(?:that(?: was|'s)|i was) wrong|wrong name"
    r"|actually,? no|no,? actually)\b|^\*(?=\w[^*]*$)"
)
_REPLACEMENT = regex.compile(
    r"\W*(?:it(?: was|'s| is) )?(?P<right>[\w$€£][\w$€£,.' -]{0,40}?)(?:,? not (?P<wrong>[\w$€£,.' -]{1,40}?))?[.!]*"
)
_MOST_WORDS = 3


def corrected(text: str, passage: int, own: Sequence[Draft], earlier: Sequence[Draft]) -> Iterator[Draft]:
    """`own` were read from `text`, and `earlier` from its speaker's message before it."""
    if not (cue := _CUE.search(text)):
        return
    if own:
        for wrong in earlier:
            if right := next((each for each in own if _restates(each, wrong)), None):
                yield replace(wrong, passage=passage, quote=right.quote, mistaken=True)
    elif (words := _REPLACEMENT.fullmatch(text, cue.end())) and len(words["right"].split()) <= _MOST_WORDS:
        fitting = [(each, part) for each in earlier for part in each.parts[1:] if _is_replaced(part, words)]
        if len(fitting) == 1:
            wrong, part = fitting[0]
            parts = tuple(replace(each, text=words["right"]) if each == part else each for each in wrong.parts)
            yield replace(wrong, passage=passage, quote=text, mistaken=True)
            yield replace(wrong, passage=passage, quote=text, parts=parts)


def _restates(right: Draft, wrong: Draft) -> bool:
    """The same, but for one part or its date."""
    differing = {part.text for part in wrong.parts} - {part.text for part in right.parts}
    return right.predicate == wrong.predicate and len(differing) + (right.start != wrong.start) == 1


def _is_replaced(part: DraftPart, words: regex.Match[str]) -> bool:
    if words["wrong"]:
        return words["wrong"].casefold() in part.text.casefold()
    right = words["right"]
    return (right[0].isupper() and part.text[0].isupper()) or (not right[0].isalpha() and part.type == "value")
