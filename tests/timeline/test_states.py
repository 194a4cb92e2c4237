"""The rules for states. Years stand for instants, and every case must hold in every order."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whilom.domain.claims import Kind
from whilom.domain.facts import EndRule
from whilom.domain.moments import parse_moment
from whilom.timeline import Telling, derive_states


def moment(time):
    return time and parse_moment(f"{time}-01-01T00:00:00Z" if isinstance(time, int) else time)


def told(value, said, start=None, end=None, ongoing=False, ends=None, position=0):
    name = f"{value}@{said}:{start}:{end}:{ongoing}:{ends}"
    return Telling(name, value, moment(said), position, moment(start), moment(end), ongoing, moment(ends))


def years(tellings):
    return [
        (s.statement, s.period.start.at.year, s.period.end and s.period.end.at.year) for s in derive_states(tellings)
    ]


CASES = {
    "newer value ends older": ([told("a", 2001), told("b", 2004)], [("a", 2001, 2004), ("b", 2004, None)]),
    "late report slots in": (
        [told("a", 2001), told("c", 2007), told("b", 2009, start=2004)],
        [("a", 2001, 2004), ("b", 2004, 2007), ("c", 2007, None)],
    ),
    "late ongoing report overrides": (
        [told("a", 2001), told("c", 2007), told("b", 2009, start=2004, ongoing=True)],
        [("a", 2001, 2004), ("b", 2004, None)],
    ),
    "return is a second fact": (
        [told("a", 2001), told("b", 2002), told("a", 2003)],
        [("a", 2001, 2002), ("b", 2002, 2003), ("a", 2003, None)],
    ),
    "repeat is one fact": ([told("a", 2001), told("a", 2005)], [("a", 2001, None)]),
    "same start said later corrects": ([told("a", 2002, 2001), told("b", 2003, 2001)], [("b", 2001, None)]),
    "later in thread wins a tie": ([told("z", 2001, position=0), told("a", 2001, position=1)], [("a", 2001, None)]),
    "later start wins a tie": (
        [told("z", 2020, 2001, 2006), told("a", 2020, 2004, 2009)],
        [("z", 2001, 2004), ("a", 2004, 2009)],
    ),
    "loose claim does not resume": (
        [told("a", 2001), told("b", 2009, 2003, 2004)],
        [("a", 2001, 2003), ("b", 2003, 2004)],
    ),
    "loose claim stops for a losing rival": (
        [told("a", 2020, start=2001), told("b", 2010, 2005, 2006)],
        [("a", 2001, 2005), ("b", 2005, 2006)],
    ),
    "firm claim resumes": (
        [told("a", 2008, 2001, ongoing=True), told("b", 2009, 2003, 2004)],
        [("a", 2001, 2003), ("b", 2003, 2004), ("a", 2004, None)],
    ),
    "end closes": ([told("a", 2001), told("a", 2005, ends=2003)], [("a", 2001, 2003)]),
    "end later in the same instant calls it off": ([told("a", 2001), told("a", 2001, ends=2001, position=1)], []),
    "end alone gives nothing": ([told("a", 2005, ends=2003)], []),
    "end spares a rival": ([told("a", 2001), told("b", 2005, ends=2003)], [("a", 2001, None)]),
    "end spares a later spell": (
        [told("a", 2001), told("a", 2006), told("a", 2009, ends=2003)],
        [("a", 2001, 2003), ("a", 2006, None)],
    ),
    "later firm word beats an end": (
        [told("a", 2003, ends=2003), told("a", 2005, 2001, ongoing=True)],
        [("a", 2001, None)],
    ),
    "end cuts a term short": ([told("a", 2001, end=2009), told("a", 2004, ends=2004)], [("a", 2001, 2004)]),
    "end at the moment an ongoing claim was said stops it": (
        [told("a", 2005, 2001, ongoing=True), told("a", 2009, 2003, 2005)],
        [("a", 2001, 2005)],
    ),
    "part of a period does not shorten it": (
        [told("a", 2010, 2001, 2008), told("a", 2011, 2003, 2004)],
        [("a", 2001, 2008)],
    ),
    "plan is called off": (
        [told("a", 2001), told("b", 2003, start=2009), told("b", 2004, ends=2004)],
        [("a", 2001, None)],
    ),
    "touching periods join": ([told("a", 2020, 2001, 2003), told("a", 2020, 2003, 2005)], [("a", 2001, 2005)]),
}


@pytest.mark.parametrize(("tellings", "expected"), CASES.values(), ids=CASES)
def test_rule(tellings, expected):
    for order in permutations(tellings):
        assert years(order) == expected


COARSE = {
    "end includes its period": ([told("a", "2024-01-10", "2011", "2013")], [("a", "2011 to 2013")]),
    "end with no start": ([told("a", "2024-01-10", end="2013")], [("a", "at least 2013")]),
    "end yields to a rival's start": (
        [told("b", "2015-01-01", "2013-06"), told("a", "2016-01-01", "2011", "2013")],
        [("a", "2011 to 2013"), ("b", "since 2013-06")],
    ),
    "end with no start yields wholly": (
        [told("b", "2015-01-01", "2013"), told("a", "2016-01-01", end="2013")],
        [("b", "since 2013")],
    ),
}


@pytest.mark.parametrize(("tellings", "expected"), COARSE.values(), ids=COARSE)
def test_coarse_bound(tellings, expected):
    for order in permutations(tellings):
        assert [(s.statement, s.period.describe(Kind.STATE)) for s in derive_states(order)] == expected


def test_coarse_start_follows_what_was_firm_in_its_period():
    first, second = derive_states([told("a", "2013-04-01", "2011", ongoing=True), told("b", "2013-09-01", "2013")])
    assert first.period.end.at == second.period.start.at
    assert second.period.start.at.date().isoformat() == "2013-04-01"


def test_a_fact_cites_its_supports_and_what_ended_it():
    once, again, rival, end = told("a", 2001), told("a", 2002), told("b", 2003), told("b", 2005, ends=2004)
    first, second = derive_states([once, again, rival, end])
    assert (first.supports, first.ended_by, first.end_rule) == (
        {once.claim, again.claim},
        rival.claim,
        EndRule.SUPERSEDED,
    )
    assert (second.supports, second.ended_by, second.end_rule) == ({rival.claim}, end.claim, EndRule.ENDED)


def test_repeating_the_successor_does_not_change_what_ended_a_fact():
    rival = told("b", 2004, start=2003)
    assert derive_states([told("a", 2001), rival, told("b", 2005, start=2003)])[0].ended_by == rival.claim


TIMES = st.sampled_from([*range(2001, 2007), "2002", "2003", "2003-06", "2004-06-15"])


@st.composite
def any_telling(draw):
    value, said, form = draw(st.sampled_from("abc")), draw(TIMES), draw(st.sampled_from(["open", "period", "ends"]))
    if form == "ends":
        return told(value, said, ends=draw(TIMES))
    if form == "open":
        return told(value, said, draw(st.none() | TIMES), ongoing=draw(st.booleans()))
    start, end = sorted([draw(TIMES), draw(TIMES)], key=lambda time: moment(time).start)
    return told(value, said, draw(st.sampled_from([start, None])), end)


@given(st.lists(any_telling(), max_size=7, unique_by=lambda telling: telling.claim), st.randoms(use_true_random=False))
def test_facts_are_order_free_supported_and_never_overlap(tellings, random):
    stretches = derive_states(tellings)
    assert derive_states(random.sample(tellings, len(tellings))) == stretches
    for stretch, following in zip(stretches, [*stretches[1:], None], strict=False):
        assert stretch.supports
        assert {t.statement for t in tellings if t.claim in stretch.supports} == {stretch.statement}
        assert not stretch.period.end or stretch.period.start.at < stretch.period.end.at
        assert not following or stretch.period.end.at <= following.period.start.at
