"""The queue under a model that fails, through the real `openai` client."""

import json
import threading

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from support.queue import take_next
from support.scripted_model import content, error, fact, facts, three_words
from support.shapes import eventually, names, sources
from whilom.domain.jobs import JobState, Stage
from whilom.graph import jobs
from whilom.v1 import operations_pb2 as pb


def health(services, name):
    with grpc.insecure_channel(services.address) as channel:
        status = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=name)).status
    return health_pb2.HealthCheckResponse.ServingStatus.Name(status)


def test_f1_a_refused_request_is_a_visible_failure_that_a_retry_mends(model, llm_memory, services):
    model.always(error(400, "schema not supported"))
    llm_memory.remember("Mira keeps bees.")
    assert llm_memory.wait().ingestion.failed == 1
    status = llm_memory.status()
    assert status.degraded
    assert "schema not supported" in status.ingestion.examples[0].reason
    eventually(lambda: (health(services, ""), health(services, "whilom.ingestion")) == ("SERVING", "NOT_SERVING"))
    assert len(model.calls) == 1
    model.script = three_words
    assert llm_memory.retry().queued == 1
    llm_memory.wait()
    assert [names(each) for each in llm_memory.facts()] == [["Mira", "bees"]]
    assert not llm_memory.status().degraded


def test_f2_one_failure_stops_nothing_else(model, llm_memory):
    model.script = lambda call: error(500) if "Bo" in call.texts[0] else three_words(call)
    llm_memory.add_episodes([{"id": who, "text": f"{who} keeps bees."} for who in ("Al", "Bo", "Cy")])
    llm_memory.wait()
    llm_memory.remember("Di keeps bees.")
    llm_memory.wait()
    assert sorted(names(each)[0] for each in llm_memory.facts()) == ["Al", "Cy", "Di"]
    (failed,) = llm_memory.jobs(states=[pb.JOB_STATE_FAILED])
    assert (list(failed.episode_ids), failed.attempts) == (["Bo"], 5)


def test_f4_no_facts_is_a_state_of_its_own_and_the_text_stays_usable(model, llm_memory):
    model.always(facts())
    llm_memory.remember("The shed code is 4471.", id="note")
    ingestion = llm_memory.wait().ingestion
    assert (ingestion.no_facts, ingestion.done, ingestion.failed) == (1, 0, 0)
    assert "no fact" in ingestion.examples[0].reason
    assert llm_memory.recall("shed code").passages[0].episode_id == "note"
    model.always(facts(fact("The shed code is 4471.", "has_code", thing="shed", code=("value", "4471"))))
    assert (llm_memory.retry().queued, llm_memory.retry(include_no_facts=True).queued) == (0, 1)
    llm_memory.wait()
    assert [each.values[0].text for each in llm_memory.facts()] == ["4471"]


