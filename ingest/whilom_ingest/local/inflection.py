"""Words a clause's verb as the predicate of a draft."""

import regex
from spacy.tokens import Token

from whilom_ingest.drafts import Tense
from whilom_ingest.local.forms import Clause
from whilom_ingest.local.syntax import particles
from whilom_ingest.wordings.english import IRREGULAR_PASTS


def wording(clause: Clause, tense: Tense, is_state: bool) -> str:
    """One form for each state, so that "stopped keeping" ends "keeps"; an event as it was worded."""
    verb = clause.verb
    if clause.modal:
        words = _rule(clause)
    elif clause.is_passive:
        helper = "is" if is_state else "will be" if tense is Tense.FUTURE else "was"
        words = f"{helper} {verb.lower_}"
    elif is_state:
        words = _third_person(verb.lemma_)
    elif tense is Tense.FUTURE:
        words = f"will {verb.lemma_}"
    elif verb.tag_ == "VBG":
        words = _past(verb) if clause.is_participle else f"was {verb.lower_}"
    elif verb.tag_ == "VB":
        words = f"did {verb.lower_}"
    else:
        words = f"has {verb.lower_}" if regex.search(r"(en|wn|ne|un|ung)$", verb.lower_) else verb.lower_
    return " ".join([words, *(particle.lower_ for particle in particles(verb))])


def _rule(clause: Clause) -> str:
    verb = clause.verb
    if clause.modal == "never":
        return f"never {_third_person(verb.lemma_)}"
    if clause.modal == "does not" and verb.lemma_ in ("like", "enjoy"):
        return "dislikes"
    return f"{clause.modal} be {verb.lower_}" if clause.is_passive else f"{clause.modal} {verb.lemma_}"


def _third_person(lemma: str) -> str:
    if lemma == "have":
        return "has"
    if regex.search(r"[^aeiou]y$", lemma):
        return f"{lemma[:-1]}ies"
    return f"{lemma}es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{lemma}s"


def _past(participle: Token) -> str:
    """From the -ing form, which has already doubled its consonant."""
    if participle.lemma_ in IRREGULAR_PASTS:
        return IRREGULAR_PASTS[participle.lemma_]
    stem = regex.sub(r"(?<=[^aeiou])y$", "i", participle.lower_.removesuffix("ing"))
    return f"{stem.removesuffix('e')}ed"
