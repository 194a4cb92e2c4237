"""Text as the terms that search compares."""

import threading
import unicodedata
from collections.abc import Mapping

import regex
import Stemmer

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_RUN = regex.compile(rf"(?V1)([{_UNSPACED}]+)|[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+")
_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
_SENTENCE_END = regex.compile(r"(?<=[.!?:])[\s>]++(?=\p{Lu})|(?<=\u3002)|\n[ >]*\n")
_LONGEST_TERM = 64
_STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be been before being but by can could d did do does doing for
    from had has have having he her here hers him his how i if in into is it its just ll m me my of on or our re s
    she so some such t than that the their them then there these they this those to too us ve very was we were what
    when where which while who whom whose why will with would you your""".split()
)
_NO_BASES: Mapping[str, str] = {}
_local = threading.local()


def terms(text: str, bases: Mapping[str, str] = _NO_BASES) -> list[str]:
    """The stems that carry meaning, in order and with repeats. `bases` undoes what a stemmer cannot."""
    return _stem([bases.get(word, word) for word in words(text) if word not in _STOP_WORDS])


def sentences(text: str) -> list[str]:
    """Roughly: a line break alone ends none, since mail is wrapped."""
    return _SENTENCE_END.split(text)


def is_unspaced(text: str) -> bool:
    """Whether it uses a script that marks no word ends."""
    return any(run[1] for run in _RUN.finditer(text))


def stems(text: str) -> list[str]:
    """The stem of every word."""
    return _stem(words(text))


def words(text: str) -> list[str]:
    """In lower case, and without accents."""
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    found = []
    for run in _RUN.finditer(unicodedata.normalize("NFC", plain).casefold()):
        if unspaced := run[1]:
            # Where a script marks no word ends, pairs of characters stand in for words.
            found += [unspaced[at : at + 2] for at in range(max(1, len(unspaced) - 1))]
        else:
            found.append(run[0][:_LONGEST_TERM])
    return found


def _stem(unstemmed: list[str]) -> list[str]:
    # A stemmer keeps state between calls, so threads must not share one.
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english")
    return list(_local.stemmer.stemWords(unstemmed))
