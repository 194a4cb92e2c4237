"""The claims that must go with what is erased, because they hold something that only it held."""

from collections.abc import Iterable, Sequence

from whilom.domain.claims import MERGE, SPLIT, Claim, Mention
from whilom.domain.episodes import Passage
from whilom.domain.identifiers import is_digest
from whilom.domain.terms import stems
from whilom.graph import claims, erasure, sources
from whilom.graph.claims import StoredClaim
from whilom.ledger.revision import Revision
from whilom_ingest.windows import WINDOW_REACH


def neighbours_claims(
    revision: Revision, episode_uids: Sequence[str], passages: Iterable[Passage]
) -> list[StoredClaim]:
    """ "She moved to Ghent" may have been read as a claim about someone whom only the erased message named."""
    around = erasure.surroundings(revision.tx, episode_uids, WINDOW_REACH)
    remaining: dict[str, set[str]] = {}
    for passage, _ in around:
        remaining.setdefault(passage.episode.thread, set()).update(stems(passage.headed()))
    gone = {stem for passage in passages for stem in stems(passage.headed())}
    return [
        each
        for passage, read in around
        for each in read
        if (_stems(each.claim) & gone) - remaining[passage.episode.thread]
    ]


def amendments(revision: Revision, doomed: Sequence[StoredClaim]) -> list[StoredClaim]:
    """Corrections of nothing but erased claims, and merges and splits of entities that nothing else mentions."""
    refs, handles = {each.ref for each in doomed}, {handle for each in doomed for handle in each.claim.handles}
    others = [c for c in claims.claims_mentioning(revision.tx, revision.view, handles, ever=True) if c.ref not in refs]
    mentioned = {handle for each in others if not each.claim.is_merge_or_split for handle in each.claim.handles}
    splits = (each.claim for each in others if each.claim.predicate == SPLIT)
    mentioned.update(handle for split in splits for handle in split.handles - _joined(split))
    corrections = [each for each in claims.corrections(revision.tx, revision.space) if each.ref not in refs]
    concerned = sources.by_ids(revision.tx, revision.space, (s for c in corrections for s in c.claim.concerns))
    surviving = {each.id for each in concerned if not each.is_episode and each.uid not in refs}
    orphans = [each for each in corrections if surviving.isdisjoint(each.claim.concerns)]
    return orphans + [c for c in others if c.claim.is_merge_or_split and (_joined(c.claim) & handles) - mentioned]


def claims_about(revision: Revision, ids: Iterable[str]) -> list[StoredClaim]:
    """Those whose roles name one of these by an id that was made from its content, and so would betray it."""
    handles = [Mention(id_, claim=id_).entity_id for id_ in ids if is_digest(id_)]
    return claims.claims_mentioning(revision.tx, revision.view, handles, ever=True)


def _stems(claim: Claim) -> set[str]:
    texts = [*(participant.mention.name for participant in claim.participants), *(value.text for value in claim.values)]
    return set(stems(" ".join(texts)))


def _joined(claim: Claim) -> set[str]:
    """The entity that a split makes is mentioned by nothing else, and that is no reason to erase it."""
    return {p.mention.entity_id for p in claim.participants if p.role == "entity" or claim.predicate == MERGE}
