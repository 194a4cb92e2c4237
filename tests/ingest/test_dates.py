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
        ("early 2020", "2020-01..2020-06"),
        ("the start of 2020", "2020-01..2020-04"),
        ("late February 2024", "2024-02-16..2024-02-29"),
        ("early next week", "2024-06-17..2024-06-19"),
        ("next 3 days", "2024-06-13..2024-06-15"),
        ("less than a week from today", "2024-06-12..2024-06-19"),
        ("two weeks from now", "2024-06-26"),
        ("about two weeks from now", "2024-06-24..2024-06-30"),
        ("two Mondays ago", "2024-06-03"),
        ("nineteen hundred and five", "1905"),
        ("one thousand eight hundred and twelve", "1812"),
        ("tomorrow at quarter to 12 pm", "2024-06-13T11:45:00+01:00"),
        ("3 working days ago", "2024-06-07"),
        ("Wed 3/4/24", "2024-04-03"),
        ("Mon 3/4/24", "2024-03-04"),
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
        ("in two weeks", None, "2024-06-26", "2024-06-26"),
        ("over the next two days", None, "2024-06-13..2024-06-14", "2024-06-13..2024-06-14"),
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
        *("03/04/2024", "3/4", "Fri 3/4/24", "Sat 1/7/23", "from 2018 to 2020"),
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
        ("from 3/4 to 25/4", PAST, ("2024-04-03", "2024-04-25")),
        ("3/4/23 - 4/25/23", PAST, ("2023-03-04", "2023-04-25")),
        ("from 3/4 to 5/6", PAST, None),
        ("the twenty-tens", PAST, None),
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
        ("I had corn on the cob today; more by COB Friday.", ["today", "by COB Friday"]),
        ("We met two weekends ago, and on New Year's Day.", ["two weekends ago", "on New Year's Day"]),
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
        "We print in 3D, on Christmas cards, for the year-end report.",
        "Sales grew a quarter to 8 million over the next five years.",
        "We meet once a week on Friday.",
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


@pytest.mark.parametrize(
    ("phrase", "said", "end"),
    [
        ("the past three days", "2024-06-12T10:30", "2024-06-12T10:30Z"),
        ("earlier this year", "2024-06-12T10:30", "2024-06-12T10:30Z"),
        ("within two days", "2024-06-12T10:30", "2024-06-14T10:30Z"),
        ("the past three days", "2024-06-12", "2024-06-13T00:00Z"),
        ("earlier this month", "2024-06-01T00:00", "2024-06-02T00:00Z"),
    ],
)
def test_a_stretch_counted_from_now_stops_at_this_time_of_day(phrase: str, said: str, end: str) -> None:
    moment = resolve_date(phrase, parse_moment(said), PRESENT)
    assert moment
    assert (moment.end, moment.precision) == (datetime.fromisoformat(end), Precision.DAY)


