"""Turns one parsed sentence into drafts."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, Token

from whilom.domain.claims import Kind
from whilom.domain.moments import Moment
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.local.appositions import in_passing
from whilom_ingest.local.assertions import whose_word
from whilom_ingest.local.causes import cause
from whilom_ingest.local.chatter import is_chatter
from whilom_ingest.local.clauses import asserted_clauses
from whilom_ingest.local.copulas import Relation
from whilom_ingest.local.dating import stretches
from whilom_ingest.local.forms import Clause
from whilom_ingest.local.interests import Interests
from whilom_ingest.local.marks import marks
from whilom_ingest.local.phrases import extent, is_name, is_quantity, named
from whilom_ingest.local.references import References, points_elsewhere
from whilom_ingest.local.relations import becomes, is_state, relations, states_a_rule
from whilom_ingest.local.syntax import child
from whilom_ingest.local.timing import Timing, timing

_SPEAKER = DraftPart("subject", "I", "person")


def drafts_of(
    sentence: Doc, passage: int, said: Moment, references: References, interests: Interests
) -> Iterator[Draft]:
    blank = Draft(passage, marks(sentence).quote, "", ())
    clauses = [replace(each, is_sought=interests.include(each.verb)) for each in asserted_clauses(sentence)]
    for clause in clauses:
        source = whose_word(clause.verb)
        cited = "".join(part.text for part in references.parts("by", source)[:1]) if source else ""
        if cited or not source:
            yield from _told(replace(blank, according_to=cited), clause, said, references)
    yield from in_passing(blank, sentence, clauses, references)


def _told(blank: Draft, clause: Clause, said: Moment, references: References) -> Iterator[Draft]:
    if not (subjects := _subjects(clause, references)):
        return
    for hidden in stretches(clause.verbs):
        if (when := timing(clause, said, hidden)) and not is_chatter(clause, when):
            for relation in relations(clause, when, subjects, replace(references, hidden=hidden)):
                if distinct := _distinct(relation):
                    yield _draft(blank, clause, when, distinct)


def _distinct(relation: Relation) -> Relation | None:
    """A name that comes twice is a misreading, unless a later role only repeats it: "in Quebec, Quebec"."""
    first: dict[str, DraftPart] = {}
    for part in relation.parts:
        first.setdefault(part.text, part)
    is_misread = len({part.text for part in relation.parts[:2]}) < len(relation.parts[:2])
    return None if is_misread else replace(relation, parts=tuple(first.values()))


def _draft(blank: Draft, clause: Clause, when: Timing, relation: Relation) -> Draft:
    if relation.is_timeless or any(part.role == "date" for part in relation.parts):
        when = Timing(Tense.PRESENT)
    if becomes(clause) and not clause.ended:
        clause = replace(clause, started=True)
    has_begun = clause.started and when.tense is Tense.PAST
    return replace(
        blank,
        predicate=relation.wording,
        parts=relation.parts,
        kind=Kind.STATE if is_state(clause, when) else Kind.EVENT,
        tense=Tense.PRESENT if has_begun else when.tense,
        ended=clause.ended or relation.ended,
        started=clause.started,
        start="" if clause.ended and not when.end else when.start,
        end=when.end or (when.start if clause.ended and clause.verbs[0].lower_ != "used" else ""),
    )


def _subjects(clause: Clause, references: References) -> list[DraftPart]:
    subject = clause.subject
    if subject is None:
        return [_SPEAKER]
    if not states_a_rule(clause) and (points_elsewhere(subject) or _is_generic(named(subject), clause)):
        return []
    parts = [part for part in references.parts("subject", subject) if part.type != "value"]
    if states_a_rule(clause) and not is_name(subject):
        return [replace(part, text=_uncapitalised(part.text)) for part in parts]
    # "The Booker went to Ada" is no journey.
    is_bestowed = clause.verb.lemma_ == "go" and child(subject, "det") is not None
    return [replace(part, type=part.type or "thing") for part in parts] if is_bestowed else parts


def _uncapitalised(words: str) -> str:
    """The capital that opens a sentence would make a name of "expenses"."""
    return words[0].lower() + words[1:] if words.split()[0][1:].islower() and "'s " not in words else words


def _is_generic(subject: Token, clause: Clause) -> bool:
    """ "Art heals" and "you learn a lot" are sayings, about nobody in particular."""
    if any(word.lower_ in ("you", "your") for word in (extent(subject)[0], *subject.lefts)):
        return not any(is_name(word) for word in clause.verb.subtree if word.dep_ in ("dobj", "pobj"))
    if subject.pos_ == "PRON" or is_name(subject):
        return False
    is_specific = child(subject, "poss") or any(w.lower_ == "the" or is_name(w) for w in extent(subject))
    is_explained = clause.verb.tag_ in ("VBD", "VBN") and cause(clause.verb)
    return not (is_specific or is_explained or any(map(is_quantity, clause.verb.subtree)))
