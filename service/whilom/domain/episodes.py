"""Episodes as they are stored, and the pieces of them that search and extraction work on."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from whilom.domain.claims import Mention
from whilom.domain.moments import Moment

USER = Mention("User", type="person", key="whilom:user")
"""A user who gives no name is one person in each space."""

TimeSource = Literal["", "flag", "document", "carrier", "undated"]
"""Where the time of what was read from a file came from."""


class Episode(BaseModel):
    """Its JSON form is stored in the graph, so a change to these fields needs a migration."""

    model_config = ConfigDict(frozen=True)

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

    @property
    def author(self) -> Mention | None:
        """Whom "I" means."""
        return self.speaker or (USER if self.role == "user" else None)

    def without_text(self) -> "Episode":
        return self.model_copy(update={"text": ""})


@dataclass(frozen=True, slots=True)
class Passage:
    """A whole message, or a part of a long text."""

    id: str
    episode: Episode
    """Only what is known about the episode: its text is left out, since it may be very long."""
    text: str
    offset: int

    def headed(self) -> str:
        """As search reads it: "I moved" is found by its speaker's name, and a page by its title."""
        episode = self.episode
        spoken = f"{episode.speaker.name}: {self.text}" if episode.speaker else self.text
        return f"{episode.title}\n{spoken}" if episode.title else spoken


@dataclass(frozen=True, slots=True)
class Window:
    """The passages that one extraction reads, after a few earlier ones that are context only."""

    passages: tuple[Passage, ...]
    context: tuple[Passage, ...] = ()
