"""Ties the claims that callers read from episodes themselves to those episodes."""

from collections.abc import Iterable, Sequence

from whilom.domain.chain import ClaimEntry
from whilom.domain.claims import Claim
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.inputs import ClaimInput
from whilom.domain.terms import sentences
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
        return [_quoting(each, *passages[each.claim.id]) if each.claim.id in passages else each for each in entries]

    def _told(self, entry: ClaimEntry, given: ClaimInput) -> Claim:
        episode = self._live[given.episode].episode
        own = {"said": entry.claim.said, "is_undated": False} if given.said_at else {}
        tags = tuple(dict.fromkeys((*episode.tags, *given.tags)))
        return entry.claim.model_copy(update=episode.provenance() | own | {"tags": tags})


def _quoting(entry: ClaimEntry, passage_id: str, text: str) -> ClaimEntry:
    """Its own text is the caller's wording, which must not pass for the speaker's."""
    wanted = set(keywords(entry.claim.text))
    quote = max(sentences(text), key=lambda each: len(wanted.intersection(keywords(each))), default="").strip()
    return entry.model_copy(update={"passage": passage_id, "claim": entry.claim.model_copy(update={"quote": quote})})
