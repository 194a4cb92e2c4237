"""What it means to say that someone or something is a noun or an adjective."""

from dataclasses import dataclass, replace

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.arguments import prepositional
from whilom_ingest.local.phrases import extent, is_name, is_quantity
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import child, children, words_under

_BELONGINGS = ("member", "part", "subsidiary")


@dataclass(frozen=True, slots=True)
class Relation:
    wording: str
    parts: tuple[DraftPart, ...]
    ended: bool = False


def being_a(subjects: list[DraftPart], noun: Token, extras: list[DraftPart], references: References) -> list[Relation]:
    """`extras` are prepositional parts that the parser hung on the verb."""
    modifiers = {word.lower_ for word in noun.lefts}
    places = [*prepositional(noun, references), *extras]
    if not modifiers & (lexicon.NOT_CURRENT | lexicon.NEGATIVE):
        relations = _tie(subjects, noun, references) or _job(subjects, noun, places)
        if relations:
            return [replace(relation, ended=bool(modifiers & lexicon.FORMER)) for relation in relations]
    if noun.lemma_ in _BELONGINGS and (wholes := [part for part in places if part.role == "of"]):
        return [Relation(f"is {noun.lemma_}", (*subjects, *wholes), bool(modifiers & lexicon.FORMER))]
    if modifiers & lexicon.CHATTY_ADJECTIVES:
        return []
    objects = [_as_literal(part, noun) for part in references.parts("object", noun)]
    if is_name(noun) and any(subject.text == "I" for subject in subjects):
        return []
    places = [part for part in places if not any(part.text in thing.text for thing in objects)]
    return [Relation("is", (*subjects, *objects, *places))] if objects else []


def being(
    subjects: list[DraftPart], adjective: Token, extras: list[DraftPart], references: References
) -> list[Relation]:
    is_effusive = any(word.lower_ in ("so", "really", "super", "too", "how") for word in adjective.lefts)
    if adjective.lower_ in lexicon.CHATTY_ADJECTIVES or is_effusive or child(adjective, "xcomp", "ccomp"):
        return []
    if not adjective.text[-1].isalpha():
        return []
    if child(adjective, "npadvmod"):
        return [Relation("is", (*subjects, DraftPart("object", words_under(adjective), "value")))]
    if complements := [*prepositional(adjective, references), *extras]:
        return [Relation(f"is {adjective.lower_}", (*subjects, *complements))]
    if child(adjective, "prep"):
        return []
    return [Relation("is", (*subjects, DraftPart("object", adjective.text, "value")))]


def names_a_role(noun: Token) -> bool:
    return noun.lemma_ in lexicon.PEOPLE


def _as_literal(part: DraftPart, noun: Token) -> DraftPart:
    """ "A port" says what sort of thing something is, and is no entity of its own."""
    is_entity = is_name(noun) or is_quantity(noun) or child(noun, "poss") is not None
    return part if is_entity else replace(part, type="value")


def _tie(subjects: list[DraftPart], noun: Token, references: References) -> list[Relation]:
    """ "Oren is my brother", "Bo is the manager of Ada"."""
    of = [child(word, "pobj") for word in children(noun, "prep") if word.lower_ == "of"]
    owner = child(noun, "poss") or next(filter(None, of), None)
    others = references.parts("object", owner) if owner is not None else []
    if not others or any(other.type not in ("", "person") for other in others):
        return []
    if noun.lemma_ in lexicon.RELATIONS:
        return [Relation("related to", (*subjects, *others, DraftPart("as", noun.lemma_, "value")))]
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
    if noun.lemma_ not in lexicon.JOBS:
        return []
    links = ("at", "of") if noun.lemma_ in lexicon.OFFICERS else ("at",)
    employers = [replace(p, role="at") for p in places if p.role in links and p.type in ("", "organisation")]
    title = Relation("works", (*subjects, DraftPart("as", _title(noun), "value")))
    return [Relation("works", (*subjects, employers[0])), title] if employers else [title]


def _title(noun: Token) -> str:
    """Without the article, and without praise: "a fine senior engineer" is a senior engineer."""
    before = [word for word in extent(noun) if word.i < noun.i]
    opinions = lexicon.CHATTY_ADJECTIVES | lexicon.FORMER | {"new"}
    kept = [word.i for word in before if word.dep_ in ("compound", "amod") and word.lower_ not in opinions]
    return noun.doc[min(kept, default=noun.i) : noun.i + 1].text
