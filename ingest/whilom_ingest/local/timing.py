"""When a clause says that something was so, in its own words."""

from dataclasses import dataclass

import regex
from spacy.tokens import Token

from whilom.domain.moments import Moment
from whilom_ingest.dates import resolve_date
from whilom_ingest.drafts import DraftPart, Tense
from whilom_ingest.local import lexicon
from whilom_ingest.local.dating import date_tokens, date_words, is_an_end
from whilom_ingest.local.forms import Clause, Form
from whilom_ingest.local.marks import is_date, is_prose
from whilom_ingest.local.syntax import SUBJECTS, child, children, is_verb, verb_over, words_under

_GOAL = regex.compile(r"(?i)(?:from (?P<from>.+) )?(?P<link>to|until|till) (?P<to>.+)")
_UP_TO_NOW = regex.compile(r"(?i)(ever )?(since|for)\b")
_ONWARDS = regex.compile(r"(?i)(ever )?(since|for|from|as of|starting)\b")
_LATELY = ("just", "recently", "finally", "now")
_BACKDROPS = ("when", "after", "before", "while", "during")
_YOUTH = ("child", "kid", "teenager", "teen", "student", "baby", "boy", "girl", "age", "childhood", "youth")


@dataclass(frozen=True, slots=True)
class Timing:
    tense: Tense
    start: str = ""
    end: str = ""


def timing(clause: Clause, said: Moment, hidden: frozenset[int]) -> Timing | None:
    """None where the clause cannot be placed: a mere "will" with no date, or the undated past of a past."""
    dates = [date for date in date_tokens(clause.verbs) if date.i not in hidden and not _goal(date)]
    start = next((date_words(date) for date in dates if not is_an_end(date)), "")
    end = next((date_words(date) for date in dates if is_an_end(date)), "")
    is_intended = clause.form is Form.FUTURE and len(clause.verbs) > 1
    if clause.form in (Form.FUTURE, Form.PLUPERFECT) and not (dates or is_intended):
        return None
    tense = _tense(clause, start, said)
    if tense is Tense.PAST and not dates:
        start = _shared_date(clause) or _backdrop(clause)
    if tense is Tense.PRESENT and not _ONWARDS.match(start):
        start = ""
    return Timing(tense, start, end)


def date_values(clause: Clause, when: Timing) -> list[DraftPart]:
    """In "I moved the meeting to Friday" the date is what is said, and not when it was done."""
    parts = []
    for date in date_tokens(clause.verbs):
        if goal := _goal(date):
            # Only a new date that is set about now can be counted forward from the telling.
            is_ahead = clause.verb.lemma_ in lexicon.RESCHEDULING_VERBS and not (when.start or goal["from"])
            parts += [DraftPart("from", goal["from"], "value")] if goal["from"] else []
            parts.append(DraftPart("to", goal["to"], "date" if is_ahead else "value"))
    return parts


def _goal(date: Token) -> regex.Match[str] | None:
    verb, goal = verb_over(date), _GOAL.fullmatch(date_words(date))
    if verb is None or goal is None:
        return None
    if verb.lemma_ in lexicon.RESCHEDULING_VERBS:
        # "I moved to Ghent until May" has its goal already.
        has_another = any(word.lower_ == "to" and not is_date(word.right_edge) for word in children(verb, "prep"))
        return None if has_another and (goal["from"] or goal["link"] != "to") else goal
    is_bare = goal["link"] == "to" and not regex.search(r"(?i)\b(from|up)\b", date.doc[verb.i : date.i].text)
    return goal if is_bare and not goal["from"] and child(verb, "dobj", "nsubjpass") else None


def _tense(clause: Clause, start: str, said: Moment) -> Tense:
    if clause.form is Form.FUTURE:
        return Tense.FUTURE
    if clause.form is Form.PRESENT:
        moment = None if _UP_TO_NOW.match(start) else resolve_date(start, said, Tense.FUTURE)
        is_ahead = moment and moment.start > said.last and not _has_taken_effect(start, moment, said)
        return Tense.FUTURE if is_ahead else Tense.PRESENT
    if clause.form is Form.PERFECT and (_UP_TO_NOW.match(start) or _lasts(clause)):
        return Tense.PRESENT
    return Tense.PAST


def _has_taken_effect(start: str, ahead: Moment, said: Moment) -> bool:
    """ "As of 1 June", said on 12 June, is not about next year. A weekday is always the coming one."""
    behind = resolve_date(start, said, Tense.PAST) if start.lower().startswith("as of") else None
    if behind is None or behind.start > said.start or "day" in start.lower():
        return False
    return said.start - behind.start < ahead.start - said.start


def _lasts(clause: Clause) -> bool:
    """ "I have always loved it" speaks of today."""
    adverbs = [word.lower_ for word in clause.verb.children]
    return "always" in adverbs or "since" in adverbs


def _shared_date(clause: Clause) -> str:
    """ "In 2019 I left Norvik and joined Halden" dates both. A story's next verb may come years later."""
    partners = tuple(verb for verb in clause.verbs[0].conjuncts if verb.tag_ in ("VBD", "VBN"))
    shares_subject = partners and sum(bool(child(v, *SUBJECTS)) for v in (clause.verbs[0], *partners)) == 1
    dates = date_tokens(partners) if shares_subject else []
    if len(dates) != 1 or (is_prose(dates[0]) and dates[0].i > min(verb.i for verb in partners)):
        return ""
    return "" if is_an_end(dates[0]) or _goal(dates[0]) else date_words(dates[0])


def _backdrop(clause: Clause) -> str:
    """Words such as "when I was ten", which no calendar resolves but which say that it was not just now."""
    if clause.verb.lemma_ == "be" or any(word.lower_ in _LATELY for verb in clause.verbs for word in verb.children):
        return ""
    verbs = [*clause.verbs, *(verb for verb in clause.verbs[0].conjuncts if is_verb(verb))]
    for modifier in (word for verb in verbs for word in children(verb, "advcl", "advmod", "prep", "npadvmod")):
        noun = child(modifier, "pobj")
        is_in_youth = noun is not None and (noun.lemma_ in _YOUTH or noun.like_num)
        if modifier.left_edge.lower_ in _BACKDROPS or modifier.lower_ in lexicon.REMOTE or is_in_youth:
            return words_under(modifier)
    return ""
