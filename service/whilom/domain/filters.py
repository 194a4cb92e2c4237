"""Narrows a read to some sources, predicates or types of entity."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from pydantic import JsonValue

from whilom.domain.claims import Claim
from whilom.domain.episodes import Episode
from whilom.domain.identifiers import digest, normal_name


class SourceKind(StrEnum):
    MESSAGE = auto()
    MAIL = auto()
    DOCUMENT = auto()
    RECORD = auto()
    CLAIM = auto()


@dataclass(frozen=True, slots=True)
class Filter:
    """Every field that is set must match, by any one of its members. All of `metadata` must."""

    threads: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
    sources: tuple[SourceKind, ...] = ()
    metadata: tuple[tuple[str, str], ...] = ()
    predicates: tuple[str, ...] = ()
    entity_types: tuple[str, ...] = ()

    def marks(self) -> list[list[str]]:
        """A source matches if it has one mark of each group."""
        groups = (
            [digest("thread", each) for each in self.threads],
            [digest("speaker", normal_name(each)) for each in self.speakers],
            [digest("source", each) for each in self.sources],
            *([digest("metadata", *pair)] for pair in self.metadata),
        )
        return [group for group in groups if group]


NO_FILTER = Filter()


def episode_marks(episode: Episode) -> list[str]:
    """Its passages have them, and so have the claims that are read from those."""
    speakers = (episode.speaker.name, episode.speaker.key) if episode.speaker else (episode.role,)
    kind = SourceKind.MAIL if episode.envelope else SourceKind.MESSAGE if any(speakers) else SourceKind.DOCUMENT
    return [
        digest("thread", episode.thread),
        *(digest("speaker", normal_name(each)) for each in speakers if each),
        *_source_marks(kind, episode.metadata),
    ]


def claim_marks(claim: Claim) -> list[str]:
    """For one that was read from no passage."""
    return _source_marks(SourceKind.CLAIM if claim.source_id == claim.id else SourceKind.RECORD, claim.metadata)


def spelled_value(value: JsonValue) -> str:
    """As a filter writes it. Metadata's numbers arrive as doubles, and nobody asks for "5.0"."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _source_marks(kind: SourceKind, metadata: Mapping[str, JsonValue]) -> list[str]:
    pairs = (pair for key, value in metadata.items() for pair in _leaves(key, value))
    return [digest("source", kind), *dict.fromkeys(digest("metadata", *pair) for pair in pairs)]


def _leaves(path: str, value: JsonValue) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        yield from (pair for key, inner in value.items() for pair in _leaves(f"{path}.{key}", inner))
    elif isinstance(value, list):
        yield from (pair for inner in value for pair in _leaves(path, inner))
    elif value is not None:
        yield path, spelled_value(value)
