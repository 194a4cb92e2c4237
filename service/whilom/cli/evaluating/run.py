"""One pass over labelled questions: each set is loaded, asked and let go before the next."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TypeVar

from whilom.cli.evaluating.finding import find_sets
from whilom.cli.evaluating.flags import Part, Venue
from whilom.cli.evaluating.spaces import Spaces
from whilom.cli.files import OF_ONE_QUESTION, Problems
from whilom.cli.output import report
from whilom.cli.progress import Bar, progress_bars
from whilom.cli.writing import ReadFlags
from whilom.client import Client, Space, WhilomError
from whilom.domain.errors import invalid
from whilom.tools.evaluation.holdings import Holdings
from whilom.tools.evaluation.sets import Folder, LabelledSet, Question
from whilom.v1.files_pb2 import ReadOptions

R = TypeVar("R")


class Run:
    def __init__(self, client: Client, venue: Venue, flags: ReadFlags, paths: Sequence[Path], split: Part) -> None:
        self.problems = Problems()
        self._sets, self._split = find_sets(paths, flags.encoding, self.problems), split
        if venue.space is not None and "{name}" not in venue.space:
            self._sets = _only_one(self._sets)
        self.spaces = Spaces(client, venue, ReadOptions(**asdict(flags)), self.problems)

    def results(self, *examiners: Callable[[Space, Holdings], Callable[[Question], R]]) -> Generator[R, None, None]:
        """Each examiner in turn is called for each loaded space, and what it returns for each of its questions."""
        asked = 0
        for labelled in self._sets:
            if questions := [each for each in labelled.questions if self._split in (Part.ALL, each.split)]:
                report(f"{labelled.name}: {len(questions):,} to ask" + (f" ({asked:,} asked so far)" if asked else ""))
                with self.spaces.holding(labelled) as space:
                    holdings = Holdings(space, labelled)
                    if unread := holdings.unread:
                        report(f"{labelled.name}: jobs are unfinished or failed ({unread:,}); see `whilom jobs`")
                    placed = [self._placed(each, labelled, holdings) for each in questions]
                    for examiner in examiners:
                        for result in self._examined(placed, examiner(space, holdings)):
                            asked += 1
                            yield result
        if not asked:
            fix = "check the questions" if self._split is Part.ALL else f"give another --split than {self._split}"
            raise invalid(f"no question was asked; {fix}")

    def _placed(self, question: Question, labelled: LabelledSet, holdings: Holdings) -> Question:
        evidence = tuple(dict.fromkeys(map(holdings.identify, question.given.evidence)))
        if unknown := tuple(each for each in evidence if each not in holdings.texts):
            report(f"{question.place}: {holdings.absence(unknown)}")
        given = question.given.model_copy(update={"evidence": evidence})
        folder = str(labelled.path) if isinstance(labelled, Folder) else ""
        return replace(question, given=given, unknown=unknown, folder=folder)

    def _examined(self, questions: Sequence[Question], examine: Callable[[Question], R]) -> Iterator[R]:
        with progress_bars() as bars:
            bar = Bar(bars, "Asking")
            for done, question in enumerate(questions):
                bar.show(done, len(questions))
                try:
                    yield examine(question)
                except WhilomError as error:
                    if error.reason not in OF_ONE_QUESTION:
                        raise
                    self.problems.add(question.place, error)


def _only_one(sets: Iterator[LabelledSet]) -> Iterator[LabelledSet]:
    first = next(sets, None)
    if next(sets, None):
        raise invalid("each set needs a space of its own; give one folder, or write {name} in --space")
    return iter([first] if first else [])
