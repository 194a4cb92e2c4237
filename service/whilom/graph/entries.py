"""The inputs of revisions, whole, as the chain commits to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from whilom.domain.chain import ClaimEntry, EpisodeEntry, Input, OntologyEntry
from whilom.domain.claims import Claim
from whilom.domain.ontology import Ontology
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space
from whilom.graph.claims import claim_properties
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import to_datetime, to_episode

_QUERIES = load_queries("entries")


@dataclass(frozen=True, slots=True)
class StoredInput:
    entry: Input
    record_from: int
    record_to: int
    is_consistent: bool
    """Whether the copies of its parts that queries use agree with it."""


def inputs_added(tx: Transaction, space: Space, first: int, last: int) -> list[StoredInput]:
    """By the revisions from `first` to `last`: ontologies, then episodes, then claims."""
    span = {"space": space.key, "first": first, "last": last}
    return [
        *map(_stored_ontology, tx.run(_QUERIES["ontologies_added"], **span)),
        *(_stored_episode(row, space.revision) for row in tx.run(_QUERIES["episodes_added"], **span)),
        *map(_stored_claim, tx.run(_QUERIES["claims_added"], **span)),
    ]


def episode_entries(tx: Transaction, uids: Iterable[str]) -> list[EpisodeEntry]:
    return [_episode(row) for row in tx.run_each(_QUERIES["episodes"], list(uids))]


def claim_entries(tx: Transaction, refs: Iterable[str]) -> list[ClaimEntry]:
    return [_claim(row) for row in tx.run_each(_QUERIES["claims"], list(refs))]


def claims_closed_with(tx: Transaction, episode_uids: Iterable[str]) -> list[ClaimEntry]:
    return [_claim(row) for row in tx.run_each(_QUERIES["claims_closed_with"], list(episode_uids))]


def _episode(row: Row, revision: int = OPEN - 1) -> EpisodeEntry:
    return EpisodeEntry(
        salt=row["salt"],
        episode=to_episode(row),
        digest=row["digest"],
        sequence=row["sequence"],
        spans=tuple((each["id"], each["offset"], len(each["text"])) for each in row["passages"]),
        unread=tuple(each["id"] for each in row["passages"] if each["read_by"] > revision),
    )


def _claim(row: Row) -> ClaimEntry:
    claim = Claim.model_validate_json(row["body"])
    return ClaimEntry(salt=row["salt"], claim=claim, digest=row["digest"], passage=row["passage"])


def _stored_ontology(row: Row) -> StoredInput:
    entry = OntologyEntry(salt=row["salt"], ontology=Ontology.model_validate_json(row["body"]))
    return StoredInput(entry, row["record_from"], row["record_to"], is_consistent=True)


def _stored_episode(row: Row, revision: int) -> StoredInput:
    entry = _episode(row, revision)
    episode, shared = entry.episode, ("said_at", "told_at", "tags", "record_from", "record_to")
    copies = row["id"], *_times(row).values(), tuple(row["tags"]), [each["text"] for each in row["passages"]]
    originals = (
        episode.id,
        episode.said.start,
        episode.told.start,
        episode.tags,
        [each.text for each in entry.passages()],
    )
    agree = all(passage[name] == row[name] for passage in row["passages"] for name in shared)
    return StoredInput(entry, row["record_from"], row["record_to"], agree and copies == originals)


def _times(row: Row) -> Row:
    return {name: to_datetime(row[name]) for name in ("said_at", "told_at")}


def _stored_claim(row: Row) -> StoredInput:
    entry, copies = _claim(row), row | _times(row)
    is_consistent = all(copies.get(name) == value for name, value in claim_properties(entry).items())
    return StoredInput(entry, row["record_from"], row["record_to"], is_consistent)
