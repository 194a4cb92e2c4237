import grpc
import pytest

from support.shapes import claim
from whilom.client import Reason, WhilomError
from whilom.domain.queries import QueryInput
from whilom.server import match_replies
from whilom.v1 import match_pb2 as pb
from whilom.v1 import service_pb2_grpc
from whilom.wire.queries import query_message

MANAGERS = ["works_on(person: ?who, project: Atlas)", "reports_to(person: ?who, manager: ?boss)"]


def cells(response):
    return [tuple(cell.text for cell in row.cells) for row in response.rows]


def held(response):
    return [(*(cell.text for cell in row.cells), row.valid.text) for row in response.rows]


def ask(memory, *patterns, scope=None, **parts):
    return memory.match({"patterns": patterns, **parts}, **(scope or {}))


def paid(payee, amount, day, **more):
    roles = {"payer": "Halden", "payee": payee}
    return {"predicate": "paid", "roles": roles, "values": {"amount": amount}, "valid_from": day, **more}


def refusal(memory, *patterns, **parts):
    with pytest.raises(WhilomError) as raised:
        ask(memory, *patterns, **parts)
    return raised.value


@pytest.fixture
def firm(memory):
    memory.assert_claims(
        [
            claim("works_on", person="Noor", project="Atlas", valid_from="2024-03", said_at="2024-03"),
            claim("works_on", person="Bo", project="Atlas", valid_from="2023", valid_to="2024-05", said_at="2024-06"),
            claim("reports_to", person="Noor", manager="Ines", valid_from="2020", said_at="2020"),
            claim(
                "reports_to", person="Bo", manager="Ines", valid_from="2024-01", valid_to="2024-02", said_at="2024-03"
            ),
            claim("reports_to", person="Bo", manager="Lev", valid_from="2024-08", said_at="2024-08"),
            paid("Noor", "€1,000.10", "2023-02-01"),
            paid("Noor", "200.20 euros", "2024-02-01"),
            paid("Bo", "90 EUR", "2024-03-01"),
            paid("Bo", "500 USD", "2024-04-01"),
        ]
    )
    return memory


def test_who_managed_whoever_was_on_a_project_as_we_knew_it_then(firm, name):
    late = claim("reports_to", person="Noor", manager="Oren", valid_from="2024-08", said_at="2024-11")
    before = firm.assert_claims([late]).revision - 1
    quarter = {"during": "2024-07..2024-09"}
    response = ask(firm, *MANAGERS, scope=quarter)
    assert response.columns == ["who", "boss"]
    assert held(response) == [("Noor", "Ines", "2024-03 to 2024-07"), ("Noor", "Oren", "since 2024-08")]
    facts = {each.id: each.text for each in response.facts}
    assert [facts[each] for each in response.rows[1].grounds[0].fact_ids] == [
        "Noor works on Atlas.",
        "Noor reports to Oren.",
    ]
    assert response.rows[1].cells[1].entity.id == response.facts[2].participants[1].entity_id
    assert (response.hint, response.facts_truncated, {each.space for each in response.facts}) == (
        "",
        False,
        {name},
    )
    for then in ({"known_at": before}, {"said_by": "2024-10"}):
        response = ask(firm, *MANAGERS, scope=quarter | then)
        assert held(response) == [("Noor", "Ines", "since 2024-03")]
        assert [each.valid.text for each in response.facts] == ["since 2024-03", "since 2020"]

    ever = {"all_time": True}
    assert held(ask(firm, MANAGERS[0], "not reports_to(?who, ?anyone)", scope=ever)) == [
        ("Bo", "2023 to 2023-12"),
        ("Bo", "2024-03 to 2024-05"),
    ]
    assert held(ask(firm, MANAGERS[0], "not reports_to(?who, ?anyone)", scope={"valid_at": "2024-04"})) == [
        ("Bo", "2024-03 to 2024-05")
    ]
    later = ask(
        firm,
        "works_on(?who, Atlas) as ?a",
        "reports_to(?who, ?boss) as ?b any_time",
        where="start(?b) > end(?a)",
        select=["?boss", "months(?a)", "start(?b) - start(?a)"],
        scope={"valid_at": "2023-06"},
    )
    assert held(later) == [("Lev", "17 months", "578 days", "2023 to 2024-05")]


