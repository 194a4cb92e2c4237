"""What it means to say that someone or something is a noun or an adjective."""

from dataclasses import dataclass, replace

import regex
from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.assertions import is_negated
from whilom_ingest.local.marks import is_date, is_prose
from whilom_ingest.local.phrases import activity, description, extent, is_cut_short, is_name, is_ordinal, is_quantity
from whilom_ingest.local.prepositions import nested, prepositional
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import SUBJECTS, child, children, is_verb, object_of

_BELONGINGS = ("member", "part", "subsidiary")
_NARROWING = ("npadvmod", "compound", "amod", "nmod")
_TRAITS = {"afraid": "of", "scared": "of", "good": "at", "bad": "at", "keen": "on"}


@dataclass(frozen=True, slots=True)
class Relation:
    wording: str
    parts: tuple[DraftPart, ...]
    ended: bool = False
    is_timeless: bool = False
    """Whoever was someone's father has not stopped being so."""


def being_a(subjects: list[DraftPart], noun: Token, extras: list[DraftPart], references: References) -> list[Relation]:
    """`extras` are prepositional parts that the parser hung on the verb."""
    modifiers = {word.lower_ for word in noun.lefts}
    places = nested(prepositional(noun, references), extras)
    relations = []
    if not modifiers & (lexicon.NOT_CURRENT | lexicon.NEGATIVE):
        relations = _tie(subjects, noun, references) or _job(subjects, noun, places)
    if not relations or any(map(is_ordinal, noun.lefts)):
        relations += _sort(subjects, noun, places, references)
    is_former = bool(modifiers & lexicon.FORMER)
    return [replace(each, ended=is_former and each.wording != "is") for each in relations]


def _sort(subjects: list[DraftPart], noun: Token, places: list[DraftPart], references: References) -> list[Relation]:
    if noun.lemma_ in _BELONGINGS and (wholes := [part for part in places if part.role == "of"]):
        return [Relation(f"is {noun.lemma_}", (*subjects, *wholes))]
    if noun.lemma_ in _BELONGINGS and not noun.n_lefts:
        return []
    is_praise = any(word.lower_ in lexicon.CHATTY_ADJECTIVES for word in noun.lefts) and not is_prose(noun)
    is_post = noun.lemma_ in lexicon.PEOPLE and not child(noun, "poss") and (places or not is_name(noun))
    if is_praise or (is_name(noun) and not is_post and any(subject.text == "I" for subject in subjects)):
        return []
    if is_cut_short(noun) or any(not references.parts("of", owner) for owner in children(noun, "poss")):
        return []
    if is_post and not is_negated(noun):
        objects = [DraftPart("object", regex.sub("^The ", "the ", description(noun).text), "value")]
    elif noun.lower_ == "one" and is_prose(noun) and (group := object_of(noun, "of")) is not None:
        objects = [DraftPart("object", noun.doc[noun.i : extent(group).end].text, "value")]
        places = [*prepositional(group, references), *places]
    else:
        objects = [_as_literal(part, noun) for part in references.parts("object", noun)]
    places = [part for part in dict.fromkeys(places) if not any(part.text in thing.text for thing in objects)]
    return [Relation("is", (*subjects, *objects, *places))] if objects else []


def being(
    subjects: list[DraftPart], adjective: Token, extras: list[DraftPart], references: References
) -> list[Relation]:
    is_effusive = any(word.lower_ in ("so", "really", "super", "too", "how") for word in adjective.lefts)
    if adjective.lower_ in _TRAITS and (cause := _what_of(adjective)):
        return [Relation(f"is {adjective.lower_}", (*subjects, cause))]
    if adjective.lower_ in lexicon.CHATTY_ADJECTIVES or is_effusive or child(adjective, "xcomp", "ccomp"):
        return []
    if not adjective.text[-1].isalpha():
        return []
    if any(word.dep_ in _NARROWING and not is_date(word) for word in adjective.lefts):
        measure = adjective.doc[adjective.left_edge.i : adjective.i + 1].text
        return [Relation("is", (*subjects, DraftPart("object", measure, "value")))]
    if complements := [*prepositional(adjective, references), *extras]:
        return [Relation(f"is {adjective.lower_}", (*subjects, *complements))]
    if child(adjective, "prep"):
        return []
    return [Relation("is", (*subjects, DraftPart("object", adjective.text, "value")))]


