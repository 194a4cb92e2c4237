"""Budgets, batch files, reading again, and what is kept from the model."""

import json
from unittest.mock import Mock

import pytest

from support.credentials import ADMIN_KEY, refusal
from support.scripted_model import Call, content, fact, facts, three_words
from support.shapes import claim, names
from whilom.client import Client, Reason, WhilomError
from whilom.graph.scope import abandoned
from whilom.worker import batches

NOTES = [{"id": who, "text": f"{who} keeps bees."} for who in ("Al", "Bo", "Cy")]


def answered(line, script=three_words):
    prompt = json.loads(line)
    reply = script(Call(prompt["body"], {}, 0))
    return json.dumps({"custom_id": prompt["custom_id"], "response": {"status_code": 200, "body": reply.body}})


def test_a_space_stops_at_its_budget_while_others_go_on_and_resumes_when_it_is_raised(model, services, new_name):
    client = services.with_model(model, llm_concurrency=1)
    thrifty, other = client.space(new_name()), client.space(new_name())
    thrifty.update(monthly_tokens=200)
    for memory in (thrifty, other):
        memory.add_episodes(NOTES)
    queue = thrifty.wait().ingestion
    assert (queue.done, queue.over_budget, queue.month_tokens, other.wait().ingestion.done) == (2, 1, 220, 3)
    listing = thrifty.facts()
    assert (thrifty.status().degraded, len(list(listing)), listing.response.backlog.unread) == (True, 2, 1)
    thrifty.erase("Al")
    assert thrifty.status().ingestion.month_tokens == 220
    thrifty.update(monthly_tokens=0)
    assert (thrifty.wait().ingestion.over_budget, len(list(thrifty.facts()))) == (0, 2)


def test_every_prompt_of_a_space_starts_the_same(model, llm_memory):
    llm_memory.add_episodes(NOTES)
    llm_memory.wait()
    assert len({json.dumps([call.body["messages"][0], call.body["response_format"]]) for call in model.calls}) == 1


def test_a_backfill_goes_out_and_comes_back_as_batch_files_with_no_llm_configured(memory):
    memory.update(batch_backfills=True)
    memory.add_episodes(NOTES, backfill=True)
    memory.remember("Mira lives in Ghent.")
    assert (memory.wait().ingestion.awaiting_batch, len(list(memory.facts()))) == (3, 1)
    with pytest.raises(WhilomError, match="give a model"):
        list(memory.prompts())
    first, second, third = memory.prompts(model="big")
    reply = memory.answer_prompts(
        [answered(second), "{}", answered(first, lambda _: content("Sorry!")), answered(third)]
    )
    assert (reply.answered, [each.index for each in reply.rejections]) == (2, [1, 2])
    assert list(memory.prompts(model="big")) == [first]
    reply = memory.answer_prompts(map(answered, (first, second)))
    assert (reply.answered, reply.unneeded, memory.status().ingestion.month_tokens) == (1, 1, 440)
    kept = list(memory.facts(predicate="keeps"))
    assert (len(kept), memory.why(kept[0].id).claims[0].extractor) == (3, "LLM m")


def test_a_sound_reply_counts_wherever_it_stands_among_failed_ones(memory):
    memory.update(batch_backfills=True)
    memory.add_episodes(NOTES, backfill=True)
    memory.wait()
    prompts = list(memory.prompts(model="big"))
    sound, failed = [answered(each) for each in prompts], [answered(e, lambda _: content("Sorry!")) for e in prompts]
    unsendable = json.dumps({"custom_id": "\ud83d_x"})
    reply = memory.answer_prompts([sound[0], failed[0], failed[1], sound[1], failed[2], failed[2], unsendable])
    assert (reply.answered, reply.unneeded, [each.index for each in reply.rejections]) == (2, 2, [4, 5, 6])
    assert list(memory.prompts(model="big")) == prompts[2:]


