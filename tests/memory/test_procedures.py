import json

import pytest
import yaml

from support.credentials import refusal
from support.scripted_model import content, facts
from support.shapes import claim, lives
from whilom.agent.procedures.writing import as_skill, as_yaml, read_procedure
from whilom.client import Reason
from whilom.v1.procedures_pb2 import TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN

REFUND = """
name: Refund
description: Give money back.
steps:
  - id: ask
    do: Ask for the receipt (or the order number).
    next:
      - {to: pay, when: paid(payer: ?who, amount: ?sum)}
      - to: decline
        if: there is no receipt (of any kind)
  - id: pay
    do: |
      Pay it back.
      # Not a heading
    knowledge: Refunds take 3 days.
    when:
      match: paid(payer: ?who, amount: ?sum)
      where: ?sum < 100 EUR
    end: yes
  - {id: Decline, do: Say no kindly.}
"""


def paid(amount):
    return claim("paid", "p", payer="Mira", payee="Shop", values={"amount": amount})


def test_a_procedure_reads_back_from_its_yaml_and_is_a_skill():
    procedure = read_procedure(REFUND)
    assert read_procedure(as_yaml(procedure)) == read_procedure(json.dumps(procedure.fields())) == procedure
    _, front, body = as_skill(procedure).split("---\n")
    assert yaml.safe_load(front) == {"name": "refund", "description": "Give money back."}
    assert [line for line in body.splitlines() if line.startswith("#")] == [
        "# refund",
        "## ask",
        "## pay",
        "## decline",
    ]
    assert "Next: **pay**, if paid(payer: ?who, amount: ?sum); or **decline**, if there is no receipt" in body
    plain = read_procedure("Name: tea\r\nSteps:\r\n- Boil water\r\n- Pour")
    assert [(each.id, [b.to for b in plain.branches(each.id)]) for each in plain.steps] == [("1", ["2"]), ("2", [])]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("[{id: a, do: x, next: b}]", "'a' leads to 'b', which is no step"),
        ("[{id: a, do: x, end: true}, {id: b, do: y}]", "no step leads to 'b'"),
        ("[{id: a, do: x}, {id: A, do: y}]", "two steps have the id 'a'"),
        ("[{id: a, do: x, nxt: a}]", "did you mean 'next'"),
        ("[{id: a, do: x, when: 'likes(a, b, c)'}]", "cannot read the pattern"),
        ("[{id: a, do: x, when: 'likes(a, b).'}]", "cannot read the pattern"),
        ("[{id: a, do: x, next: []}, {id: b, do: y}]", "no step leads to 'b'"),
        ("[]", "steps"),
    ],
)
def test_a_broken_procedure_is_refused_with_its_cause(steps, cause):
    assert cause in str(refusal(read_procedure, f"name: p\nsteps: {steps}"))


def test_a_condition_is_false_only_where_the_facts_say_otherwise(memory):
    memory.assert_claims(
        [lives("Ghent"), paid("40 EUR"), claim("likes", person="Mira", thing="tea", valid_from="2020", valid_to="2021")]
    )
    wanted = [
        ("lives_in(Mira, Ghent)", TRUTH_TRUE),
        ("lives_in(person: Mira, place: Porto)", TRUTH_FALSE),
        ("lives_in(Oren, Porto)", TRUTH_UNKNOWN),
        ("likes(Mira, tea)", TRUTH_FALSE),
        ("likes(Mira, cocoa)", TRUTH_UNKNOWN),
        ("not likes(Mira, cocoa)", TRUTH_TRUE),
        ("not lives_in (Mira, Ghent)", TRUTH_FALSE),
        ("not livs_in(Mira, Ghent)", TRUTH_UNKNOWN),
        ("not lives_in(who: Mira, where: Ghent)", TRUTH_UNKNOWN),
        ("not owns(Mira, ?thing)", TRUTH_TRUE),
        ("{match: paid(payer: ?who, amount: ?n), where: ?n < 100 EUR}", TRUTH_TRUE),
        (["lives_in(?who, Ghent)", "not paid(payer: ?who)"], TRUTH_FALSE),
        (["lives_in(?who, Ghent)", "owns(?who, ?thing)"], TRUTH_UNKNOWN),
        ({"match": "paid(payer: Mira, amount: ?n)", "where": "?n > 10 EUR"}, TRUTH_TRUE),
        ({"match": "paid(payer: Mira, amount: ?n)", "where": "?n > 50 EUR"}, TRUTH_FALSE),
        ({"match": "paid(payer: Mira, amount: ?n)", "where": "?n > 50 USD"}, TRUTH_UNKNOWN),
        ({"match": "lives_in(Mira, Ghent) as ?t", "where": "overlaps(?t, '2024..2020')"}, TRUTH_UNKNOWN),
        ("Mira is cross (again)", TRUTH_UNKNOWN),
        ("", TRUTH_TRUE),
    ]
    for number, (when, _) in enumerate(wanted):
        memory.set_rule(f"r{number:02}", "Do it.", when=when)
    assert [(when, rule.applies) for (when, _), rule in zip(wanted, memory.rules(), strict=True)] == wanted
    assert "?x" in str(refusal(memory.set_rule, "bad", "Do it.", when={"match": "likes(?a, ?b)", "where": "?x > 1"}))
    memory.set_rule("r00", "")
    assert refusal(memory.set_rule, "r00", "").reason is Reason.MEMO_NOT_FOUND


