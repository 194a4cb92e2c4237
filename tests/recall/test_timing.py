import pytest

from support.shapes import claim, lives, names
from whilom.domain.moments import DAWN, FOREVER, parse_moment
from whilom.recall.timing import Order, read_timing
from whilom.v1 import reads_pb2

ASKED = parse_moment("2024-11-05T10:00:00Z")


def days(period):
    return period and tuple("" if at in (DAWN, FOREVER) else at.date().isoformat() for at in period)


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("Who led it in Q3?", ("2024-07-01", "2024-09-30")),
        ("What did she do last spring?", ("2024-03-01", "2024-05-31")),
        ("Who reigned from 1811 to 1827?", ("1811-01-01", "1827-12-31")),
        ("Who ran it before 2019?", ("", "2018-12-31")),
        ("Who ran it after May 2020?", ("2020-06-01", "")),
        ("Who has run it since 2020?", ("2020-01-01", "")),
        ("Who ran it after 2019 and before 2022?", ("2020-01-01", "2021-12-31")),
        ("Who won in 2019 and in 2021?", ("2019-01-01", "2021-12-31")),
        ("What did we do on Friday?", ("2024-11-01", "2024-11-01")),
        ("What will we do on Friday?", ("2024-11-08", "2024-11-08")),
        ("What did Will say in March?", ("2024-03-01", "2024-03-31")),
        ("What was cancelled due to snow in March?", ("2024-03-01", "2024-03-31")),
        ("Who directed 2001: A Space Odyssey?", None),
    ],
)
def test_a_period_counts_from_the_time_of_asking(question, period):
    assert days(read_timing(question, ASKED).period) == period


@pytest.mark.parametrize(
    ("question", "order", "asks_when", "event"),
    [
        ("Where did she first live?", Order.FIRST, False, None),
        ("What is her latest job?", Order.LATEST, False, None),
        ("When did she last fly?", Order.LATEST, True, None),
        ("What is her first name, and her last name?", None, False, None),
        ("What did she do in the first week of May 2023?", None, False, None),
        ("How long did the strike last?", None, True, None),
        ("Who led it when she joined?", None, False, "she joined"),
        ("When she joined, who led it?", None, False, "she joined"),
        ("Before the merger, who led it?", None, False, "the merger"),
        ("Who left after Will resigned?", None, False, "Will resigned"),
        ("Who owns First National, and who made The Last Emperor?", None, False, None),
        ("Since when has she led it?", None, True, None),
    ],
)
def test_orders_and_events_are_told_from_their_lookalikes(question, order, asks_when, event):
    timing = read_timing(question, ASKED)
    assert (timing.order, timing.asks_when, timing.clause and timing.clause.event) == (order, asks_when, event)


@pytest.fixture
def career(memory):
    homes = {"Porto": "2010", "Ghent": "2016", "Riga": "2020", "Oslo": "2024-04"}
    memory.assert_claims(
        [
            *(lives(place, valid_from=start, said_at=start) for place, start in homes.items()),
            claim("works_at", "job", person="Mira", employer="Halden", valid_from="2017-03", valid_to="2021-06"),
            claim("works_at", person="Bo", employer="Halden", valid_from="2011"),
        ]
    )
    return memory


def best_home(reply):
    return next(names(fact)[1] for fact in reply.facts if fact.predicate == "lives_in")


def test_the_time_in_a_question_picks_the_fact(career):
    career.add_episodes([{"id": "news", "text": "The firm grew. The merger closed on 3 May 2016, after long talks."}])
    career.wait()
    for question, home, dated_by in [
        ("Where did Mira live when she joined Halden?", "Ghent", "job"),
        ("Where did Mira live when she joined?", "Ghent", "job"),
        ("Where did Mira live when she left Halden?", "Riga", "job"),
        ("Where did Mira live before she moved to Ghent?", "Porto", None),
        ("Where did Mira live during the merger?", "Ghent", "news"),
        ("Where did Mira live two years before the merger?", "Porto", "news"),
        ("Where did Mira live before 2020?", "Ghent", ""),
        ("Where did Mira first live?", "Porto", ""),
        ("Where has Mira lived most recently?", "Oslo", ""),
        ("Where did Mira live before the flood?", "Oslo", ""),
    ]:
        reply = career.recall(question)
        assert best_home(reply) == home, question
        assert dated_by is None or reply.understood.dated_by == dated_by, question


