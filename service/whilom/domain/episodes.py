"""Episodes as they are stored, and the pieces of them that search and extraction work on."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from whilom.domain.claims import Carrier, Mention
from whilom.domain.moments import Moment

USER = Mention("User", type="person", key="whilom:user")
"""A user who gives no name is one person in each space."""

TimeSource = Literal["", "flag", "document", "carrier", "undated"]
"""Where the time of what was read from a file came from."""


@dataclass(frozen=True, slots=True)
class Envelope:
    to: tuple[Mention, ...] = ()
    cc: tuple[Mention, ...] = ()
    bcc: tuple[Mention, ...] = ()
    references: tuple[str, ...] = ()


class Episode(BaseModel):
    """Its JSON form is stored in the graph, so a change to these fields needs a migration."""

    model_config = ConfigDict(defer_build=True, frozen=True)

    id: str
    text: str
    thread: str = ""
    position: int = 0
    speaker: Mention | None = None
    role: str = ""
    title: str = ""
    said: Moment
    tags: tuple[str, ...] = ()
    metadata: dict[str, JsonValue] = {}
    quoted: str = ""
    sections: tuple[tuple[int, str], ...] = ()
    """The offset and label of each."""
    time_source: TimeSource = ""
    envelope: Envelope | None = None
    carrier: Carrier | None = None
    origin: str = ""

    @property
    def author(self) -> Mention | None:
        """Whom "I" means."""
        return self.speaker or (USER if self.role == "user" else None)

    @property
    def whole_text(self) -> str:
        """What the offsets of passages count in."""
        return f"{self.text}\n{self.quoted}" if self.quoted else self.text

    @property
    def told(self) -> Moment:
        """When it reached us, which is what `said_by` asks."""
        return self.carrier.time if self.carrier else self.said

    @property
    def is_undated(self) -> bool:
        return self.time_source == "undated"

    @property
    def is_mailed(self) -> bool:
        return bool(self.envelope or self.carrier)

    @property
    def is_document(self) -> bool:
        """Whether it is all of the file that it was read from."""
        return self.id == self.origin

    @property
    def is_turn(self) -> bool:
        """Whether it is read with its neighbours. Mail is not, since it arrives in any order."""
        return bool(self.thread) and not self.is_mailed

    @property
    def parent(self) -> str:
        """The id of the mail whose thread it shares."""
        return self.carrier.id if self.carrier else next(iter(self.envelope.references if self.envelope else ()), "")

    def provenance(self) -> dict[str, Any]:
        """The fields that its claims take from it."""
        return {
            "source_id": self.id,
            "said": self.said,
            "thread": self.thread if self.is_turn else "",
            "position": self.position,
            "speaker": self.author.name if self.author else "",
            "tags": self.tags,
            "carrier": self.carrier,
            "is_undated": self.is_undated,
        }

    def without_text(self) -> "Episode":
        return self.model_copy(update={"text": "", "quoted": "", "sections": ()})


@dataclass(frozen=True, slots=True)
class Passage:
    """A whole message, or a part of a long text."""

    id: str
    episode: Episode
    """Only what is known about the episode: its text is left out, since it may be very long."""
    text: str
    offset: int
    section: str = ""
    is_quoted: bool = False

    def headed(self) -> str:
        """As search reads it: "I moved" is found by its speaker's name, and a page by its title."""
        episode = self.episode
        if self.is_quoted:
            return self.text
        spoken = f"{episode.speaker.name}: {self.text}" if episode.speaker else self.text
        return f"{episode.title}\n{spoken}" if episode.title else spoken


@dataclass(frozen=True, slots=True)
class Window:
    """The passages that one extraction reads, after a few earlier ones that are context only."""

    passages: tuple[Passage, ...]
    context: tuple[Passage, ...] = ()
