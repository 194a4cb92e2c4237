"""Tells small talk from news. Most clauses of a chat are true, and not worth remembering."""

from spacy.tokens import Token

from whilom_ingest.drafts import Tense
from whilom_ingest.local import idioms, lexicon
from whilom_ingest.local.causes import cause
from whilom_ingest.local.forms import Clause, Form
from whilom_ingest.local.marks import is_date, is_kind, is_label, is_prose
from whilom_ingest.local.phrases import is_name, is_quantity, named
from whilom_ingest.local.syntax import child, children, object_of, particles, verb_over
from whilom_ingest.local.timing import Timing, date_values

_IN_THE_TALK = ("me", "us", "you")
_SPEAKERS = ("i", "we")
_SHOWN = ("this", "that", "these", "those", "your")
_UNCOUNTED = ("few", "many", "much", "more", "several", "whole", "wrong")
_LOOSE = ("npadvmod", "intj", "dep")


def is_chatter(clause: Clause, when: Timing) -> bool:
    verb = clause.verb
    if is_prose(verb) or clause.modal or clause.is_sought or (clause.subject and is_kind(clause.subject)):
        return False
    if _is_about_the_talk(verb) or _is_a_feeling(clause):
        return True
    if verb.lemma_ in lexicon.LIKING_VERBS:
        return _is_a_compliment(verb)
    if cause(verb) or date_values(clause, when) or _is_an_injury(verb) or _is_a_life_event(verb):
        return False
    if _is_particular(clause):
        return _is_under_way(clause, when)
    return verb.lemma_ in idioms.TRIFLES or _is_a_figure_of_speech(clause) or _is_of_the_moment(clause, when)


def names_a_habit(clause: Clause) -> bool:
    """ "I smoke", or whatever someone gave up doing."""
    outer, verb = clause.verbs[0], clause.verb
    if outer != verb and outer.lemma_ in ("give", "quit"):
        return True
    return verb.lemma_ in idioms.HABITS and (outer != verb or verb.tag_ in ("VB", "VBP", "VBZ"))


def says_enough_alone(clause: Clause) -> bool:
    """With no object, "the server crashed" is news, and "my knee complains" or "I started" is not."""
    verb, subject = clause.verb, clause.subject
    if is_prose(verb) or clause.is_passive or clause.modal.startswith("must") or (subject and is_label(subject)):
        return True
    if verb.lemma_ in idioms.ELLIPTICAL_VERBS and (subject is None or subject.lower_ in _SPEAKERS):
        return False
    return clause.is_sought or names_a_habit(clause) or verb.lemma_ in idioms.NEWSWORTHY_VERBS | idioms.TURNS


def _is_about_the_talk(verb: Token) -> bool:
    """Not so in "got back from Japan" or "checked in at the hotel"."""
    if verb.lemma_ in ("get", "check") and any(object_of(word, "at", "from") for word in (verb, *particles(verb))):
        return False
    phrasal = " ".join((verb.lemma_, *(word.lower_ for word in particles(verb))))
    is_in_copy = verb.lemma_ == "copy" and verb.tag_ == "VBG"
    return is_in_copy or not idioms.ABOUT_THE_TALK.isdisjoint((verb.lemma_, phrasal))


def _is_an_injury(verb: Token) -> bool:
    """After most verbs, a part of the body is a figure of speech."""
    return verb.lemma_ in idioms.INJURING_VERBS and any(word.lemma_ in idioms.BODY for word in children(verb, "dobj"))


def _is_a_life_event(verb: Token) -> bool:
    return verb.lemma_ == "have" and any(word.lemma_ in idioms.LIFE_EVENTS for word in children(verb, "dobj"))


def _is_a_feeling(clause: Clause) -> bool:
    """ "I'm swamped", "he cracks me up", "I missed you"."""
    verb = clause.verb
    moods = idioms.MOODS | lexicon.CHATTY_ADJECTIVES
    bare_nouns = [word for word in children(verb, "attr") if not child(word, "det", "poss") and not is_name(word)]
    is_a_mood = any(word.lower_.strip("-") in idioms.MOODS for word in children(verb, "acomp"))
    is_a_mood = is_a_mood or any(word.lower_ in moods for word in bare_nouns)
    if is_a_mood or (verb.lower_ in moods and verb.lemma_ != "do" and not _is_particular(clause)):
        return True
    if not any(word.lower_ in _IN_THE_TALK for word in children(verb, "dobj", "dative")):
        return False
    subject = clause.subject
    is_a_thing = subject is not None and (subject.lower_ == "it" or not _is_someone(subject))
    return verb.lemma_ in idioms.AFFECTING_VERBS | {"miss", "have"} or (is_a_thing and not _is_particular(clause))


