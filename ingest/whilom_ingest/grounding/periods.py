"""Resolves a draft's time words and tense into the period of its claim."""

from dataclasses import dataclass, replace

import regex

from whilom.domain.claims import Kind
from whilom.domain.episodes import Passage
from whilom.domain.moments import Moment, Precision
from whilom_ingest.dates import find_dates, resolve_date, resolve_foreign, resolve_period
from whilom_ingest.drafts import Draft, Tense
from whilom_ingest.grounding.drops import Drop, UngroundedError
from whilom_ingest.grounding.source import find

_LATELY = regex.compile(r"(?i)\b(now|just|recent(ly)?|lately|finally|currently|no longer|any ?more)\b")
_YEAR = regex.compile(r"\d{4}")
_LEAD = regex.compile(r"(?i)^(from|since|to|until|till|on|in) ")
_DURATION = regex.compile(r"(?i)for\b")
_SINCE = regex.compile(r"(?i)(ever )?(since|from)\b")
_BEFORE = regex.compile(r"(?i)(before|prior to)\b")


@dataclass(frozen=True, slots=True)
class Period:
    start: Moment | None = None
    end: Moment | None = None
    ongoing: bool = False
    ends: Moment | None = None


def period_of(draft: Draft, passage: Passage) -> Period:
    said, draft = passage.episode.said, _as_stated(draft, passage)
    if _ends_in_a_goal(draft):
        draft = replace(draft, end="")
    start, end = _bounds(draft, said)
    if start and end and end.last < start.start:
        raise UngroundedError(Drop.PERIOD)
    if draft.tense is Tense.FUTURE and not (start or end):
        raise UngroundedError(Drop.UNDATED)
    if draft.ended and start and not end and _SINCE.match(draft.start):
        return Period(start, Moment.instant(max(said.last, start.start), said.zone))
    if draft.ended and not (start and end):
        return _ending(draft, end or start, said)
    if draft.kind is Kind.EVENT:
        return Period(start, end)
    return _state(draft, start, end, said)


def is_dated(draft: Draft, passage: Passage) -> bool:
    return any(_bounds(_as_stated(draft, passage), passage.episode.said))


def is_bygone(draft: Draft, passage: Passage) -> bool:
    """Whether it is a state that began or was over at some past time which has no date."""
    try:
        period_of(draft, passage)
    except UngroundedError as error:
        return error.why is Drop.UNDATED and draft.kind is Kind.STATE and draft.tense is not Tense.FUTURE
    return False


def _as_stated(draft: Draft, passage: Passage) -> Draft:
    """Time words that the passage lacks were made up. The claim is kept without them."""
    start, end = (_stated(words, passage, draft.quote) for words in (draft.start, draft.end))
    return replace(draft, start=start, end=end)


def _stated(words: str, passage: Passage, quote: str) -> str:
    """Where a model has reworded the quote's one date, the quote's own words count."""
    if not words or find(words, passage.text):
        return words
    dates = find_dates(quote, passage.episode.said, Tense.PAST)
    return quote[dates[0].start : dates[0].end] if len(dates) == 1 else ""


def _ends_in_a_goal(draft: Draft) -> bool:
    """The "to Friday" of "I moved the meeting to Friday" does not say when the moving was done."""
    if draft.kind is not Kind.EVENT or draft.ended or draft.start or not draft.end:
        return False
    date = regex.escape(draft.end.removeprefix("to "))
    return regex.search(rf"(?i)(?<!\bup )\bto {date}", draft.quote) is not None


def _bounds(draft: Draft, said: Moment) -> tuple[Moment | None, Moment | None]:
    is_over = draft.tense is Tense.PAST or (draft.ended and draft.tense is Tense.PRESENT)
    has_begun = draft.kind is Kind.STATE and draft.tense is Tense.PRESENT
    start_tense = Tense.PAST if has_begun else draft.tense
    start = end = None
    # In "from 3 October to 12 December 1985" the start has its year from the end.
    if _YEAR.search(draft.end) and not _YEAR.search(draft.start) and draft.start and not _DURATION.match(draft.start):
        whole = f"from {_LEAD.sub('', draft.start)} to {_LEAD.sub('', draft.end)}"
        draft = replace(draft, start=whole, end="") if resolve_period(whole, said, start_tense) else draft
    if both := resolve_period(draft.start, said, start_tense):
        start, end = both
    elif _names_a_start(draft):
        start = _resolved(draft.start, said, start_tense)
    end = _resolved(draft.end, said, Tense.PAST if is_over else Tense.FUTURE) or end
    return start, _no_later_than(end, said) if end and is_over else end


def _resolved(words: str, said: Moment, tense: Tense) -> Moment | None:
    return resolve_date(words, said, tense) or resolve_foreign(words, said, tense)


def _names_a_start(draft: Draft) -> bool:
    """ "For three years" counts back from today only for what has lasted until today."""
    has_lasted = draft.tense is Tense.PRESENT and not draft.started and not draft.ended
    return not _BEFORE.match(draft.start) and (has_lasted or not _DURATION.match(draft.start))


def _no_later_than(end: Moment, said: Moment) -> Moment:
    return replace(end, end=said.last) if end.start <= said.last < end.end else end


def _ending(draft: Draft, when: Moment | None, said: Moment) -> Period:
    if when is None and _is_remote(draft.end):
        raise UngroundedError(Drop.UNDATED)
    return Period(ends=when or Moment.instant(said.start, said.zone))


def _state(draft: Draft, start: Moment | None, end: Moment | None, said: Moment) -> Period:
    if draft.tense is Tense.PAST and not end:
        # "I lived in Oslo in 2015" speaks of that year only. With no such stretch it must not displace today.
        is_a_stretch = start and start.precision in (Precision.YEAR, Precision.MONTH) and not _SINCE.match(draft.start)
        if not start or not is_a_stretch or start.end > said.last:
            raise UngroundedError(Drop.UNDATED)
        return Period(start, start)
    if draft.started and not start and _is_remote(draft.start):
        raise UngroundedError(Drop.UNDATED)
    still_holds = draft.tense is Tense.PRESENT and not draft.started and not end
    return Period(start, end, ongoing=still_holds and start is not None and start.start < said.start)


def _is_remote(unresolved: str) -> bool:
    """A move "when I was ten" must not be taken for one made today."""
    return bool(unresolved) and not _LATELY.search(unresolved)
