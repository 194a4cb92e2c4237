"""Whether a clause tells of a start, an end or a plan."""

from dataclasses import replace

import regex
from spacy.tokens import Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.assertions import is_negated
from whilom_ingest.local.forms import Clause, Form
from whilom_ingest.local.syntax import child, is_verb, particles, verb_over

_AFTERTHOUGHT = regex.compile(
    r"(?i)[,;\N{EM DASH}-] ?(?:(?:well|but|though),? )?(?:not any ?more|not any longer|no longer)(?=[,.!]|$)"
)


def with_phase(clause: Clause) -> Clause | None:
    """Follow "used to", "going to", "stopped" and "started" down to the verb that they govern."""
    outer, inner = clause.verb, child(clause.verb, "xcomp")
    if inner is None or not is_verb(inner) or outer.lemma_ in lexicon.LIKING_VERBS:
        return clause
    is_passive = child(inner, "auxpass") is not None
    chained = replace(clause, verbs=(outer, inner), is_passive=is_passive)
    if outer.lower_ == "used" and not clause.is_passive and not child(outer, "dobj"):
        return replace(chained, ended=True)
    if outer.lower_ in ("going", "gon") and clause.form is Form.PRESENT:
        return replace(chained, form=Form.FUTURE)
    if _intends(clause) and inner.tag_ == "VB":
        return replace(chained, form=Form.FUTURE)
    if is_stopping(outer) and inner.tag_ == "VBG" and clause.form is not Form.PRESENT:
        return replace(chained, ended=True)
    if outer.lemma_ in lexicon.STARTING_VERBS:
        return replace(chained, started=True)
    went_on = outer.lemma_ == "go" and any(word.lower_ == "on" for word in outer.rights)
    if went_on or outer.lemma_ in lexicon.CONTINUING_VERBS:
        return chained
    # The parser may take the "scoring" of "played twice, scoring once" for a complement.
    return clause if inner.tag_ == "VBG" and inner.left_edge.nbor(-1).text == "," else None


def is_stopping(verb: Token) -> bool:
    gives_up = verb.lemma_ == "give" and [word.lower_ for word in particles(verb)] == ["up"]
    return gives_up or verb.lemma_ in lexicon.STOPPING_VERBS


def _intends(clause: Clause) -> bool:
    if clause.verb.lemma_ == "decide":
        return clause.form is Form.PERFECT
    return clause.verb.lemma_ in ("plan", "intend") and clause.form is Form.PRESENT


def _is_outdated_at_once(verb: Token) -> bool:
    """ "I work at Norvik, but not any more", wherever the parser hangs the last words."""
    end = next((word.i for word in verb.doc[verb.i + 1 :] if is_verb(word)), len(verb.doc))
    return _AFTERTHOUGHT.search(verb.doc[verb.i : end].text) is not None


def says_no_longer(clause: Clause) -> bool:
    if not clause.ended and _is_outdated_at_once(clause.verb):
        return True
    near = [word for verb in clause.verbs for word in verb.subtree if verb_over(word) in clause.verbs]
    text = f" {' '.join(word.lower_ for word in near)} "
    lingers = any(f" {words} " in text for words in ("anymore", "any more", "any longer"))
    is_amount = " any more " in text and not text.rstrip(" .!").endswith("any more")
    is_ended = " no longer " in text or (lingers and not is_amount and is_negated(clause.verbs[0]))
    return is_ended and " than " not in text
