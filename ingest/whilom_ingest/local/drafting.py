"""Turns one parsed sentence into drafts."""

from collections.abc import Iterator
from dataclasses import replace

import regex
from spacy.tokens import Doc, Token

from whilom.domain.claims import Kind
from whilom.domain.moments import Moment
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.local import lexicon
from whilom_ingest.local.arguments import objects, particles, prepositional
from whilom_ingest.local.clauses import Clause, Form, asserted_clauses, is_in_the_open, is_statement, whose_word
from whilom_ingest.local.copulas import Relation, being, being_a, names_a_role
from whilom_ingest.local.parsing import is_date, quote_of
from whilom_ingest.local.phrases import extent, is_name, is_quantity, named
from whilom_ingest.local.references import References, points_elsewhere
from whilom_ingest.local.syntax import child, children, with_conjuncts
from whilom_ingest.local.timing import Timing, date_values, timing

_SPEAKER = DraftPart("subject", "I", "person")


def drafts_of(sentence: Doc, passage: int, said: Moment, references: References) -> Iterator[Draft]:
    blank = Draft(passage, quote_of(sentence), "", ())
    clauses = list(asserted_clauses(sentence))
    for clause in clauses:
        source = whose_word(clause.verb)
        cited = "".join(part.text for part in references.parts("by", source)[:1]) if source else ""
        if (cited or not source) and (when := timing(clause, said)) and (subjects := _subjects(clause, references)):
            for relation in _relations(clause, when, subjects, references):
                if len({part.text for part in relation.parts}) == len(relation.parts):
                    yield _draft(replace(blank, according_to=cited), clause, when, relation)
    for relation in _appositions(sentence, clauses, references):
        yield replace(blank, predicate=relation.wording, parts=relation.parts, ended=relation.ended)


def _draft(blank: Draft, clause: Clause, when: Timing, relation: Relation) -> Draft:
    if any(part.role == "date" for part in relation.parts):
        when = Timing(Tense.PRESENT)
    if _takes_up_a_post(clause) and not clause.ended:
        clause = replace(clause, started=True)
    is_state = _is_state(clause, when)
    has_begun = clause.started and when.tense is Tense.PAST
    return replace(
        blank,
        predicate=relation.wording,
        parts=relation.parts,
        kind=Kind.STATE if is_state else Kind.EVENT,
        tense=Tense.PRESENT if has_begun else when.tense,
        ended=clause.ended or relation.ended,
        started=clause.started,
        start="" if clause.ended and not when.end else when.start,
        end=when.end or (when.start if clause.ended and clause.verbs[0].lower_ != "used" else ""),
    )


def _is_state(clause: Clause, when: Timing) -> bool:
    return when.tense is Tense.PRESENT or clause.ended or clause.started or clause.verb.lemma_ == "be"


def _subjects(clause: Clause, references: References) -> list[DraftPart]:
    subject = clause.subject
    if subject is None:
        return [_SPEAKER]
    if points_elsewhere(subject) or _is_generic(named(subject), clause):
        return []
    return [part for part in references.parts("subject", subject) if part.type != "value"]


def _is_generic(subject: Token, clause: Clause) -> bool:
    """ "Art heals" and "you learn a lot" are sayings, about nobody in particular."""
    if extent(subject)[0].lower_ in ("you", "your"):
        return not any(is_name(word) for word in clause.verb.subtree if word.dep_ in ("dobj", "pobj"))
    if subject.pos_ == "PRON" or is_name(subject):
        return False
    is_specific = child(subject, "poss") or any(w.lower_ == "the" or is_name(w) for w in extent(subject))
    has_figure = any(map(is_quantity, clause.verb.subtree))
    return not (is_specific or has_figure or _states_a_rule(clause))


def _states_a_rule(clause: Clause) -> bool:
    subject, is_ruling = clause.subject, clause.verb.lemma_ in lexicon.RULING_VERBS
    return is_ruling and clause.form is Form.PRESENT and subject is not None and subject.tag_ == "NNS"


def _relations(clause: Clause, when: Timing, subjects: list[DraftPart], references: References) -> list[Relation]:
    verb = clause.verb
    if verb.lemma_ == "be" or _takes_up_a_post(clause):
        return _copula(clause, subjects, references)
    is_attitude = verb.lemma_ in lexicon.ATTITUDE_VERBS - lexicon.DEEDS_TOO and not _states_a_rule(clause)
    if is_attitude or _takes_a_clause(verb):
        return []
    if verb.lemma_ == "get" and (outcome := child(verb, "acomp")) and when.tense is Tense.PAST:
        others = prepositional(outcome, references)
        return [Relation(f"got {outcome.lower_}", (*subjects, *others))] if others else []
    if (direct := objects(verb, references)) is None:
        return []
    others = [*direct, *prepositional(verb, references), *date_values(clause, when)]
    is_telling = when.start or when.end or all(part.text != "I" for part in subjects)
    lacks_something = child(verb, "prep", "acomp") or verb.lemma_ in lexicon.LIGHT_VERBS
    if not others and (not is_telling or lacks_something or clause.subject is None):
        return []
    return [Relation(_wording(clause, when), (*subjects, *others))]


