"""Whom or what a relative clause or a participle is about."""

from spacy.tokens import Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.phrases import is_name, named, whole_name
from whilom_ingest.local.syntax import SUBJECTS, child, children, verb_over, with_conjuncts

_RELATIVES = ("who", "whom", "which", "that", "where", "when")
_NOT_PEOPLE = ("ORG", "GPE", "LOC", "NORP", "EVENT", "FAC")


def is_participle(verb: Token) -> bool:
    """With no subject or tense of its own. After a noun, the tagger may take "founded" for a past tense."""
    is_tenseless = verb.tag_ in ("VBG", "VBN") or (verb.tag_ == "VBD" and verb.dep_ == "acl")
    has_no_helper = all(helper.tag_ in ("VBG", "VBN") for helper in children(verb, "aux", "auxpass"))
    return verb.dep_ in ("acl", "advcl", "pcomp") and is_tenseless and has_no_helper and not child(verb, *SUBJECTS)


def relative_word(verb: Token) -> Token | None:
    words = (word for word in verb.subtree if word.i < verb.i and word.lower_ in _RELATIVES)
    return next(words, None) if verb.dep_ == "relcl" else None


def antecedent(word: Token) -> Token | None:
    """What "which" or "whom" stands for, if the word is the relative of its clause."""
    verb = verb_over(word)
    return modified(verb) if verb is not None and relative_word(verb) == word else None


def subject_of(verb: Token) -> Token | None:
    """Its own, or the one that it shares or modifies."""
    if subjects := children(verb, *SUBJECTS):
        return antecedent(subjects[-1]) or subjects[-1]
    if verb.dep_ == "acl":
        return modified(verb)
    above = verb_over(verb)
    return subject_of(above) if above is not None and (verb.dep_ == "conj" or is_participle(verb)) else None


def modified(verb: Token) -> Token:
    """In "Ada is a chemist who lives in Ghent" it is Ada who lives there."""
    noun = [member for member in with_conjuncts(verb.head) if member == verb.head or member.i < verb.i][-1]
    if noun.dep_ == "appos" and is_name(noun.head) and not is_name(noun):
        return whole_name(noun.head)
    noun = whole_name(noun)
    complement = next((word for word in (noun, *noun.ancestors) if word.dep_ == "attr"), None)
    if complement is None or complement.head.lemma_ not in ("be", "become"):
        return noun
    is_the_complement = noun == complement or noun in complement.conjuncts
    if is_name(complement) and complement.lemma_ not in lexicon.PEOPLE:
        return complement if _is_no_match(verb, noun) else noun
    if is_the_complement or _reaches_back(verb, noun, complement):
        return subject_of(complement.head) or noun
    return noun


def _reaches_back(verb: Token, noun: Token, complement: Token) -> bool:
    """The parser prefers the nearest noun, as in "a mayor of Lyon who resigned" and "a song by Ada, sung in Dutch"."""
    if verb.dep_ == "relcl":
        return _is_no_match(verb, named(noun)) and complement.lemma_ in lexicon.PEOPLE
    return verb.tag_ != "VBG" and verb.left_edge.i > 0 and verb.left_edge.nbor(-1).text == ","


def _is_no_match(verb: Token, noun: Token) -> bool:
    """A "who" after what is no person."""
    word = relative_word(verb)
    is_a_body = noun.ent_type_ in _NOT_PEOPLE or child(noun, "det") is not None
    is_no_person = noun.lemma_ not in lexicon.PEOPLE and (is_a_body or not is_name(noun))
    return word is not None and word.lower_ == "who" and is_no_person
