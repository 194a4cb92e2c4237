"""Finds the clauses that a sentence asserts, with their subject, tense and phase."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from spacy.tokens import Doc, Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.parsing import is_date
from whilom_ingest.local.phrases import is_name
from whilom_ingest.local.syntax import SUBJECTS, child, children, is_verb, verb_over

_FUTURE_MARKS = ("will", "'ll", "shall")
_FACTUAL_LINKS = ("because", "although", "though", "so")
_RETRACTIONS = (", not really", ", not")
_RELATIVES = ("who", "which", "that")
_QUOTE_MARKS = '"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'


class Form(Enum):
    PRESENT = auto()
    PAST = auto()
    PERFECT = auto()
    PLUPERFECT = auto()
    FUTURE = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    verbs: tuple[Token, ...]
    """From the finite verb down to the one that carries the meaning: "stopped", "drinking"."""
    subject: Token | None
    """None where a speaker left out their own "I"."""
    form: Form
    is_passive: bool = False
    ended: bool = False
    started: bool = False

    @property
    def verb(self) -> Token:
        return self.verbs[-1]


def asserted_clauses(sentence: Doc) -> Iterator[Clause]:
    if not is_statement(sentence):
        return
    for verb in sentence:
        if is_verb(verb) and _is_asserted(verb) and (clause := _clause(verb)):
            yield clause


def is_statement(sentence: Doc) -> bool:
    is_taken_back = sentence.text.lower().rstrip(".! ").endswith(_RETRACTIONS)
    return (
        "?" not in sentence.text and not is_taken_back and not any(token.lower_ in lexicon.UNREAL for token in sentence)
    )


def is_in_the_open(token: Token) -> bool:
    """Not inside a quotation, nor inside something that is only thought, wanted or denied."""
    if sum(mark.text in _QUOTE_MARKS for mark in token.doc[: token.i]) % 2:
        return False
    above = (verb for verb in token.ancestors if is_verb(verb) and not (_announces(verb) or reporter(verb)))
    return not any(verb.lemma_ in lexicon.ATTITUDE_VERBS and not _follows_from(verb, token) for verb in above)


def reporter(verb: Token) -> Token | None:
    """Whose word its clause is, if the verb plainly reports one: "Ada says", "I heard from Ada"."""
    subject, said = child(verb, *SUBJECTS), child(verb, "ccomp")
    if verb.dep_ != "ROOT" or subject is None or said is None or child(verb, "aux") or _is_negated(verb):
        return None
    if verb.lemma_ == "hear" and subject.lower_ in ("i", "we"):
        sources = (child(word, "pobj") for word in children(verb, "prep") if word.lower_ == "from")
        return next(filter(None, sources), None)
    is_named = is_name(subject) or subject.pos_ == "NOUN"
    return subject if verb.lemma_ in lexicon.REPORTING_VERBS and is_named and said.i > verb.i else None


def whose_word(verb: Token) -> Token | None:
    cited = (child(to, "pobj") for word in verb.doc if word.lower_ == "according" for to in children(word, "prep"))
    return next(filter(None, (*map(reporter, verb.ancestors), *cited)), None)


def _follows_from(verb: Token, token: Token) -> bool:
    """In "it rains, so expect delays" the verb draws a consequence, and does not govern what came before."""
    return any(token.i < word.i and word.lower_ == "so" for word in verb.lefts)


def _announces(verb: Token) -> bool:
    """ "Remember that" and "guess what" are commands in form only."""
    opening = verb.doc[verb.i : verb.i + 2].text.lower()
    is_command = verb.dep_ == "ROOT" and verb.tag_ == "VB" and not child(verb, *SUBJECTS, "aux", "neg")
    return is_command and (verb.lower_ in ("remember", "note") or opening == "guess what")


def _is_asserted(verb: Token) -> bool:
    if not is_in_the_open(verb) or _has_afterthought(verb):
        return False
    link = child(verb, "mark")
    match verb.dep_:
        case "ROOT":
            return link is None
        case "conj":
            return is_verb(verb.head) and _is_asserted(verb.head)
        case "relcl":
            return is_name(verb.head) or any(map(is_name, children(verb.head, "appos")))
        case "advcl":
            return link is not None and link.lower_ in _FACTUAL_LINKS and not _is_negated(verb.head)
        case "ccomp" if _announces(verb.head) or reporter(verb.head):
            return True
        case "ccomp":
            # Of two clauses with only a comma between them, the parser hangs the first on the second.
            return link is None and verb.i < verb.head.i and verb.head.dep_ == "ROOT"
    return False


def _has_afterthought(verb: Token) -> bool:
    return any(aside.lemma_ in lexicon.ATTITUDE_VERBS for aside in children(verb, "parataxis"))


def _clause(verb: Token) -> Clause | None:
    leader = _leader(verb)
    helpers = _helpers(verb)
    subject = _subject(leader)
    form = _form(verb, helpers, leader)
    if form is None or (subject is None and not _omits_the_speaker(leader)):
        return None
    is_passive = verb.tag_ == "VBN" and any(helper.lemma_ in ("be", "get") for helper in helpers)
    clause = _with_phase(Clause((verb,), subject, form, is_passive))
    if clause is None or any(_is_inverted(helper, subject) for helper in helpers):
        return None
    if _says_no_longer(clause):
        return None if clause.ended else replace(clause, ended=True)
    is_denied = any(map(_is_negated, clause.verbs)) or (leader != verb and _shares_negation(verb, leader))
    return None if is_denied else clause


def _leader(verb: Token) -> Token:
    """The first of several verbs that share a subject."""
    while verb.dep_ == "conj" and not child(verb, *SUBJECTS):
        verb = verb.head
    return verb


def _helpers(verb: Token) -> list[Token]:
    own = children(verb, "aux", "auxpass")
    is_finite = verb.tag_ in ("VBD", "VBZ") or child(verb, *SUBJECTS) is not None
    return own if own or is_finite or verb.dep_ != "conj" else _helpers(verb.head)


def _subject(verb: Token) -> Token | None:
    subjects = children(verb, *SUBJECTS)
    subject = subjects[-1] if subjects else None
    if subject is not None and verb.dep_ == "relcl" and subject.lower_ in _RELATIVES:
        return verb.head
    return subject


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
    if helpers and _is_have(finite, verb) and verb.tag_ != "VBG":
        return Form.PLUPERFECT if finite.tag_ == "VBD" else Form.PERFECT
    if finite.tag_ in ("VBD", "VBN"):
        return Form.PAST
    if finite.tag_ in ("VBZ", "VBP") or (finite.tag_ == "VB" and leader.tag_ == "VBP"):
        return Form.PRESENT
    return None


def _is_have(helper: Token, verb: Token) -> bool:
    return helper.norm_ in ("have", "has", "had", "'ve") or (helper.norm_ == "'s" and helper.dep_ == "aux")


def _is_inverted(helper: Token, subject: Token | None) -> bool:
    """A question without its mark, or "had I moved"."""
    return subject is not None and helper.i < subject.i


def _with_phase(clause: Clause) -> Clause | None:
    """Follow "used to", "going to", "stopped" and "started" down to the verb that they govern."""
    outer, inner = clause.verb, child(clause.verb, "xcomp")
    if inner is None or not is_verb(inner) or outer.lemma_ in lexicon.LIKING_VERBS:
        return clause
    is_passive = child(inner, "auxpass") is not None
    chained = replace(clause, verbs=(outer, inner), is_passive=is_passive)
    if outer.lower_ == "used" and not clause.is_passive:
        return replace(chained, ended=True)
    if outer.lower_ in ("going", "gon") and clause.form is Form.PRESENT:
        return replace(chained, form=Form.FUTURE)
    if _intends(clause) and inner.tag_ == "VB":
        return replace(chained, form=Form.FUTURE)
    if outer.lemma_ in lexicon.STOPPING_VERBS and inner.tag_ == "VBG" and clause.form is not Form.PRESENT:
        return replace(chained, ended=True)
    if outer.lemma_ in lexicon.STARTING_VERBS:
        return replace(chained, started=True)
    return chained if outer.lemma_ in lexicon.CONTINUING_VERBS else None


def _intends(clause: Clause) -> bool:
    if clause.verb.lemma_ == "decide":
        return clause.form is Form.PERFECT
    return clause.verb.lemma_ in ("plan", "intend") and clause.form is Form.PRESENT


def _says_no_longer(clause: Clause) -> bool:
    near = [word for verb in clause.verbs for word in verb.subtree if verb_over(word) in clause.verbs]
    text = f" {' '.join(word.lower_ for word in near)} "
    lingers = any(f" {words} " in text for words in ("anymore", "any more", "any longer"))
    is_amount = " any more " in text and not text.rstrip(" .!").endswith("any more")
    is_ended = " no longer " in text or (lingers and not is_amount and _is_negated(clause.verbs[0]))
    return is_ended and " than " not in text


def _is_negated(verb: Token) -> bool:
    doubts = lexicon.NEGATIVE | lexicon.UNFULFILLED
    nearby = [
        *verb.children,
        *(word for part in children(verb, "acomp", "attr", "prep") for word in part.lefts),
    ]
    return any(word.dep_ == "neg" or word.lower_ in doubts for word in nearby if word.dep_ != "intj")


def _shares_negation(verb: Token, leader: Token) -> bool:
    joiner = child(verb.head, "cc")
    is_choice = joiner is not None and joiner.lower_ in ("or", "nor")
    return is_choice or (_is_negated(leader) and not (joiner and joiner.lower_ == "but"))
