"""Judges whether words that could name a time do so where they stand in running text."""

import re
from dataclasses import dataclass

from whilom_ingest.dates.phrases import LEAD
from whilom_ingest.dates.vocabulary import FEAST, MONTH, MONTHS, SEASON, UNIT, UNITS, WEEKDAY, WEEKDAYS, word_set
from whilom_ingest.dates.words import Word

_EVERYDAY_WORDS = word_set("may march mar sat sun wed")
_GIVEN_NAMES = word_set("april may june august jan jun mar sun")
_FUNCTION_WORDS = word_set(
    """and or but so when while because as if then with without at to for in on from by after before until
    i we you he she they it the a my our there that this was is"""
)
_LABELS = word_set(
    """room rooms page pages pp no number version v release build port ports ext extension model flight
    order invoice ticket line lines unit item items id code tel phone"""
)
_MEASURES = word_set(
    """percent people men women staff units items pieces copies times words pages points steps rows users
    customers employees euro euros dollar dollars pounds yen eur usd gbp k m km kg g mg ml mm cm mb gb ms
    rpm miles metres meters feet tons tonnes litres liters calories degrees seconds minute hour day week
    month year % $ € £"""
)
_RECURRENCE = word_set("every each any per other once twice times")
_DETERMINERS = word_set("a my his its our their your 1th")
_FEAST_NAMES = word_set("good black cyber easter palm ash")

_STRONG = word_set("in since until during")
_BOUNDS = _STRONG | {"before", "after", "through", "as", "starting", "between"}
_ANY = _BOUNDS | {"on", "at", "by", "from", "for", "over", "around"}
_FOR_DAYS = word_set("on since until by from before after as starting")
_DEADLINES = word_set("by until before at")
_NEEDED_PREPOSITIONS = [
    (re.compile(pattern), prepositions)
    for pattern, prepositions in [
        (r"\d\d00", _BOUNDS),
        (r"\d{4}|'\d\d|year \d{4}", _ANY - {"on", "at", "over"}),
        (MONTH, _ANY - {"on", "at"}),
        (rf"(?:the )?(?:{SEASON})", _STRONG | {"over"}),
        (r"(?:the |my |our )?weekend", _ANY),
        (FEAST, _FOR_DAYS | {"at", "over"}),
        (r"eo[dwmqy]|cob|(?:the )?(?:month|quarter|year)(?: -)? end", _DEADLINES),
        (r"(?:the )?\dth quarter|h\d|week \d+|the \d0s", _BOUNDS | {"by", "for"}),
        (r"the \d+th|\d\d?/\d\d?|\d\d?([-.])\d\d?\1\d\d", _FOR_DAYS),
        (r"\d{8}", _FOR_DAYS - {"from", "by"}),
        (r"\d{4}[-/](?:0?\d|1[0-2])|\d\d?[-/]\d{4}", _ANY),
        (r"\d\d?:\d\d(?::\d\d)?|noon|midnight", _FOR_DAYS | {"at", "around"}),
        (rf"the (?:last|next) (?:{UNIT})", _STRONG | {"over", "for"}),
        (rf"the \d+|\d\d?-\d\d?|\d+s|(?:the )?\dth (?:{WEEKDAY})|the (?:{MONTH}|{WEEKDAY})", frozenset()),
        (r".+ later|(?:the )?(?:previous|following) .+|(?:last|next|this) day", frozenset()),
    ]
]
_YEARS_ONLY = re.compile(r"(?:between )?(\d{4})(?:(?:-| \S+ )\d{2,4})?")
_RANKS_ONLY = re.compile(r"(?:between )?(?:the )?\d+th(?: \S+ (?:the )?\d+th)?")
_OPEN_TO_OF = re.compile(rf"(?:the )?(?:(?:last|next|\dth)(?: \w+){{1,2}}|{SEASON}|weekend)")
_OFTEN_A_MODIFIER = re.compile(r"christmas|halloween|[wmqy]td")
_YEAR_NEXT = re.compile(r",? (?:19|20)\d\d\b")
_LIKELY_YEARS = range(1700, 2151)
_ATTACHED_BEFORE = re.compile(r"(?:[\w$€£#@/\\=+]|\w[-.:])\Z")
_ATTACHED_AFTER = re.compile(r"[\w%@\\]|[./]\w|-\d")


@dataclass(frozen=True, slots=True)
class Candidate:
    """Words that resolve to a time, with their neighbours."""

    text: str
    words: list[Word]
    phrase: str
    before: Word
    after: Word
    """Like `before`, it is empty at the edge of the text."""

    @property
    def core(self) -> str:
        """The phrase without its prepositions."""
        rest = self.phrase
        while lead := LEAD.match(rest):
            rest = rest[lead.end() :]
        return rest

    @property
    def prepositions(self) -> set[str]:
        return set(self.phrase.removesuffix(self.core).split()) | ({"between"} & {self.words[0].text})

    def written(self, word: Word) -> str:
        return self.text[word.start : word.end]

    @property
    def ends_its_phrase(self) -> bool:
        return not self.after.text.isalpha() or self.after.text in _FUNCTION_WORDS


