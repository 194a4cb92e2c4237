"""What is known of a sentence besides its parse."""

from dataclasses import dataclass

from spacy.tokens import Doc, Token

from whilom.domain.claims import Mention

_KEY = "marks"


@dataclass(frozen=True, slots=True)
class Marks:
    quote: str
    """The source's own words, with any that were kept from the parser."""
    author: Mention | None
    is_prose: bool
    """Nobody speaks it, so it is narrative and no small talk."""
    dates: frozenset[int]
    labels: frozenset[int]
    kinds: frozenset[int]
    """The subjects of rules, each with all that narrows it."""
    asides: dict[int, str]
    """What stood in brackets after a token."""

    def put_on(self, sentence: Doc) -> None:
        sentence.user_data[_KEY] = self


def marks(sentence: Doc) -> Marks:
    found: Marks = sentence.user_data[_KEY]
    return found


def is_date(token: Token) -> bool:
    return token.i in marks(token.doc).dates


def is_label(token: Token) -> bool:
    return token.i in marks(token.doc).labels


def is_kind(token: Token) -> bool:
    return token.i in marks(token.doc).kinds


def is_prose(token: Token) -> bool:
    return marks(token.doc).is_prose


def aside_after(token: Token) -> str:
    return marks(token.doc).asides.get(token.i, "")
