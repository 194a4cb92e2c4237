"""Episodes and their passages."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from whilom.domain.chain import EpisodeEntry
from whilom.domain.claims import Ground
from whilom.domain.episodes import Episode, Passage
from whilom.domain.filters import episode_marks
from whilom.domain.identifiers import digest
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space, View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import indexed_terms, to_episode, to_passage, vector_parameter, view_parameters
from whilom.graph.indexing import search_properties
from whilom.providers.embedder import Embedding

_QUERIES = load_queries("episodes")
_PAGE_BYTES = 3 * 1024 * 1024  # gRPC clients refuse a reply over 4 MiB unless told otherwise.


@dataclass(frozen=True, slots=True)
class LiveEpisode:
    """The current version of an episode: enough to tell a repeat from a change."""

    id: str
    uid: str
    digest: str
    thread: str
    position: int
    sequence: int
    episode: Episode
    """Without its text."""
    jobs: list[str]

    @property
    def ground(self) -> Ground:
        return Ground(self.id, int(self.uid.rpartition("@")[2]))


def find_live(tx: Transaction, space: Space, ids: Iterable[str]) -> dict[str, LiveEpisode]:
    rows = tx.run_each(_QUERIES["find_live"], [space.uid(digest(each)) for each in ids])
    return {row["id"]: LiveEpisode(episode=Episode.model_validate_json(row.pop("body")), **row) for row in rows}


def likest_passages(
    tx: Transaction, space: Space, wanted: Sequence[tuple[LiveEpisode, Sequence[str]]]
) -> list[tuple[str, str]]:
    """For each episode, the id and text of its passage that has the most of the terms beside it."""
    rows = [{"episode": episode.uid, "terms": indexed_terms(space, terms).split()} for episode, terms in wanted]
    return [(id_, text) for row in tx.run_each(_QUERIES["likest_passages"], rows) for ((id_, text),) in row["found"]]


def documents(tx: Transaction, space: Space, digests: Iterable[str]) -> list[tuple[str, str]]:
    """The digest and id of each live document that has one of these digests."""
    return [(row["digest"], row["id"]) for row in tx.run_each(_QUERIES["documents"], list(map(space.uid, digests)))]


def mailed_in(tx: Transaction, space: Space, threads: Iterable[str]) -> list[tuple[str, str]]:
    """The id and thread of each live mail, attachment and forwarded message in these threads."""
    return [(row["id"], row["thread"]) for row in tx.run_each(_QUERIES["mailed_in"], _thread_rows(space, threads))]


class Turn(NamedTuple):
    id: str
    digest: str
    length: int
    position: int


def thread_tail(tx: Transaction, space: Space, thread: str, count: int) -> list[Turn]:
    """Its last `count` episodes, in order."""
    return [Turn(**row) for row in tx.run(_QUERIES["thread_tail"], thread_uid=space.uid(digest(thread)), count=count)]


def next_positions(tx: Transaction, space: Space, threads: Iterable[str]) -> dict[str, int]:
    rows = tx.run_each(_QUERIES["next_positions"], _thread_rows(space, threads))
    return {row["thread"]: row["position"] for row in rows}


def close_episodes(tx: Transaction, space: Space, revision: int, ids: Iterable[str]) -> tuple[list[str], list[str]]:
    """End their record intervals. Returns their commitments, and the refs of the claims that were read from them."""
    rows = tx.run_each(_QUERIES["close"], [space.uid(digest(each)) for each in ids], revision=revision)
    return [row["commitment"] for row in rows], [ref for row in rows for ref in row["refs"]]


def create_episodes(tx: Transaction, space: Space, revision: int, entries: Sequence[EpisodeEntry]) -> list[str]:
    """Returns their commitments."""
    episodes = [_properties(space, revision, entry) for entry in entries]
    rows = [
        {"episode": episode, "passages": list(_passage_properties(space, entry))}
        for episode, entry in zip(episodes, entries, strict=True)
    ]
    tx.run_each(_QUERIES["create"], rows, space=space.key, revision=revision, open=OPEN)
    return [episode["commitment"] for episode in episodes]


def link_passages(tx: Transaction, space: Space, pairs: Iterable[tuple[str, str]]) -> None:
    tx.run_each(_QUERIES["link"], [[space.uid(earlier), space.uid(later)] for earlier, later in pairs])


def passages_before(tx: Transaction, space: Space, episodes: Sequence[Episode], count: int) -> list[list[Passage]]:
    """For each episode, the `count` passages that lead up to it in its thread."""
    found: list[list[Passage]] = [[] for _ in episodes]
    rows = [row for row in _place_rows(space, episodes) if row["position"]]
    for row in tx.run_each(_QUERIES["passages_before"], rows, count=count):
        found[row["index"]].append(to_passage(row["passage"]))
    return found


def passage_after(tx: Transaction, space: Space, episodes: Sequence[Episode]) -> list[str | None]:
    """For each episode, the id of the passage that follows it in its thread."""
    found = {row["index"]: row["id"] for row in tx.run_each(_QUERIES["passage_after"], _place_rows(space, episodes))}
    return [found.get(index) for index in range(len(episodes))]


def set_vectors(tx: Transaction, space: Space, vectors: Mapping[str, Embedding]) -> None:
    rows = [{"uid": space.uid(passage), "vector": vector_parameter(v)} for passage, v in vectors.items()]
    tx.run_each(_QUERIES["set_vectors"], rows)


def page_episodes(tx: Transaction, view: View, thread: str, after: int, limit: int) -> tuple[list[Episode], int | None]:
    """A page, and the cursor of the next one if there is more."""
    rows = tx.run(_QUERIES["page"], **view_parameters(view), thread=thread, after=after, limit=limit + 1)
    fitting = sum(total <= _PAGE_BYTES for total in accumulate(row["bytes"] for row in rows[:limit]))
    page = rows[: max(1, fitting)]
    episodes = list(map(to_episode, tx.run_each(_QUERIES["load"], [row["uid"] for row in page])))
    return episodes, page[-1]["sequence"] if len(page) < len(rows) else None


def _thread_rows(space: Space, threads: Iterable[str]) -> list[Row]:
    return [{"thread": thread, "thread_uid": space.uid(digest(thread))} for thread in threads if thread]


def _place_rows(space: Space, episodes: Sequence[Episode]) -> list[Row]:
    return [
        {"index": index, "thread_uid": space.uid(digest(episode.thread)), "position": episode.position}
        for index, episode in enumerate(episodes)
        if episode.is_turn
    ]


def _properties(space: Space, revision: int, new: EpisodeEntry) -> Row:
    episode, key = new.episode, space.uid(digest(new.episode.id))
    body = episode.without_text().model_dump_json(exclude_defaults=True)
    return {
        "uid": f"{key}@{revision}",
        "key": key,
        "live": key,
        "salt": new.salt,
        "commitment": new.commitment,
        "speaker_id": episode.speaker and episode.speaker.entity_id,
        "id": episode.id,
        "digest": new.digest,
        "sequence": new.sequence,
        "text": episode.text,
        "quoted": episode.quoted or None,
        "sections": json.dumps(episode.sections) if episode.sections else None,
        "is_mailed": episode.is_mailed,
        "carrier": episode.carrier and space.uid(digest(episode.carrier.id)),
        "document": space.uid(new.digest) if episode.is_document else None,
        "told_at": episode.told.start,
        "length": len(episode.text),
        "body": body,
        "bytes": len(episode.whole_text.encode()) + len(body.encode()),
        "thread": episode.thread,
        "thread_uid": space.uid(digest(episode.thread)) if episode.thread else None,
        "position": episode.position,
        "speaker": episode.speaker and episode.speaker.name,
        "said_at": episode.said.start,
        "tags": list(episode.tags),
    }


def _passage_properties(space: Space, entry: EpisodeEntry) -> Iterator[Row]:
    unread, marks = set(entry.unread), episode_marks(entry.episode)
    for passage in entry.passages():
        yield {
            "uid": space.uid(passage.id),
            "id": passage.id,
            "text": passage.text,
            "offset": passage.offset,
            "section": passage.section or None,
            "is_quoted": passage.is_quoted or None,
            "marks": marks,
            "read_by": OPEN if passage.id in unread else 0,
            **search_properties(space, passage),
        }
