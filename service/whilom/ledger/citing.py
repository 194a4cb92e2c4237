"""Ties the claims that callers read from episodes themselves to those episodes."""

from collections.abc import Iterable, Sequence

from whilom.domain.chain import ClaimEntry
from whilom.domain.claims import Claim
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.inputs import ClaimInput
from whilom.graph import episodes
from whilom.ledger.revision import Revision
from whilom_ingest.keywords import keywords


class Citations:
    def __init__(self, revision: Revision, given: Iterable[ClaimInput]) -> None:
        ids = {each.episode for each in given if each.episode}
        self._revision, self._live = revision, episodes.find_live(revision.tx, revision.space, ids)
        self._erased = revision.erased_among(ids - self._live.keys())
        self._cited: dict[str, str] = {}

    def cite(self, entry: ClaimEntry, given: ClaimInput) -> ClaimEntry:
        if not given.episode:
            return entry
        if given.episode not in self._live and given.episode not in self._erased:
            message = f"there is no episode {quoted(given.episode)}, or it is retracted; store it before its claims"
            raise WhilomError(Reason.SOURCE_NOT_FOUND, message)
        self._cited[entry.claim.id] = given.episode
        return entry if given.episode in self._erased else entry.model_copy(update={"claim": self._told(entry, given)})

    def erased(self) -> set[str]:
        """The ids of the claims whose episodes have been erased."""
        return {claim for claim, episode in self._cited.items() if episode in self._erased}

    def with_passages(self, entries: Sequence[ClaimEntry]) -> list[ClaimEntry]:
        citing = [each.claim for each in entries if each.claim.id in self._cited]
        wanted = [(self._live[each.source_id], keywords(each.text)) for each in citing]
        found = episodes.likest_passages(self._revision.tx, self._revision.space, wanted)
        passages = {claim.id: passage for claim, passage in zip(citing, found, strict=True)}
        return [
            e.model_copy(update={"passage": passages[e.claim.id]}) if e.claim.id in passages else e for e in entries
        ]

    def _told(self, entry: ClaimEntry, given: ClaimInput) -> Claim:
        episode = self._live[given.episode].episode
        own = {"said": entry.claim.said, "is_undated": False} if given.said_at else {}
        tags = tuple(dict.fromkeys((*episode.tags, *given.tags)))
        return entry.claim.model_copy(update=episode.provenance() | own | {"tags": tags})
