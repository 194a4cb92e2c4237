"""Finds episodes and claims, in all their versions, by what callers know of them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.identifiers import digest
from whilom.domain.spaces import Space, View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import view_parameters

_QUERIES = load_queries("sources")


@dataclass(frozen=True, slots=True)
class SourceVersion:
    is_episode: bool
    uid: str
    id: str
    source_id: str
    thread: str
    digest: str
    is_quoted: bool
    """It is a claim that was read from an episode."""
    is_document: bool
    is_memo: bool
    commitment: str
    record_from: int
    record_to: int


def by_ids(tx: Transaction, space: Space, ids: Iterable[str]) -> list[SourceVersion]:
    """The episodes and claims that have these ids, and the claims of those sources."""
    uids = [space.uid(digest(id_)) for id_ in set(ids)]
    rows = tx.run_each(_QUERIES["episodes_by_key"], uids) + tx.run_each(_QUERIES["claims_by_key"], uids)
    return [SourceVersion(**row) for row in rows]


def by_threads(tx: Transaction, space: Space, threads: Iterable[str]) -> list[SourceVersion]:
    rows = tx.run_each(_QUERIES["by_thread"], [space.uid(digest(thread)) for thread in set(threads)])
    return [SourceVersion(**row) for row in rows]


def with_carried(tx: Transaction, space: Space, ids: Iterable[str]) -> set[str]:
    """These ids, and those of the attachments and forwarded messages that came with them."""
    found = new = set(ids)
    while new:
        rows = tx.run_each(_QUERIES["carried_by"], [space.uid(digest(each)) for each in new])
        new = {row["id"] for row in rows} - found
        found = found | new
    return found


def all_versions(tx: Transaction, space: Space) -> list[SourceVersion]:
    return [SourceVersion(**row) for row in tx.run(_QUERIES["all_versions"], space=space.key)]


def live_episodes(tx: Transaction, space: Space, uids: list[str] | None, except_ids: Iterable[str]) -> list[str]:
    """The uids of all, or of these, with each thread's together and in order."""
    query = _QUERIES["all_live_episodes" if uids is None else "live_episodes"]
    return [row["uid"] for row in tx.run(query, space=space.key, uids=uids, except_ids=list(except_ids))]


def spoken_by(tx: Transaction, space: Space, handles: Iterable[str]) -> list[tuple[str, str]]:
    """The id of each such episode, with the name that its speaker has there."""
    return [
        (row["id"], row["speaker"]) for row in tx.run(_QUERIES["spoken_by"], space=space.key, handles=list(handles))
    ]


def expired(tx: Transaction, space: Space, before: datetime, limit: int) -> set[str]:
    return {row["id"] for row in tx.run(_QUERIES["expired"], space=space.key, before=before, limit=limit)}


def bodies_holding(tx: Transaction, space: Space, texts: Iterable[str]) -> list[tuple[str, str]]:
    """The source id and JSON of each claim, and of each episode apart from its text, that holds one of the texts."""
    escaped = [json.dumps(text, ensure_ascii=False)[1:-1] for text in texts]
    return [(row["id"], row["body"]) for row in tx.run_each(_QUERIES["bodies_holding"], escaped, space=space.key)]


def live_twins(tx: Transaction, space: Space, ids: Iterable[str]) -> dict[str, str]:
    """For each passage whose episode is live with the same content, the passage that now has its place."""
    return {row["id"]: row["twin"] for row in tx.run_each(_QUERIES["live_twins"], [space.uid(each) for each in ids])}


def tombstones_among(tx: Transaction, space: Space, keys: Iterable[str]) -> set[str]:
    return {space.local_id(row["uid"]) for row in tx.run_each(_QUERIES["tombstones"], [space.uid(key) for key in keys])}


def add_tombstones(tx: Transaction, space: Space, keys: Iterable[str]) -> None:
    tx.run_each(_QUERIES["add_tombstones"], [space.uid(key) for key in keys])


def revived_versions(tx: Transaction, view: View) -> tuple[str, ...]:
    """Those that were the latest word at the view's `said_by`, and have since been replaced."""
    queries = _QUERIES["revived_episodes"], _QUERIES["revived_claims"]
    return tuple(row["uid"] for query in queries for row in tx.run(query, **view_parameters(view)))
