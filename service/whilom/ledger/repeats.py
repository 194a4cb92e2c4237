"""Tells a message that is sent again from one that is said again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer, content_digest, erased_twice_id, expired_id, placed_id
from whilom.domain.recorded import OPEN
from whilom.graph import episodes, sources
from whilom.graph.episodes import Turn
from whilom.ledger.revision import Revision

_NO_COINCIDENCE = 8
"""So many messages in a row are a resend wherever the thread has them, and not only at its end."""
_WHOLE_THREAD = 2**31 - 1


def _named(revision: Revision, given: Sequence[EpisodeInput]) -> list[EpisodeInput]:
    """Give an id to each episode that has none.

    With no id and no time, only its place in its thread identifies a message. So those that overlap the
    end of the thread are the ones already there, and the rest are new, however often their words have come.
    """
    placeless: dict[str, list[int]] = defaultdict(list)
    for index, episode in enumerate(given):
        if is_placeless(episode):
            placeless[episode.thread].append(index)
    ids = dict(enumerate(map(EpisodeNamer().name, given)))
    for thread, indexes in placeless.items():
        ids.update(zip(indexes, _continue_thread(revision, thread, [given[i] for i in indexes]), strict=True))
    return [episode.model_copy(update={"id": id_}) for episode, id_ in zip(given, ids.values(), strict=True)]


def with_ids(revision: Revision, given: Sequence[EpisodeInput], masked: Sequence[EpisodeInput]) -> list[EpisodeInput]:
    """New ids come from the masked text. What was stored or erased before masking began keeps the id that it had."""
    named = _named(revision, masked)
    if given == masked:
        return named
    old = [each.id for each in _named(revision, given)]
    known = revision.erased_among(old) | episodes.find_live(revision.tx, revision.space, old).keys()
    return [each.model_copy(update={"id": id_}) if id_ in known else each for each, id_ in zip(named, old, strict=True)]


def retracted_turns(revision: Revision, ids: set[str]) -> set[str]:
    """A caller who sends the whole conversation at each turn does not mean to restore them."""
    versions = [each for each in sources.by_ids(revision.tx, revision.space, ids) if each.is_episode]
    return {each.id for each in versions} - {each.id for each in versions if each.record_to == OPEN}


def is_placeless(episode: EpisodeInput) -> bool:
    return bool(episode.thread) and not (episode.id or episode.time or episode.is_mailed)


def _continue_thread(revision: Revision, thread: str, messages: Sequence[EpisodeInput]) -> list[str]:
    """What has been erased or has expired gets an id that has a tombstone."""
    tx, space, sent = revision.tx, revision.space, list(map(content_digest, messages))
    gone = revision.erased_among([*sent, *map(expired_id, sent), *map(erased_twice_id, sent)])
    end = episodes.next_positions(tx, space, [thread]).get(thread, 0)
    reach = _WHOLE_THREAD if gone or len(sent) >= _NO_COINCIDENCE else len(sent)
    tail = episodes.thread_tail(tx, space, thread, reach) if end else []
    ids = _after_the_expired(tail, sent, gone) or _resent(tail, sent, gone)
    # The words of an erased turn are said again only if the request also has that turn, and it was the only one.
    refused = gone - {id_ for id_ in ids if erased_twice_id(id_) not in gone}
    length = tail[-1].length if tail else 0
    for content, message in zip(sent[len(ids) :], messages[len(ids) :], strict=True):
        if content in refused:
            ids.append(content)
        else:
            ids.append(placed_id(content, end, length))
            end, length = end + 1, len(message.text)
    return ids


def _after_the_expired(stored: Sequence[Turn], sent: list[str], gone: set[str]) -> list[str]:
    """For a request that starts before what is left of its thread. A few expired turns alone are said again."""
    lead = list(takewhile(gone.__contains__, (each if each in gone else expired_id(each) for each in sent)))
    for count in range(len(lead), 0, -1):
        rest = _matched(iter(stored), sent[count:], gone)
        if rest or (rest is not None and count >= (_NO_COINCIDENCE if stored else 2)):
            return lead[:count] + rest
    return []


def _resent(stored: Sequence[Turn], sent: list[str], gone: set[str]) -> list[str]:
    for start in range(len(stored)):
        ids = _matched(map(stored.__getitem__, range(start, len(stored))), sent, gone) or []
        matched = sum(id_ not in gone for id_ in ids)
        fills_a_gap = matched < len(ids) and _has_a_gap(stored, start, start + matched)
        if matched and (fills_a_gap or len(ids) >= _NO_COINCIDENCE or stored[-1].id in ids):
            return ids
    return []


def _has_a_gap(stored: Sequence[Turn], start: int, end: int) -> bool:
    """Whether a turn is missing among these, or just before or after them."""
    places = [stored[start - 1].position if start else -1, *(each.position for each in stored[start : end + 1])]
    return places[-1] - places[0] >= len(places)


def _matched(stored: Iterator[Turn], sent: list[str], gone: set[str]) -> list[str] | None:
    """The ids of the turns that open the request, if they are the stored ones with erased ones between them."""
    ids, turn = [], next(stored, None)
    for content in sent:
        if not turn:
            break
        if content == turn.digest:
            ids.append(turn.id)
            turn = next(stored, None)
        elif content in gone:
            ids.append(content)
        else:
            return None
    return ids
