"""Time phrases in other languages, by dateparser. Its English is left out, since it guesses where our rules refuse."""

import regex

from whilom.domain.moments import Moment
from whilom_ingest.dates.spans import NO_SUCH_TIME, Unit
from whilom_ingest.dates.vocabulary import PREPOSITIONS
from whilom_ingest.drafts import Tense

_LANGUAGES = ["de", "fr", "es", "it", "pt", "nl", "sv", "pl", "ru", "uk", "tr", "zh", "ja", "ko"]
_LONGEST = 60
_LEAD = regex.compile(
    r"(?i)^(?:seit|ab|am|im|bis|depuis|dès|jusqu.(?:en|au)|desde|hasta|dal?|fino al?|até|sinds|tot|sedan|od|\u0441|до) "
)
# A lone short word, such as "ago" or "die", is a month or a day somewhere.
_TELLING = regex.compile(r"\p{L}{4}|\p{L}.* |\P{ASCII}")
_ALL_FIGURES = regex.compile(r"\d[./-]\d")
# "In" is German and Italian too, but whoever "won in 5" did not win on the 5th.
_ENGLISH_COUNT = regex.compile(rf"(?i)(?:{'|'.join(PREPOSITIONS)}) \d{{1,3}}")


def resolve_foreign(phrase: str, said: Moment, tense: Tense) -> Moment | None:
    words = _LEAD.sub("", phrase.strip(" .,;"))
    if len(words) > _LONGEST or not _TELLING.search(words) or _ALL_FIGURES.search(words):
        return None
    if _ENGLISH_COUNT.fullmatch(words):
        return None
    # It takes a third of a second to import, and English text seldom gets this far.
    from dateparser.date import DateDataParser

    settings = {
        "RELATIVE_BASE": said.local().replace(tzinfo=None),
        "PREFER_DATES_FROM": "future" if tense is Tense.FUTURE else "past",
        "PARSERS": ["relative-time", "absolute-time"],
    }
    try:
        found = DateDataParser(languages=_LANGUAGES, settings=settings).get_date_data(words)
        return Unit[found.period.upper()].around(found.date_obj.date()).moment(said.zone) if found.date_obj else None
    except NO_SUCH_TIME:
        return None
