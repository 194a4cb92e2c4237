"""Ids for episodes and claims that came without one."""

from collections import Counter

from whilom.domain.identifiers import digest
from whilom.domain.inputs import ClaimInput, EpisodeInput


def content_digest(given: EpisodeInput | ClaimInput) -> str:
    """Covers only what the caller gave, so a defaulted time is no part of it, nor a field added later."""
    left_out = {"id"}
    if isinstance(given, EpisodeInput):
        if given.is_mailed:
            # Its copies differ in their labels, recipients and subjects' prefixes.
            return digest(
                given.speaker and (given.speaker.key or given.speaker.name).casefold(), given.time, given.text
            )
        # One chat or document may be met in several files.
        left_out |= {"origin", "thread"} if given.origin else set()
        left_out |= {"title"} if given.is_document else set()
    return digest(given.model_dump(mode="json", exclude=left_out, exclude_defaults=True))


def placed_id(content: str, position: int, previous_length: int) -> str:
    """For a message with no time. Of the one before it this takes only the length, since that one may be erased."""
    return digest(content, position, previous_length)


def expired_id(content: str) -> str:
    """Marks a message's words as expired. Unlike erased ones, they may be said again."""
    return digest("expired", content)


def erased_twice_id(content: str) -> str:
    return digest("twice", content)


class EpisodeNamer:
    """Names the episodes of one file or request, so that sending it again gives the same ids.

    A message that is repeated at another place in its thread is another message. Where there is no time
    to tell the two apart, that place does.
    """

    def __init__(self) -> None:
        self._places: dict[str, tuple[int, int]] = {}
        self._seen: Counter[str] = Counter()

    def name(self, episode: EpisodeInput) -> str:
        position, previous_length = self._places.get(episode.thread, (0, 0))
        self._places[episode.thread] = position + 1, len(episode.text)
        if episode.id:
            return episode.id
        content = content_digest(episode)
        if episode.is_mailed:
            return digest(content, episode.title)
        if not episode.thread:
            return content
        if not episode.time:
            return placed_id(content, position, previous_length)
        self._seen[content] += 1
        return digest(content, self._seen[content])
