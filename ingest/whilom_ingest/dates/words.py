"""Splits text into words in the grammar's spelling, with numbers as digits."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whilom_ingest.dates.vocabulary import ABBREVIATIONS, SPELLINGS, word_list

TIMESTAMP = r"\d{4}-\d\d-\d\d[t\ ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:z|[+-]\d\d:?\d\d)?"
_TOKEN = re.compile(
    rf"""{TIMESTAMP}
    | [ap]\.m\b\.? | o'clock | \b[qh][1-4]\b | \b2(?:moro|morrow|nite)\b
    | (?:(?<!\d)|(?<=[qh]\d))'\d\ds?\b
    | \d+(?:st|nd|rd|th|'?s)\b | \d+(?:[-/.:]\d+|,\d{{3}}\b)*
    | [^\W\d_]+ | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_SMALL = word_list(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
)
_TENS = word_list("twenty thirty forty fifty sixty seventy eighty ninety")
_RANKS = word_list(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
)
_CARDINALS = {name: n for n, name in enumerate(_SMALL, 1)} | {name: 10 * n for n, name in enumerate(_TENS, 2)}
_ORDINALS = {name: n for n, name in enumerate(_RANKS, 1)} | {"thirtieth": 30}
_NUMBERS = _CARDINALS | _ORDINALS
_SPOKEN_CENTURIES = (18, 19, 20)
_SCALES = {"thousand": 1000, "hundred": 100}
_LONGEST_NUMBER = 8


class Word(NamedTuple):
    text: str
    """In lower case, spelt out in full; every ordinal is digits and "th"."""
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    tokens, words, at = list(_tokens(text)), [], 0
    while at < len(tokens):
        word, used = tokens[at], 1
        if word.text in _NUMBERS:
            digits, used = _number([token.text for token in tokens[at : at + _LONGEST_NUMBER]])
            word = Word(digits, word.start, tokens[at + used - 1].end)
        words.append(word)
        at += used
    return words


def joined(words: Sequence[Word]) -> str:
    return " ".join([word.text for word in words])


def _tokens(text: str) -> Iterator[Word]:
    previous = ""
    for match in _TOKEN.finditer(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        token = match[0].lower()
        if token != "." or previous not in ABBREVIATIONS:
            yield Word(_spelling(token), *match.span())
        previous = token


def _spelling(token: str) -> str:
    if not token[0].isdigit() or token in SPELLINGS:
        return SPELLINGS.get(token, token)
    return f"{token[:-2]}th" if token.endswith(("st", "nd", "rd")) else token.replace("'", "")


def _number(names: list[str]) -> tuple[str, int]:
    """The number that `names` begins with, and how many of them it takes."""
    value, used = _below_hundred(names)
    if names[used - 1] in _ORDINALS:
        return f"{value}th", used
    if names[used : used + 1] in (["thousand"], ["hundred"]):
        total, used = _scaled(names)
        return str(total), used
    rest, more = _below_hundred(names[used:])
    if value in _SPOKEN_CENTURIES and rest >= 10 and names[used + more - 1] in _CARDINALS:
        return str(value * 100 + rest), used + more
    return str(value), used


def _scaled(names: list[str]) -> tuple[int, int]:
    """Sums the thousands, the hundreds and the rest, as in "nineteen hundred and five"."""
    total = at = 0
    for scale, size in _SCALES.items():
        count, used = _below_hundred(names[at:])
        if used and names[at + used : at + used + 1] == [scale]:
            total, at = total + count * size, at + used + 1
    link = 1 if names[at : at + 1] == ["and"] else 0
    rest, used = _below_hundred(names[at + link :])
    return (total + rest, at + link + used) if used else (total, at)


def _below_hundred(names: list[str]) -> tuple[int, int]:
    if not names or names[0] not in _NUMBERS:
        return 0, 0
    at = 2 if names[1:2] == ["-"] else 1
    if names[0] in _TENS and at < len(names) and _NUMBERS.get(names[at], 10) < 10:
        return _NUMBERS[names[0]] + _NUMBERS[names[at]], at + 1
    return _NUMBERS[names[0]], 1
