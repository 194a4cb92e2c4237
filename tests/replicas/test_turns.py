"""Spaces take turns in the queue, and workers take turns at housekeeping."""

import pytest

from support.queue import take_next
from support.scripted_model import error, three_words
from support.shapes import eventually, lives
from whilom.domain.jobs import Stage
from whilom.graph import housekeeping, ingestion, jobs, spaces
from whilom.graph.cypher import Query
from whilom.graph.line import Line


@pytest.fixture
def queue(replicas, services, new_name):
    def queue(count, backfill=False):
        space = replicas["direct"].client.space(name := new_name())
        for first in range(0, count, 10):
            notes = [{"text": f"Note{number} is here."} for number in range(first, min(first + 10, count))]
            space.add_episodes(notes, backfill=backfill)
        return name

    return queue


def served(database, turns):
    line = Line(database, Stage.EMBED)
    return [lease for _ in range(turns) for lease in take_next(database, Stage.EMBED, line=line)]


@pytest.mark.parametrize("backfill", [False, True])
def test_a_long_queue_gets_one_turn_in_each_round_and_keeps_its_order(database, queue, backfill):
    names = [queue(count, backfill) for count in (20, 2, 2)]
    leases = served(database, 8)
    order = [lease.space.name for lease in leases]
    assert (sorted(order[:3]), sorted(order[3:6]), order[6:]) == (sorted(names), sorted(names), names[:1] * 2)
    assert [lease.job_id[-1] for lease in leases if lease.space.name == names[0]] == list("0123")


def test_live_messages_go_first_but_cannot_stop_a_backfill(database, queue):
    queue(3, backfill=True)
    queue(20)
    assert [lease.is_backfill for lease in served(database, 18)] == ([False] * 8 + [True]) * 2


def test_jobs_that_are_retried_together_take_turns_too(database, queue):
    failed = queue(10)
    space = database.read(lambda tx: spaces.find_space(tx, failed))
    ends = [(lease, jobs.Release(jobs.JobState.FAILED)) for lease in served(database, 10)]
    database.write(lambda tx: jobs.release(tx, ends))
    assert database.write(lambda tx: ingestion.requeue(tx, space, [jobs.JobState.FAILED])) == 10
    later = queue(1)
    assert {lease.space.name for lease in served(database, 2)} == {failed, later}


def test_a_turn_reads_no_more_of_a_long_line_than_of_a_short_one(database, queue):
    def hits(plan):
        return plan["dbHits"] + sum(map(hits, plan.get("children", ())))

    def cost():
        query = jobs._QUERIES["first_in_line"].replace("\n", " PROFILE ", 1)
        found = database._driver.execute_query(query, rows=[["embed:", "embed;"]], passed_over=[], limit=2)
        return hits(found.summary.profile)

    queue(5)
    short = cost()
    queue(60, backfill=True)
    assert 0 < cost() <= short


def test_a_retry_through_another_replica_ends_a_workers_wait_on_quota(services, model, space):
    model.always(error(429, retry_after="600"))
    services.with_model(model)
    space.remember("Mira keeps bees.")
    eventually(lambda: space.status().ingestion.waiting_on_quota)
    model.script = three_words
    space.retry()
    assert space.wait(timeout=60).ingestion.done == 1


def test_patrols_take_turns_and_reach_every_space_a_stretch_at_a_time(replicas, services, database, new_name):
    names = [new_name() for _ in range(3)]
    old, crashed, calm = map(replicas["direct"].client.space, names)
    for space, time in ((old, "2001"), (calm, "")):
        space.update(retention_days=30)
        space.remember("Mira keeps bees.", time=time)
    crashed.assert_claims([lives("Porto")])
    database.write(lambda tx: tx.run(Query("MATCH (s:Space {name: $name}) SET s.revision = 0"), name=names[1]))
    (count,) = next(database.stream(Query("MATCH (s:Space) RETURN count(s)"))).values()
    found = [housekeeping.patrol(database, 0, 1) for _ in range(count + 1)]
    assert [space.name for each in found for space in each.unpublished] == [names[1]]
    assert [space.name for each in found for space in each.with_old_episodes] == [names[0]]
    assert housekeeping.patrol(database, 600, 1) is None
