"""One worker's turn at one space. It places new episodes, or else writes some of the summaries that are lacking.

It keeps no state but the memos, so a turn that is lost is simply taken again.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from whilom.agent.calls import Calls
from whilom.agent.hierarchy.summaries import Summariser
from whilom.agent.hierarchy.tree import Tree, centre
from whilom.domain.claims import Ground
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.memos import LATEST_TURNS, Layer, Memo, Summary, ThreadSummary
from whilom.domain.spaces import View
from whilom.domain.writes import Written
from whilom.graph import consolidations, memos
from whilom.graph.consolidations import Turn
from whilom.graph.database import Database
from whilom.graph.frequencies import frequencies
from whilom.graph.hierarchy import Hierarchy
from whilom.ledger.memos import drop, keep_all
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger

T = TypeVar("T")
_Made = tuple[Memo, Sequence[Ground]]

ACTION = "consolidate"
_PLACED_AT_ONCE = 1_000
_EXTRACTED_AT_ONCE, _WRITTEN_AT_ONCE, _WRITERS = 200, 16, 4
_BACKFILL_JOBS = 3
_NEW_TURNS, _MOST_TURNS = 12, 200
_PAUSE_SECONDS, _LONG_PAUSE_SECONDS = 0.5, 10


class Consolidation:
    def __init__(
        self, database: Database, ledger: Ledger, turn: Turn, calls: Calls | None, is_wanted: Callable[[], bool]
    ) -> None:
        self._is_wanted = is_wanted
        self._database, self._ledger, self._turn, self._has_llm = database, ledger, turn, calls is not None
        self._view = view = View(turn.space, turn.space.revision)
        self._summariser = Summariser(
            calls,
            lambda terms: database.read(lambda tx: frequencies(tx, view.space, terms)),
            view.space.settings.redact_secrets,
        )

    def run(self) -> float | None:
        """The seconds until the space needs another turn, if it does."""
        try:
            return self._place_or_summarise()
        except WhilomError as error:
            # Something was erased while the LLM read.
            if error.reason is not Reason.STALE:
                raise
            return 0

    def _place_or_summarise(self) -> float | None:
        unembedded, is_troubled = self._read(lambda stored: stored.awaiting_vectors(_BACKFILL_JOBS))
        pause = _LONG_PAUSE_SECONDS if is_troubled else _PAUSE_SECONDS
        new = self._read(lambda stored: stored.unplaced(_PLACED_AT_ONCE))
        # Groups come out better if a backfill is seen whole.
        if unembedded == _BACKFILL_JOBS and len(new) < _PLACED_AT_ONCE:
            return pause
        tree = Tree(self._read(Hierarchy.outline), lambda ids: self._read(lambda s: s.members(ids, with_vectors=True)))
        first, vectors = min((each.ground.revision for each in new), default=0), [centre(each.vectors) for each in new]
        has_traces = new and tree.groups(Layer.TRACE)
        nearest = self._read(lambda stored: stored.nearest_traces(vectors, first)) if has_traces else [""] * len(new)
        tree.grow(list(zip(new, nearest, strict=True)))
        if tree.moves.placed or tree.moves.dropped:
            self._commit(list(tree.moves.placed.values()), tree.moves.dropped)
        elif made := self._summaries(tree) or self._thread_summaries():
            # A drain stops the LLM's calls, and the extracts that then stand in for its summaries should not stay.
            self._commit(made if self._is_wanted() else [])
        else:
            return pause if unembedded else None
        return 0

    def _summaries(self, tree: Tree) -> list[_Made]:
        """Of the lowest layer that lacks any, since the next is written from those."""
        for layer in (Layer.TRACE, Layer.CATEGORY, Layer.DOMAIN):
            if lacking := list(filter(tree.needs_summary, tree.groups(layer))):
                return self._each(partial(self._summary, tree), lacking)
        return []

    def _summary(self, tree: Tree, group: str) -> _Made:
        if children := tree.children(group):
            found = self._database.read(lambda tx: memos.at_places(tx, self._view, Summary, children))
            found.sort(key=lambda each: (-each.memo.size, each.memo.title))
            written, grounds = self._summariser.of_groups([each.memo for each in found]), [e.ground for e in found]
        else:
            members = self._read(lambda stored: stored.members([group]))[group]
            written, grounds = self._summariser.of_episodes(members), [each.ground for each in members]
        return Summary(group=group, title=written.title, text=written.text, size=tree.size(group)), grounds

    def _thread_summaries(self) -> list[_Made]:
        least = LATEST_TURNS + _NEW_TURNS
        threads = self._read(lambda stored: stored.long_threads(least, _WRITTEN_AT_ONCE)) if self._has_llm else []
        return [each for each in self._each(self._thread_summary, threads) if each]

    def _thread_summary(self, thread: str) -> _Made | None:
        kept = self._database.read(lambda tx: memos.at_places(tx, self._view, ThreadSummary, [thread]))
        so_far, covered = (kept[0].memo.text, kept[0].memo.covered) if kept else ("", -1)
        turns = self._read(lambda stored: stored.turns(thread, _MOST_TURNS + LATEST_TURNS, covered))
        # Retractions leave gaps among the positions, so there may be fewer than it seemed.
        turns = turns[: max(1, len(turns) - LATEST_TURNS)]
        if not (turns and (text := self._summariser.of_thread(so_far, turns))):
            return None
        grounds = [each.ground for each in kept] + [each.ground for each in turns]
        return ThreadSummary(thread=thread, text=text, covered=turns[-1].episode.position), grounds

    def _each(self, make: Callable[[str], T], names: Sequence[str]) -> list[T]:
        if not self._has_llm:
            return list(map(make, names[:_EXTRACTED_AT_ONCE]))
        with ThreadPoolExecutor(_WRITERS, "whilom-summary") as writers:
            return list(writers.map(make, names[:_WRITTEN_AT_ONCE]))

    def _commit(self, made: Sequence[_Made], dropped: Iterable[str] = ()) -> None:
        def change(revision: Revision) -> Written:
            if consolidations.renew(revision.tx, self._turn) and not revision.space.settings.frozen:
                # What has been retracted or erased meanwhile must leave no trace. The next turn sees that it has gone.
                gone = memos.not_live(revision.tx, revision.space, {each for _, grounds in made for each in grounds})
                drop(revision, dropped)
                keep_all(revision, [(memo, grounds) for memo, grounds in made if gone.isdisjoint(grounds)])
            return Written()

        self._ledger.revise(self._turn.space, ACTION, change)

    def _read(self, work: Callable[[Hierarchy], T]) -> T:
        return self._database.read(lambda tx: work(Hierarchy(tx, self._view)))