def is_habitual(candidate: Candidate) -> bool:
    """Such a phrase names no one time, and nor does any part of it."""
    return candidate.before.text in _RECURRENCE and not candidate.prepositions


def names_a_time(candidate: Candidate) -> bool:
    doubts = (
        _lacks_its_preposition,
        _is_part_of_a_token,
        _is_a_quantity,
        _is_an_everyday_word,
        _is_a_name,
        _belongs_to_something_else,
        _is_part_of_an_impossible_date,
    )
    return not any(doubt(candidate) for doubt in doubts)


def _lacks_its_preposition(candidate: Candidate) -> bool:
    core = candidate.core
    needed = next((needed for pattern, needed in _NEEDED_PREPOSITIONS if pattern.fullmatch(core)), None)
    return needed is not None and not needed & candidate.prepositions


def _is_part_of_a_token(candidate: Candidate) -> bool:
    start, end = candidate.words[0].start, candidate.words[-1].end
    return bool(
        _ATTACHED_BEFORE.search(candidate.text, max(start - 2, 0), start) or _ATTACHED_AFTER.match(candidate.text, end)
    )


def _is_a_quantity(candidate: Candidate) -> bool:
    first, last, after = candidate.words[0], candidate.words[-1], candidate.after
    if first.text[0].isdigit() and candidate.before.text in _LABELS:
        return True
    if last.text[-1].isdigit() and after.text in _MEASURES and last.text[0].isdigit():
        return True
    if _RANKS_ONLY.fullmatch(candidate.core):
        return not candidate.ends_its_phrase or not candidate.written(last)[0].isdigit()
    if years := _YEARS_ONLY.fullmatch(candidate.core):
        counts_things = after.text.endswith("s") and not candidate.ends_its_phrase
        return int(years[1]) not in _LIKELY_YEARS or (counts_things and last.text.endswith(("00", "50")))
    return False


def _is_an_everyday_word(candidate: Candidate) -> bool:
    doubtful = [
        word
        for word in candidate.words
        if (written := candidate.written(word)).lower() in _EVERYDAY_WORDS and not written.istitle()
    ]
    if not doubtful or re.search(r"\d{4}$", candidate.phrase):
        return False
    if doubtful[-1].text in WEEKDAYS:
        return not any(word.text in MONTHS for word in candidate.words)
    introduced = bool(candidate.prepositions) or candidate.words[0].text in ("last", "next", "early", "late")
    return not introduced or (doubtful[-1] == candidate.words[-1] and not candidate.ends_its_phrase)


def _is_a_name(candidate: Candidate) -> bool:
    written, following = candidate.written(candidate.words[-1]), candidate.written(candidate.after)
    if len(candidate.words) == 1 and candidate.core in WEEKDAYS:
        return not written.lower().endswith("day") or candidate.before.text in _FEAST_NAMES
    if len(candidate.words) == 1 and written.istitle() and written.isalpha():
        return candidate.before.text.isalpha() and candidate.written(candidate.before)[0].isupper()
    if written.lower() not in _GIVEN_NAMES or candidate.core != candidate.words[-1].text:
        return False
    has_surname = following.istitle() and not candidate.ends_its_phrase
    is_introduced = candidate.prepositions & (_BOUNDS | {"on"})
    return has_surname or candidate.after.text == "'" or candidate.before.text == "named" or not is_introduced


def _belongs_to_something_else(candidate: Candidate) -> bool:
    """As in "his last year", "the last day of school" and "now that you ask"."""
    before, after = candidate.before.text, candidate.after.text
    if candidate.phrase == "now":
        return after == "that" or (after == "," and not before.isalpha())
    if _OFTEN_A_MODIFIER.fullmatch(candidate.core):
        return not candidate.ends_its_phrase
    if after == "of" and _OPEN_TO_OF.fullmatch(candidate.core):
        return True
    if candidate.phrase.startswith(("for ", "in ")) and candidate.words[-1].text in UNITS:
        return after in ("old", "a", "per", "each", "every")
    opening = candidate.words[0].text
    if opening in ("last", "next", "cob") or candidate.phrase.startswith("1th thing"):
        return before in _DETERMINERS or before == "the"
    return opening in WEEKDAYS and before in _DETERMINERS


def _is_part_of_an_impossible_date(candidate: Candidate) -> bool:
    if candidate.words[0].text in MONTHS and re.fullmatch(r"\d\d(?:th)?", candidate.before.text):
        return True
    has_month = any(word.text in MONTHS for word in candidate.words)
    has_day = any(re.fullmatch(r"\d\d?(?:th)?", word.text) for word in candidate.words)
    return has_month and has_day and bool(_YEAR_NEXT.match(candidate.text, candidate.words[-1].end))
