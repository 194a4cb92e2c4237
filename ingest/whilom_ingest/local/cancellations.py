"""A speaker who calls off a plan that they have told of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex
from spacy.tokens import Doc, Token

from whilom_ingest.drafts import Draft
from whilom_ingest.local.arguments import objects
from whilom_ingest.local.assertions import is_asserted, is_negated, is_statement
from whilom_ingest.local.dating import date_tokens, date_words
from whilom_ingest.local.marks import marks
from whilom_ingest.local.modifiers import subject_of
from whilom_ingest.local.prepositions import prepositional
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import child, children, is_verb
from whilom_ingest.wordings.english import key

_NAMED = r"(?:the|my|our) (?P<what>[\w -]{1,40}?)"
_DROPPED = r"(?:called off|cancell?ed|scrapped)"
_OFF = regex.compile(
    rf"(?i)(?:^|, |\b(?:actually|so|but) )(?:{_NAMED}"
    rf"(?:(?: is|'s| was| got| has been)(?: now)? (?:off|{_DROPPED}|not happening)| isn't happening| fell through)"
    rf"|(?:i|we)(?:'ve| have)? {_DROPPED} {_NAMED})(?: now| after all| any ?more)?(?=[.!,;]|$| because\b)"
)
_ANY_PLAN = {*key("plan to")}
_TRAVELLING = {*key("go fly travel visit")}


def called_off(sentence: Doc, passage: int, plans: Sequence[Draft], references: References) -> Iterator[Draft]:
    if not plans or not is_statement(sentence):
        return
    denied = [verb for word in sentence if (verb := _denied_future(word)) is not None]
    dropped = [plan for plan in plans if any(_denies(verb, plan, references) for verb in denied)]
    if off := _OFF.search(sentence.text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        named = [plan for plan in plans if _names(off["what"], plan)]
        dropped += named if len(named) == 1 else []
    yield from (replace(plan, passage=passage, quote=marks(sentence).quote, mistaken=True) for plan in dropped)


def _denied_future(verb: Token) -> Token | None:
    """The "move" of "not moving", "won't move", "not going to move" or "decided not to move"."""
    if not is_verb(verb) or not is_asserted(verb):
        return None
    inner = child(verb, "xcomp")
    if verb.lemma_ == "decide":
        return inner if inner is not None and is_negated(inner) and not is_negated(verb) else None
    helpers = children(verb, "aux")
    is_ahead = verb.tag_ == "VBG" or verb.lemma_ == "plan" or any(word.norm_ == "will" for word in helpers)
    is_denied = is_negated(verb) or any(word.lower_ == "longer" and word.i < verb.i for word in verb.children)
    if not is_ahead or not is_denied or any(word.tag_ == "VBD" for word in helpers):
        return None
    return inner if inner is not None and verb.lemma_ in ("go", "plan") else verb


def _denies(verb: Token, plan: Draft, references: References) -> bool:
    """Not to move "to Bergen", "alone" or "until May" leaves a move to Oslo standing."""
    subject, things = subject_of(verb) or subject_of(verb.head), objects(verb, references)
    if subject is None or things is None or key(verb.lemma_) != key(plan.predicate)[:1]:
        return False
    is_qualified = any(word.lower_ in ("alone", "yet", "just", "only", "without") for word in verb.children)
    subjects = references.parts("subject", subject)
    said = {part.text for part in (*subjects, *things, *prepositional(verb, references))}
    said |= {date_words(date) for date in date_tokens((verb,))}
    return bool(subjects) and not is_qualified and said <= {plan.start, *(part.text for part in plan.parts)}


def _names(words: str, plan: Draft) -> bool:
    """ "The move", "the Oslo trip" or just "the plan"."""
    told = {*key(" ".join((plan.predicate, *(part.text for part in plan.parts))))}
    journey = key("trip") if told & _TRAVELLING else ()
    return {*key(words)} <= {*told, *journey, *_ANY_PLAN}
