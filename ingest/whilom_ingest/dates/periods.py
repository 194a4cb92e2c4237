"""Resolves phrases with two ends, each of which may borrow what it lacks from the other."""

import re
from collections.abc import Iterator
from contextlib import suppress

from whilom.domain.moments import Moment
from whilom_ingest.dates.clocks import split_clock
from whilom_ingest.dates.durations import read_duration
from whilom_ingest.dates.idioms import in_plain_words
from whilom_ingest.dates.meanings import Meaning, Recurring, Viewpoint, distance
from whilom_ingest.dates.names import worded
from whilom_ingest.dates.phrases import NOW, Resolver, with_exact_deadline
from whilom_ingest.dates.spans import NO_SUCH_TIME, Span, Unit, shifted
from whilom_ingest.dates.vocabulary import MONTH, MONTHS
from whilom_ingest.drafts import Tense

Period = tuple[Moment, Moment]

_OPENING = re.compile(r"(?:(?:(?P<frame>.+?) )??(?P<word>from|between) |(?:in|on|during|for|since|over) )?")
_DIVIDER = re.compile(r" (?:to|until|through|and|-) ")
_TIGHT_DASH = re.compile(r"(?<![^ ])(\d{1,4}(?::\d\d)?)-(\d{1,4}(?::\d\d)?)(?![^ ])")
_LENGTH_FROM = re.compile(r"(?:for |(?=.* starting ))(.+?)(?: ,)? (?:from|starting(?: on| from| in)?) (.+)")
_PRESENT = re.compile(r"(?:the )?present|date")
_SHORT_NUMBER = re.compile(r"\d\d?")
_LEADING_DAY = re.compile(r"\d\d?(?:th)?(?=$|(?: ,)? \d{4}$)")
_DAY_IN_A_MONTH = re.compile(r"(?:the )?(\d\d?)(?:th)? ((?:of |in )?(?:this|last|next) month)")
_MONTH = re.compile(MONTH)
_YEAR = re.compile(r"\d{4}")
_NUMERIC_DATE = re.compile(r"(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?")
_DECADE = re.compile(r"(?:.+ )?[12]\d - \d0s")
"""The dash of "the twenty-tens" joins no two ends."""
_HALF_DAY = re.compile(r"\d\d?(?::\d\d)? ([ap]m)\b")


def period_of(words: str, resolver: Resolver) -> Period | None:
    words = in_plain_words(words)
    with suppress(*NO_SUCH_TIME):
        if period := _length_from(words, resolver):
            return period
    if _DECADE.fullmatch(words):
        return None
    for left, right in _divisions(with_exact_deadline(words)):
        with suppress(*NO_SUCH_TIME):
            period = _between(*_completed(_ordered_like(left, right), _ordered_like(right, left)), resolver)
            if period and period[0].start <= period[1].last:
                return period
    return None


def _length_from(words: str, resolver: Resolver) -> Period | None:
    match = _LENGTH_FROM.fullmatch(words)
    if not match or not (duration := read_duration(match[1])) or not (first := resolver.moment(match[2])):
        return None
    last_day = shifted(duration.day_from(first.local().date(), 1), days=-1)
    return (first, Span(last_day).moment(first.zone)) if last_day >= first.local().date() else None


def _divisions(words: str) -> Iterator[tuple[str, str]]:
    if not _DIVIDER.search(words):
        words = _TIGHT_DASH.sub(r"\1 - \2", words)
    if not _DIVIDER.search(words) or not (opening := _OPENING.match(words)):
        return
    frame, ends = f"{opening['frame']} " if opening["frame"] else "", words[opening.end() :]
    for divider in _DIVIDER.finditer(ends):
        if divider[0] != " and " or opening["word"] == "between":
            yield frame + ends[: divider.start()], frame + ends[divider.end() :]


def _ordered_like(end: str, other_end: str) -> str:
    """In "3/4 to 25/4", the end that reads only one way says how the other is written."""
    numbers, model = _NUMERIC_DATE.fullmatch(end), _NUMERIC_DATE.fullmatch(other_end)
    if not numbers or not model or max(int(model[1]), int(model[2])) <= len(MONTHS):
        return end
    day, month = numbers.group(1, 2) if int(model[1]) > len(MONTHS) else numbers.group(2, 1)
    return worded(day, month, numbers[3]) if 1 <= int(month) <= len(MONTHS) else end


def _completed(left: str, right: str) -> tuple[str, str]:
    """Fills in an end that is a bare number: "3 to 5 March", "May 3 to 5", "2018-19", "2 to 4pm"."""
    if _PRESENT.fullmatch(right):
        return left, "now"
    if (half_day := _HALF_DAY.search(right)) and _SHORT_NUMBER.fullmatch(left.rpartition(" ")[2]):
        return f"{left} {half_day[1]}", right
    if _SHORT_NUMBER.fullmatch(left) and _MONTH.search(right):
        return f"{left}th", right
    if _LEADING_DAY.fullmatch(left) and (day := _DAY_IN_A_MONTH.fullmatch(right)):
        return f"{left.removesuffix('th')}th {day[2]}", f"{day[1]}th {day[2]}"
    if (month := _MONTH.search(left)) and _LEADING_DAY.match(right) and left[-1] in "0123456789h":
        return left, f"{month[0]} {right}"
    if _YEAR.fullmatch(left) and _SHORT_NUMBER.fullmatch(right) and int(right) > len(MONTHS):
        return left, left[:2] + right
    return left, right


def _between(left: str, right: str, resolver: Resolver) -> Period | None:
    (left_day, left_clock), (right_day, right_clock) = split_clock(left), split_clock(right)
    if not (left_day or left_clock) or not (right_day or right_clock):
        return None
    one = resolver.grammar.read(left_day or right_day or "today")
    other = one and resolver.grammar.read(right_day or left_day or "today")
    if not one or not other:
        return None
    first, last = _settled(one, other, resolver.view)
    return (
        resolver.now() if NOW.fullmatch(left) else resolver.place(first, left_clock),
        resolver.now() if NOW.fullmatch(right) else resolver.place(last, right_clock),
    )


def _settled(one: Meaning, other: Meaning, view: Viewpoint) -> tuple[Span, Span]:
    if isinstance(one, Span):
        return one, other if isinstance(other, Span) else other.earliest(one.first)
    if isinstance(other, Span):
        return one.latest(other.last), other
    if view.tense is Tense.PAST or _is_finer(one, other):
        last = view.settle(other)
        return one.latest(last.last), last
    firsts = one.either_side(view.today) if view.tense is Tense.PRESENT else [view.settle(one)]
    pairs = [(first, other.earliest(first.first)) for first in firsts]
    return min(pairs, key=lambda pair: distance(view.today, *pair))


def _is_finer(one: Recurring, other: Recurring) -> bool:
    """In "the 3rd to 5 March", only the second end says which month is meant."""
    return (one.cycle, other.cycle) == (Unit.MONTH, Unit.YEAR)
