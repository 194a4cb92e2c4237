"""Corrects the small model's commonest mistakes, where the dictionary shows them to be mistakes."""

from spacy.tokens import Doc, Token

from whilom_ingest.local import idioms
from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.phases import is_stopping
from whilom_ingest.local.syntax import SUBJECTS, child, verb_over

_SAME_IN_THE_PAST = ("quit", "put", "set", "cut", "hit", "shut", "split")


def repair(sentence: Doc, dictionary: Dictionary) -> None:
    for token in sentence:
        if _is_unknown_name(token, dictionary):
            token.tag_, token.pos_ = "NNP", "PROPN"
        elif _is_a_lost_subject(token, dictionary):
            token.tag_, token.pos_, token.dep_ = "NNP", "PROPN", "nsubj"
        elif lemma := _past_taken_for_a_present(token, dictionary):
            token.tag_, token.lemma_ = "VBD", lemma
        elif token.lower_ in idioms.WAYS_OF_LIFE and token.dep_ == "dobj" and token.head.lemma_ in ("go", "turn"):
            token.tag_, token.pos_, token.dep_ = "JJ", "ADJ", "acomp"
        elif _is_given_up(token) and (lemma := dictionary.verb_of_gerund(token.text)):
            token.tag_, token.pos_, token.dep_, token.lemma_ = "VBG", "VERB", "xcomp", lemma
        elif _is_noun_taken_for_an_infinitive(token, dictionary):
            _make_object_of_to(token)
        elif _is_only_a_noun(token, dictionary):
            _make_noun(token)
        elif verb := _verb_continued_by(token, dictionary):
            token.tag_, token.pos_, token.head, token.dep_ = verb.tag_, "VERB", verb, "conj"


def _is_unknown_name(token: Token, dictionary: Dictionary) -> bool:
    is_subject = token.dep_ in SUBJECTS and token.tag_ in ("NN", "NNS", "JJ")
    return is_subject and token.is_title and not token.is_stop and not dictionary.knows(token.lower_)


def _is_a_lost_subject(token: Token, dictionary: Dictionary) -> bool:
    verb = token.head
    is_in_its_place = token.dep_ == "advmod" and verb.i == token.i + 1 and not child(verb, *SUBJECTS)
    is_unknown = token.is_title and not token.is_stop and not dictionary.knows(token.lower_)
    return is_in_its_place and is_unknown and verb.tag_ in ("VBZ", "VBD")


def _past_taken_for_a_present(token: Token, dictionary: Dictionary) -> str:
    """Its lemma, or empty."""
    word = token.lower_
    if word in _SAME_IN_THE_PAST and token.tag_ == "VBP":
        return word
    is_suspect = token.tag_ in ("VBP", "VBZ") and word.endswith("ed") and word not in dictionary.verbs
    return dictionary.inflected_verb(word) if is_suspect else ""


def _is_given_up(token: Token) -> bool:
    """The "smoking" of "quit smoking" is what was done, and no club that was left."""
    verb = token.head
    follows = token.i > verb.i and token.i - 1 == (child(verb, "prt") or verb).i
    return follows and token.dep_ in ("dobj", "advcl") and is_stopping(verb)


def _is_only_a_noun(token: Token, dictionary: Dictionary) -> bool:
    word = token.text
    is_mistagged = token.pos_ in ("ADV", "VERB") and token.dep_ in ("advmod", "conj") and not token.is_stop
    is_other = word in dictionary.verbs or word in dictionary.modifiers or token.lemma_ != word
    return is_mistagged and token.i > 1 and word in dictionary.nouns and not is_other


def _is_noun_taken_for_an_infinitive(token: Token, dictionary: Dictionary) -> bool:
    follows_to = token.dep_ == "xcomp" and token.i > 0 and token.nbor(-1).tag_ == "TO"
    return follows_to and token.text in dictionary.nouns and token.text not in dictionary.verbs


def _make_object_of_to(token: Token) -> None:
    to, governor = token.nbor(-1), token.head
    to.tag_, to.pos_, to.head, to.dep_ = "IN", "ADP", governor, "prep"
    token.tag_, token.pos_, token.head, token.dep_ = "NN", "NOUN", to, "pobj"


def _make_noun(token: Token) -> None:
    token.tag_, token.pos_ = "NN", "NOUN"
    listed = token.nbor(-2)
    if token.dep_ == "advmod" and token.head.i == token.i - 1:
        token.dep_ = "dobj"
    elif token.dep_ == "conj" and listed.pos_ == "NOUN" and not token.is_ancestor(listed):
        token.head = listed


def _verb_continued_by(token: Token, dictionary: Dictionary) -> Token | None:
    """The "live" of "I live in Lisbon and work at Norvik", given a "work" that was taken for a noun."""
    before = [word.lower_ for word in token.doc[: token.i] if word.lower_ not in ("now", "also", "still")]
    follows_and = token.dep_ == "conj" and before[-1:] == ["and"]
    if not follows_and or token.pos_ != "NOUN" or not child(token, "prep"):
        return None
    verb = verb_over(token)
    if verb is None or not (token.head == verb or token.head.pos_ == "PROPN"):
        return None
    agrees = {"VBP": token.text in dictionary.verbs, "VBZ": bool(dictionary.inflected_verb(token.text))}
    return verb if agrees.get(verb.tag_) else None
