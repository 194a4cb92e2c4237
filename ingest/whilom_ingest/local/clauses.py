"""Finds the clauses that a sentence asserts, with their subject, tense and phase."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.assertions import is_asserted, is_negated, is_statement
from whilom_ingest.local.dating import date_tokens
from whilom_ingest.local.forms import Clause, Form
from whilom_ingest.local.marks import is_date, is_kind
from whilom_ingest.local.modifiers import is_participle, subject_of
from whilom_ingest.local.phases import says_no_longer, with_phase
from whilom_ingest.local.syntax import SUBJECTS, child, children, is_verb

_FUTURE_MARKS = ("will", "'ll", "shall")


def asserted_clauses(sentence: Doc) -> Iterator[Clause]:
    if not is_statement(sentence):
        return
    for verb in sentence:
        if is_verb(verb) and is_asserted(verb) and (clause := _clause(verb)):
            yield clause


def _clause(verb: Token) -> Clause | None:
    leader, helpers, subject = _leader(verb), _helpers(verb), subject_of(verb)
    if is_participle(leader) and not any(helper.tag_ in ("VBD", "VBZ", "VBP", "MD") for helper in helpers):
        return _participial(verb, leader, subject)
    if rule := _rule(verb, helpers, subject):
        return rule
    form = _form(verb, helpers, leader)
    if form is None or (subject is None and not _omits_the_speaker(leader)):
        return None
    # In "I've been working hard and teamed up with Bo" the "been" is the first verb's alone.
    own = children(verb, "aux", "auxpass") if leader.tag_ == "VBG" else helpers
    has_helper = verb.tag_ == "VBN" and any(helper.lemma_ in ("be", "get") for helper in own)
    is_passive = has_helper or (child(verb, "agent") is not None and verb.dep_ == "conj")
    clause = with_phase(Clause((verb,), subject, form, is_passive))
    if clause is None or any(_is_inverted(helper, subject) for helper in helpers):
        return None
    if says_no_longer(clause):
        return None if clause.ended else replace(clause, ended=True)
    is_denied = any(map(is_negated, clause.verbs)) or (leader != verb and _shares_negation(verb, leader))
    return _denial(clause) if is_denied else clause


def _participial(verb: Token, leader: Token, subject: Token | None) -> Clause | None:
    """It has the tense of its sentence, but that "built in 1990" or "after leaving" is past in any."""
    finite = next((w for w in verb.ancestors if is_verb(w) and not is_participle(_leader(w))), None)
    form = _form(finite, _helpers(finite), _leader(finite)) if finite else None
    if subject is None or form in (None, Form.FUTURE) or is_negated(verb) or child(verb, "xcomp"):
        return None
    is_passive = verb.tag_ != "VBG" and not any(word.lower_ == "having" for word in children(verb, "aux"))
    is_lasting = verb.lower_ in lexicon.LASTING_PARTICIPLES if verb.tag_ != "VBG" else leader.dep_ != "pcomp"
    form = Form.PRESENT if form is Form.PRESENT and is_lasting and not date_tokens((verb,)) else Form.PAST
    is_passive = is_passive and leader.tag_ != "VBG" and (verb.tag_ == "VBN" or is_lasting or not child(verb, "dobj"))
    return Clause((verb,), subject, form, is_passive, is_participle=True)


def _rule(verb: Token, helpers: list[Token], subject: Token | None) -> Clause | None:
    """ "Visitors must sign in" is a rule. "I must go" and "Ada must be tired" are none."""
    duty = child(verb, "xcomp") if verb.lemma_ == "need" else None
    if duty is not None and subject is not None and is_kind(subject):
        return Clause((verb, duty), subject, Form.PRESENT, child(duty, "auxpass") is not None, modal="must")
    if not helpers or helpers[0].lower_ not in ("must", "shall") or subject is None or child(verb, "xcomp"):
        return None
    is_general = subject.tag_ == "NNS" or any(word.lower_ in ("every", "each") for word in subject.lefts)
    if not is_general or any(helper.lemma_ == "have" for helper in helpers) or _is_inverted(helpers[0], subject):
        return None
    modal = "must not" if is_negated(verb) else "must"
    return Clause((verb,), subject, Form.PRESENT, child(verb, "auxpass") is not None, modal=modal)


def _denial(clause: Clause) -> Clause | None:
    """A denial states nothing, unless it is a habit or a taste."""
    negations = [word.norm_ for word in children(clause.verb, "neg")]
    is_simple = clause.form is Form.PRESENT and len(clause.verbs) == 1 and clause.verb.tag_ in ("VB", "VBP", "VBZ")
    if not is_simple or clause.verb.lemma_ == "be":
        return None
    if negations == ["not"] and clause.verb.lemma_ in ("like", "enjoy", "eat", "drink"):
        return replace(clause, modal="does not")
    return replace(clause, modal="never") if negations == ["never"] else None


def _leader(verb: Token) -> Token:
    """The first of several verbs that share a subject."""
    while verb.dep_ == "conj" and not child(verb, *SUBJECTS):
        verb = verb.head
    return verb


def _helpers(verb: Token) -> list[Token]:
    own = children(verb, "aux", "auxpass")
    is_finite = verb.tag_ in ("VBD", "VBZ") or child(verb, *SUBJECTS) is not None
    return own if own or is_finite or verb.dep_ != "conj" else _helpers(verb.head)


def _omits_the_speaker(verb: Token) -> bool:
    """ "Just moved to Ghent!" """
    opens = all(word.pos_ in ("ADV", "INTJ", "PUNCT") or is_date(word) for word in verb.doc[: verb.i])
    return verb.dep_ == "ROOT" and verb.tag_ == "VBD" and opens and not child(verb, "agent")


def _form(verb: Token, helpers: list[Token], leader: Token) -> Form | None:
    """None for a command, a modal or a verb that has no tense."""
    finite = helpers[0] if helpers else verb
    if finite.norm_ in _FUTURE_MARKS:
        return Form.FUTURE
    if any(helper.tag_ in ("MD", "TO") for helper in helpers):
        return None
    if helpers and _is_have(finite) and verb.tag_ != "VBG":
        return Form.PLUPERFECT if finite.tag_ == "VBD" else Form.PERFECT
    if finite.tag_ in ("VBD", "VBN"):
        return Form.PAST
    if finite.tag_ in ("VBZ", "VBP") or (finite.tag_ == "VB" and leader.tag_ == "VBP"):
        return Form.PRESENT
    return None


def _is_have(helper: Token) -> bool:
    return helper.norm_ in ("have", "has", "had", "'ve") or (helper.norm_ == "'s" and helper.dep_ == "aux")


def _is_inverted(helper: Token, subject: Token | None) -> bool:
    """A question without its mark, or "had I moved"."""
    return subject is not None and helper.i < subject.i


def _shares_negation(verb: Token, leader: Token) -> bool:
    joiner = child(verb.head, "cc")
    is_choice = joiner is not None and joiner.lower_ in ("or", "nor")
    return is_choice or (is_negated(leader) and not (joiner and joiner.lower_ == "but"))