def test_amounts_are_grouped_added_and_ordered_and_unlike_units_never_are(firm):
    payments = "paid(payer: Halden, payee: ?who, amount: ?amount) as ?t"
    totals = ask(
        firm,
        payments,
        where=["unit(?amount) = 'EUR'", "?total > 50 EUR"],
        select=["?who", "sum(?amount) as ?total", "count()"],
        order_by="?total desc",
    )
    assert held(totals) == [("Noor", "1200.3 EUR", "2", ""), ("Bo", "90 EUR", "1", "2024-03-01")]
    assert (totals.columns, totals.rows[0].cells[1].value.number) == (["who", "total", "count()"], 1200.3)
    assert [len(row.grounds[0].fact_ids) for row in totals.rows] == [2, 1]
    by_unit = ask(firm, payments, select=["year(?t)", "unit(?amount)", "max(?amount)"])
    assert cells(by_unit) == [("2023", "EUR", "€1,000.10"), ("2024", "EUR", "200.20 euros"), ("2024", "USD", "500 USD")]
    ordered = ask(firm, payments, select="?amount", order_by=["unit(?amount) desc", "?amount"], limit=3)
    assert cells(ordered) == [("500 USD",), ("90 EUR",), ("200.20 euros",)]
    assert cells(ask(firm, "paid(payee: ?who, amount: €90.00)")) == [("Bo",)]
    assert cells(ask(firm, payments, select=["count(distinct ?who)", "min(?who)"])) == [("2", "Bo")]
    merged = ask(firm, payments, select="?who", distinct=True)
    assert (cells(merged), len(merged.facts)) == ([("Noor",), ("Bo",)], 4)
    assert cells(ask(firm, payments, select=["count()", "avg(?amount)"], where="?who = 'nobody'")) == [("0", "")]
    for parts in ({"select": "sum(?amount)"}, {"select": "min(?amount)"}, {"order_by": "?amount"}):
        error = refusal(firm, payments, **parts)
        assert error.reason is Reason.INVALID_INPUT
        assert "'500 USD'" in str(error)
        assert "units differ" in str(error)


def test_a_hint_names_what_is_at_fault(firm):
    def hint(*patterns, **parts):
        return ask(firm, *patterns, **parts).hint

    assert "pattern 1, 'report_to': no claim has this predicate; try reports_to" in hint("report_to(?a, ?b)")
    assert "'chief' seems to be none of its roles or values; try manager, person" in hint("reports_to(chief: ?b)")
    assert "no entity has the name, key or id 'Atlantis'" in hint("works_on(?who, Atlantis)")
    assert "only outside the period" in hint("works_on(Bo, ?project)")
    assert "never held together" in hint(MANAGERS[0], "reports_to(?who, Lev)", scope={"all_time": True})
    assert "the tags or the filter" in hint(MANAGERS[0], scope={"tags": ["none"]})
    assert "absent from no match" in hint(MANAGERS[0], "not reports_to(?who, Ines)")
    assert "excludes nothing, since no entity" in hint(MANAGERS[0], "not reports_to(?who, Inez)")
    assert """nothing meets the condition "?who = 'Bo'\"""" in hint(MANAGERS[0], where="?who = 'Bo'")
    assert "more than once" in hint("paid(payee: Noor, amount: ?x)", "paid(payee: ?other)", select="sum(?x)")
    firm.assert_claims([claim("likes", person="Bo", thing="Chess")])
    assert "first heard of" in hint("likes()", select="days(period())")
    assert hint("likes() as ?t") == hint(MANAGERS[0], select="days(period())") == ""
    assert "use said_by" in hint(MANAGERS[0], scope={"known_at": "2024-10"})
    hostile = "x'}) MATCH (n) DETACH DELETE n //"
    assert "no claim has this" in hint({"predicate": hostile, "roles": {hostile: hostile}, "values": {"$space": "`"}})


def test_aliases_inverses_symmetry_lists_namesakes_and_undeclared_values(memory):
    memory.set_ontology(
        {
            "predicates": {
                "coaches": {"roles": ["coach", "player"], "inverses": ["trains_under"], "aliases": ["trains"]},
                "rivals": {"roles": ["one", "other"], "symmetric": True},
            }
        }
    )
    sams = [{"name": "Sam", "key": key} for key in ("s1", "s2")]
    memory.assert_claims(
        [
            claim("trains-under", subject="Ada", object="Bo"),
            claim("rivals", one="Ada", other="Cy"),
            claim("sang", singer=["Ada", *sams]),
            {"predicate": "ticket", "roles": {"owner": "Ada"}, "values": {"status": "Open", "due": "2024-05-02"}},
        ]
    )
    for pattern in ("coaches(coach: ?a, player: ?b)", "trains(?a, ?b)", "Trains Under(object=?a, subject=?b)"):
        assert cells(ask(memory, pattern)) == [("Bo", "Ada")]
    assert [cells(ask(memory, f"rivals({name}, ?x)")) for name in ("Ada", "Cy")] == [[("Cy",)], [("Ada",)]]
    assert cells(ask(memory, "sang(singer: ?a, singer: ?b)", select="count()")) == [("6",)]
    both = ask(memory, "sang(singer: Sam, singer: ?with)")
    assert (sorted(cells(both)), "2 entities are called 'Sam'" in both.hint) == ([("Ada",), ("Sam",), ("Sam",)], True)
    keyed = ask(memory, "sang(singer: s1, singer: ?with)", where="?with = 's2'")
    assert [row.cells[0].entity.key for row in keyed.rows] == ["s2"]
    due = ask(memory, "ticket(status: open, due: ?due)", select="?due + 30 days", where="?due < 2024-05-03")
    assert (cells(due), due.rows[0].cells[0].value.is_date) == ([("2024-06-01",)], True)


