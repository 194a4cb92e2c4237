"""A clause, as the rules know it."""

from dataclasses import dataclass
from enum import Enum, auto

from spacy.tokens import Token


class Form(Enum):
    PRESENT = auto()
    PAST = auto()
    PERFECT = auto()
    PLUPERFECT = auto()
    FUTURE = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    verbs: tuple[Token, ...]
    """From the finite verb down to the one that carries the meaning: "stopped", "drinking"."""
    subject: Token | None
    """None where a speaker left out their own "I"."""
    form: Form
    is_passive: bool = False
    ended: bool = False
    started: bool = False
    is_participle: bool = False
    modal: str = ""
    """The "must" or "never" of a standing rule."""
    is_sought: bool = False
    """The space's own ontology has a wording with its verb."""

    @property
    def verb(self) -> Token:
        return self.verbs[-1]
