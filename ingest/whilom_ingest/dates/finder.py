"""Scans running text for the longest time phrases that their context bears out."""

from collections.abc import Iterator
from dataclasses import dataclass

from whilom.domain.moments import Moment
from whilom_ingest.dates.context import Candidate, is_habitual, names_a_time
from whilom_ingest.dates.periods import Period, period_of
from whilom_ingest.dates.phrases import Resolver
from whilom_ingest.dates.vocabulary import ANCHORS, HEDGES, LINKS, PREPOSITIONS, word_set
from whilom_ingest.dates.words import Word, joined, words_of

LONGEST_PHRASE = 18
"""In words."""

_NEVER_FIRST = word_set(", - / of and to ago hence time than least am pm oclock date my our + ' s") | (
    set(HEDGES) - set(PREPOSITIONS)
)
_NEVER_LAST = word_set(", - / the a of and to between as this my our + ' s").union(PREPOSITIONS, HEDGES)
_ROW_OF_FIGURES = 6
"""No phrase starts with so many. Trying every stretch of a table would take a second for each passage."""
_MOST_NUMBERS = 4
"""With no word of the calendar among them, as in "3, 2023 from 9 to 5"."""
_NO_WORD = Word("", 0, 0)


@dataclass(frozen=True, slots=True)
class FoundDate:
    start: int
    end: int
    """With `start`, the phrase's offsets in the text, taking in a preposition that leads it."""
    first: Moment
    last: Moment
    """The same as `first`, unless the phrase has two ends."""


class Finder:
    def __init__(self, text: str, resolver: Resolver) -> None:
        self._text = text
        self._words = words_of(text)
        self._resolver = resolver
        self._known: dict[str, Period | None] = {}

    def __iter__(self) -> Iterator[FoundDate]:
        at = 0
        while at < len(self._words):
            found, at = self._longest_from(at)
            if found:
                yield found

    def _longest_from(self, at: int) -> tuple[FoundDate | None, int]:
        """The phrase that starts at that word, if any, and the word at which to go on."""
        for stop in reversed(self._stops(at)):
            words = self._words[at:stop]
            phrase = joined(words)
            if not (period := self._resolve(phrase)):
                continue
            candidate = Candidate(self._text, words, phrase, self._word(at - 1), self._word(stop))
            if is_habitual(candidate):
                return None, stop
            if names_a_time(candidate):
                return FoundDate(words[0].start, words[-1].end, *period), stop
        return None, at + 1

    def _stops(self, at: int) -> list[int]:
        stops: list[int] = []
        if self._words[at].text in _NEVER_FIRST:
            return stops
        row = self._words[at : at + _ROW_OF_FIGURES]
        if len(row) == _ROW_OF_FIGURES and all(_is_figure(word.text) for word in row):
            return [at + 1]
        anchored, numbers = False, 0
        for stop, word in enumerate(self._words[at : at + LONGEST_PHRASE], at + 1):
            numbers = 0 if word.text in ANCHORS else numbers + word.text.isdigit()
            if numbers > _MOST_NUMBERS:
                break
            if _is_anchor(word.text):
                anchored = True
            elif word.text not in LINKS:
                break
            if anchored and word.text not in _NEVER_LAST:
                stops.append(stop)
        return stops

    def _resolve(self, phrase: str) -> Period | None:
        if phrase not in self._known:
            moment = self._resolver.moment(phrase)
            self._known[phrase] = (moment, moment) if moment else period_of(phrase, self._resolver)
        return self._known[phrase]

    def _word(self, at: int) -> Word:
        return self._words[at] if 0 <= at < len(self._words) else _NO_WORD


def _is_anchor(word: str) -> bool:
    return word in ANCHORS or _is_figure(word)


def _is_figure(word: str) -> bool:
    return word[0].isdigit() or word[1:2].isdigit()
