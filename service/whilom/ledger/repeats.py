"""Tells a message that is sent again from one that is said again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from whilom.domain.identifiers import digest
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer, content_digest
from whilom.graph import episodes
from whilom.ledger.revision import Revision


def with_ids(revision: Revision, given: Sequence[EpisodeInput]) -> list[EpisodeInput]:
    """Give an id to each episode that has none.

    With no id and no time, only its place in its thread identifies a message. So those that overlap the
    end of the thread are the ones already there, and the rest are new, however often their words have come.
    """
    placeless: dict[str, list[int]] = defaultdict(list)
    for index, episode in enumerate(given):
        if episode.thread and not episode.id and not episode.time:
            placeless[episode.thread].append(index)
    longest = max(map(len, placeless.values()), default=0)
    tails = episodes.thread_tails(revision.tx, revision.space, placeless, longest)
    ids: dict[int, str] = {}
    for thread, indexes in placeless.items():
        contents = [content_digest(given[index]) for index in indexes]
        ids.update(zip(indexes, _continue_thread(tails, thread, contents), strict=True))
    namer = EpisodeNamer()
    return [episode.model_copy(update={"id": ids.get(i) or namer.name(episode)}) for i, episode in enumerate(given)]


def _continue_thread(tails: Mapping[str, list[tuple[str, str]]], thread: str, contents: list[str]) -> list[str]:
    tail = tails.get(thread, [])
    stored = [content for _, content in tail]
    overlap = next((n for n in range(min(len(tail), len(contents)), 0, -1) if stored[-n:] == contents[:n]), 0)
    ids = [id_ for id_, _ in tail[len(tail) - overlap :]]
    previous = tail[-1][0] if tail else None
    for content in contents[overlap:]:
        previous = digest(content, previous)
        ids.append(previous)
    return ids
