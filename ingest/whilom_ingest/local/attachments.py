"""Moves a phrase that the parser has hung where it cannot belong."""

from spacy.tokens import Doc, Token

from whilom_ingest.local.marks import is_date
from whilom_ingest.local.syntax import SUBJECTS, child, is_verb, verb_over


def reattach(sentence: Doc) -> None:
    _free_opening_date(sentence[0])
    for token in sentence:
        if token.dep_ == "conj" and is_verb(token.head):
            _rejoin(token)
        elif token.dep_ in ("relcl", "acl") and is_date(token.head):
            _pass_over_date(token)
        elif token.lower_ == "of" and token.i > 0 and _ends_a_pair(token.nbor(-1), token.head):
            token.head = token.nbor(-1)


def _free_opening_date(date: Token) -> None:
    """With no comma after it, the parser takes an opening date for the first word of the subject's name."""
    subject = date.head
    if is_date(date) and date.dep_ == "compound" and subject.pos_ == "PROPN" and subject.dep_ in SUBJECTS:
        date.head, date.dep_ = subject.head, "npadvmod"


def _rejoin(token: Token) -> None:
    """Only a verb is joined to a verb."""
    verb = token.head
    if token.pos_ == "ADP":
        token.dep_ = "prep"
    elif token.pos_ in ("NOUN", "PROPN") and verb.lemma_ == "be" and (complement := child(verb, "attr")) is not None:
        token.head = complement
    elif (main := _main_verb_resumed_by(token)) is not None:
        token.head = main


def _main_verb_resumed_by(token: Token) -> Token | None:
    """The "and was sold" of "it was built while Ada lived here, and was sold" is not about Ada."""
    inner = token.head
    if not is_verb(token) or inner.dep_ not in ("advcl", "relcl") or child(token, *SUBJECTS):
        return None
    main, joiner = verb_over(inner), child(inner, "cc")
    is_set_off = joiner is not None and joiner.i > 0 and joiner.nbor(-1).text == "," and child(inner, *SUBJECTS)
    return main if is_set_off and main is not None and main.i < inner.i else None


def _ends_a_pair(last: Token, first: Token) -> bool:
    """The name in "the city and county of Holm" continues the noun before it."""
    return last.dep_ == "conj" and last.head == first and first.dep_ == "pobj"


def _pass_over_date(clause: Token) -> None:
    """In "to Halden in 1990, where she taught" the clause is about Halden."""
    date = clause.head
    noun = date.nbor(-1) if date.i else date
    if noun.pos_ == "PROPN" and not clause.is_ancestor(noun) and clause.left_edge.lower_ != "when":
        clause.head = noun
