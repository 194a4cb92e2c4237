"""Finds all that a context might hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from whilom.agent.blocks import Shown, blocks_in
from whilom.agent.context import wording
from whilom.agent.context.items import Item, Omission, Part
from whilom.agent.hierarchy.extracts import extract
from whilom.agent.hierarchy.summaries import text_of
from whilom.agent.procedures.conditions import Judge, Truth
from whilom.agent.procedures.library import rules_in
from whilom.agent.procedures.runs import Position, position_of
from whilom.agent.reach import Reach
from whilom.domain.access import MemoryKind
from whilom.domain.claims import Kind
from whilom.domain.episodes import USER
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.facts import Fact
from whilom.domain.memos import LATEST_TURNS, ThreadSummary
from whilom.domain.spaces import View
from whilom.graph import memos, revisions
from whilom.graph.facts import StoredFacts
from whilom.graph.frequencies import frequencies
from whilom.graph.hierarchy import Excerpt, Hierarchy
from whilom.ledger.directory import Directory
from whilom.ledger.lookup import find_entities
from whilom.providers.embedder import Embedder
from whilom.recall.ranked import Inquiry, Recalled, recall
from whilom.recall.views import Bounds

_KINDS = {
    Part.BLOCKS: MemoryKind.BLOCKS,
    Part.PAGES: MemoryKind.BLOCKS,
    Part.RULES: MemoryKind.PROCEDURES,
    Part.STEP: MemoryKind.RUNS,
    Part.OUTCOMES: MemoryKind.RUNS,
}
_EARLIER_TURNS, _SUMMARY_SENTENCES = 60, 4
_PROFILE_FACTS, _RECALLED_FACTS, _DEPTH = 60, 10, 2
_TOKENS_OF_A_SHORT_PASSAGE, _MOST_PASSAGES = 30, 200
_LEAST_FACT_SCORE = 0.05


@dataclass(frozen=True, slots=True)
class Wanted:
    thread: str
    question: str
    user: str
    budget: int
    parts: frozenset[Part]


class Gathering:
    def __init__(self, reach: Reach, wanted: Wanted, embedder: Embedder, floor: float) -> None:
        self._reach, self._wanted, self._embedder, self._floor = reach, wanted, embedder, floor
        self._tx, self._own = reach.tx, reach.own(MemoryKind.KNOWLEDGE)
        self._shown: set[tuple[str, str]] = set()
        self.left_out: list[Omission] = []

    def items(self) -> list[Item]:
        """What an earlier finder has offered, a later one does not offer again."""
        finders = {
            Part.BLOCKS: self._blocks,
            Part.PAGES: self._pages,
            Part.RULES: self._rules,
            Part.STEP: self._step,
            Part.OUTCOMES: self._outcomes,
            Part.TURNS: self._latest_turns,
            Part.SUMMARY: self._summary,
            Part.FACTS: self._facts,
            Part.PROFILE: self._profile,
            Part.PASSAGES: self._passages,
        }
        found: list[Item] = []
        for part in (each for each in finders if each in self._wanted.parts):
            if len(self._reach.of(_KINDS.get(part, MemoryKind.KNOWLEDGE))) < len(self._reach.views):
                self._omit(part, "the caller has no grant for it in some space")
            found += finders[part]()
        return found

    def _blocks(self) -> Iterator[Item]:
        return (
            wording.block(space, each, space == self._reach.home)
            for space, each in self._core
            if each.block.text or each.block.description
        )

    def _pages(self) -> Iterator[Item]:
        return (item for space, each in self._core for item in wording.pages(space, each))

    def _rules(self) -> Iterator[Item]:
        judge = Judge(self._reach)
        judged = [(judge.truth(rule.when), space, rule) for space, rule in rules_in(self._reach)]
        for truth in (Truth.TRUE, Truth.UNKNOWN):
            yield from (wording.rule(space, rule, truth) for own, space, rule in judged if own is truth)

    def _step(self) -> Iterator[Item]:
        if self._position:
            yield from wording.step(self._position)

    def _outcomes(self) -> Iterator[Item]:
        trials = self._position.trials if self._position else []
        self._shown |= {(each.space, each.fact.id) for each in trials}
        # By turns from each end, so that a small budget holds both the best and a warning.
        ranks = sorted(range(len(trials)), key=lambda rank: min(rank, len(trials) - 0.5 - rank))
        yield from (wording.trial(trials[rank], rank) for rank in ranks)

    def _latest_turns(self) -> Iterator[Item]:
        for each in reversed(self._turns[-LATEST_TURNS:]):
            if each.episode.text:
                yield wording.turn(self._reach.home, each, self._wanted.budget // 2)

    def _summary(self) -> Iterator[Item]:
        earlier, thread = self._turns[:-LATEST_TURNS], self._wanted.thread
        if earlier and (view := self._own):
            for kept in memos.at_places(self._tx, view, ThreadSummary, [thread]):
                sources = [each.id for each in kept.stored.claim.rests_on if each.is_episode]
                yield Item(Part.SUMMARY, f"Earlier in this thread: {kept.memo.text}", view.space.name, thread, sources)
                earlier = [each for each in earlier if each.episode.position > kept.memo.covered]
            count, texts = min(_SUMMARY_SENTENCES, 1 + len(earlier) // 3), list(map(text_of, earlier))
            if texts and (text := extract(texts, partial(frequencies, self._tx, view.space), count).text):
                sources = [each.episode.id for each in earlier]
                yield Item(Part.SUMMARY, f"From earlier turns: {text}", view.space.name, thread, sources)
        if (recalled := self._recalled) and recalled.is_of_the_whole:
            yield from (wording.overview(recalled.views[n].space.name, each) for n, each in recalled.overviews)

    def _facts(self) -> Iterator[Item]:
        if recalled := self._recalled:
            found = ((recalled.views[e.space], e.fact) for e in recalled.facts if e.score.value >= _LEAST_FACT_SCORE)
            yield from self._unseen(Part.FACTS, list(found))

    def _profile(self) -> Iterator[Item]:
        """Pinned facts first, then those of the ontology's own predicates, then the most often said."""
        found: list[tuple[tuple[object, ...], View, Fact]] = []
        for view in (each.forgetting(self._reach.pin.now) for each in self._reach.of(MemoryKind.KNOWLEDGE)):
            known = revisions.effective_ontology(self._tx, view.space, view.revision).predicates
            about = StoredFacts(self._tx, view).latest_about(self._user_in(view), _PROFILE_FACTS, kinds=[Kind.STATE])
            found += [
                ((f.standing.is_pinned, f.predicate in known, f.evidence_count + f.standing.helped), view, f)
                for facts in about.values()
                for f in facts
            ]
        if self._wanted.user and not found:
            self._omit(Part.PROFILE, f"nothing is known to hold of {quoted(self._wanted.user)}")
        found.sort(key=lambda each: each[0], reverse=True)
        yield from self._unseen(Part.PROFILE, [(view, fact) for _, view, fact in found])

    def _passages(self) -> Iterator[Item]:
        if not (recalled := self._recalled):
            return
        # The caller has the latest turns, whether from here or not. A message's quoted part is an earlier context.
        at_hand = {(self._reach.home, each.episode.id) for each in self._turns[-LATEST_TURNS:] if not each.is_cut}
        found = [
            (space, each)
            for each in recalled.passages
            if (space := recalled.views[each.space].space.name, each.passage.episode.id) not in at_hand
            and (each.passage.episode.is_mailed or not each.passage.is_quoted)
        ]
        self._count_doubted(Part.PASSAGES, sum(each.standing.is_doubted for _, each in found))
        yield from (wording.passage(space, each) for space, each in found if not each.standing.is_doubted)

    def _unseen(self, part: Part, found: Sequence[tuple[View, Fact]]) -> Iterator[Item]:
        new = {(view.space.name, f.id): f for view, f in found if (view.space.name, f.id) not in self._shown}
        self._shown.update(new)
        self._count_doubted(part, sum(each.standing.is_doubted for each in new.values()))
        now = self._reach.pin.now
        return (wording.fact(part, space, f, now) for (space, _), f in new.items() if not f.standing.is_doubted)

    def _user_in(self, view: View) -> list[str]:
        """Only a key or a name carries to another space, whose unnamed user is someone else."""
        spoken = (each.episode.author for each in reversed(self._turns) if each.episode.role == "user")
        user, is_home = next(spoken, None) or USER, view.space.name == self._reach.home
        if self._wanted.user:
            is_unnamed = self._wanted.user.casefold() in (USER.name.casefold(), USER.key)
            found = find_entities(self._tx, view, self._wanted.user) if is_home or not is_unnamed else []
        else:
            found = [user.entity_id] if is_home or user != USER else []
        entities = set(map(Directory(self._tx, view).identity.entity, found)) if found else set()
        if len(entities) > 1:
            self._omit(Part.PROFILE, f"{quoted(self._wanted.user)} fits several entities; give a key or an id")
        return list(entities) if len(entities) == 1 else []

    @cached_property
    def _core(self) -> list[tuple[str, Shown]]:
        threads = {self._reach.home: self._wanted.thread}
        return [
            (view.space.name, each)
            for view in self._reach.of(MemoryKind.BLOCKS)
            for each in blocks_in(self._tx, view, threads.get(view.space.name, ""), self._reach.pin.now)
        ]

    @cached_property
    def _turns(self) -> list[Excerpt]:
        if not (self._own and self._wanted.thread):
            return []
        return Hierarchy(self._tx, self._own).turns(self._wanted.thread, LATEST_TURNS + _EARLIER_TURNS)

    @cached_property
    def _position(self) -> Position | None:
        try:
            return position_of(self._reach, self._wanted.thread) if self._wanted.thread else None
        except WhilomError as error:
            if error.reason is not Reason.MEMO_NOT_FOUND:
                raise
            self._omit(Part.STEP, str(error))
            return None

    @cached_property
    def _recalled(self) -> Recalled | None:
        asked = (
            each.episode.text for each in reversed(self._turns) if each.episode.role not in ("assistant", "system")
        )
        question, views = self._wanted.question or next(filter(None, asked), ""), self._reach.of(MemoryKind.KNOWLEDGE)
        if not (question.strip() and views):
            return None
        passages = min(_MOST_PASSAGES, LATEST_TURNS + self._wanted.budget // _TOKENS_OF_A_SHORT_PASSAGE)
        inquiry = Inquiry(question, self._embedder, Bounds(), _RECALLED_FACTS, passages, _DEPTH)
        recalled = recall(self._tx, views, self._reach.pin, inquiry).above(self._floor)
        if recalled.short_of_floor is not None:
            self._omit(Part.PASSAGES, "nothing that is remembered answers the question")
        # What shares a word with "What is this all about?" is no answer to it.
        return replace(recalled, facts=[], passages=[]) if recalled.is_of_the_whole and recalled.overviews else recalled

    def _count_doubted(self, part: Part, count: int) -> None:
        if count:
            self.left_out.append(Omission(part, count, "reported to be wrong"))

    def _omit(self, part: Part, reason: str) -> None:
        self.left_out.append(Omission(part, 0, reason))