def _takes_up_a_post(clause: Clause) -> bool:
    post = child(clause.verb, "attr")
    return clause.verb.lemma_ == "become" and post is not None and post.lemma_ in lexicon.JOBS


def _takes_a_clause(verb: Token) -> bool:
    return any(word.dep_ == "ccomp" for word in verb.rights)


def _copula(clause: Clause, subjects: list[DraftPart], references: References) -> list[Relation]:
    verb, subject = clause.verb, clause.subject
    complement = next((w for w in verb.rights if w.dep_ in ("attr", "acomp") and not is_date(w)), None)
    extras = prepositional(verb, references)
    if subject is None or _takes_a_clause(verb):
        return []
    if complement is None:
        places = [part for part in extras if part.role == "from"] or _appointment(clause)
        return [Relation("is", (*subjects, *places))] if places else []
    if subject.lower_ == "it" and not (is_quantity(complement) or child(complement, "prep")):
        return []
    if is_name(complement) and names_a_role(subject) and not is_name(named(subject)):
        return being_a(references.parts("subject", complement), subject, extras, references)
    if complement.pos_ in ("ADJ", "VERB") and not is_name(complement):
        return being(subjects, complement, extras, references)
    nouns = with_conjuncts(complement) if names_a_role(complement) else [complement]
    return [relation for noun in nouns for relation in being_a(subjects, noun, extras, references)]


def _appointment(clause: Clause) -> list[DraftPart]:
    """In "the launch is on 5 March" the date is what is said, and not when it holds."""
    rest = [word for word in clause.verb.doc[clause.verb.i + 1 :] if not word.is_punct]
    is_a_thing = clause.subject is not None and clause.subject.pos_ == "NOUN"
    is_dated = is_a_thing and clause.form is Form.PRESENT and len(rest) == 1 and is_date(rest[0])
    return [DraftPart("date", rest[0].text, "date")] if is_dated else []


def _appositions(sentence: Doc, clauses: list[Clause], references: References) -> Iterator[Relation]:
    """ "My sister Ada" and "Bo, the CEO of Halden"."""
    if not clauses or not is_statement(sentence) or any(whose_word(each.verb) for each in clauses):
        return
    is_current = all(clause.form in (Form.PRESENT, Form.PERFECT) for clause in clauses)
    for word in sentence:
        for other in children(word, "appos"):
            name, noun = (word, other) if names_a_role(other) else (other, word)
            # A post that is named in passing in a story may be long gone, but a sister stays one.
            endures = is_current or noun.lemma_ in lexicon.RELATIONS or _is_the_speakers(noun)
            if is_name(name) and names_a_role(noun) and endures and is_in_the_open(word):
                subject = DraftPart("subject", extent(name).text, "person")
                yield from (r for r in being_a([subject], noun, [], references) if r.wording != "is")


def _is_the_speakers(noun: Token) -> bool:
    return any(owner.lower_ in ("my", "our") for owner in children(noun, "poss"))


def _wording(clause: Clause, when: Timing) -> str:
    """One form for each state, so that "stopped keeping" ends "keeps"; an event as it was worded."""
    verb = clause.verb
    is_state = _is_state(clause, when)
    if clause.is_passive:
        helper = "is" if is_state else "will be" if when.tense is Tense.FUTURE else "was"
        words = f"{helper} {verb.lower_}"
    elif is_state:
        words = _third_person(verb.lemma_)
    elif when.tense is Tense.FUTURE:
        words = f"will {verb.lemma_}"
    elif verb.tag_ == "VBG":
        words = f"was {verb.lower_}"
    elif verb.tag_ == "VB":
        words = f"did {verb.lower_}"
    else:
        words = f"has {verb.lower_}" if regex.search(r"(en|wn|ne|un|ung)$", verb.lower_) else verb.lower_
    return " ".join([words, *(particle.lower_ for particle in particles(verb))])


def _third_person(lemma: str) -> str:
    if lemma == "have":
        return "has"
    if regex.search(r"[^aeiou]y$", lemma):
        return f"{lemma[:-1]}ies"
    return f"{lemma}es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{lemma}s"
