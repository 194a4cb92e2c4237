"""Says whom or what a noun phrase means."""

from dataclasses import dataclass

from spacy.tokens import Token

from whilom_ingest.drafts import DraftPart
from whilom_ingest.local import lexicon
from whilom_ingest.local.antecedents import PERSONAL, Antecedents, is_empty
from whilom_ingest.local.marks import is_date, is_prose
from whilom_ingest.local.modifiers import antecedent
from whilom_ingest.local.phrases import Types, extent, is_cut_short, is_name, named
from whilom_ingest.local.places import is_an_address
from whilom_ingest.local.syntax import SUBJECTS, child, is_verb, object_of, with_conjuncts

_LISTENER = ("you", "your")
_POINTING = ("this", "that", "these", "those", "such", "any", "every", "each", "what", "which")
_THIRD_PERSON = ("he", "him", "his", "she", "her", "it", "its", "they", "them", "their")
_POSSESSIVES = ("your", "his", "her", "its", "their")
_SUMS = ("total", "sum")


@dataclass(frozen=True, slots=True)
class References:
    types: Types
    antecedents: Antecedents
    listener: str
    """Whom "you" means, or empty."""
    hidden: frozenset[int] = frozenset()
    """The tokens that belong to another stretch of the clause."""

    def parts(self, role: str, head: Token) -> list[DraftPart]:
        """One part for each member of a list; none at all if any of them is unclear."""
        members = [member for member in with_conjuncts(head) if member.i not in self.hidden and not is_verb(member)]
        if any((joiner := child(member, "cc")) and joiner.lower_ in ("or", "nor") for member in members):
            return []
        meanings = [self._meaning(member) for member in members]
        if not all(meanings):
            return []
        return [DraftPart(role, text, sort) for meaning in meanings for text, sort in meaning]

    def _meaning(self, token: Token) -> list[tuple[str, str]]:
        word = token.lower_
        if word == "we" and (companions := self.antecedents.companions(token)):
            return [meaning for one in companions for meaning in self._meaning(one)]
        if word in lexicon.FIRST_PERSON and not is_name(token):
            return [("I", "person")]
        if word in _LISTENER:
            return [(self.listener, "person")] if self.listener else []
        if word in _THIRD_PERSON and not is_name(token):
            return self._pronoun(token)
        if (noun := antecedent(token)) is not None:
            return self._meaning(noun)
        if token.lower_ in _SUMS and (amount := object_of(token, "of")) is not None:
            return self._meaning(amount)
        if (name := named(token)).head.head == token and name.dep_ == "pobj":
            return [self._phrase(one) for one in with_conjuncts(name) if is_name(one)]
        return self._described(named(token))

    def _pronoun(self, token: Token) -> list[tuple[str, str]]:
        is_personal = token.lower_ in PERSONAL
        if meant := self.antecedents.of(token):
            return [(extent(one).text, "person") if is_personal else self._phrase(one) for one in meant]
        # As an object it may be someone other than the unnamed subject.
        is_kept = is_prose(token) and token.dep_ in SUBJECTS and not is_empty(token)
        return [(token.lower_, "person" if is_personal else "")] if is_kept else []

    def _described(self, token: Token) -> list[tuple[str, str]]:
        if token.pos_ in ("PRON", "DET", "ADV", "PUNCT") and not is_name(token):
            return []
        if is_date(token) or is_cut_short(token) or (token.lemma_ in lexicon.VAGUE_NOUNS and not is_name(token)):
            return []
        phrase = extent(token)
        if any(word.lower_ in lexicon.NEGATIVE for word in phrase if not is_name(word)):
            return []
        if phrase[0].lower_ not in _POSSESSIVES:
            return [self._phrase(token)]
        owners = self._meaning(phrase[0])
        if len(owners) == 1 and len(phrase) > 1 and owners[0][0][0].isupper():
            return [(f"{owners[0][0]}'s {phrase[1:].text}", self.types.of(token))]
        return [self._phrase(token)] if is_prose(token) and phrase[0].lower_ != "your" else []

    def _phrase(self, token: Token) -> tuple[str, str]:
        return extent(token).text, "thing" if self._is_a_tool(token) else self.types.of(token)

    def _is_a_tool(self, name: Token) -> bool:
        """What someone installs is not their new home when they move to it."""
        if not is_name(name) or not is_an_address(name):
            return False
        mentions = (
            word for sentence in (*self.antecedents.recent, name.doc) for word in sentence if word.text == name.text
        )
        return any(word.dep_ == "dobj" and word.head.lemma_ in lexicon.USING_VERBS for word in mentions)


def points_elsewhere(noun: Token) -> bool:
    """ "That picture" is about something that the text does not hold."""
    return extent(noun)[0].lower_ in _POINTING