def test_each_thread_keeps_its_place_and_an_impossible_move_is_refused(memory, client, copy_of):
    memory.set_procedure(REFUND)
    run = memory.advance("t1", start="refund").run
    assert [(each.step, each.possible) for each in run.next] == [("pay", TRUTH_UNKNOWN), ("decline", TRUTH_UNKNOWN)]
    memory.advance("t2", start="refund")
    memory.assert_claims([paid("400 EUR")])
    assert memory.get_run("t1").run.next[0].possible == TRUTH_FALSE
    assert "Next: decline, if there is no receipt" in memory.context(thread="t1").text
    for step, cause in (("pay", "the facts say otherwise"), ("ask", "it leads to pay, decline")):
        error = refusal(memory.advance, "t1", step)
        assert (error.reason, cause in str(error)) == (Reason.IMPOSSIBLE_MOVE, True)
    memory.assert_claims([paid("40 EUR")])
    memory.set_procedure({"name": "refund", "steps": ["Something else."]})
    run = memory.advance("t1", "pay").run
    assert (list(run.path), list(run.knowledge), list(run.next)) == (["ask", "pay"], ["Refunds take 3 days."], [])
    assert copy_of(client, memory).get_run("t2").run.step == "ask"
    assert not memory.advance("t2", stop=True).HasField("run")
    assert not memory.get_run("t2").HasField("run")
    assert "there are refund" in str(refusal(memory.advance, "t3", start="refnud"))


def test_outcomes_are_offered_and_a_lesson_becomes_a_version_once_it_is_accepted(client, name, new_name):
    shared = new_name()
    script, lessons, customer = map(client.space, (name, shared, new_name()))
    script.set_procedure(REFUND)

    def record(action, worked, **more):
        return lessons.record_outcome("refund", "ask", action, worked=worked, also=name, **more)

    record("Threaten to hang up.", False, situation="lost receipt", lesson="Be firm.")
    record("Look the order up by email.", True, situation="lost receipt", lesson="Offer a look-up by email.")
    mistake = record("look the order up by email.", True, situation="lost receipt").id
    assert "the procedure has ask, pay" in str(
        refusal(lessons.record_outcome, "refund", "x", "y", worked=True, also=name)
    )
    trials = customer.advance("t", start="refund", also=[name, shared]).run.trials
    assert [(each.action[:4].lower(), each.worked, each.failed) for each in trials] == [("look", 2, 0), ("thre", 0, 1)]
    found = [each.text for each in customer.recall("What to do about a lost receipt?", also=shared).facts]
    assert [each.split(" at ")[0] for each in sorted(found)] == ["This worked", "Warning, this failed"]
    lessons.retract(mistake)
    assert customer.get_run("t", also=[name, shared]).run.trials[0].worked == 1
    assert "name that in `also`" in customer.context(thread="t").left_out[0].reason

    proposals = {each.lesson: each.id for each in script.proposals(also=shared)}
    script.decide(proposals["Be firm."], accept=False, also=shared)
    script.decide(proposals["Offer a look-up by email."], accept=True, also=shared)
    assert not list(script.proposals(also=shared))
    assert refusal(script.decide, proposals["Be firm."], accept=True, also=shared).reason is Reason.MEMO_NOT_FOUND
    assert ["look-up" in each.definition for each in script.procedures("refund", history=True)] == [True, False]
    assert list(customer.advance("t2", start="refund", also=name).run.knowledge) == ["Offer a look-up by email."]


def test_the_llm_drafts_a_procedure_and_code_checks_it(model, llm_memory):
    def drafted(first_leads_to):
        steps = [
            {
                "id": "boil",
                "quote": "boil the water",
                "do": "Boil.",
                "knowledge": [],
                "next": [{"to": first_leads_to, "when": ""}],
            },
            {"id": "sing", "quote": "sing a song", "do": "Sing.", "knowledge": ["Loudly."], "next": []},
        ]
        return content(json.dumps({"name": "Make tea", "description": "For tea.", "steps": steps}))

    model.always(facts())
    llm_memory.remember("First, boil the water. Then pour it.", id="doc")
    llm_memory.wait()
    model.in_turn(drafted("nowhere"), drafted("sing"))
    draft = llm_memory.draft_procedure("doc")
    assert "which is no step" in model.calls[-1].lines[0]["fault_of_your_last_answer"]
    assert (list(draft.unsupported_steps), list(llm_memory.procedures())) == (["sing"], [])
    assert llm_memory.set_procedure(draft.definition).name == "make-tea"
    model.always(content(json.dumps({"name": "", "description": "", "steps": []})))
    assert "no procedure in the document" in str(refusal(llm_memory.draft_procedure, "doc"))
