"""Says whom or what a noun phrase means, following a pronoun only where there is one candidate."""

from dataclasses import dataclass

from spacy.tokens import Doc, Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.parsing import is_date
from whilom_ingest.local.phrases import Types, extent, is_name, named
from whilom_ingest.local.places import is_an_address
from whilom_ingest.local.syntax import SUBJECTS, child, with_conjuncts

_SPEAKER = ("i", "me", "we", "us")
_LISTENER = ("you", "your")
_PERSONAL = ("he", "him", "his", "she", "her")
_POINTING = ("this", "that", "these", "those", "such", "any", "every", "each", "what", "which")
_PLACING = ("in", "at", "from", "near", "on")
SENTENCES_RECALLED = 3


@dataclass(frozen=True, slots=True)
class References:
    types: Types
    earlier: tuple[Doc, ...]
    """The sentences just before this one, in the same thread."""
    own: int
    """How many of the last of those are in the same passage, and so have the same "my"."""
    listener: str
    """Whom "you" means, or empty."""

    def parts(self, role: str, head: Token) -> list[DraftPart]:
        """One part for each member of a list; none at all if any of them is unclear."""
        members = with_conjuncts(head)
        if any((joiner := child(member, "cc")) and joiner.lower_ in ("or", "nor") for member in members):
            return []
        meanings = [self._meaning(member) for member in members]
        if not all(meanings):
            return []
        return [DraftPart(role, text, sort) for meaning in meanings for text, sort in meaning]

    def _meaning(self, token: Token) -> list[tuple[str, str]]:
        word = token.lower_
        if word in (*_SPEAKER, "my", "our"):
            return [("I", "person")]
        if word in _LISTENER:
            return [(self.listener, "person")] if self.listener else []
        if word in _PERSONAL:
            return [(extent(one).text, "person") for one in self._person(token)]
        if word in ("it", "its"):
            return [self._phrase(one) for one in self._thing(token)]
        if word in ("they", "them", "their"):
            return [self._phrase(one) for one in self._group(token)]
        return self._described(named(token))

    def _described(self, token: Token) -> list[tuple[str, str]]:
        if token.pos_ in ("PRON", "DET", "ADV", "PUNCT") and not is_name(token):
            return []
        if is_date(token) or token.lemma_ in lexicon.VAGUE_NOUNS:
            return []
        phrase = extent(token)
        if any(word.lower_ in lexicon.NEGATIVE for word in phrase if not is_name(word)):
            return []
        if phrase[0].lower_ not in ("your", "his", "her", "its", "their"):
            return [self._phrase(token)]
        owners = self._meaning(phrase[0])
        if len(owners) == 1 and len(phrase) > 1 and owners[0][0][0].isupper():
            return [(f"{owners[0][0]}'s {phrase[1:].text}", self.types.of(token))]
        return []

    def _phrase(self, token: Token) -> tuple[str, str]:
        return extent(token).text, "thing" if self._is_a_tool(token) else self.types.of(token)

    def _is_a_tool(self, name: Token) -> bool:
        """What someone installs is not their new home when they move to it."""
        if not is_name(name) or not is_an_address(name):
            return False
        mentions = (word for sentence in (*self.earlier, name.doc) for word in sentence if word.text == name.text)
        return any(word.dep_ == "dobj" and word.head.lemma_ in lexicon.USING_VERBS for word in mentions)

    def _person(self, pronoun: Token) -> list[Token]:
        nouns = _nouns_before(pronoun, self.earlier)
        people = {extent(noun).text: noun for noun in nouns if self._may_be_a_person(noun)}
        if pronoun.dep_ in ("dobj", "dative", "pobj"):
            # "Mira met her" is not about Mira twice.
            people = {name: noun for name, noun in people.items() if noun.doc is not pronoun.doc}
        if len(people) != 1:
            return []
        return [noun for noun in people.values() if is_name(noun) or self._is_own(noun, pronoun)]

    def _may_be_a_person(self, noun: Token) -> bool:
        if not is_name(noun) and (noun.dep_ in ("attr", "appos") or noun.head.lower_ == "as"):
            return False
        if sort := self.types.of(noun):
            return sort == "person"
        governor = noun.head.head if noun.dep_ == "pobj" else noun.head
        is_placed = noun.dep_ == "pobj" and noun.head.lower_ in (*_PLACING, "of", "for")
        is_goal = noun.dep_ in ("dobj", "pobj") and governor.lemma_ in lexicon.PLACE_TAKING_VERBS
        return not is_placed and not (is_goal and noun.head.lower_ != "with")

    def _thing(self, pronoun: Token) -> list[Token]:
        if pronoun.dep_ in SUBJECTS and child(pronoun.head, "xcomp", "ccomp", "advcl"):
            return []
        nouns = _nouns_before(pronoun, self.earlier[-1:] if self.own else ())
        things = [noun for noun in nouns if self.types.of(noun) not in ("person", "value")]
        if any(self.types.of(noun) == "thing" for noun in things):
            things = [noun for noun in things if not (is_name(noun) and noun.dep_ in SUBJECTS)]
        things = [noun for noun in things if noun.head.lower_ not in _PLACING]
        is_clear = len(things) == 1 and things[0].dep_ in (*SUBJECTS, "dobj") and things[0].tag_ != "NNS"
        return things if is_clear and self._described(things[0]) else []

    def _group(self, pronoun: Token) -> list[Token]:
        nouns = _nouns_before(pronoun, self.earlier[-1:] if self.own else ())
        lists = [members for noun in nouns if noun.dep_ != "conj" and len(members := with_conjuncts(noun)) > 1]
        is_clear = len(lists) == 1 and not any(noun.tag_ == "NNS" for noun in nouns)
        return lists[0] if is_clear and all(map(is_name, lists[0])) else []

    def _is_own(self, noun: Token, pronoun: Token) -> bool:
        return any(noun.doc is doc for doc in (pronoun.doc, *self.earlier[len(self.earlier) - self.own :]))


def points_elsewhere(noun: Token) -> bool:
    """ "That picture" is about something that the text does not hold."""
    return extent(noun)[0].lower_ in _POINTING


def _nouns_before(pronoun: Token, sentences: tuple[Doc, ...]) -> list[Token]:
    tokens = [*(token for sentence in sentences for token in sentence), *pronoun.doc[: pronoun.i]]
    heads = (token for token in tokens if token.dep_ not in ("compound", "amod", "nmod", "npadvmod", "intj"))
    nouns = (token for token in heads if is_name(token) or (token.pos_ == "NOUN" and not is_date(token)))
    return [noun for noun in nouns if named(noun) == noun]
