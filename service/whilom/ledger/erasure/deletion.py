"""Deletes sources in all their versions, and leaves tombstones so that they are not stored again."""

from collections import Counter
from collections.abc import Iterable

from whilom.domain.chain import without_concerns
from whilom.domain.episodes import Passage, Window
from whilom.domain.identifiers import is_digest
from whilom.domain.memos import DERIVED
from whilom.domain.naming import erased_twice_id, expired_id
from whilom.domain.writes import Erasure, Written
from whilom.graph import claims, entries, episodes, erasure, memos, revisions, sources, spaces
from whilom.graph.claims import StoredClaim
from whilom.graph.sources import SourceVersion
from whilom.ledger.erasure.dependants import amendments, claims_about, neighbours_claims
from whilom.ledger.erasure.rewriting import Rewrite
from whilom.ledger.passages import embed_passages
from whilom.ledger.revision import Revision
from whilom_ingest.windows import embedding_texts


def erase(
    revision: Revision, ids: set[str], earlier_tombstones: Iterable[str] = (), *, is_expiry: bool = False
) -> Written:
    tx, space = revision.tx, revision.space
    spaces.require_no_hold(space)
    ids = sources.with_carried(tx, space, ids)
    found = list({(each.is_episode, each.uid): each for each in sources.by_ids(tx, space, ids)}.values())
    doomed_episodes = [each for each in found if each.is_episode]
    uids = [each.uid for each in doomed_episodes]
    passages = [passage for entry in entries.episode_entries(tx, uids) for passage in entry.passages()]
    doomed = _with_dependants(revision, found, uids, passages)
    followers = erasure.followers(tx, uids)

    rewrite = Rewrite(revision, doomed)
    read = {*(passage.id for passage in passages), *(each.passage for each in doomed if each.passage)}
    erasure.forget_readings(tx, space, read, {each.id for each in doomed_episodes})
    erasure.delete_sources(tx, uids, (each.ref for each in doomed))
    effect = rewrite.finish()
    revision.lost += (each.claim for each in doomed if each.claim.source_id in ids)
    _embed_without_the_erased(revision, followers)

    gone: list[SourceVersion | StoredClaim] = [*doomed_episodes, *doomed]
    revisions.redact(tx, space, {number for each in gone for number in (each.record_from, each.record_to)})
    revisions.forget_results_naming(tx, space, ids)
    revision.erased += sorted(each.commitment for each in gone)
    _forget_concerns(revision, ids | {id_ for each in doomed for id_ in (each.claim.id, each.claim.source_id)})
    # A copy of a document has another id, as has a message that is sent again at another place in its thread.
    copies = {each.digest for each in found if each.is_document}
    copies |= _of_turns(revision, doomed_episodes, is_expiry)
    # The name of an erased block or rule may be used again.
    lasting = ids - {each.id for each in found if each.is_memo}
    # Its caller could send a neighbour's claim again, with the name that only the erased text held.
    lasting |= {each.claim.id for each in doomed if _is_callers_reading(each) and each.claim.source_id not in ids}
    tombstones = {*map(revision.tombstones.of, lasting | copies), *earlier_tombstones}
    revision.buried += sorted(tombstones - sources.tombstones_among(tx, space, tombstones))
    sources.add_tombstones(tx, space, revision.buried)
    whole = {*(each.id for each in doomed_episodes), *(each.claim.source_id for each in doomed if _stands_alone(each))}
    receipt = Erasure(
        episodes=len(uids),
        claims=len(doomed),
        tombstones=tuple(sorted(tombstones)),
        commitments=tuple(sorted(each.commitment for each in found if each.id in ids or not each.is_quoted)),
        source_ids=tuple(sorted(whole)) if revision.is_dry_run else (),
    )
    return Written(erasure=receipt, effect=effect)


def _is_callers_reading(stored: StoredClaim) -> bool:
    return bool(stored.passage) and not stored.claim.extractor and stored.claim.gives_facts


def _stands_alone(stored: StoredClaim) -> bool:
    return not stored.passage and stored.claim.predicate not in DERIVED


def _of_turns(revision: Revision, versions: list[SourceVersion], is_expiry: bool) -> set[str]:
    """What `repeats` knows their words by."""
    turns = Counter(words for _, words in {(e.id, e.digest) for e in versions if e.thread and is_digest(e.id)})
    if is_expiry:
        return set(map(expired_id, turns))
    turns.update(revision.erased_among(turns))
    return {*turns, *(erased_twice_id(words) for words, count in turns.items() if count > 1)}


def _with_dependants(
    revision: Revision, found: list[SourceVersion], uids: list[str], passages: list[Passage]
) -> list[StoredClaim]:
    direct = claims.claims_by_ref(revision.tx, (each.uid for each in found if not each.is_episode))
    doomed: dict[str, StoredClaim] = {}
    more = [*direct, *neighbours_claims(revision, uids, passages)]
    derived = {each.ref: each for each in memos.resting_on(revision.tx, uids)}
    more += derived.values()
    # A correction may itself have been corrected.
    while new := {each.ref: each for each in more if each.ref not in doomed}:
        doomed |= new
        orphans = (each.claim.source_id for each in amendments(revision, list(doomed.values())))
        whole = sources.by_ids(revision.tx, revision.space, orphans)
        more = claims.claims_by_ref(revision.tx, (each.uid for each in whole if not each.is_episode))
        more += claims_about(revision, (each.claim.id for each in new.values()))
        # What rests on the derived has been found with them.
        derived |= {each.ref: each for each in memos.resting_on(revision.tx, new.keys() - derived.keys())}
        more += derived.values()
    return list(doomed.values())


def _forget_concerns(revision: Revision, touched: set[str]) -> None:
    """Corrections and splits that have other grounds stay, without the ids of which nothing is left."""
    tx, space = revision.tx, revision.space
    amending = [*claims.corrections(tx, space), *claims.identity_history(tx, space)]
    named = touched & {id_ for each in amending for id_ in each.claim.concerns}
    gone = named - {id_ for each in sources.by_ids(tx, space, named) for id_ in (each.id, each.source_id)}
    changed = {each.ref: without_concerns(each.claim, gone) for each in amending if gone & each.claim.concerns.keys()}
    erasure.rewrite_claims(tx, changed)
    revision.erased_concerns += sorted({each for claim in changed.values() for each in claim.erased_concerns})
    # The digest of a split's request covers the ids that it named.
    revisions.forget_requests(tx, space, {each.record_from for each in amending if each.ref in changed})


def _embed_without_the_erased(revision: Revision, followers: list[Passage]) -> None:
    contexts = episodes.passages_before(revision.tx, revision.space, [each.episode for each in followers], 1)
    episodes.link_passages(
        revision.tx,
        revision.space,
        {(context[-1].id, each.id) for each, context in zip(followers, contexts, strict=True) if context},
    )
    for passage, context in zip(followers, contexts, strict=True):
        embed_passages(revision, embedding_texts(Window((passage,), tuple(context))))
