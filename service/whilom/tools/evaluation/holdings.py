"""What a space holds, as the service lists it: the texts that evidence names, and those that the baselines search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from whilom.client import Space
from whilom.domain.claims import Mention
from whilom.domain.episodes import Episode, Passage
from whilom.domain.errors import quoted
from whilom.domain.moments import Moment, now
from whilom.tools.evaluation.sets import Folder, LabelledSet
from whilom.v1 import knowledge_pb2 as pb
from whilom_ingest.passages import split_passages


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage or a fact."""

    sources: tuple[str, ...]
    text: str
    thread: str = ""

    @classmethod
    def of(cls, found: pb.Passage | pb.Fact) -> "Hit":
        if isinstance(found, pb.Passage):
            return cls((found.episode_id,), found.text, found.thread)
        return cls(tuple(each.source_id for each in found.evidence), found.text)


Corpus = list[tuple[Hit, str]]
"""Each with its text as search reads it."""


class Holdings:
    def __init__(self, space: Space, labelled: LabelledSet) -> None:
        self._space, self._folder = space, labelled.path if isinstance(labelled, Folder) else None
        self._episodes = list(space.episodes())
        self.is_of_facts = not self._episodes or (isinstance(labelled, Folder) and bool(labelled.claims))
        facts = space.facts(all_time=True) if self.is_of_facts else ()
        self.texts = {each.source_id: each.quote or fact.text for fact in facts for each in fact.evidence}
        """By the id of each source."""
        self.texts |= {each.id: each.text for each in self._episodes}
        counts = Counter(each.origin for each in self._episodes)
        self._files = {normalize("NFC", each.origin): each.id for each in self._episodes if counts[each.origin] == 1}
        jobs = space.status().ingestion
        waiting = jobs.queued + jobs.retrying + jobs.waiting_on_quota + jobs.over_budget + jobs.awaiting_batch
        self.unread = waiting + jobs.running + jobs.failed

    def identify(self, evidence: str) -> str:
        """A question may name a file that is one episode, by its path from the question's own folder."""
        if evidence in self.texts or not self._folder:
            return evidence
        whole = (self._folder.resolve() / evidence.replace("\\", "/")).as_posix()
        return self._files.get(normalize("NFC", whole), evidence)

    def absence(self, unknown: Sequence[str]) -> str:
        lack, listing = ("no fact cites", "facts") if self.is_of_facts else ("no episode has the id", "episodes")
        return f"{lack} {', '.join(map(quoted, unknown))}, so it counts as missed; `whilom {listing}` shows the ids"

    def corpus(self, valid_at: str, known_at: str) -> Corpus:
        if self.is_of_facts:
            facts = self._space.facts(valid_at=valid_at, all_time=not valid_at, known_at=known_at)
            return [(Hit.of(fact), fact.text) for fact in facts]
        episodes = self._space.episodes(known_at=known_at) if known_at else self._episodes
        return [(Hit((e.id,), each.text, e.thread), each.headed()) for e in episodes for each in _passages(e)]


def _passages(listed: pb.Episode) -> Iterator[Passage]:
    """Cut as the service cuts them, which their time has no part in."""
    episode = Episode(
        id=listed.id,
        text=listed.text,
        title=listed.title,
        speaker=Mention(listed.speaker) if listed.speaker else None,
        quoted=listed.quoted,
        sections=tuple((each.offset, each.label) for each in listed.sections),
        said=Moment.instant(now()),
    )
    whole = episode.whole_text
    for id_, offset, length in split_passages(episode, 0):
        yield Passage(id_, episode, whole[offset : offset + length], offset, is_quoted=offset > len(episode.text))
