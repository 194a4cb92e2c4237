"""Passages with the facts that they state, in Whilom's own form or in HyperRED's."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Literal, cast

from pydantic import Field, model_validator

from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.errors import WhilomError, invalid
from whilom.domain.forms import Form, Phrases, Text
from whilom.domain.identifiers import digest
from whilom.domain.inputs import EpisodeInput, Time
from whilom.domain.moments import parse_moment
from whilom.ledger.assertion import to_mention
from whilom_ingest.readers.json_lines import read_lines_as

Split = Literal["dev", "test"]

_UNDATED = "2024-01-01T00:00:00Z"


class Label(Form):
    """One fact. Each participant is a list of the wordings that would do, and the first two make the statement."""

    relation: Phrases = ()
    """Predicates or words, of which a claim's predicate must have one. With none, any will do."""
    participants: Annotated[tuple[Phrases, ...], Field(min_length=1)]
    start: Time = ""
    end: Time = ""
    ended: bool = False
    """The passage says that it has stopped."""
    planned: bool = False
    optional: bool = False
    """A careful reader might or might not list it."""


class Case(Form):
    kind: Text = ""
    context: tuple[EpisodeInput, ...] = ()
    message: EpisodeInput
    facts: tuple[Label, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_hyperred(cls, given: Any) -> Any:
        if not isinstance(given, Mapping) or "text" not in given:
            return given
        try:
            facts = [
                {"participants": [fact["subject"], fact["object"], *(value for _, value in fact["qualifiers"])]}
                for fact in given["facts"]
            ]
        except (LookupError, TypeError, ValueError):
            raise ValueError("with `text`, each of `facts` needs a subject, an object and qualifiers") from None
        return {"message": {"text": given["text"]}, "facts": facts}

    @property
    def split(self) -> Split:
        """By its text, so that nobody chooses."""
        return "test" if int(digest(self.message.text), 16) % 2 else "dev"

    def window(self) -> Window:
        *context, passage = (_passage(each, place) for place, each in enumerate((*self.context, self.message)))
        return Window((passage,), tuple(context))


def read_cases(path: Path | None) -> Iterator[Case]:
    """With no path, the set that comes with Whilom."""
    try:
        with (path or files(__package__) / "conversations.jsonl").open("rb") as stream:
            for line in read_lines_as(cast(BinaryIO, stream), Case):
                if isinstance(line.content, WhilomError):
                    raise line.content.at(f"{path}:{line.number}")
                yield line.content
    except OSError as error:
        raise invalid(f"{path}: cannot read it ({error.strerror}); check the path") from None


def _passage(given: EpisodeInput, position: int) -> Passage:
    episode = Episode(
        id=str(position),
        text="",
        thread="case",
        position=position,
        speaker=given.speaker and to_mention(given.speaker),
        role=given.role,
        title=given.title,
        said=parse_moment(given.time or _UNDATED, given.zone),
    )
    return Passage(episode.id, episode, given.text, 0)
