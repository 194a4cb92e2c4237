"""Whoever asks gets an answer, whatever the thing that is asked about does."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

from support.shapes import eventually
from support.watching import PATIENCE
from whilom.domain.errors import Reason, WhilomError
from whilom.telemetry.sampler import Pace, Sampler

PATIENT = Pace(rest=0, wait=PATIENCE, patience=PATIENCE)


def test_an_answer_is_no_older_than_its_question():
    truth = [0]
    with Sampler(lambda: truth[0], PATIENT) as sampler:
        for truth[0] in range(1, 20):
            assert sampler.fresh() == truth[0]


def test_a_crowd_causes_no_more_readings_than_the_pace_allows():
    count = itertools.count(1)
    with Sampler(count.__next__, Pace(rest=3600, wait=0.01, patience=PATIENCE)) as sampler:
        eventually(sampler.fresh)
        with ThreadPoolExecutor(32) as crowd:
            assert set(crowd.map(lambda _: sampler.fresh(), range(200))) == {1}


def test_a_failure_is_no_value_and_only_an_unexpected_one_is_logged(caplog):
    outcomes = iter([1, WhilomError(Reason.DATABASE_UNAVAILABLE, "down"), KeyError("bug"), 2])

    def read():
        if isinstance(outcome := next(outcomes), Exception):
            raise outcome
        return outcome

    with Sampler(read, PATIENT) as sampler:
        assert [sampler.fresh() for _ in range(4)] == [1, None, None, 2]
    assert [each.exc_info[0] for each in caplog.records if each.name.endswith("sampler")] == [KeyError]


def test_a_reading_that_never_ends_does_not_stop_later_ones():
    released, count = threading.Event(), itertools.count()
    with Sampler(lambda: next(count) or released.wait(), Pace(rest=0, wait=0.01, patience=0.05)) as sampler:
        assert eventually(sampler.fresh) is not True
        released.set()


def test_readings_that_hang_do_not_pile_up():
    released, begun = threading.Event(), []
    with Sampler(lambda: begun.append(1) or released.wait(), Pace(rest=0, wait=PATIENCE, patience=0.01)) as sampler:
        assert [sampler.fresh() for _ in range(20)] == [None] * 20
        assert eventually(lambda: len(begun) == 4)
        released.set()
        assert eventually(sampler.fresh)
