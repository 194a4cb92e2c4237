"""Which parts of speech a word can be, from the word lists that the model's lemmatizer carries."""

from spacy.language import Language

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"))


class Dictionary:
    def __init__(self, language: Language) -> None:
        lemmatizer = language.get_pipe("lemmatizer")
        lemmas = lemmatizer.lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        self.verbs = frozenset(lemmas["verb"])
        self.nouns = frozenset(lemmas["noun"])
        self.modifiers = frozenset(lemmas["adj"]) | frozenset(lemmas["adv"])

    def inflected_verb(self, word: str) -> str:
        """The verb of which `word` is a regular -s or -ed form, or empty."""
        bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending))
        return next((base for base in bases if base in self.verbs), "")

    def knows(self, word: str) -> bool:
        is_listed = word in self.verbs or word in self.modifiers or word in self.nouns
        return is_listed or word.removesuffix("s") in self.nouns or word.endswith(("ing", "ed", "ies"))
