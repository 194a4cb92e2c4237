"""What an extractor says that a window says, in the source's own words and not yet checked."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from whilom.domain.claims import Kind
from whilom.domain.episodes import Window
from whilom.domain.ontology import Ontology

ALSO_CALLED = "also_called"
"""The predicate of a draft whose second part is another name for its first."""
SILENT_ROLES = ("system", "tool")
"""Messages in these roles give no claims."""


class Tense(StrEnum):
    """Decides which "March" or "Friday" is meant, and whether a state still holds."""

    PAST = auto()
    PRESENT = auto()
    FUTURE = auto()


@dataclass(frozen=True, slots=True)
class DraftPart:
    """One entity in a role, or one literal."""

    role: str
    text: str
    """As the source has it. "I" and "my sister" are resolved later."""
    type: str = ""
    """person, organisation, place, thing and so on; `value` or `date` for a literal; empty if unsure."""


@dataclass(frozen=True, slots=True)
class Draft:
    passage: int
    """Which of the window's passages says it, counted from 0."""
    quote: str
    predicate: str
    """A predicate of the ontology, or the source's own wording, such as "moved to"."""
    parts: tuple[DraftPart, ...]
    kind: Kind = Kind.STATE
    tense: Tense = Tense.PRESENT
    ended: bool = False
    """The source says that this has stopped being so."""
    started: bool = False
    """The source tells of its beginning ("joined"), so a date is its start and says nothing of today."""
    start: str = ""
    """When it happened or began, as worded: "yesterday", "since 2015", "for three years"."""
    end: str = ""
    """When it stopped or will stop, as worded."""
    according_to: str = ""
    """For hearsay: whose word it is."""
    mistaken: bool = False
    """Its speaker said it in an earlier message, and the quote takes it back."""
    topic: str = ""
    is_foreign: bool = False
    """Its quote is not in English."""


@dataclass(frozen=True, slots=True)
class Reading:
    drafts: tuple[Draft, ...]
    input_tokens: int = 0
    output_tokens: int = 0
    cut_short: int = 0
    """How many passages may say more than the model had room to tell."""


class Extractor(Protocol):
    """A pure function from a window to drafts. It never sees the graph."""

    @property
    def name(self) -> str:
        """What `status` shows, and what each claim records."""

    def cache_key(self, window: Window, ontology: Ontology) -> str | None:
        """Covers all that the reading depends on; None if reading again is cheaper than a cache."""

    def read(self, window: Window, ontology: Ontology) -> Reading: ...