def _is_a_compliment(verb: Token) -> bool:
    """ "I love that photo" and "love the colours!" are about what was just shown."""
    thing = child(verb, "dobj")
    if thing is None or any(map(is_name, thing.subtree)):
        return False
    opening = thing.left_edge.lower_
    return opening in _SHOWN or (opening == "the" and (verb.doc[-1].text == "!" or _is_intangible(thing)))


def _is_particular(clause: Clause) -> bool:
    """What it says of its subject has a name or a number in it."""
    subject = clause.subject
    words = (word for word in clause.verbs[0].subtree if verb_over(word) in clause.verbs)
    said = (word for word in words if subject is None or not (word == subject or subject.is_ancestor(word)))
    return any(_is_a_name(word) or (is_quantity(word) and word.lower_ != "one") for word in said)


def _is_a_figure_of_speech(clause: Clause) -> bool:
    verb = clause.verb
    if clause.subject is not None and _is_intangible(clause.subject):
        return not any(map(is_date, verb.rights)) or verb.lemma_ != "be"
    if things := [word for word in children(verb, "dobj", "attr") if not is_date(word)]:
        is_light = verb.lemma_ in lexicon.LIGHT_VERBS and verb.lemma_ != "give"
        is_empty = is_light and things[0].lower_ == "it"
        is_vague = (is_light or verb.lemma_ == "be") and any(w.lower_ in _UNCOUNTED for w in things[0].subtree)
        return is_empty or is_vague or _is_intangible(things[0])
    nouns = [noun for link in children(verb, "prep") for noun in children(link, "pobj") if not is_date(noun)]
    return bool(nouns) and _is_intangible(nouns[0]) and nouns[0].lower_ != "work"


def _is_of_the_moment(clause: Clause, when: Timing) -> bool:
    """With no name, number or date, only a habit or a notable deed will matter next week."""
    verb, subject = clause.verb, clause.subject
    if when.start or when.end or clause.ended or clause.started or verb.lemma_ in ("be", "become"):
        return False
    if when.tense is Tense.FUTURE:
        return verb.lemma_ not in idioms.NEWSWORTHY_VERBS | idioms.PURSUITS
    if verb.tag_ == "VBG":
        return verb.lemma_ not in idioms.PURSUITS or clause.form is Form.PAST
    if when.tense is Tense.PRESENT:
        return subject is not None and subject.lower_ == "it" and verb.lemma_ in lexicon.LIGHT_VERBS
    is_narration = subject is None or subject.pos_ == "PRON"
    return is_narration and verb.lemma_ not in idioms.NEWSWORTHY_VERBS


def _is_under_way(clause: Clause, when: Timing) -> bool:
    """ "I'm jumping on a call with Bo" will be over before anyone asks."""
    verb, subject = clause.verb, clause.subject
    is_now = verb.tag_ == "VBG" and len(clause.verbs) == 1 and when == Timing(Tense.PRESENT) and not clause.ended
    is_lasting = verb.lemma_ in idioms.PURSUITS | idioms.NEWSWORTHY_VERBS | idioms.HABITS | {"report"}
    return is_now and not is_lasting and subject is not None and subject.lower_ == "i"


def _is_a_name(word: Token) -> bool:
    """Not one that is only called out: "thanks, Ada"."""
    is_called = word.dep_ in _LOOSE and (word.i == 0 or word.nbor(-1).is_punct)
    return is_name(word) and word.lower_ not in idioms.INTERJECTIONS and not is_called


def _is_someone(noun: Token) -> bool:
    return noun.pos_ == "PRON" or is_name(named(noun)) or noun.lemma_ in lexicon.PEOPLE


def _is_intangible(noun: Token) -> bool:
    """A noun before it makes it something in particular: "a knee problem", "the pension plan"."""
    return noun.lemma_ in idioms.INTANGIBLES and not is_name(noun) and not child(noun, "compound", "nummod")
