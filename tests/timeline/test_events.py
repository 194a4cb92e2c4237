from whilom.domain.claims import Kind
from whilom.domain.moments import parse_moment
from whilom.timeline import Telling, derive_events


def told(name, said, start=None, ends=None):
    return Telling(name, "s", parse_moment(said), start=start and parse_moment(start), ends=ends and parse_moment(ends))


def derived(*tellings, identified=False):
    return [(s.period.describe(Kind.EVENT), sorted(s.supports)) for s in derive_events(tellings, identified)]


def test_claims_of_one_period_are_one_event():
    tellings = told("a", "2021", "2020-05"), told("b", "2022", "2020-05"), told("c", "2022", "2020-07")
    assert derived(*tellings) == [("2020-05", ["a", "b"]), ("2020-07", ["c"])]


def test_an_undated_event_is_placed_when_it_was_reported():
    assert derived(told("a", "2021-03-04")) == [("reported 2021-03-04", ["a"])]


def test_an_identified_event_is_rescheduled_but_not_by_an_undated_mention():
    tellings = told("a", "2020", "2023-01"), told("b", "2021", "2023-06"), told("c", "2022")
    assert derived(*tellings, identified=True) == [("2023-06", ["a", "b", "c"])]


def test_an_end_cancels_only_what_had_not_begun():
    plan = told("plan", "2020", "2023-01")
    assert derived(plan, told("off", "2021", ends="2021")) == []
    assert derived(plan, told("late", "2024", ends="2024")) == [("2023-01", ["plan"])]


def test_a_cancelled_event_can_be_planned_again():
    tellings = told("a", "2020", "2023-01"), told("off", "2021", ends="2021"), told("b", "2022", "2023-01")
    assert derived(*tellings) == [("2023-01", ["a", "b"])]
