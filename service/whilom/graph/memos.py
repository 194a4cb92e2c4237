"""Memos, and what any claim rests on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar, cast

from whilom.domain.claims import Ground
from whilom.domain.identifiers import digest
from whilom.domain.memos import DERIVED, Feedback, Memo, memo_in
from whilom.domain.spaces import Space, View
from whilom.graph.claims import StoredClaim
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import ground_uid, shelf

M = TypeVar("M", bound=Memo, covariant=True)

_QUERIES = load_queries("memos")


@dataclass(frozen=True, slots=True)
class Kept(Generic[M]):
    memo: M
    stored: StoredClaim

    @property
    def version(self) -> int:
        return self.stored.record_from

    @property
    def ground(self) -> Ground:
        return Ground(self.memo.id, self.version, is_episode=False)


def at_places(tx: Transaction, view: View, kind: type[M], places: Iterable[str] = ("",)) -> list[Kept[M]]:
    """In the order of their keys."""
    shelves = [shelf(view.space, kind, each) for each in set(places)]
    rows = tx.run_each(_QUERIES["at_places"], shelves, revision=view.revision)
    return sorted((_kept(kind, StoredClaim.of(row)) for row in rows), key=lambda each: each.memo.key)


def count_at(tx: Transaction, space: Space, revision: int, kind: type[Memo], place: str) -> int:
    """For a revision in the making."""
    return int(tx.run(_QUERIES["count_at"], shelf=shelf(space, kind, place), revision=revision)[0]["memos"])


def stranded_feedback(tx: Transaction, space: Space, revision: int) -> list[Kept[Feedback]]:
    rows = tx.run(_QUERIES["stranded_feedback"], space=space.key, revision=revision)
    return [_kept(Feedback, StoredClaim.of(row)) for row in rows]


def find(tx: Transaction, view: View, kind: type[M], key: str, place: str = "") -> Kept[M] | None:
    return next((each for each in at_places(tx, view, kind, [place]) if each.memo.key == key), None)


def versions(tx: Transaction, space: Space, kind: type[M], key: str, latest: int, limit: int) -> list[Kept[M]]:
    """From the revision `latest` back."""
    rows = tx.run(_QUERIES["versions"], key=space.uid(digest(kind.id_of(key))), latest=latest, limit=limit)
    return [_kept(kind, StoredClaim.of(row)) for row in rows]


def resting_on(tx: Transaction, uids: Iterable[str]) -> list[StoredClaim]:
    """On these versions of episodes and claims."""
    return list(map(StoredClaim.of, tx.run_each(_QUERIES["resting_on"], list(uids))))


def undermined(tx: Transaction, space: Space, revision: int) -> list[str]:
    """The refs of the derived memos that rest on an episode which this revision has retracted."""
    rows = tx.run(_QUERIES["undermined"], space=space.key, revision=revision, derived=list(DERIVED))
    return [row["ref"] for row in rows]


def not_live(tx: Transaction, space: Space, grounds: Iterable[Ground]) -> set[Ground]:
    by_uid = {ground_uid(space, each): each for each in grounds}
    live = {row["uid"] for row in tx.run_each(_QUERIES["live_grounds"], list(by_uid))}
    return {ground for uid, ground in by_uid.items() if uid not in live}


def cited(tx: Transaction, view: View, fact_id: str, limit: int, *, pinned_first: bool = False) -> list[Ground]:
    """The latest-said claims of a fact."""
    uid = view.space.uid(fact_id)
    rows = tx.run(_QUERIES["cited"], uid=uid, revision=view.revision, limit=limit, pinned_first=pinned_first)
    return [Ground(**row, is_episode=False) for row in rows]


def live_content(tx: Transaction, space: Space, kinds: Iterable[type[Memo]]) -> tuple[list[str], dict[str, str]]:
    """The ids of all episodes; and by id the refs of the claims that were read from none, with memos of those kinds."""
    claims = tx.run(_QUERIES["live_claims"], space=space.key, kinds=[each.predicate() for each in kinds])
    episodes = tx.run(_QUERIES["live_episodes"], space=space.key)
    return [row["id"] for row in episodes], {row["id"]: row["ref"] for row in claims}


class Changed(NamedTuple):
    added: list[str]
    """The refs of its claims that are still live."""
    closed: list[str]
    """The refs of the claims that it retracted by themselves."""
    episodes: list[str]
    """The ids of those that it retracted."""


def changed_by(tx: Transaction, space: Space, revision: int) -> Changed:
    return Changed(**tx.run(_QUERIES["changed_by"], space=space.key, revision=revision, derived=list(DERIVED))[0])


def _kept(_: type[M], stored: StoredClaim) -> Kept[M]:
    return Kept(cast(M, memo_in(stored.claim)), stored)
