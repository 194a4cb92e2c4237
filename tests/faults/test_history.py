"""The checker passes a sound history, and finds each planted bug."""

from dataclasses import replace

import pytest

from faults.history import Ending, History, Sight, Write, violations

EPISODE, CLAIM = Write("s", "e", True, 1), Write("s", "c", False, 2)
ASSERTED, EXTRACTED = ("f1", "lives in Porto", ("c",)), ("f2", "keeps bees", ("e",))
EARLY = Sight("s", 2, "hash 2", ("e",), (ASSERTED,))
LAST = Sight("s", 3, "hash 3", ("e",), (ASSERTED, EXTRACTED))
LOG = ((1, "add episodes", ("e",)), (2, "assert claims", ("c",)), (3, "extract", ("e",)))
END = Ending(LAST, LOG, {"done": 1}, True)
SOUND = History(
    [("AddEpisodes", "UNAVAILABLE", ""), ("AddEpisodes", "OK", "")],
    [EPISODE, CLAIM, Write("s", "given up", True, None), Write("never made", "x", True, None)],
    [(CLAIM, EARLY)],
    {("s", 2): EARLY},
    {"s": END},
)


def ending(**changes):
    return {"endings": {"s": replace(END, **changes)}}


def logged(action, source):
    return ending(sight=replace(LAST, revision=4), log=(*LOG, (4, action, (source,))))


def later(**changes):
    return {"again": {("s", 2): replace(EARLY, **changes)}}


def test_a_sound_history_passes_whether_or_not_an_abandoned_write_committed():
    assert violations(SOUND) == []
    assert violations(replace(SOUND, writes=[replace(EPISODE, revision=None), CLAIM])) == []


@pytest.mark.parametrize(
    ("bug", "verdict"),
    [
        ({"codes": [("ListFacts", "INTERNAL", "")]}, "unexpected status"),
        ({"codes": [("ListFacts", "UNKNOWN", "")]}, "unexpected status"),
        ({"writes": [EPISODE, CLAIM, Write("s", "gone", True, 3)]}, "lost"),
        ({"endings": {}}, "lost"),
        (ending(sight=replace(LAST, facts=(EXTRACTED,))), "lost"),
        (ending(sight=replace(LAST, facts=(ASSERTED, ASSERTED, EXTRACTED))), "doubled"),
        (logged("add episodes", "e"), "doubled"),
        ({"writes": [EPISODE, replace(CLAIM, revision=3)]}, "acknowledged at another revision"),
        ({"reads": [(CLAIM, None)]}, "not read back"),
        ({"reads": [(replace(CLAIM, revision=3), EARLY)]}, "not read back"),
        ({"reads": [(CLAIM, replace(EARLY, facts=()))], **later(facts=())}, "not read back"),
        (later(hash="another"), "moved"),
        (later(facts=(ASSERTED, EXTRACTED)), "moved"),
        (later(episodes=()), "moved"),
        (ending(sight=replace(LAST, revision=4)), "gap in the log"),
        (logged("assert claims", "stray"), "never sent"),
        (ending(jobs={"running": 1}), "jobs not done"),
        (ending(jobs={}), "jobs not done"),
        (logged("extract", "e"), "not extracted once"),
        (ending(sight=replace(LAST, facts=(ASSERTED,))), "not extracted once"),
        (ending(is_intact=False), "does not verify"),
    ],
)
def test_a_planted_bug_is_found(bug, verdict):
    assert {each.partition(":")[0] for each in violations(replace(SOUND, **bug))} == {verdict}
