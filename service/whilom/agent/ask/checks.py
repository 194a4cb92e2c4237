"""Decides which of the model's sentences may be sent."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import regex

from whilom.agent.ask.figures import Calendar, abridged_years, figures, iso_dates, without_dates
from whilom.agent.ask.items import Item
from whilom.agent.ask.reply import MOST_REFERENCES, Draft
from whilom.domain.moments import Moment
from whilom.domain.terms import stems, terms
from whilom.v1.ask_pb2 import Citation, Sentence
from whilom_ingest.dates.vocabulary import word_set
from whilom_ingest.dates.words import words_of
from whilom_ingest.grounding.source import WORD, find

_LONGEST = 2_000
_MARKER = regex.compile(r"\s*[\[(][pfm]\d+(?:, ?[pfm]\d+)*[\])]")
_ADDRESS = regex.compile(r"""(?:\b\w+://|\bwww\.|[\w.+-]+@|\b[a-z0-9-]{2,}\.(?=[a-z]{2}))[^\s<>()\[\]"']*[\w/]""")
_OPENING = regex.compile(r"""(?r)(?:\A|[.!?:]\s)[\s"'(\p{Pi}]*\Z""")
_CASED = regex.compile(r"\p{Cased}")
_CASED_WORD = regex.compile(r"[\p{Cased}\p{M}\d]+")
_OPENERS = word_set(
    """yes no not neither nor either both each every none nobody nothing only most many several few other another
    according although though because however since until unless during between among around through without within
    now today currently previously formerly earlier later last next once twice first finally originally initially
    recently afterwards meanwhile instead together altogether overall probably likely possibly apparently perhaps
    additionally furthermore moreover therefore thus hence consequently specifically unfortunately
    approximately nearly almost
    besides despite given based like unlike yet still back over under roughly one"""
)


@dataclass(frozen=True, slots=True)
class Asked:
    """What the caller said, which a sentence may repeat. The model's own sub-questions prove nothing."""

    question: str
    times: Sequence[Moment]


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a sentence is dropped, in words for the model."""

    text: str
    why: str


def checked(draft: Draft, items: Mapping[str, Item], asked: Asked) -> Sentence | Fault:
    """`items` is all that the model has been shown, by reference."""
    text = " ".join(_MARKER.sub("", draft.text[: _LONGEST + 1]).split())
    if not WORD.search(text) or len(draft.text) > _LONGEST:
        return Fault(text, f"a sentence needs a word, and at most {_LONGEST} characters")
    if not 0 < len(draft.evidence) <= MOST_REFERENCES:
        return Fault(text, f"a sentence needs from 1 to {MOST_REFERENCES} items of evidence")
    if unknown := [each.ref for each in draft.evidence if each.ref not in items]:
        return Fault(text, f"there is no item {unknown[0]}")
    citations = [_citations(each.quote or "", items[each.ref]) for each in draft.evidence]
    if not all(citations):
        return Fault(text, f"its quote is not in {draft.evidence[citations.index([])].ref}")
    cited = [items[ref] for ref in dict.fromkeys(each.ref for each in draft.evidence)]
    if missing := _unsupported(text, cited, list(items.values()), asked):
        return Fault(text, f"what it cites does not have: {', '.join(missing)}")
    distinct = {each.SerializeToString(): each for group in citations for each in group}
    return Sentence(text=text, citations=distinct.values())


def _citations(given: str, item: Item) -> list[Citation]:
    if item.is_row:
        return list(item.citations)
    if quote := _quoted(given, item.citation.quote):
        citation = Citation()
        citation.CopyFrom(item.citation)
        citation.quote = quote
        return [citation]
    # A fact's wording may be an extractor's, which must not be put in the speaker's mouth.
    return [item.citation] if _quoted(given, item.shown["text"]) else []


def _quoted(given: str, whole: str) -> str:
    quote = find(given[:_LONGEST], whole)
    # "the" is in everything.
    return quote if terms(quote) or not terms(whole) else ""


def _unsupported(text: str, cited: Sequence[Item], shown: Sequence[Item], asked: Asked) -> list[str]:
    words = "\n".join([asked.question, *(each.words for each in cited)])
    calendar = Calendar([*asked.times, *(time for each in cited for time in each.times), *iso_dates(words)])
    # In these, "Sept" is September and "twelve" is 12.
    stated = figures(words) | abridged_years(words) | {each.text for each in words_of(words)}
    # A model may count what it cites.
    numbers = stated | calendar.words | calendar.true_numbers(text) | {str(len(cited))}
    known = {*stems(words), *stems(" ".join(stated | calendar.words))}
    missing = [
        *calendar.false_dates(text, stated),
        *sorted(figures(without_dates(text), with_idioms=False) - numbers),
        *(name for name in _names(text, shown) if not set(stems(name)) <= known),
        *(address for address in _ADDRESS.findall(text) if address.casefold() not in words.casefold()),
    ]
    return list(dict.fromkeys(missing))


def _names(text: str, shown: Sequence[Item]) -> Iterator[str]:
    """Its words with a capital; and, for scripts that have none, the names that were read."""
    for word in _CASED_WORD.finditer(text):
        opens = _OPENING.search(text, 0, word.start())
        if word[0] != word[0].lower() and word[0] != "I" and not (opens and _is_common(word[0], shown)):
            yield word[0]
    yield from (name for item in shown for name in item.names if name in text and not _CASED.search(name))


def _is_common(word: str, shown: Sequence[Item]) -> bool:
    """Whether a word may have its capital only because it opens a sentence. Numbers are checked apart."""
    if word.lower() in _OPENERS or not terms(word) or (word.isalpha() and figures(word)):
        return not any(word in item.names for item in shown)
    written = {each for item in shown for each in WORD.findall(item.words)}
    return word.lower() in written and word not in written
