"""Reads a phrase about whole days, by building its meaning from those of shorter phrases."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from whilom_ingest.dates.durations import read_duration
from whilom_ingest.dates.meanings import Meaning, Recurring, Viewpoint, narrowed
from whilom_ingest.dates.names import NAME_RULES, worded
from whilom_ingest.dates.parts import LAST, edge, ranked, stage
from whilom_ingest.dates.relative import CALENDAR_UNIT, RELATIVE_RULES
from whilom_ingest.dates.spans import NO_SUCH_TIME, Span, Unit, shifted
from whilom_ingest.dates.vocabulary import PREPOSITIONS, SEASON, WEEKDAY, WEEKDAYS
from whilom_ingest.drafts import Tense

_SIMPLE_RULES = [(re.compile(pattern), rule) for pattern, rule in (*NAME_RULES, *RELATIVE_RULES)]
_CURRENT_UNIT = re.compile(rf"(?:the |my |our )?({CALENDAR_UNIT})")
_NEVER_FIRST = frozenset([*PREPOSITIONS, ",", "-", "and", "of", "to", "between"]) - {"in"}
_EITHER = r"(0?[1-9]|1[0-2])"
"""A number that could be a day or a month."""
_JOINT = re.compile(r" (?:(?:of|in|on|,|-) )?")


class Grammar:
    def __init__(self, view: Viewpoint) -> None:
        self.view = view
        # Long phrases share their parts, so without this the work would be exponential.
        self._known: dict[str, Meaning | None] = {}

    def read(self, words: str) -> Meaning | None:
        if words.partition(" ")[0] in _NEVER_FIRST:
            return None
        if words not in self._known:
            self._known[words] = next(filter(None, map(_attempt, self._candidates(words))), None)
        return self._known[words]

    def _candidates(self, words: str) -> Iterator[Callable[[], Meaning | None]]:
        for pattern, rule in _SIMPLE_RULES:
            if match := pattern.fullmatch(words):
                yield partial(rule, match, self.view)
        for pattern, method in _COMPOUND_RULES:
            if match := pattern.fullmatch(words):
                yield partial(method, self, *match.groups())
        for joint in _JOINT.finditer(words):
            yield partial(self._side_by_side, words[: joint.start()], words[joint.end() :])

    def _whole(self, words: str) -> Meaning | None:
        """After "the end of" and the like, "the month" is this month."""
        current = _CURRENT_UNIT.fullmatch(words)
        return Unit[current[1].upper()].around(self.view.today) if current else self.read(words)

    def _qualified(self, qualifier: str, words: str) -> Meaning | None:
        name = self.read(words)
        if not isinstance(name, Recurring) or name.cycle is Unit.MONTH:
            return None
        return self.view.qualify(qualifier, name)

    def _stage(self, which: str, words: str) -> Meaning | None:
        whole = self._whole(words)
        return narrowed(whole, partial(stage, which)) if whole else None

    def _stages(self, one: str, other: str, words: str) -> Meaning | None:
        whole = self._whole(words)
        return whole and narrowed(whole, lambda span: Span.of_days(stage(one, span).first, stage(other, span).last))

    def _ranked(self, rank: str | None, kind: str, words: str) -> Meaning | None:
        whole = self._whole(words)
        return narrowed(whole, partial(ranked, int(rank) if rank else LAST, kind)) if whole else None

    def _edge(self, side: str, count: str, kind: str, words: str) -> Meaning | None:
        whole = self._whole(words)
        return narrowed(whole, partial(edge, side, int(count), kind)) if whole else None

    def _next_but_one(self, words: str, way: str) -> Meaning | None:
        name = self.read(words)
        if not isinstance(name, Recurring):
            return None
        if way == "after next":
            return name.after(self.view.qualify("next", name).last)
        return name.before(self.view.qualify("last", name).first)

    def _beside(self, words: str, direction: str, origin_words: str) -> Meaning | None:
        name = self.read(words)
        if not isinstance(name, Recurring) or not (meaning := self.read(origin_words)):
            return None
        origin = self.view.settle(meaning)
        return name.before(origin.first) if direction == "before" else name.after(origin.last)

    def _ranked_weekday(self, rank: str, weekday: str) -> Meaning:
        return Recurring(Unit.MONTH, partial(ranked, int(rank), weekday))

    def _counted(self, count: str, words: str, way: str) -> Meaning | None:
        """As in "two Mondays ago" and "three summers from now"."""
        name = self.read(words)
        if not isinstance(name, Recurring) or (way == "later" and self.view.tense is Tense.PAST):
            return None
        span = Span(self.view.today)
        for _ in range(int(count)):
            span = name.before(span.first) if way in ("ago", "back") else name.after(span.last)
        return span

    def _side_of_today(self, side: str, words: str) -> Meaning | None:
        if not (meaning := self._whole(words)):
            return None
        whole, today = self.view.settle(meaning), self.view.today
        if not whole.first <= today <= whole.last:
            return whole
        if side == "earlier":
            return Span.of_days(whole.first, today, stops_on_the_clock=True)
        return Span.of_days(today, whole.last)

    def _week_of(self, words: str) -> Meaning | None:
        day = self.read(words)
        if not day or not self.view.settle(day).is_day:
            return None
        return narrowed(day, lambda span: Unit.WEEK.around(span.first))

    def _weekend_of(self, words: str) -> Meaning | None:
        day = self.read(words)
        if not day or not self.view.settle(day).is_day:
            return None
        return Span(shifted(Unit.WEEK.around(self.view.settle(day).first).last, days=-1), length=2)

    def _week_ending(self, words: str) -> Meaning | None:
        day = self.read(words)
        if not day or not self.view.settle(day).is_day:
            return None
        return Span(shifted(self.view.settle(day).first, days=-6), length=7)

    def _offset(self, amount: str, direction: str, words: str) -> Meaning | None:
        duration = read_duration(amount.replace("the ", "a ", 1))
        # "Less than a week from today" is a stretch, and the one day that it leaves out is a week from today.
        if not duration or amount.startswith("less than") or not (meaning := self.read(words)):
            return None
        origin, sign = self.view.settle(meaning), -1 if direction in ("before", "ago") else 1
        if origin.is_day and not amount.startswith("the "):
            return Span(duration.day_from(origin.first, sign))
        return duration.span_from(origin.first if sign < 0 else origin.last, sign)

    def _weekday_and_date(self, weekday: str, words: str) -> Meaning | None:
        """The weekday tells which "2 May" is meant. If it fits none, the date is the likelier to be right."""
        day = self.read(words)
        if not day or not self.view.settle(day).is_day or words in WEEKDAYS:
            return None
        if isinstance(day, Span):
            return day
        fitting = {s for s in day.either_side(self.view.today) if WEEKDAYS[s.first.weekday()] == weekday}
        return fitting.pop() if len(fitting) == 1 else day

    def _weekday_and_numbers(self, weekday: str, one: str, other: str, year: str | None) -> Meaning | None:
        """The weekday tells which way round "Tue 2/7" is, unless it fits both ways."""
        days: list[Span] = []
        for reading in filter(None, (self.read(worded(one, other, year)), self.read(worded(other, one, year)))):
            days += [reading] if isinstance(reading, Span) else reading.either_side(self.view.today)
        fitting = {day for day in days if WEEKDAYS[day.first.weekday()] == weekday}
        return fitting.pop() if len(fitting) == 1 else None

    def _side_by_side(self, left: str, right: str) -> Meaning | None:
        """A name and the cycle that it falls in, in either order: "March 2020", "next week on Friday"."""
        if not (one := self.read(left)):
            return None
        other = self._whole(right) if right.startswith("the ") else self.read(right)
        return other and (self._inside(one, other) or self._inside(other, one))

    def _inside(self, name: Meaning, whole: Meaning) -> Meaning | None:
        if isinstance(name, Span):
            return None
        sample = self.view.settle(whole)
        return narrowed(whole, name.within) if name.cycle.around(sample.first) == sample else None


def _attempt(reading: Callable[[], Meaning | None]) -> Meaning | None:
    try:
        return reading()
    except NO_SUCH_TIME:
        return None


_COMPOUND_PATTERNS: list[tuple[str, Callable[..., Meaning | None]]] = [
    (rf"(?:(\d\d?)th|last) (day|week|weekend|month|quarter|half|{WEEKDAY}) (?:of|in) (.+)", Grammar._ranked),
    (r"(1th|last) ([1-9]\d?) (day|week|month|quarter|year) (?:of|in) (.+)", Grammar._edge),
    (r"(.+) (after next|before last)", Grammar._next_but_one),
    (rf"([1-9]\d?) ({WEEKDAY}|{SEASON}|weekend)s? (ago|back|later|from now)", Grammar._counted),
    (r"the (.+?) (before|after) (.+)", Grammar._beside),
    (rf"([1-5])th ({WEEKDAY})", Grammar._ranked_weekday),
    (r"(?:this (?=past|coming))?(this|last|past|next|coming) (?!the )(.+)", Grammar._qualified),
    (r"(early|mid)(?: -)? (?:to|-|/)(?: -)? (mid|late)(?: -)? (.+)", Grammar._stages),
    (r"(early|mid|late|(?:start|end)(?= of| -| \d{4}))(?: of| in| -| part of)? (.+)", Grammar._stage),
    (r"(earlier|later|rest(?= of))(?: of| in| on)? (.+)", Grammar._side_of_today),
    (r"week (?:of|start|starting)(?: on)? (.+)", Grammar._week_of),
    (r"weekend of (.+)", Grammar._weekend_of),
    (r"week (?:ending|ended)(?: on)? (.+)", Grammar._week_ending),
    (r"(.+?) (before|after|from|ago) (.+)", Grammar._offset),
    (rf"({WEEKDAY})(?: ,)? (.+)", Grammar._weekday_and_date),
    (rf"({WEEKDAY})(?: ,)? {_EITHER}[-/.]{_EITHER}(?:[-/.](\d{{4}}|\d\d))?", Grammar._weekday_and_numbers),
    (r"(?:the(?! next (?:\d|few|couple))|(?:my|our)(?= weekend$)) (.+)", Grammar.read),
]
_COMPOUND_RULES = [(re.compile(pattern), method) for pattern, method in _COMPOUND_PATTERNS]
