from datetime import UTC, datetime, timedelta

from support.credentials import refusal
from support.shapes import claim, names
from whilom.client import Reason


def ago(days):
    return (datetime.now(UTC) - timedelta(days)).isoformat()


def likes(thing, days, id=None):
    return claim("likes", id, person="Mira", thing=thing, said_at=ago(days))


def liked(memory, **keywords):
    return {names(each)[-1]: each for each in memory.recall("What does Mira like?", **keywords).facts}


def test_feedback_and_repetition_move_results_and_change_no_fact(memory):
    memory.assert_claims([likes("tea", 1, "tea"), likes("cocoa", 1), likes("coffee", 1)])
    before, stored = liked(memory), [(each.id, each.text) for each in memory.facts()]
    best, middle, last = before
    memory.feedback(before[last].id, "helped")
    revision = memory.feedback([before[best].id], "Wrong").revision
    after = liked(memory)
    assert list(after) == [last, middle, best]
    assert (after[last].standing.helped, after[best].standing.wrong, after[middle].score) == (
        1,
        1,
        before[middle].score,
    )
    assert list(liked(memory, known_at=1)) == list(before)
    context = memory.context("What does Mira like?")
    assert (best in context.text, [each.reason for each in context.left_out]) == (False, ["reported to be wrong"])
    assert ([(each.id, each.text) for each in memory.facts()], memory.verify().revision) == (stored, revision)

    memory.assert_claims([likes(middle, 0)])
    assert liked(memory, explain=True)[middle].score_parts["repeated"] > 0
    assert refusal(memory.feedback, ["nothing"], "helped").reason is Reason.SOURCE_NOT_FOUND
    assert "give one of helped, wrong" in str(refusal(memory.feedback, ["tea"], "good"))


def test_what_is_not_confirmed_fades_from_recall_and_never_from_the_audit(memory):
    old = [likes(f"tea number {n}", 100) for n in range(30)]
    memory.assert_claims([*old, likes("cocoa", 5), likes("pears", 45), likes("pears", 44), likes("figs", 45)])
    memory.assert_claims([likes("plums", 100), likes("dates", 100)])
    memory.add_episodes(
        [{"id": f"d{days}", "text": f"The tide table for berth {days}.", "time": ago(days)} for days in (5, 99, 100)]
    )
    memory.wait()
    by_name = {names(each)[-1]: each.id for each in memory.facts()}
    memory.feedback([by_name["plums"], "d99"], "pin")
    memory.feedback(by_name["dates"], "helped")
    memory.update(fade_days=30)

    assert liked(memory, limit=4).keys() == {"cocoa", "pears", "plums", "dates"}
    parts = {name: each.score_parts.get("fading", 0) for name, each in liked(memory, explain=True).items()}
    assert parts["pears"] < parts["cocoa"] < parts["plums"] == 0
    assert {each.episode_id for each in memory.recall("tide table").passages} == {"d5", "d99"}
    assert "figs" not in memory.context(user="Mira").text
    for keywords in ({"with_faded": True}, {"all_time": True}):
        assert "figs" in liked(memory, limit=50, **keywords)
    assert len(list(memory.facts(about="Mira"))) == len(list(memory.history(about="Mira"))) == len(by_name)
    memory.feedback([by_name["plums"]], "unpin")
    assert "plums" not in liked(memory)
    assert "--faded" in memory.recall("Who won the cup final in Lima?", floor=0.9).hint


def test_a_pinned_episode_keeps_its_facts_through_a_retraction_and_back(memory):
    memory.update(fade_days=30)
    memory.remember("Mira likes tea.", id="m", time="2020")
    memory.wait()
    assert not liked(memory)
    memory.feedback("m", "pin")
    memory.retract("m")
    memory.restore("m")
    assert liked(memory)["tea"].standing.pinned


def test_feedback_goes_with_the_content_that_it_was_about(memory, traces):
    memory.remember("The gate code is on the fridge.", id="quillhaven")
    memory.feedback("quillhaven", "wrong")
    assert memory.recall("gate code").passages[0].standing.wrong == 1
    memory.remember("The gate code is in the drawer.", id="quillhaven")
    assert not memory.recall("gate code").passages[0].HasField("standing")
    memory.feedback("quillhaven", "helped")
    standing = memory.recall("gate code").passages[0].standing
    assert (standing.helped, standing.wrong) == (1, 0)
    memory.erase("quillhaven")
    assert (traces("quillhaven"), memory.verify().intact) == ([], True)
