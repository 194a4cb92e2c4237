"""Tells a message that is sent again from one that is said again."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from whilom.domain.identifiers import digest
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer, content_digest
from whilom.graph import episodes, sources
from whilom.ledger.revision import Revision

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
    ids: dict[int, str] = {}
    for thread, indexes in placeless.items():
        contents = [content_digest(given[index]) for index in indexes]
        known = _resent_around_erasures(revision, contents)
        ids.update(zip(indexes, known + _continue_thread(revision, thread, contents[len(known) :]), strict=True))
    namer = EpisodeNamer()
    return [episode.model_copy(update={"id": ids.get(i) or namer.name(episode)}) for i, episode in enumerate(given)]


def _resent_around_erasures(revision: Revision, contents: list[str]) -> list[str]:
    """The ids of a thread's opening messages up to the last erased one, which its stored end no longer matches."""
    ids = list(accumulate(contents, _placed_id, initial=""))[1:]
    erased = sources.tombstones_among(revision.tx, revision.space, map(digest, ids))
    return ids[: max((place for place, id_ in enumerate(ids, start=1) if digest(id_) in erased), default=0)]


def _placed_id(previous: str, content: str) -> str:
    return digest(content, previous)


def _continue_thread(revision: Revision, thread: str, contents: list[str]) -> list[str]:
    count = len(contents) if len(contents) < _NO_COINCIDENCE else _WHOLE_THREAD
    tail = episodes.thread_tails(revision.tx, revision.space, [thread], count).get(thread, [])
    stored = [content for _, content in tail]
    starts = (at for at in range(len(stored)) if stored[at : at + len(contents)] == contents[: len(stored) - at])
    start = next(starts, len(stored))
    ids = [id_ for id_, _ in tail[start : start + len(contents)]]
    previous = tail[-1][0] if tail else ""
    for content in contents[len(ids) :]:
        previous = _placed_id(previous, content)
        ids.append(previous)
    return ids
