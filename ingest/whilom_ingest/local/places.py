"""Whether a name that someone lives in or moves to is a place."""

from spacy.language import Language
from spacy.tokens import Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.syntax import SUBJECTS, child, verb_over

_PROBES = (
    "She was born in {}.",
    "They flew from Paris to {}.",
    "He lives in {}, a small city.",
    "The weather in {} is cold.",
)
_PROBES_FOR_FIRMS = ("Shares of {} fell.", "She works for {}.")
_PLACES = ("GPE", "LOC")
_BRANDS = ("ORG", "PRODUCT")


def is_an_address(name: Token) -> bool:
    """Whether the name stands where a home would."""
    verb = verb_over(name)
    if verb is None or name.dep_ != "pobj":
        return False
    if verb.lemma_ in lexicon.DWELLING_VERBS:
        return name.head.lower_ == "in"
    return verb.lemma_ in lexicon.MOVING_VERBS and name.head.lower_ in ("to", "from", "of")


class Places:
    """The recogniser is erratic in any one sentence, so it is asked in several that only a place would suit."""

    def __init__(self, language: Language, dictionary: Dictionary, familiar: frozenset[str]) -> None:
        self._language = language
        self._dictionary = dictionary
        self._familiar = familiar
        self._labels: dict[str, list[str]] = {}

    def type_of(self, name: str, head: Token) -> str:
        verb = verb_over(head)
        if verb is None or verb.lemma_ in lexicon.DWELLING_VERBS or self._is_only_in_the_dictionary(name):
            return ""
        labels = self._probed(name)
        if all(label in _BRANDS for label in labels):
            return "organisation"
        # A team says "we moved" of its tools as readily as a family does of its home.
        is_likely = 2 * sum(label in _PLACES for label in labels) > len(labels)
        return "thing" if _is_done_by_us(verb) and not is_likely else ""

    def sort_of(self, name: str) -> str:
        """Of a name that stands alone: place, organisation, or empty if that is unclear."""
        is_a_brand = [self._label(probe, name) in _BRANDS for probe in _PROBES_FOR_FIRMS]
        if all(is_a_brand):
            return "organisation"
        is_recognised = not any(is_a_brand) and all(label in _PLACES for label in self._probed(name))
        is_listed = name.lower() in self._dictionary.nouns
        return "place" if (is_recognised and is_listed) or self._is_only_in_the_dictionary(name) else ""

    def _is_only_in_the_dictionary(self, name: str) -> bool:
        """The recogniser can only guess at a name that it never met, and the dictionary lists towns but few brands."""
        word, words = name.lower(), self._dictionary
        return (
            name not in self._familiar and word in words.nouns and not (word in words.verbs or word in words.modifiers)
        )

    def _probed(self, name: str) -> list[str]:
        if name not in self._labels:
            self._labels[name] = [self._label(probe, name) for probe in _PROBES]
        return self._labels[name]

    def _label(self, probe: str, name: str) -> str:
        doc = self._language.get_pipe("ner")(self._language.make_doc(probe.format(name)))
        start = probe.index("{")
        return next((entity.label_ for entity in doc.ents if entity.start_char <= start < entity.end_char), "")


def _is_done_by_us(verb: Token) -> bool:
    subjects = (child(each, *SUBJECTS) for each in (verb, *verb.ancestors))
    subject = next(filter(None, subjects), None)
    return subject is not None and subject.lower_ == "we"
