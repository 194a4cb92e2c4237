"""The parts that a verb takes besides its subject."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.parsing import is_date
from whilom_ingest.local.phrases import activity, extent, is_name
from whilom_ingest.local.references import References
from whilom_ingest.local.syntax import child, children

_PREPOSITIONAL = ("prep", "agent", "dative")
_COMPARING = ("like", "than", "unlike", "without", "except", "despite", "instead", "besides")
_NESTED = (("as", "at"), ("in", "in"))
"""As in "as a nurse at Halden" and "in a flat in Porto"."""
_PARTICLES = ("away", "back", "out", "off", "up", "down", "over")


def particles(verb: Token) -> list[Token]:
    adverbs = [word for word in verb.rights if word.dep_ == "advmod" and word.lower_ in _PARTICLES]
    return sorted([*children(verb, "prt"), *adverbs], key=lambda word: word.i)


def objects(verb: Token, references: References) -> list[DraftPart] | None:
    """None if the verb has an object that is unclear, since the clause would mean something else without."""
    parts = []
    for role, head in _object_heads(verb):
        if not (found := references.parts(role, head)):
            return None
        parts += [_as_object(part, verb) for part in found] + _given_name(head, references)
    if verb.lemma_ == "go" and (outing := _outing(verb)):
        return [DraftPart("object", outing.text, "thing")]
    if verb.lemma_ in lexicon.LIKING_VERBS and (doing := child(verb, "xcomp")):
        thing = child(doing, "dobj")
        if doing.tag_ != "VBG" or (thing is not None and not references.parts("object", thing)):
            return None
        parts.append(DraftPart("object", activity(doing).text, "thing"))
    return parts


def _as_object(part: DraftPart, verb: Token) -> DraftPart:
    if part.type == "value":
        return replace(part, role="amount")
    # What someone moves is never their new home, whatever its name.
    return replace(part, type=part.type or "thing") if verb.lemma_ in ("move", "relocate") else part


def _given_name(noun: Token, references: References) -> list[DraftPart]:
    """ "A dog named Rex"."""
    namings = [word for word in children(noun, "acl") if word.lower_ in ("named", "called")]
    name = child(namings[0], "oprd", "dobj") if namings else None
    return references.parts("named", name) if name is not None else []


def _outing(go: Token) -> Token | None:
    """ "Went camping"."""
    return next((word for word in go.rights if word.i == go.i + 1 and word.text.endswith("ing")), None)


def _object_heads(verb: Token) -> Iterator[tuple[str, Token]]:
    heads = [w for w in children(verb, "dative", "dobj", "oprd", "attr") if w.pos_ != "ADP" and not is_date(w)]
    heads = [head for head in heads if head.i > verb.i or head.lower_ != "what"]
    heads += [word for word in verb.rights if not heads and _is_mistagged_object(word)]
    for head in heads:
        is_first_of_two = head == heads[0] and len(heads) > 1 and heads[1].dep_ == "dobj"
        role = "as" if head.dep_ == "oprd" and head != heads[0] else "object"
        yield "recipient" if is_first_of_two else role, head


def _is_mistagged_object(word: Token) -> bool:
    """A noun that the model has not met may be taken for an adverb."""
    follows = word.i == word.head.i + 1 and word.dep_ in ("advmod", "acomp", "npadvmod")
    return follows and (is_name(word) or word.pos_ == "NOUN") and not is_date(word)


def prepositional(head: Token, references: References) -> list[DraftPart]:
    """Each part has its preposition as its role. Of several that something is in, a name is preferred."""
    parts = []
    for preposition in _prepositions(head):
        noun = child(preposition, "pobj")
        if noun is not None and preposition.lower_ not in _COMPARING and preposition.is_alpha:
            parts += references.parts(_spelling(preposition), noun)
    places = [part for part in parts if part.role == "in" and part.type != "thing"]
    return [part for part in parts if part.role != "in" or part in places or not places]


def _prepositions(head: Token) -> Iterator[Token]:
    for dependent in head.children:
        if dependent.dep_ in _PREPOSITIONAL and dependent.pos_ in ("ADP", "SCONJ", "PART"):
            yield dependent
            yield from _prepositions(dependent)
        elif dependent in particles(head):
            yield from _prepositions(dependent)
        elif dependent.dep_ == "dobj":
            yield from (p for p in _prepositions(dependent) if p.i >= extent(dependent).end)
        elif dependent.dep_ == "pobj":
            yield from (p for p in _prepositions(dependent) if _belongs_to_the_verb(p))


def _belongs_to_the_verb(preposition: Token) -> bool:
    is_transfer = any(verb.lemma_ in lexicon.TRANSFER_VERBS for verb in preposition.ancestors)
    is_nested = (preposition.head.head.lower_, preposition.lower_) in _NESTED and not is_name(preposition.head)
    return is_nested or preposition.lower_ in ("as", "for") or (is_transfer and preposition.lower_ in ("to", "from"))


def _spelling(preposition: Token) -> str:
    """ "out of" is one preposition."""
    outer = preposition.head
    is_double = outer.dep_ == "prep" and outer.i == preposition.i - 1
    return f"{outer.lower_} {preposition.lower_}" if is_double else preposition.lower_
