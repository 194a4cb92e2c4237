"""Resolves a whole phrase, with its preposition and its time of day, to one moment."""

import re
from dataclasses import replace
from datetime import datetime

from whilom.domain.moments import Moment, Precision, time_zone
from whilom_ingest.dates.clocks import Clock, split_clock
from whilom_ingest.dates.durations import read_duration
from whilom_ingest.dates.grammar import Grammar
from whilom_ingest.dates.idioms import in_plain_words
from whilom_ingest.dates.meanings import Viewpoint
from whilom_ingest.dates.spans import NO_SUCH_TIME, Span, shifted
from whilom_ingest.dates.vocabulary import HEDGE, PREPOSITIONS
from whilom_ingest.dates.words import TIMESTAMP
from whilom_ingest.drafts import Tense

LEAD = re.compile(rf"(?:as of|as from|up to|up until|ever since|back in|back on|to|{HEDGE}|{'|'.join(PREPOSITIONS)}) ")
NOW = re.compile(r"(?:right |just )?now|at (?:present|the moment)")

_TIMESTAMP = re.compile(TIMESTAMP)
_DEADLINE = re.compile(r"\b(until|by|to|through) (?:the )?end of ")
_LASTING = re.compile(r"for (?:the )?(?:(past|last|next|coming) )?(.+?)(?: now)?")
_HOURS_AWAY = re.compile(r"(?P<back>.+) (?:ago|back)|in (?P<within>.+)|(?P<ahead>.+) from now")
_RANK_ALONE = re.compile(r"\d+th")
_MOST_LEADS = 3


class Resolver:
    def __init__(self, said: Moment, tense: Tense) -> None:
        self.said = said
        self.view = Viewpoint(said.local().date(), tense)
        self.grammar = Grammar(self.view)

    def moment(self, words: str) -> Moment | None:
        words = with_exact_deadline(in_plain_words(words))
        for _ in range(_MOST_LEADS + 1):
            try:
                if found := self._lasting(words) or self._instant(words) or self._on_calendar(words):
                    return found
            except NO_SUCH_TIME:
                return None
            if not (lead := LEAD.match(words)):
                break
            words = words[lead.end() :]
        return None

    def place(self, span: Span, clock: Clock | None) -> Moment:
        if clock and span.is_day:
            return clock.on(span.first, self.said.zone)
        whole = span.moment(self.said.zone)
        if not span.stops_on_the_clock or self.said.precision is not Precision.INSTANT:
            return whole
        stop = Moment.instant(datetime.combine(span.last, self.said.local().timetz())).start
        return replace(whole, end=stop) if stop > whole.start else whole

    def now(self) -> Moment:
        return Moment.instant(self.said.start, self.said.zone)

    def _lasting(self, words: str) -> Moment | None:
        """The start of a stretch that is given by its length, or in the future tense its end."""
        match = _LASTING.fullmatch(words)
        duration = match and read_duration(match[2], count_optional=f"the {match[1]}" in words)
        if not match or not duration:
            return None
        wants_end = self.view.tense is Tense.FUTURE
        runs_ahead = match[1] in ("next", "coming") if match[1] else wants_end
        if runs_ahead == wants_end:
            return duration.moment_from(self.said, 1 if runs_ahead else -1)
        return self.now()

    def _instant(self, words: str) -> Moment | None:
        if NOW.fullmatch(words):
            return self.now()
        if _TIMESTAMP.fullmatch(words):
            at = datetime.fromisoformat(words.upper())
            return Moment.instant(at.replace(tzinfo=at.tzinfo or time_zone(self.said.zone)), self.said.zone)
        away = _HOURS_AWAY.fullmatch(words)
        if not away or (away["within"] and self.view.tense is Tense.PAST):
            return None
        duration = read_duration(away["back"] or away["within"] or away["ahead"])
        if not duration or not duration.minutes:
            return None
        return duration.moment_from(self.said, -1 if away["back"] else 1)

    def _on_calendar(self, words: str) -> Moment | None:
        day_words, clock = split_clock(words)
        if not day_words:
            return self._clock_alone(clock) if clock else None
        meaning = None if _RANK_ALONE.fullmatch(day_words) else self.grammar.read(day_words)
        return self.place(self.view.settle(meaning), clock) if meaning else None

    def _clock_alone(self, clock: Clock) -> Moment:
        today = clock.on(self.view.today, self.said.zone)
        if self.view.tense is Tense.PAST and today.start > self.said.last:
            return clock.on(shifted(self.view.today, days=-1), self.said.zone)
        if self.view.tense is Tense.FUTURE and today.start < self.said.start:
            return clock.on(shifted(self.view.today, days=1), self.said.zone)
        return today


def with_exact_deadline(words: str) -> str:
    """Something may happen loosely "at the end of June", but "until the end of June" is to its last day."""
    return _DEADLINE.sub(r"\1 the last day of ", words)
