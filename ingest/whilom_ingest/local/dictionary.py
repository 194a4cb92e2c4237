"""Which parts of speech a word can be, from the word lists that the model's lemmatizer carries."""

import regex
from spacy.language import Language

from whilom_ingest.local.idioms import HABITS

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"))
_SHORT_SYLLABLE = regex.compile(r"[^aeiou][aeiou][^aeiouwxy]$")


class Dictionary:
    def __init__(self, language: Language) -> None:
        lemmatizer = language.get_pipe("lemmatizer")
        lemmas = lemmatizer.lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        self.verbs = frozenset(lemmas["verb"]) | HABITS
        self.nouns = frozenset(lemmas["noun"])
        self.modifiers = frozenset(lemmas["adj"]) | frozenset(lemmas["adv"])

    def inflected_verb(self, word: str) -> str:
        """The verb of which `word` is a regular -s or -ed form, or empty."""
        bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending))
        return next((base for base in bases if base in self.verbs), "")

    def verb_of_gerund(self, word: str) -> str:
        """The verb of which `word` is the -ing form, or empty."""
        stem = word.removesuffix("ing")
        undoubled = stem[:-1] if stem[-2:-1] == stem[-1:] else ""
        # "Singing" is of "sing" and not of "singe", but "hoping" is of "hope" and not of "hop".
        bases = (f"{stem}e", stem) if _SHORT_SYLLABLE.search(stem) else (stem, f"{stem}e", undoubled)
        return next((base for base in bases if base in self.verbs and stem != word), "")

    def knows(self, word: str) -> bool:
        is_listed = word in self.verbs or word in self.modifiers or word in self.nouns
        return is_listed or word.removesuffix("s") in self.nouns or word.endswith(("ing", "ed", "ies"))
