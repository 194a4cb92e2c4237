"""The words and the type of a noun phrase."""

import regex
from spacy.tokens import Span, Token

from whilom.domain.identifiers import normal_name
from whilom_ingest.local import lexicon
from whilom_ingest.local.parsing import is_date, is_label
from whilom_ingest.local.places import Places, is_an_address
from whilom_ingest.local.syntax import child, children

_MODIFIERS = ("det", "poss", "compound", "amod", "nummod", "nmod", "quantmod")
_TYPES_OF_ENTITIES = {"PERSON": "person", "ORG": "organisation", "GPE": "place"}
_LIKELY_AFTER = {"in": "place", "at": "organisation"}
_UNIT = regex.compile(
    r"%|percent|(euro|dollar|pound|cent|franc|yen|rupee|krone|kilo|gram|ton|tonne|litre|liter|mile|hour"
    r"|minute|day|week|month|year|degree|(kilo|centi|milli)?(metre|meter|gram))s?|eur|usd|gbp|kg|km|cm|gb"
)
_SINGLE_LETTER_WORDS = ("I", "A")


def is_name(token: Token) -> bool:
    """Inside a sentence a capital is better evidence than the tagger, which has not met most names."""
    if is_label(token):
        return True
    if is_date(token) or not token.text[0].isupper() or token.text in _SINGLE_LETTER_WORDS:
        return False
    if token.pos_ == "PRON":
        return False
    return token.pos_ == "PROPN" or not (token.i == 0 or token.is_sent_start)


def is_quantity(token: Token) -> bool:
    if is_label(token) or is_date(token):
        return False
    is_counted = child(token, "nummod") is not None
    return token.tag_ == "CD" or (is_counted and _UNIT.fullmatch(token.lower_) is not None)


def named(token: Token) -> Token:
    """The name in "my sister Ada", or else the token itself."""
    names = [other for other in children(token, "appos") if is_name(other)]
    return names[0] if names and not is_name(token) else token


def extent(token: Token) -> Span:
    """The head with the modifiers before it, and the "of" that continues a name."""
    modifiers = [other for other in token.lefts if other.dep_ in _MODIFIERS]
    if is_name(token):
        modifiers = [m for m in modifiers if m.dep_ in ("poss", "nummod") or is_name(m)]
    first = min((modifier.left_edge.i for modifier in modifiers), default=token.i)
    last = token.i
    for preposition in children(token, "prep"):
        rest = child(preposition, "pobj")
        continues = preposition.lower_ == "of" and preposition.i == token.i + 1 and rest is not None
        if continues and rest and is_name(token) == is_name(rest) and rest.pos_ != "PRON":
            last = extent(rest).end - 1
    return token.doc[first : max(last, token.i) + 1]


def activity(verb: Token) -> Span:
    """ "playing chess", given "playing"."""
    thing = child(verb, "dobj")
    return verb.doc[verb.i : max(extent(thing).end, verb.i + 1) if thing else verb.i + 1]


class Types:
    """Types a name only on good evidence. An empty type suits any role."""

    def __init__(self, speakers: frozenset[str], familiar: frozenset[str], places: Places) -> None:
        self._speakers = speakers
        self._familiar = familiar
        self._places = places

    def of(self, token: Token) -> str:
        if is_quantity(token):
            return "value"
        if is_name(token):
            return self._of_name(token)
        return "person" if token.lemma_ in lexicon.PEOPLE else "thing"

    def _of_name(self, token: Token) -> str:
        name = extent(token)
        words = [word.lower_.rstrip(".") for word in name]
        described = [token.head] if token.dep_ == "appos" else children(token, "appos", "compound")
        if normal_name(name.text) in self._speakers or words[0] in lexicon.HONORIFICS:
            return "person"
        if lexicon.ORGANISATION_WORDS.intersection((words[0], words[-1], token.lower_)):
            return "organisation"
        if is_label(token) or lexicon.THING_WORDS.intersection((words[0], token.lower_)):
            return "thing"
        if any(noun.lemma_ in lexicon.PEOPLE for noun in described):
            return "person"
        return self._places.type_of(name.text, token) if is_an_address(token) else self._recognised(name)

    def _recognised(self, name: Span) -> str:
        """The recogniser guesses wildly at words that it was not trained on."""
        if not all(word.text in self._familiar for word in name):
            return ""
        same = (entity for entity in name.doc.ents if (entity.start, entity.end) == (name.start, name.end))
        guess = next((_TYPES_OF_ENTITIES.get(entity.label_, "") for entity in same), "")
        return guess if guess == _LIKELY_AFTER.get(name.root.head.lower_, guess) else ""