def _what_of(trait: Token) -> DraftPart | None:
    """The "of flying" of "afraid of flying", or the "at chess" of "good at chess"."""
    links = (word for word in trait.doc[trait.i + 1 : trait.i + 2] if word.lower_ == _TRAITS[trait.lower_])
    link = next(links, None)
    what = child(link, "pobj", "pcomp") if link is not None else None
    if link is None or what is None or what.pos_ == "PRON" or child(what, *SUBJECTS):
        return None
    return DraftPart(link.lower_, (activity(what) if is_verb(what) else extent(what)).text, "thing")


def names_a_role(noun: Token) -> bool:
    return noun.lemma_ in lexicon.PEOPLE


def is_a_title(noun: Token) -> bool:
    """ "The Mayor" is one, and "Ada Baker" is none."""
    return names_a_role(noun) and bool(not is_name(noun) or child(noun, "det", "poss") or object_of(noun, "of"))


def _as_literal(part: DraftPart, noun: Token) -> DraftPart:
    """ "A port" says what sort of thing something is, and is no entity of its own."""
    is_entity = is_name(noun) or is_quantity(noun) or child(noun, "poss") is not None
    return part if is_entity else replace(part, type="value")


def _tie(subjects: list[DraftPart], noun: Token, references: References) -> list[Relation]:
    """ "Oren is my brother", "Bo is the manager of Ada"."""
    owner = child(noun, "poss") or object_of(noun, "of")
    others = references.parts("object", owner) if owner is not None else []
    if not others or any(other.type not in ("", "person") for other in others):
        return []
    if noun.lemma_ in lexicon.RELATIONS:
        parts = (*subjects, *others, DraftPart("as", noun.lemma_, "value"))
        return [Relation("related to", parts, is_timeless=noun.lemma_ in lexicon.KIN)]
    is_plain = all(word.lower_ in ("line", "direct") for word in children(noun, "compound"))
    if not is_plain or noun.lemma_ not in lexicon.MANAGERS | lexicon.SPOUSES:
        return []
    if noun.lemma_ in lexicon.MANAGERS and not child(noun, "poss"):
        return []
    turned = (*(replace(p, role="subject") for p in others), *(replace(p, role="object") for p in subjects))
    return [Relation("married to" if noun.lemma_ in lexicon.SPOUSES else "reports to", turned)]


def _job(subjects: list[DraftPart], noun: Token, places: list[DraftPart]) -> list[Relation]:
    """ "Mira is an engineer at Norvik"."""
    if any(subject.type not in ("", "person") for subject in subjects) or child(noun, "poss"):
        return []
    if noun.lemma_ == "student":
        schools = [part for part in places if part.role == "at"]
        return [Relation("studies", (*subjects, *schools))] if schools else []
    is_a_post = noun.lemma_ in lexicon.POSTS - lexicon.OFFICERS and any(p.role in ("of", "for") for p in places)
    if noun.lemma_ not in lexicon.JOBS or is_a_post:
        return []
    links = ("at", "of") if noun.lemma_ in lexicon.OFFICERS else ("at",)
    employers = [replace(p, role="at") for p in places if p.role in links and p.type in ("", "organisation")]
    title = Relation("works", (*subjects, DraftPart("as", _title(noun), "value")))
    return [Relation("works", (*subjects, employers[0])), title] if employers else [title]


def _title(noun: Token) -> str:
    """Without the article, and without praise: "a fine senior engineer" is a senior engineer."""
    before = [word for word in description(noun) if word.i < noun.i]
    opinions = lexicon.CHATTY_ADJECTIVES | lexicon.FORMER | {"new"}
    kept = [word.i for word in before if word.dep_ in ("compound", "amod") and word.lower_ not in opinions]
    return noun.doc[min(kept, default=noun.i) : noun.i + 1].text
