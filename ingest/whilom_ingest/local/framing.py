"""The words around a statement: what leads into it, and what it is contrasted with."""

import regex
from spacy.tokens import Doc, Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.syntax import SUBJECTS, child, is_verb

COLON = regex.compile(r": ")
PAUSE = regex.compile(r"(?:[,;] | ?\N{EM DASH} ?| [-\N{EN DASH}] )(?=(?i:i|we|my|our)\b)")
_CONTRAST = regex.compile(
    r"(?:,| [-\N{EN DASH}\N{EM DASH}]) (?:and |but )?not "
    r"(?!(?:really|quite|exactly|yet|sure|certain|true|any|anymore|now|that|only|just|at all)\b)"
    r"(?:(?! (?:and|but|so|because)\b)[^,;:!?]){1,40}?(?:, \d{4})?(?:,|(?=[.!?]*$| (?:and|but|so|because)\b))"
)
_QUOTE_MARK = regex.compile('["\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}]')


def without_contrast(sentence: str) -> str:
    """In "in March, not January" only January is denied, but the parser would deny the verb."""
    return _CONTRAST.sub("", sentence)


def leaves_a_quotation_open(words: str) -> bool:
    return len(_QUOTE_MARK.findall(words)) % 2 == 1


def is_command(lead: Doc) -> bool:
    root = lead[:].root
    return root.tag_ == "VB" and not child(root, *SUBJECTS)


def stands_alone(rest: Doc) -> bool:
    """A clause, and not a list or a name that completes what came before."""
    root = rest[:].root
    return is_verb(root) and (root.tag_ == "VBD" or child(root, *SUBJECTS) is not None)


def vouches_for(lead: Doc, rest: Doc, dictionary: Dictionary) -> bool:
    """ "Correction:" does. "Oren said:", "Example:" and the "Oren:" of a pasted transcript do not."""
    if _is_a_name(lead, dictionary):
        return not any(word.lower_ in lexicon.FIRST_PERSON for word in rest)
    return not any(_withholds(word) for word in lead)


def _is_a_name(lead: Doc, dictionary: Dictionary) -> bool:
    if not all(word.is_title for word in lead):
        return False
    return any(word.ent_type_ == "PERSON" or not (word.is_stop or dictionary.knows(word.lower_)) for word in lead)


def _withholds(word: Token) -> bool:
    if word.i and word.doc[word.i - 1 : word.i + 1].text.lower() == "for example":
        return False
    if word.lower_ in lexicon.UNREAL or lexicon.NOT_MEANT.intersection((word.lower_, word.lemma_.lower())):
        return True
    if not is_verb(word) or word.lemma_ not in lexicon.ATTITUDE_VERBS | lexicon.QUOTING_VERBS:
        return False
    subjects = (child(verb, *SUBJECTS) for verb in (word, *word.ancestors))
    subject = next(filter(None, subjects), None)
    is_between_us = subject is None or subject.lower_ in (*lexicon.FIRST_PERSON, "you")
    governs_another = child(word, "xcomp") is not None
    return not (is_between_us and (word.lemma_ in lexicon.INFORMING_VERBS or governs_another))
