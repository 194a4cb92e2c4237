"""What a clause says of its subject."""

from dataclasses import replace

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart, Tense
from whilom_ingest.local import idioms, lexicon
from whilom_ingest.local.arguments import objects, tallies
from whilom_ingest.local.assertions import is_attitude
from whilom_ingest.local.causes import cause
from whilom_ingest.local.chatter import names_a_habit, says_enough_alone
from whilom_ingest.local.copulas import Relation, being, being_a, is_a_title, names_a_role
from whilom_ingest.local.forms import Clause, Form
from whilom_ingest.local.inflection import wording
from whilom_ingest.local.marks import is_date, is_prose
from whilom_ingest.local.phrases import is_name, is_quantity, named
from whilom_ingest.local.prepositions import prepositional
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import child, object_of, with_conjuncts
from whilom_ingest.local.timing import Timing, date_values

_WHEREABOUTS = ("home", "here", "there", "outside", "inside")
_MUTUAL = {"marry": "to", "divorce": "from"}


def relations(clause: Clause, when: Timing, subjects: list[DraftPart], references: References) -> list[Relation]:
    if any(word.dep_ == "ccomp" for word in clause.verb.rights):
        return []
    reason = next(filter(None, map(cause, clause.verbs)), list[DraftPart]())
    if _is_copular(clause) and not clause.modal:
        found = _copula(clause, when, subjects, references)
    else:
        found = _deed(clause, when, subjects, references, is_explained=bool(reason))
    return [_explained(_as_wedding(each, when), reason, clause) for each in found]


def is_state(clause: Clause, when: Timing) -> bool:
    return when.tense is Tense.PRESENT or clause.ended or clause.started or _is_copular(clause)


def becomes(clause: Clause) -> bool:
    """What a history says that something became, it may long have ceased to be."""
    verb, outcome = clause.verb, child(clause.verb, "attr", "acomp")
    if outcome is None or verb.lemma_ not in ("become", "go", "turn"):
        return False
    is_news = not is_prose(verb) and outcome.pos_ in ("NOUN", "PROPN")
    is_lasting = verb.lemma_ == "become" and (outcome.lower_ in lexicon.JOBS or is_news)
    return is_lasting or outcome.lower_ in idioms.WAYS_OF_LIFE


def states_a_rule(clause: Clause) -> bool:
    subject, is_ruling = clause.subject, clause.verb.lemma_ in lexicon.RULING_VERBS
    is_of_a_kind = clause.form is Form.PRESENT and subject is not None and subject.tag_ == "NNS"
    return clause.modal.startswith("must") or (is_ruling and is_of_a_kind)


def _explained(relation: Relation, reason: list[DraftPart], clause: Clause) -> Relation:
    """Where the reason follows the verb at once, its link belongs to the wording: "slipped because"."""
    if reason and not clause.ended and all(part.role == "subject" for part in relation.parts):
        relation = replace(relation, wording=f"{relation.wording} {reason[0].role}")
    return replace(relation, parts=(*relation.parts, *reason))


def _as_wedding(relation: Relation, when: Timing) -> Relation:
    """ "Was married to Bo in 1990" dates the start of a marriage, and not all of it."""
    is_at_a_time = when.tense is Tense.PAST and when.start.lower().startswith(("in ", "on ")) and not when.end
    return (
        replace(relation, wording="got married")
        if is_at_a_time and relation.wording.endswith("s married")
        else relation
    )


def _is_copular(clause: Clause) -> bool:
    return clause.verb.lemma_ == "be" or becomes(clause) or _post_served(clause.verb) is not None


def _post_served(verb: Token) -> Token | None:
    post = object_of(verb, "as") if verb.lemma_ == "serve" else None
    return post if post is not None and object_of(post, "of", "for") else None


