"""Stores an earlier version of an episode again with the claims that it had, so that no extractor reads it."""

from collections.abc import Iterable, Mapping, Sequence

from whilom.domain.chain import ClaimEntry, EpisodeEntry, new_salt
from whilom.graph import claims, entries
from whilom.ledger.passages import store_episodes
from whilom.ledger.revision import Revision
from whilom_ingest.passages import passage_id


def reissue(revision: Revision, uids: Sequence[str], old: Sequence[EpisodeEntry], window_size: int) -> None:
    """`old` are the entries of the retracted versions `uids`, perhaps with other places."""
    renamed = {
        id_: passage_id(each.episode.id, revision.number, offset) for each in old for id_, offset, _ in each.spans
    }
    store_episodes(revision, [_with_passages(each, renamed) for each in old], window_size)
    closed = entries.claims_closed_with(revision.tx, uids)
    # A caller may have given the id of one to another claim meanwhile.
    live = claims.find_live(revision.tx, revision.space, (each.claim.id for each in closed))
    revision.add_claims(requoted({e.claim.id: e for e in closed if e.claim.id not in live}.values(), renamed))


def requoted(old: Iterable[ClaimEntry], renamed: Mapping[str, str]) -> list[ClaimEntry]:
    return [each.model_copy(update={"salt": new_salt(), "passage": renamed[each.passage]}) for each in old]


def _with_passages(entry: EpisodeEntry, renamed: Mapping[str, str]) -> EpisodeEntry:
    spans = tuple((renamed[id_], offset, length) for id_, offset, length in entry.spans)
    return entry.model_copy(
        update={"salt": new_salt(), "spans": spans, "unread": tuple(map(renamed.get, entry.unread))}
    )
