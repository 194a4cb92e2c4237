"""Tells a message that is sent again from one that is said again."""

from collections import defaultdict
from collections.abc import Sequence

from whilom.domain.identifiers import digest
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer, content_digest
from whilom.graph import episodes, sources
from whilom.ledger.revision import Revision

PLACED_ID = "turn-"
"""Starts the id of a message that only its place identifies. Erasing one leaves a tombstone of its content."""
_NO_COINCIDENCE = 8
"""So many messages in a row are a resend wherever the thread has them, and not only at its end."""
_WHOLE_THREAD = 2**31 - 1


def with_ids(revision: Revision, given: Sequence[EpisodeInput]) -> list[EpisodeInput]:
    """Give an id to each episode that has none.

    With no id and no time, only its place in its thread identifies a message. So those that overlap the
    end of the thread are the ones already there, and the rest are new, however often their words have come.
    """
    placeless: dict[str, list[int]] = defaultdict(list)
    for index, episode in enumerate(given):
        if episode.thread and not episode.id and not episode.time:
            placeless[episode.thread].append(index)
    contents = {index: content_digest(given[index]) for indexes in placeless.values() for index in indexes}
    erased = sources.tombstones_among(revision.tx, revision.space, map(digest, contents.values()))
    ids = {index: content for index, content in contents.items() if digest(content) in erased}
    for thread, indexes in placeless.items():
        kept = [index for index in indexes if index not in ids]
        ids.update(zip(kept, _continue_thread(revision, thread, [contents[index] for index in kept]), strict=True))
    namer = EpisodeNamer()
    return [episode.model_copy(update={"id": ids.get(i) or namer.name(episode)}) for i, episode in enumerate(given)]


def _continue_thread(revision: Revision, thread: str, contents: list[str]) -> list[str]:
    count = len(contents) if len(contents) < _NO_COINCIDENCE else _WHOLE_THREAD
    tail = episodes.thread_tails(revision.tx, revision.space, [thread], count).get(thread, [])
    stored = [content for _, content in tail]
    starts = (at for at in range(len(stored)) if stored[at : at + len(contents)] == contents[: len(stored) - at])
    start = next(starts, len(stored))
    ids = [id_ for id_, _ in tail[start : start + len(contents)]]
    previous = tail[-1][0] if tail else None
    for content in contents[len(ids) :]:
        previous = PLACED_ID + digest(content, previous)
        ids.append(previous)
    return ids
