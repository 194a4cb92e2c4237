"""The words and the type of a noun phrase."""

import regex
from spacy.tokens import Span, Token

from whilom.domain.identifiers import normal_name
from whilom_ingest.local import lexicon
from whilom_ingest.local.marks import is_date, is_label
from whilom_ingest.local.places import Places, is_an_address
from whilom_ingest.local.syntax import SUBJECTS, child, children, object_of, particles, with_conjuncts

_MODIFIERS = ("det", "poss", "compound", "amod", "nummod", "nmod", "quantmod")
_TYPES_OF_ENTITIES = {"PERSON": "person", "ORG": "organisation", "GPE": "place"}
_LIKELY_AFTER = {"in": "place", "at": "organisation"}
_UNIT = regex.compile(
    r"%|percent|(euro|dollar|pound|cent|franc|yen|rupee|krone|kilo|gram|ton|tonne|litre|liter|mile|hour"
    r"|minute|day|week|month|year|degree|(kilo|centi|milli)?(metre|meter|gram))s?|eur|usd|gbp|kg|km|cm|gb"
)
_ORDINAL = regex.compile(r"\d+(st|nd|rd|th)|first|second|third|(four|fif|six|seven|eigh|nin|ten|eleven|twelf)th")
_FOR_A_PURPOSE = ("agency", "association", "center", "centre", "council", "foundation", "institute", "society")
_SETTLEMENTS = ("city", "town", "village", "cities", "towns", "villages")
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


def is_ordinal(token: Token) -> bool:
    return _ORDINAL.fullmatch(token.lower_) is not None


def is_cut_short(noun: Token) -> bool:
    """ "The first woman" is untrue without its "to row the Atlantic"."""
    group = (object_of(noun, "of") if noun.lower_ == "one" else None) or noun
    is_singled_out = group != noun or any(is_ordinal(word) or word.lower_ == "only" for word in noun.lefts)
    clauses = (*children(noun, "relcl", "acl"), *children(group, "relcl", "acl"))
    return is_singled_out and any(clause.left_edge.lower_ == "to" for clause in clauses)


def named(token: Token) -> Token:
    """The name in "my sister Ada" or "the city of Porto", or else the token itself."""
    names = [other for other in children(token, "appos") if is_name(other)]
    if token.text in _SETTLEMENTS and (rest := object_of(token, "of")) is not None and is_name(rest):
        return rest
    is_a_list = bool(names) and token.dep_ == "attr" and child(token, "prep") is not None
    return names[0] if names and not is_name(token) and not is_a_list else token


def extent(token: Token) -> Span:
    """The head with the modifiers before it, and the "of" that continues it."""
    first = _start_of_name(token) if is_name(token) else description(token).start
    last = token.i
    for other in token.rights:
        if other.i == token.i + 1 and other.dep_ == "nummod" and is_name(token):
            last = other.i
        elif other.i == token.i + 1 and (rest := child(other, "pobj")) is not None and _continues(token, other, rest):
            members = with_conjuncts(rest)
            is_a_pair = len(members) == 2 and not is_name(token) and all(map(is_name, members))
            last = extent(members[1] if is_a_pair else rest).end - 1
    return token.doc[first : max(last, token.i) + 1]


def whole_name(token: Token) -> Token:
    """The "Margaret" of "Margaret of Guelders", given either word."""
    outer = token.head.head
    is_its_tail = token.dep_ == "pobj" and token.head.lower_ == "of" and is_name(outer) and token in extent(outer)
    return whole_name(outer) if is_its_tail and outer.lower_ not in lexicon.PEOPLE else token


def description(noun: Token) -> Span:
    """The head with every modifier before it."""
    starts = (modifier.left_edge.i for modifier in noun.lefts if modifier.dep_ in _MODIFIERS)
    return noun.doc[min(starts, default=noun.i) : noun.i + 1]


def title_before(name: Token) -> Token | None:
    """The "astronaut" of "NASA astronaut Ada Voss", or the "Minister" of "Prime Minister Ada Voss"."""
    before = [word for word in description(name)[:-1] if word.dep_ in ("compound", "nmod")]
    before = [word for word in before if all(map(is_name, name.doc[word.i + 1 : name.i]))]
    is_a_person = name.lower_ not in lexicon.ORGANISATION_WORDS | lexicon.AWARDS | lexicon.PEOPLE
    titles = (
        word
        for word in reversed(before)
        if word.lower_ in lexicon.PEOPLE and (word.is_lower or (word.lower_ in lexicon.OFFICES and word.i < name.i - 1))
    )
    return next(titles, None) if is_a_person else None