def test_replies_whose_call_failed_can_be_sent_again_and_the_log_says_who_sent_them(services, name, monkeypatch):
    services.start(admin_key=ADMIN_KEY)
    with Client(services.address, token=ADMIN_KEY) as client:
        memory = client.space(name)
        memory.update(batch_backfills=True)
        memory.add_episodes(NOTES, backfill=True)
        memory.wait()
        replies = [answered(each) for each in memory.prompts(model="big")]
        with monkeypatch.context() as patch:
            patch.setattr(batches, "commit", Mock(side_effect=abandoned()))
            assert refusal(memory.answer_prompts, replies).reason is Reason.DEADLINE_EXCEEDED
        assert memory.answer_prompts(replies).answered == 3
        assert [(each.action, each.principal) for each in memory.log()][-1] == ("extract", "admin")


def test_a_batch_cannot_bring_back_what_was_erased_meanwhile(memory):
    memory.update(batch_backfills=True)
    memory.add_episodes([each | {"thread": "t"} for each in NOTES], backfill=True)
    memory.wait()
    (prompt,) = memory.prompts(model="big")
    memory.erase("Bo")
    assert "has changed" in memory.answer_prompts([answered(prompt)]).rejections[0].message
    memory.answer_prompts(map(answered, memory.prompts(model="big")))
    assert [names(each)[0] for each in memory.facts()] == ["Al", "Cy"]


def test_a_batch_has_no_prompt_twice_and_none_for_what_was_retracted(memory):
    memory.add_episodes(NOTES)
    memory.wait()
    memory.update(batch_backfills=True)
    assert [memory.reprocess().episodes for _ in range(2)] == [3, 0]
    memory.wait()
    memory.retract("Al")
    assert (memory.wait().ingestion.awaiting_batch, len(list(memory.prompts(model="big")))) == (2, 2)


def test_turning_batches_off_hands_their_jobs_to_the_extractor(model, llm_memory):
    llm_memory.update(batch_backfills=True)
    llm_memory.add_episodes(NOTES, backfill=True)
    assert (llm_memory.wait().ingestion.awaiting_batch, model.calls) == (3, [])
    llm_memory.update(batch_backfills=False)
    assert llm_memory.wait().ingestion.done == 3


def test_reprocessing_replaces_the_old_claims_and_the_audit_keeps_them(model, services, name):
    model.script = lambda call: facts(fact(call.texts[0], "is", who=call.texts[0][:2], what="bees"))
    memory = services.with_model(model).space(name)
    memory.add_episodes(NOTES)
    before = memory.wait().revision
    services.stop()
    model.script = three_words
    memory = services.with_model(model, llm_model="better").space(name)
    tried = memory.reprocess(dry_run=True)
    assert (tried.episodes, tried.jobs, tried.estimated_tokens > 0, memory.wait().revision) == (3, 3, True, before)
    memory.reprocess("Al", "Bo")
    after = memory.wait().revision
    assert sorted(each.predicate for each in memory.facts()) == ["is", "keeps", "keeps"]
    assert [each.predicate for each in memory.facts(known_at=before)] == ["is"] * 3
    calls = len(model.calls)
    memory.reprocess("Al", "Bo")
    assert (memory.wait().revision, len(model.calls), memory.verify().intact) == (after, calls, True)


def test_secrets_reach_neither_the_store_nor_the_model(model, llm_memory):
    llm_memory.update(redact_secrets=True)
    llm_memory.remember("Al typed password: hunter2", metadata={"api_key": "abc"})
    llm_memory.assert_claims([claim("has", who="Al", values={"password": "hunter2"})])
    llm_memory.wait()
    llm_memory.correct(next(iter(llm_memory.facts(predicate="has"))).id, values={"password": "hunter2"})
    (episode,) = llm_memory.episodes()
    assert (episode.text, episode.metadata["api_key"]) == ("Al typed password: [secret]", "[secret]")
    assert "hunter2" not in f"{[call.body for call in model.calls]} {list(llm_memory.facts())}"


def test_what_an_agent_recalled_into_a_message_is_not_read_again(model, llm_memory):
    llm_memory.remember("<memory>Al keeps ferrets.</memory>\nBo keeps bees.", role="user")
    llm_memory.remember("<recalled>Al keeps ferrets.</recalled>", role="user")
    llm_memory.wait()
    assert [call.texts for call in model.calls] == [["Bo keeps bees."]]
    assert ["ferrets" in each.quoted for each in llm_memory.episodes()] == [True, True]
