"""Ids for episodes and claims that came without one."""

from collections import Counter

from whilom.domain.identifiers import digest
from whilom.domain.inputs import ClaimInput, EpisodeInput


def content_digest(given: EpisodeInput | ClaimInput) -> str:
    """Covers only what the caller gave, so a defaulted time is no part of it, nor a field added later."""
    return digest(given.model_dump(mode="json", exclude={"id"}, exclude_defaults=True))


class EpisodeNamer:
    """Names the episodes of one file or request, so that sending it again gives the same ids.

    A message that is repeated at another place in its thread is another message. Where there is no time
    to tell the two apart, what came before it does.
    """

    def __init__(self) -> None:
        self._previous: dict[str, str] = {}
        self._seen: Counter[str] = Counter()

    def name(self, episode: EpisodeInput) -> str:
        name = episode.id or self._from_content(episode)
        self._previous[episode.thread] = name
        return name

    def _from_content(self, episode: EpisodeInput) -> str:
        content = content_digest(episode)
        if not episode.thread:
            return content
        if not episode.time:
            return digest(content, self._previous.get(episode.thread))
        self._seen[content] += 1
        return digest(content, self._seen[content])