def test_the_reply_says_what_was_understood(career):
    reply = career.recall("Where did Mira live last spring?", asked_at="2018-10-01")
    time = reply.understood
    assert (best_home(reply), time.phrase) == ("Ghent", "last spring")
    assert days((time.start_time.ToDatetime(), time.end_time.ToDatetime())) == ("2018-03-01", "2018-05-31")
    lasted = career.recall("How long did Mira work at Halden?")
    assert (lasted.facts[0].valid.text, lasted.understood.order) == ("2017-03 to 2021-06", reads_pb2.TIME_ORDER_DATED)
    assert not career.recall("Where does Mira live?").HasField("understood")


@pytest.mark.parametrize(
    ("bounds", "home", "replaced"), [({}, "Oslo", "Riga"), ({"said_by": "2017"}, "Ghent", "Porto")]
)
def test_a_fact_comes_with_what_it_replaced(career, bounds, home, replaced):
    fact = career.recall("Where does Mira live?", **bounds).facts[0]
    assert (names(fact)[1], [names(old)[1] for old in fact.replaced]) == (home, [replaced])


def test_passages_are_ranked_by_their_time(memory):
    trips = {"2021-03-02": "Lisbon", "2022-08-09": "Vienna", "2023-05-20": "Tallinn"}
    said = [
        {"id": city, "speaker": "Mira", "time": day, "text": f"Lovely trip to {city}."} for day, city in trips.items()
    ]
    memory.add_episodes(
        [
            *said,
            {"id": "Bergen", "speaker": "Mira", "time": "2023-01-01", "text": "Lovely trip to Bergen in July 2021."},
        ]
    )
    memory.wait()
    for question, city in [
        ("Where was Mira's first trip?", "Lisbon"),
        ("Where was Mira's latest trip?", "Tallinn"),
        ("Where was Mira's trip in August 2022?", "Vienna"),
        ("Where was Mira's trip in July 2021?", "Bergen"),
    ]:
        assert memory.recall(question).passages[0].episode_id == city, question


def test_words_of_time_are_not_searched_for_and_a_long_thread_is_many_conversations(memory):
    said = {
        "2023-02-01": "The checkout outage was caused by an expired certificate at Nimbus.",
        "2023-10-05": "We decided to drop the Android app.",
        "2023-11-01": "The merger closed today.",
        "2023-12-05": "The coffee machine broke last week.",
        "2024-04-18": "We decided to move the queue to Kafka.",
        "2024-05-02": "Ticket 12 from Ada Roth: the logo is blurry.",
        "2024-09-03": "The checkout outage was caused by a full disk.",
    }
    memory.add_episodes(
        [{"id": day, "time": day, "thread": "all", "speaker": "Bo", "text": text} for day, text in said.items()]
    )
    memory.wait()
    for question, day in [
        ("What did we decide last spring?", "2024-04-18"),
        ("What did we decide last year?", "2023-10-05"),
        ("What did we decide after the merger?", "2024-04-18"),
        ("What did we decide before the merger?", "2023-10-05"),
        ("What caused the latest checkout outage?", "2024-09-03"),
    ]:
        assert [each.episode_id for each in memory.recall(question, asked_at="2024-10-15", limit=1).passages] == [
            day
        ], question


def test_a_pronoun_in_an_event_means_someone_whom_the_question_names(memory):
    memory.add_episodes(
        [
            {"id": who, "text": f"It is said that {who} abdicated in {year}."}
            for who, year in [("Mira Holt", 1990), ("Bo Lind", 1980)]
        ]
    )
    assert memory.recall("Where was Mira Holt when she abdicated?").understood.dated_by == "Mira Holt"