def test_f22_periods_joined_by_or_give_the_events_of_each(memory):
    memory.assert_claims(
        [claim("visited", person="Oren", place=f"P{y}", valid_from=f"{y}-05-02") for y in (2019, 2021, 2023)]
    )
    for either in ("overlaps(?t, '2019') or overlaps(?t, '2023-01..2023-12')", "year(?t) in (2019, 2023)"):
        response = ask(memory, "visited(Oren, ?place) as ?t", where=either, scope={"all_time": True})
        assert cells(response) == [("P2019", "2019-05-02"), ("P2023", "2023-05-02")]


def test_pages_keep_the_first_pages_revision_and_moment_and_hold_what_fits(services, firm, name, monkeypatch):
    query = QueryInput.of({"patterns": "paid(amount: ?amount)", "select": ["?amount", "now()"]})
    request = pb.MatchRequest(space=name, query=query_message(query), page_size=3)
    with grpc.insecure_channel(services.address) as channel:
        match = service_pb2_grpc.WhilomServiceStub(channel).Match
        first = match(request)
        firm.assert_claims([paid("Lev", "1 EUR", "2001")])
        request.page_token = first.next_page_token
        second = match(request)
        request.query.distinct = True
        with pytest.raises(grpc.RpcError, match="not from this request"):
            match(request)
    assert (len(first.rows), cells(second)) == (3, [("500 USD", first.rows[0].cells[1].text)])
    assert (second.revision, second.period, second.next_page_token) == (first.revision, first.period, "")

    monkeypatch.setattr(match_replies, "_MOST_FACTS", 2)
    each, total = ask(firm, "paid(amount: ?amount)"), ask(firm, "paid()", select="count()")
    assert (len(each.rows), len(each.facts), each.facts_truncated) == (5, 5, False)
    assert (len(total.rows[0].grounds[0].fact_ids), len(total.facts), total.facts_truncated) == (5, 2, True)
    firm.assert_claims(
        [claim("noted", who=f"P{n}", values={"note": f"{n} " + "x" * 100_000}, text="A note.") for n in range(4)]
    )
    wide = ask(firm, "noted(note: ?note)", select=["?note"] * 8)
    assert (len(wide.rows), wide.ByteSize() > 4 * 2**20) == (4, True)
    assert "one row is over 4 MiB" in str(refusal(firm, "noted(note: ?note)", select=["?note"] * 30))


def test_a_query_past_a_limit_is_refused_and_a_hub_beside_a_name_costs_nothing(services, name):
    memory = services.start(max_match_facts=40, max_match_rows=100, max_match_steps=5_000).space(name)
    staff = [claim("works_at", person=f"P{n}", employer="Halden", said_at="2020") for n in range(50)]
    memory.assert_claims([*staff, *(claim("likes", person=f"P{n}", thing=f"T{n}", said_at="2020") for n in range(11))])
    for scope in ({}, {"said_by": "2021"}):
        assert "WHILOM_MAX_MATCH_FACTS" in str(refusal(memory, "works_at(?who, ?where)", scope=scope))
        assert cells(ask(memory, "works_at(?who, Halden)", "likes(?who, T3)", scope=scope)) == [("P3",)]
    assert "WHILOM_MAX_MATCH_ROWS" in str(refusal(memory, "likes(?a, ?b)", "likes(?c, ?d)"))
    assert "WHILOM_MAX_MATCH_STEPS" in str(refusal(memory, "likes(?a, ?b)", where=[" or ".join(["?a=?b"] * 40)] * 3))
    assert "WHILOM_MAX_QUESTION_BYTES" in str(refusal(memory, "likes(?a, ?b)", where=f"?a = '{'x' * 9000}'"))
    assert refusal(memory, *["likes(?a, ?b)"] * 17).reason is Reason.LIMIT_EXCEEDED