def _deed(
    clause: Clause, when: Timing, subjects: list[DraftPart], references: References, *, is_explained: bool
) -> list[Relation]:
    verb = clause.verb
    if is_attitude(verb) and verb.lemma_ not in lexicon.DEEDS_TOO and not states_a_rule(clause):
        return []
    if verb.lemma_ == "get" and (outcome := child(verb, "acomp")) and when.tense is not Tense.PRESENT:
        others, got = prepositional(outcome, references), "got" if when.tense is Tense.PAST else "will get"
        is_news = others and (is_prose(verb) or outcome.lower_ not in lexicon.CHATTY_ADJECTIVES)
        return [Relation(f"{got} {outcome.lower_}", (*subjects, *others))] if is_news else []
    if (direct := objects(verb, references)) is None:
        return []
    if verb.lemma_ in _MUTUAL and len(subjects) == 2 and not (direct or object_of(verb, "to", "from")):
        first, second = sorted(subjects, key=lambda part: part.text != "I")
        subjects, direct = [first], [replace(second, role=_MUTUAL[verb.lemma_] if clause.is_passive else "object")]
    others = [*direct, *prepositional(verb, references), *date_values(clause, when)]
    others += tallies(verb) if others else []
    is_dated = bool(when.start or when.end)
    is_of_another = not clause.is_participle and all(part.text != "I" for part in subjects)
    is_telling = is_dated or is_explained or names_a_habit(clause) or is_of_another
    lacks_something = (
        child(verb, "prep", "acomp")
        or (clause.is_passive and child(verb, "conj"))
        or verb.lemma_ in lexicon.LIGHT_VERBS
        or not says_enough_alone(clause)
        or any(word.lower_ in _WHEREABOUTS for word in verb.rights)
    )
    if not others and (not is_telling or (lacks_something and not is_explained) or clause.subject is None):
        return []
    return [Relation(wording(clause, when.tense, is_state(clause, when)), (*subjects, *others))]


def _copula(clause: Clause, when: Timing, subjects: list[DraftPart], references: References) -> list[Relation]:
    verb, subject, post = clause.verb, clause.subject, _post_served(clause.verb)
    complement = post or next((w for w in verb.rights if w.dep_ in ("attr", "acomp") and not is_date(w)), None)
    extras = [part for part in prepositional(verb, references) if post is None or part.role != "as"]
    if subject is None:
        return []
    if complement is None:
        is_placed = is_prose(verb) and any(part.text != part.text.lower() for part in extras)
        places = [part for part in extras if part.role == "from" or is_placed] or _appointment(clause)
        return [Relation("is", (*subjects, *places))] if places else []
    if _is_a_remark(subject, complement, when) and not becomes(clause):
        return []
    if _names_a_favourite(subject) and (owner := child(subject, "poss")) is not None:
        fans, things = references.parts("subject", owner), references.parts("object", complement)
        return [Relation("likes", (*fans, *things))] if fans and things else []
    is_someone = is_name(complement) and not is_a_title(complement) and not child(complement, "det")
    if is_someone and is_a_title(subject) and named(subject) == subject:
        return being_a(references.parts("subject", complement), subject, extras, references)
    if complement.pos_ in ("ADJ", "VERB") and not is_name(complement) and not child(complement, "det"):
        return being(subjects, complement, extras, references)
    nouns = with_conjuncts(complement) if names_a_role(complement) else [complement]
    nouns = [noun for noun in nouns if noun.i not in references.hidden]
    return [relation for noun in nouns for relation in being_a(subjects, noun, extras, references)]


def _is_a_remark(subject: Token, complement: Token, when: Timing) -> bool:
    """In talk, "I was late" and "it is a mess" are about the moment. "Ada was a nurse" is not."""
    if is_prose(subject) or is_quantity(complement):
        return False
    if subject.lower_ == "it" and not child(complement, "prep"):
        return True
    is_lasting = names_a_role(complement) or is_name(complement) or complement.lemma_ in ("member", "part")
    has_period = bool(when.end) or any(map(str.isdigit, when.start))
    return when.tense is Tense.PAST and not (is_lasting or has_period or cause(complement.head))


def _names_a_favourite(subject: Token) -> bool:
    return any(word.lower_ in ("favourite", "favorite") for word in subject.lefts) and not any(
        word.lower_ == "least" for word in subject.subtree
    )


def _appointment(clause: Clause) -> list[DraftPart]:
    """In "the launch is on 5 March" the date is what is said, and not when it holds."""
    rest = [word for word in clause.verb.doc[clause.verb.i + 1 :] if not word.is_punct]
    is_a_thing = clause.subject is not None and clause.subject.pos_ == "NOUN"
    is_dated = is_a_thing and clause.form is Form.PRESENT and len(rest) == 1 and is_date(rest[0])
    return [DraftPart("date", rest[0].text, "date")] if is_dated else []
