"""Finds the words that date a clause, and parts a clause that has a date for each of several things."""

from itertools import pairwise

import regex
from spacy.tokens import Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.marks import aside_after, is_date, is_prose
from whilom_ingest.local.phrases import description, extent, is_name
from whilom_ingest.local.syntax import SUBJECTS, children, is_verb, verb_over, with_conjuncts

_YEAR = regex.compile(r"1[5-9]\d\d|20\d\d")
_YEARS = regex.compile(r"\d{4} ?[-\N{EN DASH}] ?\d\d(?:\d\d)?")
_END = regex.compile(r"(?i)(until|till|til|through|up to|to)\b")
_OTHER_EVENTS = ("after", "before", "following")
_CLAUSES = ("relcl", "advcl", "conj")
_UNTIL = ("until", "till")
_JOINERS = (",", ";", "and", "then", "again", "later")


def date_tokens(verbs: tuple[Token, ...]) -> list[Token]:
    """Dates, and the objects that carry one: "the 1968 prize"."""
    dates = [word for word in verbs[0].doc if is_date(word) and _verb_dated(word) in verbs and not _dates_a_noun(word)]
    objects = (member for head in children(verbs[-1], "dobj", "attr") for member in with_conjuncts(head))
    return dates or [noun for noun in objects if _year_of(noun)]


def date_words(date: Token) -> str:
    if not is_date(date):
        return _year_of(date)
    is_governed = date.dep_ == "pobj" and date.head.i == date.i - 1
    return date.doc[date.i - 1 : date.i + 1].text if is_governed else date.text


def is_an_end(date: Token) -> bool:
    link = _event_link(date)
    return _END.match(date_words(date)) is not None or (link is not None and link.lower_ in _UNTIL)


def stretches(verbs: tuple[Token, ...]) -> list[frozenset[int]]:
    """For each of "for Sussex until 1980, and for Kent from 1981", the tokens that belong to the others."""
    verb, doc = verbs[-1], verbs[0].doc
    dates = [date for date in date_tokens(verbs) if date.i > verb.i]
    ends = [extent(date).end for date, _ in pairwise(dates) if _is_followed_by_another(date)]
    bounds = list(pairwise((verb.i + 1, *ends, len(doc))))
    hidden = []
    for start, end in bounds:
        shared = _shared(list(doc[slice(*bounds[0])]), list(doc[start:end]))
        hidden.append(frozenset(range(verb.i + 1, len(doc))) - {*range(start, end), *shared})
    return hidden


def _verb_dated(date: Token) -> Token | None:
    """In a long sentence the parser may hang a date on a verb far behind the one that it follows."""
    verb = verb_over(date)
    if verb is None or not is_prose(date):
        return verb
    nearer = (word for word in reversed(date.doc[verb.i + 1 : date.i]) if word.dep_ in _CLAUSES and is_verb(word))
    return next(nearer, verb)


def _is_followed_by_another(date: Token) -> bool:
    after = [word for word in date.doc[extent(date).end :] if word.text != ","]
    is_joined = date.doc[extent(date).end].lower_ in _JOINERS
    return is_joined and bool(after) and not _END.match(after[0].text)


def _shared(first: list[Token], later: list[Token]) -> list[int]:
    """A later stretch leaves out what it has in common with the first, up to its own opening preposition."""
    opening = next((word for word in later if word.lower_ not in _JOINERS), None)
    if opening is None or not (is_date(opening) or opening.pos_ == "ADP"):
        return []
    end = next((word.i for word in first if word.lower_ == opening.lower_), len(opening.doc))
    return [word.i for word in first if word.i < end and not is_date(word)]


def _dates_a_noun(date: Token) -> bool:
    """ "Last week's meeting", or "after the merger in 2007"."""
    link = _event_link(date)
    is_a_modifier = date.dep_ in (*SUBJECTS, "poss", "compound") or date_words(date).startswith("of ")
    return is_a_modifier or (link is not None and link.lower_ in _OTHER_EVENTS)


def _event_link(date: Token) -> Token | None:
    """The "until" of "until her death in 1851"."""
    if not regex.match(r"(in|on) ", date.text):
        return None
    for word in reversed(date.doc[max(0, date.i - 6) : date.i]):
        if word.is_punct or is_date(word) or (is_verb(word) and word.lower_ != "following"):
            return None
        if word.lower_ in (*_OTHER_EVENTS, *_UNTIL):
            return word if word.i < date.i - 1 else None
    return None


def _year_of(noun: Token) -> str:
    verb, aside = verb_over(noun), aside_after(extent(noun)[-1])
    if verb is None:
        return ""
    if verb.lemma_ == "be":
        return aside if noun.lemma_ in lexicon.POSTS and _YEARS.fullmatch(aside) else ""
    if verb.lemma_ in lexicon.WINNING_VERBS | lexicon.MAKING_VERBS and _YEAR.fullmatch(aside):
        return aside
    is_a_prize = verb.lemma_ in lexicon.WINNING_VERBS and is_name(noun)
    return next((year[0] for word in description(noun) if is_a_prize and (year := _YEAR.search(word.text))), "")
