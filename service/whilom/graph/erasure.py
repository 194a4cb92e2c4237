"""Deletes episodes and claims for good."""

from collections.abc import Iterable, Mapping

from whilom.domain.claims import Claim
from whilom.domain.episodes import Passage
from whilom.domain.spaces import Space
from whilom.graph.claims import StoredClaim
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import to_passage

_QUERIES = load_queries("erasure")


def surroundings(tx: Transaction, episode_uids: Iterable[str], reach: int) -> list[tuple[Passage, list[StoredClaim]]]:
    """The other passages within `reach` episodes of these in their threads, each with the claims read from it."""
    rows = tx.run_each(_QUERIES["surroundings"], list(episode_uids), reach=reach)
    return [(to_passage(row["passage"]), [StoredClaim.of(each) for each in row["claims"]]) for row in rows]


def followers(tx: Transaction, episode_uids: Iterable[str]) -> list[Passage]:
    return [to_passage(row["passage"]) for row in tx.run_each(_QUERIES["followers"], list(episode_uids))]


def forget_readings(tx: Transaction, space: Space, passages: Iterable[str], erased_episodes: Iterable[str]) -> None:
    """Those that are cached, and those that are under way."""
    uids = [space.uid(each) for each in passages]
    jobs = [row["uid"] for row in tx.run_each(_QUERIES["lock_jobs"], uids)]
    tx.run_each(_QUERIES["reset_jobs"], jobs, erased=list(erased_episodes))
    tx.run_each(_QUERIES["delete_readings"], uids)


def rewrite_claims(tx: Transaction, by_ref: Mapping[str, Claim]) -> None:
    rows = [{"ref": ref, "body": claim.model_dump_json(exclude_defaults=True)} for ref, claim in by_ref.items()]
    tx.run_each(_QUERIES["rewrite_claims"], rows)


def delete_sources(tx: Transaction, episode_uids: Iterable[str], claim_refs: Iterable[str]) -> None:
    tx.run_each(_QUERIES["delete_claims"], list(claim_refs))
    tx.run_each(_QUERIES["delete_episodes"], list(episode_uids))
