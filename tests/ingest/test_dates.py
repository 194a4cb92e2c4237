"""Time phrases, said on Wednesday 12 June 2024 at half past ten in Lisbon unless a test says otherwise."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whilom.domain.moments import Moment, Precision, parse_moment, spell
from whilom_ingest.dates import find_dates, resolve_date, resolve_period
from whilom_ingest.dates.vocabulary import ANCHORS, LINKS, word_list
from whilom_ingest.drafts import Tense

PAST, PRESENT, FUTURE = Tense.PAST, Tense.PRESENT, Tense.FUTURE
SAID = parse_moment("2024-06-12T10:30", "Europe/Lisbon")


def shown(moment: Moment | None) -> str | None:
    """Its first and last day, month or year, or just one if they are the same."""
    if moment is None:
        return None
    last = spell(moment.last, moment.precision, moment.zone)
    return last if last == str(moment) else f"{moment}..{last}"


@pytest.mark.parametrize("tense", Tense)
@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("now", "2024-06-12T10:30:00+01:00"),
        ("currently", "2024-06-12T10:30:00+01:00"),
        ("Today.", "2024-06-12"),
        ("this morning", "2024-06-12"),
        ("last night", "2024-06-11"),
        ("the day before yesterday", "2024-06-10"),
        ("the day after tomorrow", "2024-06-14"),
        ("last Fri", "2024-06-07"),
        ("last Wednesday", "2024-06-05"),
        ("next Tuesday", "2024-06-18"),
        ("Thursday last week", "2024-06-06"),
        ("last week", "2024-06-03..2024-06-09"),
        ("last weekend", "2024-06-08..2024-06-09"),
        ("the week before last", "2024-05-27..2024-06-02"),
        ("late last week", "2024-06-06..2024-06-09"),
        ("last month", "2024-05"),
        ("last quarter", "2024-01..2024-03"),
        ("last summer", "2023-06..2023-08"),
        ("last winter", "2023-12..2024-02"),
        ("next spring", "2025-03..2025-05"),
        ("three years ago", "2021"),
        ("about a year and a half ago", "2022-12"),
        ("a couple of weeks ago", "2024-05-27..2024-06-02"),
        ("half an hour ago", "2024-06-12T10:00:00+01:00"),
        ("a week from Monday 1 July 2024", "2024-07-08"),
        ("in the past ten days", "2024-06-02..2024-06-12"),
        ("earlier this month", "2024-06-01..2024-06-12"),
        ("since 2015", "2015"),
        ("back in '98", "1998"),
        ("nineteen eighty-four", "1984"),
        ("the 1990s", "1990..1999"),
        ("the late 1980s", "1986..1989"),
        ("the 19th century", "1800..1899"),
        ("early 2020", "2020-01..2020-04"),
        ("mid-March 2021", "2021-03-11..2021-03-20"),
        ("Q3 2024", "2024-07..2024-09"),
        ("the second half of last year", "2023-07..2023-12"),
        ("by the end of the year", "2024-12-31"),
        ("the last Friday of August 2023", "2023-08-25"),
        ("the 3rd of last month", "2024-05-03"),
        ("the first three months of 2022", "2022-01..2022-03"),
        ("the final two weeks of April 2023", "2023-04-17..2023-04-30"),
        ("the Friday before last", "2024-05-31"),
        ("the Sunday after 9 May 2023", "2023-05-14"),
        ("year to date", "2024-01-01..2024-06-12"),
        ("sometime in 2021-W05", "2021-02-01..2021-02-07"),
        ("17/Mar/2022", "2022-03-17"),
        ("20220317", "2022-03-17"),
        ("2 May 2016", "2016-05-02"),
        ("Monday, May 2nd, 2016", "2016-05-02"),
        ("02-May-16", "2016-05-02"),
        ("2016-05-02", "2016-05-02"),
        ("25/12/2024", "2024-12-25"),
        ("12/25/2024", "2024-12-25"),
        ("Friday the 14th", "2024-06-14"),
        ("tomorrow at 3pm", "2024-06-13T15:00:00+01:00"),
        ("9:15 a.m. tomorrow", "2024-06-13T09:15:00+01:00"),
        ("tomorrow at 3pm UTC", "2024-06-13T16:00:00+01:00"),
        ("tonight at 8", "2024-06-12T20:00:00+01:00"),
        ("last night at 2am", "2024-06-12T02:00:00+01:00"),
        ("tomorrow at 8", "2024-06-13"),
        ("2024-01-05T09:30:00+02:00", "2024-01-05T07:30:00Z"),
    ],
)
def test_words_that_settle_the_time(phrase: str, expected: str, tense: Tense) -> None:
    assert shown(resolve_date(phrase, SAID, tense)) == expected


@pytest.mark.parametrize(
    ("phrase", "past", "present", "future"),
    [
        ("in March", "2024-03", "2024-03", "2025-03"),
        ("in June", "2024-06", "2024-06", "2024-06"),
        ("on Friday", "2024-06-07", "2024-06-14", "2024-06-14"),
        ("on Wednesday", "2024-06-05", "2024-06-12", "2024-06-19"),
        ("May 2nd", "2024-05-02", "2024-05-02", "2025-05-02"),
        ("29 February", "2024-02-29", "2024-02-29", "2028-02-29"),
        ("on the 31st", "2024-05-31", "2024-05-31", "2024-07-31"),
        ("until the end of June", "2023-06-30", "2024-06-30", "2024-06-30"),
        ("the third quarter", "2023-07..2023-09", "2024-07..2024-09", "2024-07..2024-09"),
        ("this December", "2023-12", "2024-12", "2024-12"),
        ("for three years", "2021", "2021", "2027"),
        ("for the past six months", "2023-12", "2023-12", "2024-06-12T10:30:00+01:00"),
        ("in two weeks", None, "2024-06-24..2024-06-30", "2024-06-24..2024-06-30"),
        ("at 4pm", "2024-06-11T16:00:00+01:00", "2024-06-12T16:00:00+01:00", "2024-06-12T16:00:00+01:00"),
    ],
)
def test_the_tense_settles_the_rest(phrase: str, past: str | None, present: str, future: str) -> None:
    assert [shown(resolve_date(phrase, SAID, tense)) for tense in Tense] == [past, present, future]


@pytest.mark.parametrize("tense", Tense)
@pytest.mark.parametrize(
    "phrase",
    [
        *("", "recently", "soon", "one day", "2", "a while ago", "years ago", "for years", "at first"),
        *("every Monday", "on Mondays", "when I was a kid", "in the morning", "9000", "24/7", "3.14"),
        *("30 February", "29 February 2023", "2024-13-01", "tomorrow at 25:00", "9999 years ago"),
        *("03/04/2024", "3/4", "from 2018 to 2020"),
    ],
)
def test_what_is_not_one_sure_time_is_nothing(phrase: str, tense: Tense) -> None:
    assert resolve_date(phrase, SAID, tense) is None


@pytest.mark.parametrize(
    ("said", "zone", "phrase", "start", "end"),
    [
        ("2024-06-12T23:30Z", "Asia/Tokyo", "yesterday", "2024-06-11T15:00Z", "2024-06-12T15:00Z"),
        ("2024-03-30T12:00Z", "Europe/Lisbon", "tomorrow", "2024-03-31T00:00Z", "2024-03-31T23:00Z"),
        ("2024-03-31T02:30Z", "Europe/Lisbon", "two hours ago", "2024-03-31T00:30Z", "2024-03-31T00:30Z"),
        ("2024-01-20T12:00Z", "UTC", "this winter", "2023-12-01T00:00Z", "2024-03-01T00:00Z"),
    ],
)
def test_the_calendar_is_the_speakers(said: str, zone: str, phrase: str, start: str, end: str) -> None:
    moment = resolve_date(phrase, parse_moment(said, zone), PRESENT)
    assert moment
    assert (moment.start, moment.end) == (datetime.fromisoformat(start), datetime.fromisoformat(end))
    assert moment.zone == zone


@pytest.mark.parametrize(
    ("phrase", "tense", "expected"),
    [
        ("from 2018 to 2020", PAST, ("2018", "2020")),
        ("2018-2020", PAST, ("2018", "2020")),
        ("2018\N{EN DASH}19", PAST, ("2018", "2019")),
        ("between May and June 2021", PAST, ("2021-05", "2021-06")),
        ("from November to February 2021", PAST, ("2020-11", "2021-02")),
        ("from 3 to 5 March", PAST, ("2024-03-03", "2024-03-05")),
        ("from 3 to 5 March", FUTURE, ("2025-03-03", "2025-03-05")),
        ("March 3-5, 2022", PAST, ("2022-03-03", "2022-03-05")),
        ("from April to September", PRESENT, ("2024-04", "2024-09")),
        ("from April to September", PAST, ("2023-04", "2023-09")),
        ("from 2019 to present", PRESENT, ("2019", "2024-06-12T10:30:00+01:00")),
        ("tomorrow from 2 to 4pm", FUTURE, ("2024-06-13T14:00:00+01:00", "2024-06-13T16:00:00+01:00")),
        ("for two weeks from 1 July", FUTURE, ("2024-07-01", "2024-07-14")),
        ("from 8 to 12 next month", FUTURE, ("2024-07-08", "2024-07-12")),
        ("from 2020 to 2018", PAST, None),
        ("from 3 to 5", PAST, None),
        ("2016-05-02", PAST, None),
        ("2011-12", PAST, None),
        ("May and June", PAST, None),
    ],
)
def test_periods(phrase: str, tense: Tense, expected: tuple[str, str] | None) -> None:
    period = resolve_period(phrase, SAID, tense)
    assert (period and tuple(map(shown, period))) == expected


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("I have lived here since 2015, and met Ana last Fri.", ["since 2015", "last Fri"]),
        ("April left in May, 20 people stayed.", ["in May"]),
        ("what changed in march?", ["in march"]),
        ("In 2019 sales fell for three months.", ["In 2019", "for three months"]),
        ("We ship on Oct. 3rd, 2025 at 9am and rest the day after.", ["on Oct. 3rd, 2025 at 9am"]),
        ("Who ran it between May and June 2021?", ["between May and June 2021"]),
        ("Pump 17 failed yesterday, before Q3 2024.", ["yesterday", "before Q3 2024"]),
        ("I saw her last week about last year's budget.", ["last week", "last year"]),
        ("She was treasurer (2018-2020) until two years ago.", ["2018-2020", "until two years ago"]),
        ("It is due on the 21st, or by Friday.", ["on the 21st", "by Friday"]),
    ],
)
def test_phrases_are_found_with_their_prepositions(text: str, phrases: list[str]) -> None:
    assert [text[found.start : found.end] for found in find_dates(text, SAID, PAST)] == phrases


def test_what_is_found_has_both_its_ends() -> None:
    period, day = find_dates("She chaired it from 2018 to 2020 and left yesterday.", SAID, PAST)
    assert (shown(period.first), shown(period.last)) == ("2018", "2020")
    assert day.first == day.last
    assert day.first.precision is Precision.DAY


@pytest.mark.parametrize(
    "text",
    [
        "This may help, and they march on. May I ask?",
        "Pump 17 may fail, and the log in may too.",
        "June wrote to April, and got a letter from May.",
        "It has been quiet since April Okafor left.",
        "It cost 9,000 euros for 2000 units in room 2019.",
        "It came in 2000 boxes and went from 1900 to 2000 euros.",
        "When I last sat in the sun I read the Sun.",
        "We meet every Monday at 3pm, on the 3rd floor.",
        "It was his last year, and the last day of school.",
        "Use version 2024.10.15 from example.org/2020/05/17/notes.",
        "They won 21-15, with 3/4 of the team in their 30s.",
        "The spring broke after the fall.",
        "It is dated 31 February 2024, or 29 Feb 2023, or 03/04/2024.",
        "I train for two hours a day.",
        "We sailed through the last two weeks of term.",
    ],
)
def test_look_alikes_are_not_found(text: str) -> None:
    assert find_dates(text, SAID, PAST) == []


@pytest.mark.parametrize("junk", ["9" * 50_000, "1-" * 25_000, "in the last 2 of " * 2_000, " " * 50_000])
def test_long_junk_is_no_date(junk: str) -> None:
    assert resolve_date(junk, SAID, PAST) is None
    assert resolve_period(junk, SAID, PAST) is None
    assert find_dates(junk, SAID, PAST) == []


NUMBERS = word_list("0 1 2nd 29 31st 99 0000 0001 2020 9999 90s q4 12/31 9999-12-31 0001-01-01t00:00 23:59 twenty")
PHRASES = st.lists(st.sampled_from(sorted(ANCHORS | LINKS)) | st.sampled_from(NUMBERS), max_size=6).map(" ".join)
INSTANTS = st.datetimes(timezones=st.just(UTC)) | st.sampled_from(
    [datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)]
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    text=PHRASES | st.text(max_size=30),
    said=st.builds(Moment.instant, INSTANTS, st.sampled_from(["UTC", "Pacific/Kiritimati", "-12:00"])),
    tense=st.sampled_from(Tense),
)
def test_nothing_raises(text: str, said: Moment, tense: Tense) -> None:
    moment = resolve_date(text, said, tense)
    assert moment is None or moment.start <= moment.end
    period = resolve_period(text, said, tense)
    assert period is None or period[0].start <= period[1].last
    assert all(0 <= found.start < found.end <= len(text) for found in find_dates(text, said, tense))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("2019/sep/01", "2019-09-01"),
        ("2016H2", "2016-07..2016-12"),
        ("2023Q4", "2023-10..2023-12"),
        ("2016 - 11", "2016-11"),
        ("the month of September", "2024-09"),
        ("the twenty-tens", "2010..2019"),
        ("less than two weeks from today", "2024-06-12..2024-06-26"),
    ],
)
def test_rarer_spellings(phrase, expected):
    assert shown(resolve_date(phrase, SAID, FUTURE)) == expected


def test_a_length_with_its_start_is_a_period():
    assert list(map(str, resolve_period("a week starting tomorrow", SAID, FUTURE))) == ["2024-06-13", "2024-06-19"]
