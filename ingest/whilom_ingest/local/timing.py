"""When a clause says that something was so, in its own words."""

from dataclasses import dataclass

import regex
from spacy.tokens import Token

from whilom.domain.moments import Moment
from whilom_ingest.dates import resolve_date
from whilom_ingest.drafts import DraftPart, Tense
from whilom_ingest.local import lexicon
from whilom_ingest.local.clauses import Clause, Form
from whilom_ingest.local.parsing import is_date
from whilom_ingest.local.syntax import SUBJECTS, child, children, is_verb, verb_over, words_under

_END = regex.compile(r"(?i)(until|till|til|through|up to|to)\b")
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


def timing(clause: Clause, said: Moment) -> Timing | None:
    """None where the clause cannot be placed: a mere "will" with no date, or the undated past of a past."""
    dates = _dates(clause.verbs)
    start = next((words for words in dates if not _END.match(words)), "")
    end = next((words for words in dates if _END.match(words)), "")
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
    for date in _date_tokens(clause.verbs):
        if goal := _goal(date):
            # Only a new date that is set about now can be counted forward from the telling.
            is_ahead = clause.verb.lemma_ in lexicon.RESCHEDULING_VERBS and not (when.start or goal["from"])
            parts += [DraftPart("from", goal["from"], "value")] if goal["from"] else []
            parts.append(DraftPart("to", goal["to"], "date" if is_ahead else "value"))
    return parts


def _goal(date: Token) -> regex.Match[str] | None:
    verb, goal = verb_over(date), _GOAL.fullmatch(_with_preposition(date))
    if verb is None or goal is None:
        return None
    if verb.lemma_ in lexicon.RESCHEDULING_VERBS:
        # "I moved to Ghent until May" has its goal already.
        has_another = any(word.lower_ == "to" and not is_date(word.right_edge) for word in children(verb, "prep"))
        return None if has_another and (goal["from"] or goal["link"] != "to") else goal
    is_bare = goal["link"] == "to" and not any(word.lower_ in ("from", "up") for word in date.doc[verb.i : date.i])
    return goal if is_bare and not goal["from"] and child(verb, "dobj", "nsubjpass") else None


def _tense(clause: Clause, start: str, said: Moment) -> Tense:
    if clause.form is Form.FUTURE:
        return Tense.FUTURE
    if clause.form is Form.PRESENT:
        moment = None if _UP_TO_NOW.match(start) else resolve_date(start, said, Tense.FUTURE)
        return Tense.FUTURE if moment and moment.start > said.last else Tense.PRESENT
    if clause.form is Form.PERFECT and (_UP_TO_NOW.match(start) or _lasts(clause)):
        return Tense.PRESENT
    return Tense.PAST


def _lasts(clause: Clause) -> bool:
    """ "I have always loved it" speaks of today."""
    adverbs = [word.lower_ for word in clause.verb.children]
    return "always" in adverbs or "since" in adverbs


def _dates(verbs: tuple[Token, ...]) -> list[str]:
    return [_with_preposition(date) for date in _date_tokens(verbs) if not _goal(date)]


def _date_tokens(verbs: tuple[Token, ...]) -> list[Token]:
    return [word for word in verbs[0].doc if is_date(word) and verb_over(word) in verbs and not _dates_a_noun(word)]


def _dates_a_noun(date: Token) -> bool:
    """ "Last week's meeting", or the years in brackets after a name."""
    before = date.doc[: date.i].text
    return date.dep_ in (*SUBJECTS, "poss", "compound") or before.count("(") > before.count(")")


def _shared_date(clause: Clause) -> str:
    """ "In 2019 I left Norvik and joined Halden" dates both."""
    partners = [verb for verb in clause.verbs[0].conjuncts if verb.tag_ == "VBD"]
    shares_subject = partners and sum(bool(child(v, *SUBJECTS)) for v in (clause.verbs[0], *partners)) == 1
    dates = _dates(tuple(partners)) if shares_subject else []
    return dates[0] if len(dates) == 1 and not _END.match(dates[0]) else ""


def _with_preposition(date: Token) -> str:
    is_governed = date.dep_ == "pobj" and date.head.i == date.i - 1
    return date.doc[date.i - 1 : date.i + 1].text if is_governed else date.text


def _backdrop(clause: Clause) -> str:
    """Words such as "when I was ten", which no calendar resolves but which say that it was not just now."""
    if any(word.lower_ in _LATELY for verb in clause.verbs for word in verb.children):
        return ""
    verbs = [*clause.verbs, *(verb for verb in clause.verbs[0].conjuncts if is_verb(verb))]
    for modifier in (word for verb in verbs for word in children(verb, "advcl", "advmod", "prep", "npadvmod")):
        noun = child(modifier, "pobj")
        is_in_youth = noun is not None and (noun.lemma_ in _YOUTH or noun.like_num)
        if modifier.left_edge.lower_ in _BACKDROPS or modifier.lower_ in lexicon.REMOTE or is_in_youth:
            return words_under(modifier)
    return ""
