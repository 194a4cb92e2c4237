"""The terms by which a passage is found."""

import unicodedata

import regex

from whilom.domain.terms import terms
from whilom_ingest.wordings.english import IRREGULAR_BASES

_HAN = regex.compile(r"\p{Han}")


def keywords(text: str) -> list[str]:
    """Questions ask "what did she buy?" of "I bought". Each Chinese character follows, since many are words alone."""
    return terms(text, IRREGULAR_BASES) + _HAN.findall(unicodedata.normalize("NFKC", text))
