"""Tells a sentence in another language, which the parser would read as English all the same."""

from spacy.lang import de, es, fr, it, nl, pt
from spacy.tokens import Doc, Token

from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.marks import is_date
from whilom_ingest.local.syntax import is_verb

_COMMON_ELSEWHERE = frozenset(word for language in (de, es, fr, it, nl, pt) for word in language.stop_words.STOP_WORDS)


def is_foreign(sentence: Doc, dictionary: Dictionary) -> bool:
    """Names are of no language, and jargon alone does not make a sentence foreign."""
    words = [word for word in sentence if word.is_alpha and word.is_lower and not is_date(word)]
    strange = [word for word in words if not _may_be_english(word, dictionary)]
    english = [word for word in words if word not in strange and (is_verb(word) or word.text not in _COMMON_ELSEWHERE)]
    return len(strange) > len(english) and any(word.text in _COMMON_ELSEWHERE or not word.is_ascii for word in strange)


def _may_be_english(word: Token, dictionary: Dictionary) -> bool:
    """The dictionary has nearly every pair of letters, as an abbreviation."""
    return word.is_stop or (len(word) > 2 and (dictionary.knows(word.text) or dictionary.knows(word.lemma_)))
