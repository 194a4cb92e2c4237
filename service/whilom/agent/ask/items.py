"""Passages and facts as the model is shown them, each with what a sentence that cites it may say."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from whilom.domain.moments import Moment, Precision, parse_moment, spell
from whilom.v1.ask_pb2 import Citation
from whilom.v1.knowledge_pb2 import Fact, Passage
from whilom_ingest.dates import find_dates
from whilom_ingest.dates.vocabulary import WEEKDAYS
from whilom_ingest.drafts import Tense

LONGEST_NAME = 200
_LONGEST_TEXT = 1_000
_MOST_PARTS = 16
_ANY_DAY = parse_moment("2000-01-01")
_YEAR = re.compile(r"\d{4}")
_CLOCK = re.compile(r"(?<=\d)T\d\S+")


@dataclass(frozen=True, slots=True)
class Item:
    key: tuple[str, ...]
    """The same whenever it is read again. It starts with the letter of its kind."""
    shown: Mapping[str, Any]
    citations: Sequence[Citation]
    """One with all of its source's words; or, for a row, one for each fact."""
    words: str
    """Where a sentence's names and numbers may come from."""
    times: Sequence[Moment]
    """Where its dates may come from."""
    names: Sequence[str]
    said: Moment | None = None

    @property
    def is_row(self) -> bool:
        return self.key[0] == "m"

    @property
    def citation(self) -> Citation:
        return self.citations[0]


def passage_item(source: Passage) -> Item:
    said = None if source.undated else parse_moment(source.time)
    speaker, title, section = (each[:LONGEST_NAME] for each in (source.speaker, source.title, source.section))
    shown = {
        "quoted_by" if source.quoted else "speaker": speaker,
        "said": said and day(said),
        "title": title,
        "section": section,
        "text": source.text,
        "dates": said and plain_dates(source.text, said),
        "outdated": source.outdated,
    }
    citation = Citation(
        space=source.space,
        source_id=source.episode_id,
        passage_id=source.id,
        quote=source.text,
        speaker="" if source.quoted else source.speaker,
        said_at=source.time if said else "",
    )
    words, times = "\n".join([speaker, title, section, source.text]), times_in(source.text, said)
    return Item(("p", source.space, source.id), shown, [citation], words, times, [speaker], said)


def fact_item(source: Fact, is_superseded: bool = False) -> Item:
    ground, text = source.evidence[0], source.text[:_LONGEST_TEXT]
    quote, speaker = ground.quote[:_LONGEST_TEXT], ground.speaker[:LONGEST_NAME]
    said = None if ground.undated else parse_moment(ground.said_at)
    # The second at which something was first heard of is noise, and its digits would support any small number.
    valid = _CLOCK.sub("", source.valid.text) if source.valid.start_inferred else source.valid.text
    roles, values = (_parts(pairs) for pairs in _pairs(source))
    shown = {
        "text": text,
        "predicate": source.predicate,
        "roles": roles,
        "values": values,
        "valid": valid,
        # When a claim was asserted says nothing of the world.
        **({"speaker": speaker, "said": said and day(said)} if ground.passage_id else {}),
        "quote": quote if quote != text else "",
        "outdated": is_superseded,
        "upcoming": source.upcoming,
        "planned": source.planned,
    }
    words = "\n".join([text, quote, speaker, valid, *roles.values(), *values.values()])
    citation = Citation(
        space=source.space,
        source_id=ground.source_id,
        passage_id=ground.passage_id,
        fact_id=source.id,
        quote=quote or text,
        speaker=ground.speaker,
        said_at=ground.said_at if said else "",
    )
    times = times_in(quote, said if ground.passage_id else None)
    return Item(("f", source.space, source.id), shown, [citation], words, times, [speaker, *roles.values()])


def times_in(text: str, said: Moment | None) -> list[Moment]:
    """When it was said, and each time that it may speak of: "on Friday" is two. If undated, those with a year."""
    if said:
        found = [each for tense in (Tense.PAST, Tense.FUTURE) for each in find_dates(text, said, tense)]
    else:
        found = [each for each in find_dates(text, _ANY_DAY, Tense.PAST) if _YEAR.search(text, each.start, each.end)]
    return [*filter(None, [said]), *(end for each in found for end in (each.first, each.last))]


def plain_dates(text: str, said: Moment) -> dict[str, str]:
    """What each time phrase means, since models are poor at calendars."""
    readings: dict[str, dict[str, None]] = {}
    for tense in (Tense.PAST, Tense.FUTURE):
        for each in find_dates(text, said, tense):
            readings.setdefault(text[each.start : each.end], {})[_stretch(each.first, each.last)] = None
    return {phrase: " or ".join(meant) for phrase, meant in readings.items() if not all(m in phrase for m in meant)}


def day(moment: Moment) -> str:
    if moment.precision in (Precision.YEAR, Precision.MONTH):
        return str(moment)
    return f"{str(moment)[:10]} {WEEKDAYS[moment.local().weekday()].title()}"


def _stretch(first: Moment, last: Moment) -> str:
    return " to ".join(dict.fromkeys([str(first), spell(last.last, last.precision, last.zone)]))


def _pairs(source: Fact) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    return [(each.role, each.name) for each in source.participants], [(each.name, each.text) for each in source.values]


def _parts(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    members: dict[str, list[str]] = {}
    for name, text in pairs[:_MOST_PARTS]:
        members.setdefault(name[:LONGEST_NAME], []).append(text[:LONGEST_NAME])
    if len(pairs) > _MOST_PARTS:
        members["not_shown"] = [f"{len(pairs) - _MOST_PARTS} more"]
    return {name: "; ".join(texts) for name, texts in members.items()}