def test_f5_a_rate_limit_is_honoured_and_costs_one_more_call(model, llm_memory):
    people = [f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    text = f"{', '.join(people)} like tea."
    model.in_turn(error(429, retry_after="2"), facts(*(fact(text, "likes", person=who, thing="tea") for who in people)))
    llm_memory.remember(text)
    llm_memory.wait()
    refused, answered = model.calls
    assert answered.time - refused.time >= 2
    assert sorted((names(each)[0], each.evidence_count) for each in llm_memory.facts()) == [(who, 1) for who in people]


def test_f7_an_exhausted_quota_is_shown_and_stops_neither_start_nor_reads(model, services, name):
    memory = services.with_model(model).space(name)
    memory.remember("Mira keeps bees.")
    memory.wait()
    services.stop()
    model.always(error(429, "insufficient_quota", retry_after="600"))
    memory = services.with_model(model).space(name)
    memory.remember("Oren repairs clocks.")
    (job,) = eventually(lambda: list(memory.jobs(states=[pb.JOB_STATE_WAITING_ON_QUOTA])))
    assert "insufficient_quota" in job.reason
    assert (job.HasField("retry_time"), job.attempts) == (True, 0)
    assert [names(each) for each in memory.facts()] == [["Mira", "bees"]]
    assert "clocks" in memory.recall("mending watches").passages[0].text
    model.script = three_words
    memory.retry()
    assert memory.wait(timeout=60).ingestion.done == 2


def test_a_refused_key_is_named_and_never_repeated(model, services, name):
    model.script = lambda call: error(401 if "Al" in call.texts[0] else 400, f"bad key {call.headers['authorization']}")
    memory = services.with_model(model, llm_api_key="sk-very-secret").space(name)
    memory.add_episodes([{"text": "Al keeps bees."}, {"text": "Bo keeps bees."}])
    memory.wait()
    first, second = memory.jobs()
    assert "refused the key" in first.reason
    assert "WHILOM_LLM_API_KEY" in first.reason
    assert "secret" not in first.reason + second.reason


@pytest.mark.parametrize(
    ("bad", "attempts"),
    [
        (content(""), 3),
        (content("I cannot."), 2),
        (content('{"type": "object", "properties": {}}'), 2),
        (content('{"facts": [{}]}'), 2),
        (error(503), 3),
    ],
    ids=["empty", "prose", "schema echoed", "fields missing", "overloaded"],
)
def test_a_bad_reply_is_tried_again_and_never_taken_for_no_facts(model, llm_memory, bad, attempts):
    model.in_turn(bad, bad)
    llm_memory.remember("Oren repairs clocks.")
    assert llm_memory.wait().ingestion.done == 1
    (job,) = llm_memory.jobs()
    assert (job.attempts, job.input_tokens) == (attempts, 300 if bad.status == 200 else 100)


def test_a_repair_is_part_of_its_attempt_and_of_its_cost(model, llm_memory):
    model.in_turn(content("Oren repairs clocks, I see."))
    llm_memory.remember("Oren repairs clocks.")
    llm_memory.wait()
    (job,) = llm_memory.jobs()
    assert (job.claims, job.attempts, job.input_tokens, job.output_tokens) == (1, 1, 200, 20)


def test_a_prompt_too_long_for_the_server_splits_the_window(model, llm_memory):
    too_long = error(400, "the request exceeds the available context size, try increasing it")
    model.script = lambda call: too_long if len(call.lines) > 2 else three_words(call)
    people = ["Al", "Bo", "Cy", "Di", "Ed"]
    llm_memory.add_episodes([{"id": who, "thread": "t", "text": f"{who} keeps bees."} for who in people])
    assert llm_memory.wait().ingestion.done == 1
    assert sorted((names(each)[0], *sources(each)) for each in llm_memory.facts()) == [(who, who) for who in people]


def test_f11_reasoning_and_a_fence_around_the_json_are_passed_over(model, llm_memory):
    reply = json.dumps({"facts": [fact("Oren repairs clocks.", "repairs", who="Oren", what="clocks")]})
    model.always(content(f"<think>hm {{ </think>\n```json\n{reply}\n```"))
    llm_memory.remember("Oren repairs clocks.")
    assert llm_memory.wait().ingestion.claims == 1


def test_a_truncated_reply_splits_the_window(model, llm_memory):
    model.script = lambda call: (
        content('{"facts": [', "length") if len(call.texts) > 1 or "Cy" in call.texts[0] else three_words(call)
    )
    llm_memory.add_episodes([{"id": who, "thread": "t", "text": f"{who} keeps bees."} for who in ("Al", "Bo")])
    llm_memory.remember("Cy keeps bees.")
    llm_memory.wait()
    assert sorted(sources(each) for each in llm_memory.facts()) == [["Al"], ["Bo"]]
    split, hopeless = llm_memory.jobs()
    assert (split.state, split.input_tokens, hopeless.state) == (pb.JOB_STATE_DONE, 300, pb.JOB_STATE_FAILED)
    assert "token limit" in hopeless.reason


def test_what_a_truncated_reply_had_finished_is_kept_and_the_rest_is_asked_for(model, llm_memory):
    def cut_short(call):
        whole = three_words(call).body["choices"][0]["message"]["content"]
        return content(whole[:-30], "length") if len(call.texts) == 4 else three_words(call)

    model.script = cut_short
    people = ["Al", "Bo", "Cy", "Di"]
    llm_memory.add_episodes([{"id": who, "thread": "t", "text": f"{who} keeps bees."} for who in people])
    llm_memory.wait()
    assert sorted(sources(each) for each in llm_memory.facts()) == [[who] for who in people]
    assert model.calls[1].texts == ["Cy keeps bees.", "Di keeps bees."]


def test_one_malformed_fact_is_dropped_and_the_others_are_kept(model, llm_memory):
    good = fact("Al keeps bees.", "keeps", who="Al", what="bees")
    model.always(facts({**good, "status": "perhaps"}, {name: value for name, value in good.items() if name != "end"}))
    llm_memory.remember("Al keeps bees.")
    ingestion = llm_memory.wait().ingestion
    assert (ingestion.claims, ingestion.dropped, len(model.calls)) == (1, 1, 1)


def test_a_model_that_hangs_or_is_absent_fails_with_the_setting_to_change(model, services, name):
    released = threading.Event()
    model.script = lambda call: released.wait(30) and facts()
    for overrides, setting in (
        ({"llm_timeout_seconds": 0.1}, "TIMEOUT"),
        ({"llm_base_url": f"https{model.url[4:]}"}, "BASE_URL"),
    ):
        memory = services.with_model(model, job_attempts=1, **overrides).space(name)
        (job_id,) = memory.remember(f"Al sets {setting}.").receipts[0].job_ids
        memory.wait()
        assert setting in next(job.reason for job in memory.jobs() if job.id == job_id)
        services.stop()
    released.set()


def test_a_dead_workers_job_is_taken_over_and_it_cannot_commit_when_it_wakes(model, services, database, name):
    model.always(error(429, retry_after="0.2"))
    memory = services.with_model(model).space(name)
    memory.remember("Mira keeps bees.")
    eventually(lambda: memory.status().ingestion.waiting_on_quota)
    services.stop()
    (stalled,) = eventually(lambda: take_next(database, Stage.EXTRACT, seconds=0.3))
    model.script = three_words
    memory = services.with_model(model).space(name)
    assert memory.wait(timeout=60).ingestion.done == 1
    assert database.write(lambda tx: jobs.release(tx, [(stalled, jobs.Release(JobState.FAILED))])) == [None]
    assert [job.state for job in memory.jobs()] == [pb.JOB_STATE_DONE]


def test_a_slow_call_keeps_its_lease(model, services, name):
    model.script = lambda call: threading.Event().wait(2.5) or three_words(call)
    memory = services.with_model(model, job_lease_seconds=1).space(name)
    memory.remember("Mira keeps bees.")
    assert (memory.wait().ingestion.done, len(model.calls)) == (1, 1)
