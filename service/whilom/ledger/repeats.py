"""Tells a message that is sent again from one that is said again."""

from collections import defaultdict
from collections.abc import Sequence

from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer, content_digest, placed_id
from whilom.domain.records import OPEN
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
        if _is_placeless(episode):
            placeless[episode.thread].append(index)
    ids = list(map(EpisodeNamer().name, given))
    for thread, indexes in placeless.items():
        rest = indexes[_resent_around_erasures(revision, [ids[index] for index in indexes]) :]
        if end := episodes.next_positions(revision.tx, revision.space, [thread]).get(thread):
            for index, id_ in zip(rest, _continue_thread(revision, thread, end, [given[i] for i in rest]), strict=True):
                ids[index] = id_
    return [episode.model_copy(update={"id": id_}) for episode, id_ in zip(given, ids, strict=True)]


def retracted_turns(revision: Revision, given: Sequence[EpisodeInput], named: Sequence[EpisodeInput]) -> set[str]:
    """A caller who sends the whole conversation at each turn does not mean to restore them."""
    ids = [each.id for before, each in zip(given, named, strict=True) if _is_placeless(before)]
    versions = [each for each in sources.by_ids(revision.tx, revision.space, ids) if each.is_episode]
    return {each.id for each in versions} - {each.id for each in versions if each.record_to == OPEN}


def _is_placeless(episode: EpisodeInput) -> bool:
    return bool(episode.thread) and not (episode.id or episode.time or episode.is_mailed)


def _resent_around_erasures(revision: Revision, ids: list[str]) -> int:
    """How many open the thread up to its last erased message, and so no longer match its stored end."""
    erased = revision.erased_among(ids)
    return max((place for place, id_ in enumerate(ids, start=1) if id_ in erased), default=0)


def _continue_thread(revision: Revision, thread: str, end: int, messages: list[EpisodeInput]) -> list[str]:
    tx, space, contents = revision.tx, revision.space, list(map(content_digest, messages))
    tail = episodes.thread_tail(tx, space, thread, len(contents) if len(contents) < _NO_COINCIDENCE else _WHOLE_THREAD)
    stored = [each.digest for each in tail]
    starts = (at for at in range(len(stored)) if stored[at : at + len(contents)] == contents[: len(stored) - at])
    start = next(starts, len(stored))
    ids = [each.id for each in tail[start : start + len(contents)]]
    length = tail[-1].length if tail else 0
    for position, index in enumerate(range(len(ids), len(messages)), start=end):
        ids.append(placed_id(contents[index], position, length))
        length = len(messages[index].text)
    return ids