@pytest.mark.parametrize(
    ("phrase", "tense", "expected"),
    [
        ("tmrw morning", FUTURE, "2024-06-13"),
        ("yday", PAST, "2024-06-11"),
        ("tonite", FUTURE, "2024-06-12"),
        ("2moro", FUTURE, "2024-06-13"),
        ("by EOD", FUTURE, "2024-06-12"),
        ("by EOD Friday", FUTURE, "2024-06-14"),
        ("COB tomorrow", FUTURE, "2024-06-13"),
        ("by EOM", FUTURE, "2024-06-30"),
        ("by year-end", FUTURE, "2024-12-31"),
        ("by end of day tomorrow", FUTURE, "2024-06-13"),
        ("first thing Monday", FUTURE, "2024-06-17"),
        ("this coming Sat", FUTURE, "2024-06-15"),
        ("next Thurs @ 2pm", FUTURE, "2024-06-20T14:00:00+01:00"),
        ("Fri 6/14", FUTURE, "2024-06-14"),
        ("Tue 2/7", FUTURE, "2024-07-02"),
        ("Mon, 17 Jun 2024 09:00:00 +0200", FUTURE, "2024-06-17T08:00:00+01:00"),
        ("Jun 3, 2024 at 4:12 PM", PAST, "2024-06-03T16:12:00+01:00"),
        ("tomorrow 10ish", FUTURE, "2024-06-13"),
        ("half past three tomorrow afternoon", FUTURE, "2024-06-13T15:30:00+01:00"),
        ("Thursday lunchtime", FUTURE, "2024-06-13"),
        ("noon tomorrow", FUTURE, "2024-06-13T12:00:00+01:00"),
        ("tomorrow 9am CT", FUTURE, "2024-06-13T15:00:00+01:00"),
        ("in 20 mins", FUTURE, "2024-06-12T10:50:00+01:00"),
        ("2h ago", PAST, "2024-06-12T08:30:00+01:00"),
        ("3d ago", PAST, "2024-06-09"),
        ("6 mos ago", PAST, "2023-12"),
        ("a fortnight ago", PAST, "2024-05-27..2024-06-02"),
        ("a year ago today", PAST, "2023-06-12"),
        ("a week on Friday", FUTURE, "2024-06-21"),
        ("in 3 business days", FUTURE, "2024-06-17"),
        ("the night before last", PAST, "2024-06-10"),
        ("day after tmrw", FUTURE, "2024-06-14"),
        ("earlier today", PAST, "2024-06-12"),
        ("later tonight", FUTURE, "2024-06-12"),
        ("this past weekend", PAST, "2024-06-08..2024-06-09"),
        ("over the weekend", PAST, "2024-06-08..2024-06-09"),
        ("two weekends ago", PAST, "2024-06-01..2024-06-02"),
        ("w/c 24 June", FUTURE, "2024-06-24..2024-06-30"),
        ("week ending 21 June", FUTURE, "2024-06-15..2024-06-21"),
        ("sometime next wk", FUTURE, "2024-06-17..2024-06-23"),
        ("mid-July", FUTURE, "2024-07-11..2024-07-20"),
        ("mid to late August", FUTURE, "2024-08-11..2024-08-31"),
        ("no later than July 5th", FUTURE, "2024-07-05"),
        ("Sept '22", PAST, "2022-09"),
        ("Q1'25", FUTURE, "2025-01..2025-03"),
        ("3Q23", PAST, "2023-07..2023-09"),
        ("summer of '19", PAST, "2019-06..2019-08"),
        ("back in Feb", PAST, "2024-02"),
        ("this time last year", PAST, "2023-06"),
        ("YTD", PAST, "2024-01-01..2024-06-12"),
        ("on Christmas Eve", PAST, "2023-12-24"),
        ("last Christmas", PAST, "2023-12-25"),
        ("New Year's Day", FUTURE, "2025-01-01"),
        ("the 1st of the month", FUTURE, "2024-07-01"),
        ("Mon-Wed next week", FUTURE, "2024-06-17/2024-06-19"),
        ("July 8th-12th", FUTURE, "2024-07-08/2024-07-12"),
        ("Friday 2-3:30pm", FUTURE, "2024-06-14T14:00:00+01:00/2024-06-14T15:30:00+01:00"),
        ("Jan-Mar 2023", PAST, "2023-01/2023-03"),
        ("the other day", PAST, None),
        ("5/6/24", PAST, None),
        ("Weds afternoon next week", FUTURE, "2024-06-19"),
        ("by close of play Thursday", FUTURE, "2024-06-13"),
        ("last Tues night", PAST, "2024-06-11"),
        ("a couple days ago", PAST, "2024-06-10"),
        ("in a fortnight", FUTURE, "2024-06-26"),
        ("end of Q3", FUTURE, "2024-09"),
        ("Aug 1st", FUTURE, "2024-08-01"),
        ("the weekend of July 6", FUTURE, "2024-07-06..2024-07-07"),
        ("on or before 30 June", FUTURE, "2024-06-30"),
        ("18 months ago", PAST, "2022-12"),
        ("this arvo", FUTURE, "2024-06-12"),
        ("tomorrow AM", FUTURE, "2024-06-13"),
        ("Monday at 14h30", FUTURE, "2024-06-17T14:30:00+01:00"),
        ("10 days from now", FUTURE, "2024-06-22"),
        ("since last Nov", PAST, "2023-11"),
        ("Sat 22nd", FUTURE, "2024-06-22"),
        ("as of 1 Jan 2024", PAST, "2024-01-01"),
        ("prior to March 2020", PAST, "2020-03"),
        ("circa 2010", PAST, "2010"),
        ("next Mon at 9.30am", FUTURE, "2024-06-17T09:30:00+01:00"),
        ("3 yrs back", PAST, "2021"),
        ("in an hour or so", FUTURE, "2024-06-12T11:30:00+01:00"),
        ("midweek next week", FUTURE, "2024-06-18..2024-06-20"),
        ("towards the end of the month", FUTURE, "2024-06-16..2024-06-30"),
        ("yesterday evening around 7", PAST, "2024-06-11T19:00:00+01:00"),
        ("Friday (June 21)", FUTURE, "2024-06-21"),
        ("winter 2022/23", PAST, "2022-12..2023-02"),
        ("20-24 May", PAST, "2024-05-20/2024-05-24"),
        ("now through Sunday", FUTURE, "2024-06-12T10:30:00+01:00/2024-06-16"),
        ("asap", FUTURE, None),
    ],
)
def test_as_typed_in_chat_and_mail(phrase: str, tense: Tense, expected: str | None) -> None:
    ends = resolve_period(phrase, SAID, tense) or [resolve_date(phrase, SAID, tense)]
    assert ("/".join(filter(None, map(shown, ends))) or None) == expected


def test_a_length_with_its_start_is_a_period():
    assert list(map(str, resolve_period("a week starting tomorrow", SAID, FUTURE))) == ["2024-06-13", "2024-06-19"]
