"""Time phrases, resolved by code against the moment and zone in which they were said.

Nothing here raises: words that are no time, or too vague, impossible or ambiguous, resolve to nothing.
"""

import re

from whilom.domain.moments import Moment
from whilom_ingest.dates.finder import LONGEST_PHRASE, Finder, FoundDate
from whilom_ingest.dates.foreign import resolve_foreign
from whilom_ingest.dates.periods import period_of
from whilom_ingest.dates.phrases import Resolver
from whilom_ingest.dates.words import joined, words_of
from whilom_ingest.drafts import Tense

__all__ = ["FoundDate", "find_dates", "resolve_date", "resolve_foreign", "resolve_period"]

_MOST_CHARACTERS = 200
_SURROUNDINGS = ' \t\r\n.,;:!?()[]"'
_AGE_OR_HOUR = re.compile(r"at (?:about |around )?[1-9]\d?")


def resolve_date(phrase: str, said: Moment, tense: Tense) -> Moment | None:
    """The one time that `phrase` names, at the precision that its words state.

    `tense` picks between readings where the words leave it open. "For three years" is the start of that
    stretch, or in the future tense its end. A phrase with two ends is for `resolve_period`.
    """
    words = _normal(phrase)
    # Whoever "married at 23" did not do so last night.
    if tense is Tense.PAST and _AGE_OR_HOUR.fullmatch(words):
        return None
    return Resolver(said, tense).moment(words)


def resolve_period(phrase: str, said: Moment, tense: Tense) -> tuple[Moment, Moment] | None:
    """The two ends of a phrase such as "from 3 to 5 March". The period includes both."""
    return period_of(_normal(phrase), Resolver(said, tense))


def find_dates(text: str, said: Moment, tense: Tense) -> list[FoundDate]:
    """The time phrases of running text, in order. It would rather miss one than invent one."""
    return list(Finder(text, Resolver(said, tense)))


def _normal(phrase: str) -> str:
    words = words_of(phrase.strip(_SURROUNDINGS)) if len(phrase) <= _MOST_CHARACTERS else []
    return joined(words) if len(words) <= LONGEST_PHRASE else ""
