"""Retracts sources, and restores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from whilom.domain.chain import ClaimEntry, EpisodeEntry, new_salt
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.records import OPEN
from whilom.domain.writes import Written
from whilom.graph import claims, entries, histories, sources
from whilom.graph.sources import SourceVersion
from whilom.ledger.passages import store_episodes
from whilom.ledger.revision import Revision
from whilom_ingest.windows import passage_id


@dataclass(frozen=True, slots=True)
class Sources:
    ids: Sequence[str] = ()
    threads: Sequence[str] = ()


def find_versions(revision: Revision, wanted: Sources) -> list[SourceVersion]:
    """Every version of the episodes and claims that are named. It refuses a name that was never stored."""
    if not wanted.ids and not wanted.threads:
        raise invalid("no source is named; give ids or threads")
    tx, space = revision.tx, revision.space
    found = sources.by_ids(tx, space, wanted.ids) + sources.by_threads(tx, space, wanted.threads)
    known = {name for each in found for name in (each.id, each.source_id)}
    erased = revision.erased_among(set(wanted.ids) - known)
    for noun, names, present in (
        ("episode or claim", wanted.ids, known),
        ("thread", wanted.threads, {each.thread for each in found}),
    ):
        if missing := [name for name in names if name not in present and name not in erased]:
            raise _not_found(revision, noun, missing[0])
    return list({(each.is_episode, each.uid): each for each in found}.values())


def _not_found(revision: Revision, noun: str, name: str) -> WhilomError:
    if histories.record_interval(revision.tx, revision.view, name):
        fix = "that is a fact: name its sources, which `whilom why` shows, or use `whilom correct --never`"
    else:
        fix = "`whilom episodes` and `whilom why` show the ids"
    return WhilomError(Reason.SOURCE_NOT_FOUND, f"there is no {noun} {quoted(name)}; {fix}")


def retract(revision: Revision, wanted: Sources) -> Written:
    live = [each for each in find_versions(revision, wanted) if each.record_to == OPEN]
    revision.retract_episodes(each.id for each in live if each.is_episode)
    revision.retract_claims(each.uid for each in live if not each.is_episode)
    return Written()


def restore(revision: Revision, wanted: Sources, window_size: int) -> Written:
    latest = {(v.is_episode, v.id): v for v in sorted(find_versions(revision, wanted), key=lambda v: v.record_from)}
    retracted = [each for each in latest.values() if each.record_to != OPEN]
    _restore_episodes(revision, [each.uid for each in retracted if each.is_episode], window_size)
    # A claim that was read from an episode comes back with it, or when it is named itself.
    refs = [each.uid for each in retracted if not each.is_episode and (not each.is_quoted or each.id in wanted.ids)]
    named = entries.claim_entries(revision.tx, refs)
    live = claims.find_live(revision.tx, revision.space, (each.claim.id for each in named))
    twins = {"": "", **sources.live_twins(revision.tx, revision.space, {each.passage for each in named})}
    if orphaned := [each.claim.source_id for each in named if each.passage not in twins]:
        raise invalid(f"that claim is from a version of {quoted(orphaned[0])} that is not current; restore that first")
    revision.add_claims(list(_requoted((each for each in named if each.claim.id not in live), twins)))
    return Written()


def _restore_episodes(revision: Revision, uids: list[str], window_size: int) -> None:
    old = entries.episode_entries(revision.tx, uids)
    renamed = {
        id_: passage_id(each.episode.id, revision.number, offset) for each in old for id_, offset, _ in each.spans
    }
    store_episodes(revision, [_with_passages(each, renamed) for each in old], window_size)
    revision.add_claims(list(_requoted(entries.claims_closed_with(revision.tx, uids), renamed)))


def _with_passages(entry: EpisodeEntry, renamed: dict[str, str]) -> EpisodeEntry:
    spans = tuple((renamed[id_], offset, length) for id_, offset, length in entry.spans)
    return entry.model_copy(
        update={"salt": new_salt(), "spans": spans, "unread": tuple(map(renamed.get, entry.unread))}
    )


def _requoted(old: Iterable[ClaimEntry], renamed: dict[str, str]) -> Iterable[ClaimEntry]:
    return (each.model_copy(update={"salt": new_salt(), "passage": renamed[each.passage]}) for each in old)
