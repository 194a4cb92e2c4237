"""Retracts sources, and restores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.recorded import OPEN
from whilom.domain.writes import Written
from whilom.graph import claims, entries, histories, revisions, sources
from whilom.graph.sources import SourceVersion
from whilom.ledger import records
from whilom.ledger.memos import carry_feedback_over
from whilom.ledger.reissue import reissue, requoted
from whilom.ledger.revision import Revision


@dataclass(frozen=True, slots=True)
class Sources:
    ids: Sequence[str] = ()
    threads: Sequence[str] = ()
    except_ids: frozenset[str] = frozenset()


def find_versions(revision: Revision, wanted: Sources) -> list[SourceVersion]:
    """Every version of the episodes and claims that are named. It refuses a name that was never stored."""
    if not wanted.ids and not wanted.threads:
        raise invalid("no source is named; give ids or threads")
    tx, space = revision.tx, revision.space
    found = sources.by_ids(tx, space, sources.with_carried(tx, space, wanted.ids)) + sources.by_threads(
        tx, space, wanted.threads
    )
    known = {name for each in found for name in (each.id, each.source_id)}
    erased = revision.erased_among(set(wanted.ids) - known)
    for noun, names, present in (
        ("episode or claim", wanted.ids, known),
        ("thread", wanted.threads, {each.thread for each in found}),
    ):
        if missing := [name for name in names if name not in present and name not in erased]:
            raise _not_found(revision, noun, missing[0])
    return list(
        {(each.is_episode, each.uid): each for each in found if each.source_id not in wanted.except_ids}.values()
    )


def _not_found(revision: Revision, noun: str, name: str) -> WhilomError:
    if histories.record_interval(revision.tx, revision.view, name):
        fix = "that is a fact: name its sources, which `whilom why` shows, or use `whilom correct --never`"
    else:
        fix = "`whilom episodes` and `whilom why` show the ids"
    return WhilomError(Reason.SOURCE_NOT_FOUND, f"there is no {noun} {quoted(name)}; {fix}")


def _no_memos(found: list[SourceVersion]) -> list[SourceVersion]:
    """They have rules and grants of their own."""
    if memo := next((each for each in found if each.is_memo), None):
        raise invalid(f"{quoted(memo.id)} is no episode or claim of a caller's; change it by its own command")
    return found


def retract(revision: Revision, wanted: Sources) -> Written:
    live = [each for each in _no_memos(find_versions(revision, wanted)) if each.record_to == OPEN]
    revision.retract_episodes(each.id for each in live if each.is_episode)
    revision.retract_claims(each.uid for each in live if not each.is_episode)
    return Written()


def restore_episodes(revision: Revision, ids: Sequence[str], window_size: int) -> None:
    """Those of them whose latest versions are retracted, with the claims that were read from those."""
    found = (each for each in sources.by_ids(revision.tx, revision.space, ids) if each.is_episode)
    _reissue(revision, _latest_retracted(found), window_size)


def _latest_retracted(found: Iterable[SourceVersion]) -> list[SourceVersion]:
    latest = {(v.is_episode, v.id): v for v in sorted(found, key=lambda v: v.record_from)}
    return [each for each in latest.values() if each.record_to != OPEN]


def _reissue(revision: Revision, retracted: Iterable[SourceVersion], window_size: int) -> None:
    uids = [each.uid for each in retracted if each.is_episode]
    reissue(revision, uids, entries.episode_entries(revision.tx, uids), window_size)


def _outdated(revision: Revision, found: list[SourceVersion]) -> set[str]:
    """The refs of records' claims that are no part of the last version. A deletion is no version."""
    stored = [each for each in found if not each.is_episode]
    changes = {(each.source_id, at) for each in stored for at in (each.record_from, each.record_to) if at != OPEN}
    deletions = {(each.id, each.record_from) for each in stored if each.id == each.source_id}
    updates = revisions.with_action(revision.tx, revision.space, {at for _, at in changes}, records.ACTION)
    last = {source_id: at for source_id, at in sorted(changes - deletions) if at in updates}
    return {each.uid for each in stored if each.record_to <= last.get(each.source_id, 0)}


def restore(revision: Revision, wanted: Sources, window_size: int) -> Written:
    found = _no_memos(find_versions(revision, wanted))
    retracted, outdated = _latest_retracted(found), _outdated(revision, found)
    _reissue(revision, retracted, window_size)

    def comes_back(claim: SourceVersion) -> bool:
        """One that was read from an episode does with that. It can be named itself, and so can an outdated one."""
        is_named = claim.id in wanted.ids
        if claim.uid in outdated:
            return is_named and claim.id != claim.source_id
        return is_named or not claim.is_quoted

    refs = [each.uid for each in retracted if not each.is_episode and comes_back(each)]
    named = entries.claim_entries(revision.tx, refs)
    live = claims.find_live(revision.tx, revision.space, (each.claim.id for each in named))
    twins = {"": "", **sources.live_twins(revision.tx, revision.space, {each.passage for each in named})}
    if orphaned := [each.claim.source_id for each in named if each.passage not in twins]:
        raise invalid(f"that claim is from a version of {quoted(orphaned[0])} that is not current; restore that first")
    revision.add_claims(requoted((each for each in named if each.claim.id not in live), twins))
    carry_feedback_over(revision)
    return Written()
