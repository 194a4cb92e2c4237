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
        elif _is_cut_from_its_name(token):
            token.head, token.dep_ = token.nbor(-1).head, "pobj"
            token.nbor(-1).head, token.nbor(-1).dep_ = token, "compound"
        elif (partner := _subject_joined_to(token)) is not None:
            token.dep_ = partner.dep_
            partner.head, partner.dep_ = token, "conj"


def _free_opening_date(date: Token) -> None:
    """With no comma after it, the parser takes an opening date for the first word of the subject's name."""
    subject = date.head
    if is_date(date) and date.dep_ == "compound" and subject.pos_ == "PROPN" and subject.dep_ in SUBJECTS:
        date.head, date.dep_ = subject.head, "npadvmod"


def _is_cut_from_its_name(word: Token) -> bool:
    """The "Works" of "at the Bureau of Harbour Works" is not the object of the verb."""
    if word.dep_ != "dobj" or word.head.i >= word.i or word.n_lefts:
        return False
    before = word.nbor(-1)
    return before.dep_ == "pobj" and all(each.is_title and not is_date(each) for each in (before, word))


def _subject_joined_to(name: Token) -> Token | None:
    """The "I" of "Tom and I", where Tom was taken for someone who is spoken to."""
    after = name.doc[name.i + 1 : name.i + 3]
    if name.dep_ not in ("npadvmod", "dep", "intj") or name.pos_ != "PROPN" or is_date(name) or len(after) < 2:
        return None
    return after[1] if after[0].lower_ == "and" and after[1].dep_ in SUBJECTS and after[1].head == name.head else None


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
