"""The parts that prepositions bring to a verb or a noun. Each has its preposition as its role."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.modifiers import antecedent
from whilom_ingest.local.phrases import extent, is_name, named
from whilom_ingest.local.references import References
from whilom_ingest.local.regions import regions_of
from whilom_ingest.local.syntax import SUBJECTS, child, children, particles, with_conjuncts

_PREPOSITIONAL = ("prep", "agent", "dative")
_COMPARING = ("like", "than", "unlike", "without", "except", "despite", "instead", "besides", "because", "due")
_NESTED = (("as", "at"), ("in", "in"))
"""As in "as a nurse at Halden" and "in a flat in Porto"."""
_ACCOMPANYING = ("along", "together")


def prepositional(head: Token, references: References) -> list[DraftPart]:
    """Of several that something is in, names are preferred."""
    parts = _place_of_relative(head, references)
    for preposition in sorted(_prepositions(head), key=lambda word: (word.i < head.i, word.i)):
        noun = child(preposition, "pobj")
        if noun is None or not preposition.is_alpha or _is_a_connective(noun):
            continue
        found = references.parts(_role(preposition, parts), noun)
        is_taken = preposition.head.dep_ == "pobj" and any(part.role == _role(preposition, parts) for part in parts)
        if found and (not is_taken or found[0].role in ("in", "within")):
            parts += [*found, *_regions(noun, references)]
    places = _named_places(parts)
    parts = [part for part in parts if part.role != "in" or part in places or not places]
    return [*dict.fromkeys(parts), *_outcome(head, references)]


def nested(inner: list[DraftPart], outer: list[DraftPart]) -> list[DraftPart]:
    """The parser may hang "in Aller" on a noun, and the "in Spain" that follows on its verb."""
    larger = [part for part in outer if part.role == "in" and part.type == "place" and _named_places(inner)]
    return [*inner, *(replace(part, role="within") if part in larger else part for part in outer)]


def _named_places(parts: list[DraftPart]) -> list[DraftPart]:
    return [part for part in parts if part.role == "in" and not part.text.islower()]


def _role(preposition: Token, before: list[DraftPart]) -> str:
    """ "out of" is one preposition, and the second "in" of "in Baden in Aargau" is a larger place."""
    outer = preposition.head
    if outer.dep_ == "prep" and outer.i == preposition.i - 1 and preposition.lower_ == "of":
        return f"{outer.lower_} of"
    noun = child(preposition, "pobj")
    is_an_area = noun is not None and (noun.lemma_ in lexicon.AREAS or noun.ent_type_ in ("GPE", "LOC"))
    return "within" if preposition.lower_ == "in" and _named_places(before) and is_an_area else preposition.lower_


def _regions(noun: Token, references: References) -> list[DraftPart]:
    regions = regions_of(extent(named(noun))[-1]) if noun.i not in references.hidden else []
    return [DraftPart("within", extent(region).text, "place") for region in regions]


def _place_of_relative(verb: Token, references: References) -> list[DraftPart]:
    """The "where" of "Halden, where she worked"."""
    places = (antecedent(word) for word in verb.lefts if word.lower_ == "where")
    place = next(filter(None, places), None)
    if place is None:
        return []
    return references.parts("in" if place.head.lower_ == "in" or place.ent_type_ == "GPE" else "at", place)


def _outcome(verb: Token, references: References) -> list[DraftPart]:
    """What "merged to form Halden" was merged into."""
    results = [word for word in children(verb, "advcl", "xcomp") if word.lower_ in ("form", "create", "become")]
    whole = child(results[0], "dobj", "attr") if results and verb.lemma_ in lexicon.MERGING_VERBS else None
    return [replace(part, role="into") for part in references.parts("object", whole)] if whole is not None else []


def _is_a_connective(noun: Token) -> bool:
    return noun.text in lexicon.CONNECTIVES and not child(noun, "amod", "compound", "prep", "poss")


def _prepositions(head: Token) -> Iterator[Token]:
    for dependent in head.children:
        if dependent.lower_ in _COMPARING or any(word.lower_ in _COMPARING for word in dependent.lefts):
            continue
        if _is_a_preposition(dependent) or (dependent.dep_ == "conj" and _is_a_preposition(head, dependent)):
            yield dependent
            yield from _prepositions(dependent)
        elif dependent in particles(head) or dependent.lower_ in _ACCOMPANYING:
            yield from _prepositions(dependent)
        elif dependent.dep_ in ("dobj", "oprd", "attr") and head.lemma_ != "be":
            yield from _beyond(dependent)
        elif dependent.dep_ == "pobj":
            yield from (p for p in _beyond(dependent) if _belongs_to_the_verb(p))
        elif dependent.dep_ in SUBJECTS:
            yield from (p for p in _prepositions(dependent) if p.head.lower_ in _ACCOMPANYING)


def _is_a_preposition(word: Token, conjunct: Token | None = None) -> bool:
    is_governed = word.dep_ in _PREPOSITIONAL or (conjunct is not None and word.dep_ == "conj")
    pair = (word, conjunct or word)
    return is_governed and all(each.pos_ in ("ADP", "SCONJ", "PART") or each.text == "including" for each in pair)


def _beyond(noun: Token) -> Iterator[Token]:
    """Those that follow its own words. After a list, they hang on its last member."""
    last = with_conjuncts(noun)[-1]
    for member in dict.fromkeys((noun, named(noun), last, named(last))):
        words = range(extent(member).start, max(extent(member).end, extent(named(member)).end))
        is_a_sum = member.lower_ == "total"
        yield from (p for p in _prepositions(member) if p.i >= words.stop and not (is_a_sum and p.i == member.i + 1))


def _belongs_to_the_verb(preposition: Token) -> bool:
    """A name is worth keeping wherever the parser hangs it, but for the "of" that only continues a noun."""
    noun = child(preposition, "pobj")
    is_named = noun is not None and any(map(is_name, extent(named(noun)))) and preposition.lower_ != "of"
    is_transfer = any(verb.lemma_ in lexicon.TRANSFER_VERBS for verb in preposition.ancestors)
    is_nested = (preposition.head.head.lower_, preposition.lower_) in _NESTED and not is_name(preposition.head)
    is_trade = preposition.lower_ in ("as", "for") or (is_transfer and preposition.lower_ in ("to", "from"))
    return is_named or is_nested or is_trade