def _start_of_name(name: Token) -> int:
    if title := title_before(name):
        return title.i + 1
    modifiers = [m for m in name.lefts if m.dep_ in ("poss", "nummod") or (m.dep_ in _MODIFIERS and _is_in_name(m))]
    first = min((modifier.left_edge.i for modifier in modifiers), default=name.i)
    sorts = [word.i for word in name.doc[first : name.i] if word.pos_ == "NOUN" and word.is_lower]
    # "The Dutch carmaker Spyker Cars" is named by what follows its sort.
    return sorts[-1] + 1 if sorts and is_name(name.doc[sorts[-1] + 1]) else first


def _is_in_name(word: Token) -> bool:
    """The capital that opens a sentence shows nothing, so the recogniser is asked."""
    return is_name(word) or (word.i == 0 and not word.is_stop and word.ent_iob_ == "B" and word.nbor().ent_iob_ == "I")


def _continues(head: Token, preposition: Token, rest: Token) -> bool:
    if rest.pos_ == "PRON" or is_date(rest):
        return False
    if preposition.lower_ != "of":
        is_category = preposition.lower_ == "for" and rest.lower_ != "best" and description(rest)[0].text == "Best"
        is_a_purpose = preposition.lower_ == "for" and head.lower_ in _FOR_A_PURPOSE and is_name(rest)
        return is_name(head) and (is_a_purpose or (head.lower_ in lexicon.AWARDS and is_category))
    if (
        head.ent_type_ == "PERSON"
        and child(head, "compound")
        and child(rest, "det")
        and head.lower_ not in lexicon.PEOPLE
    ):
        return False
    # Of an object or a complement, a name after "of" is a part of its own.
    first = next(word for word in (head, *head.ancestors) if word.dep_ != "conj")
    return is_name(head) == is_name(rest) or (is_name(rest) and first.dep_ in ("pobj", *SUBJECTS))


def activity(verb: Token) -> Span:
    """ "playing chess", "working out" or "listening to jazz", given its verb."""
    thing = acted_on(verb)
    ends = (word.i + 1 for word in (verb, *particles(verb), *(extent(thing) if thing else ())))
    return verb.doc[verb.i : max(ends)]


def acted_on(verb: Token) -> Token | None:
    """Its object, or else that of the preposition that comes straight after it."""
    after = max(word.i for word in (verb, *particles(verb))) + 1
    nouns = (child(link, "pobj") for link in children(verb, "prep") if link.i == after)
    return child(verb, "dobj") or next((noun for noun in nouns if noun and not is_date(noun)), None)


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
        if token.lemma_ in lexicon.AREAS and any(map(is_name, extent(token))):
            return "place"
        return "person" if token.lemma_ in lexicon.PEOPLE else "thing"

    def _of_name(self, token: Token) -> str:
        name = extent(token)
        words = [word.lower_.rstrip(".") for word in name]
        described = [token.head] if token.dep_ == "appos" else children(token, "appos")
        if normal_name(name.text) in self._speakers or words[0] in lexicon.HONORIFICS:
            return "person"
        if lexicon.ORGANISATION_WORDS.intersection((words[0], words[-1], token.lower_)):
            return "organisation"
        if token.lower_ in lexicon.PUBLIC_BODIES and name[-1] != token:
            return "organisation"
        if is_label(token) or lexicon.THING_WORDS.intersection((words[0], token.lower_)):
            return "thing"
        if title_before(token) or any(noun.lemma_ in lexicon.PEOPLE for noun in described):
            return "person"
        return self._places.type_of(name.text, token) if is_an_address(token) else self._recognised(name)

    def _recognised(self, name: Span) -> str:
        """The recogniser guesses wildly at words that it was not trained on."""
        if not all(word.text in self._familiar for word in name):
            return ""
        same = (entity for entity in name.doc.ents if (entity.start, entity.end) == (name.start, name.end))
        guess = next((_TYPES_OF_ENTITIES.get(entity.label_, "") for entity in same), "")
        return guess if guess == _LIKELY_AFTER.get(name.root.head.lower_, guess) else ""
