"""What consolidation and a context read of episodes and groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy

from whilom.domain.claims import Ground
from whilom.domain.episodes import Episode
from whilom.domain.identifiers import digest
from whilom.domain.jobs import PENDING
from whilom.domain.memos import Member, Summary, ThreadSummary
from whilom.domain.spaces import View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import shelf, vector_parameter
from whilom.providers.embedder import Embedding

_QUERIES = load_queries("hierarchy")
_CHARACTERS = 1_200
_VOTERS = 5


@dataclass(frozen=True, slots=True)
class Excerpt:
    episode: Episode
    """With only the start of its text."""
    ground: Ground
    is_cut: bool
    vectors: Sequence[Embedding]

    @property
    def author(self) -> str:
        return self.episode.speaker.name if self.episode.speaker else self.episode.role


@dataclass(frozen=True, slots=True)
class Outline:
    """A hierarchy without its episodes."""

    groups: dict[str, list[str]]
    """Those under each that has any."""
    episodes: dict[str, int]
    """How many each trace has, if any."""
    summarised: dict[str, int]
    """How many episodes each group had when its summary was written."""


class Hierarchy:
    def __init__(self, tx: Transaction, view: View) -> None:
        self._tx, self._space = tx, view.space
        self._parameters = {"space": view.space.key, "revision": view.revision, "characters": _CHARACTERS}

    def outline(self) -> Outline:
        rows = self._run("groups", member=Member.predicate())
        return Outline(
            {row["id"]: row["groups"] for row in rows if row["groups"]},
            {row["id"]: row["children"] for row in rows if not row["groups"]},
            {row["group"]: row["size"] for row in self._run("summary_sizes", summary=Summary.predicate())},
        )

    def unplaced(self, limit: int) -> list[Excerpt]:
        """Of those that have been embedded."""
        return list(map(_to_excerpt, self._run("unplaced", limit=limit, with_vectors=True)))

    def awaiting_vectors(self, most: int) -> tuple[int, bool]:
        """How many jobs, and whether the embedder has failed them."""
        (row,) = self._run("awaiting_vectors", states=list(map(str, PENDING)), limit=most)
        return row["jobs"], row["is_troubled"]

    def nearest_traces(self, vectors: Sequence[Embedding], before: int) -> list[str]:
        """For each, the trace that most of the nearest passages from before that revision are in. Empty if none is."""
        rows = self._run("nearest_traces", rows=list(map(vector_parameter, vectors)), before=before, limit=_VOTERS)
        return [max(tally, key=tally.__getitem__, default="") for tally in (_tally(row["votes"]) for row in rows)]

    def members(self, traces: Iterable[str], *, with_vectors: bool = False) -> defaultdict[str, list[Excerpt]]:
        """In order of time."""
        found, shelves = defaultdict(list), [shelf(self._space, Member, each) for each in traces]
        for row in self._run("members", rows=shelves, with_vectors=with_vectors) if shelves else ():
            found[row["trace"]].append(_to_excerpt(row["excerpt"]))
        return found

    def turns(self, thread: str, limit: int, after: int = -1) -> list[Excerpt]:
        """The last of a thread that come after a position, in order."""
        uid = self._space.uid(digest(thread))
        rows = self._run("turns", thread_uid=uid, after=after, limit=limit, with_vectors=False)
        return list(map(_to_excerpt, reversed(rows)))

    def long_threads(self, least: int, limit: int) -> list[str]:
        rows = self._run("long_threads", summary=ThreadSummary.predicate(), least=least, limit=limit)
        return [row["thread"] for row in rows]

    def _run(self, name: str, **parameters: object) -> list[Row]:
        return self._tx.run(_QUERIES[name], **self._parameters, **parameters)


def _tally(votes: Iterable[tuple[str, float]]) -> Counter[str]:
    tally = Counter[str]()
    for trace, score in votes:
        tally[trace] += round(1_000 * score)
    return tally


def _to_excerpt(row: Row) -> Excerpt:
    episode = Episode.model_validate_json(row["body"]).model_copy(update={"text": row["text"]})
    vectors = [each.to_numpy().astype(numpy.float32) for each in row["vectors"]]
    return Excerpt(episode, Ground(episode.id, row["record_from"]), row["length"] > len(row["text"]), vectors)
