import pytest

from whilom.domain.errors import WhilomError
from whilom.domain.moments import parse_moment
from whilom.domain.queries import PatternInput, QueryInput
from whilom.recall.matching.data import spelled
from whilom.recall.matching.evaluation import Evaluator
from whilom.recall.matching.join import Match
from whilom.recall.matching.plan import Plan
from whilom.recall.matching.table import Table

NOW = parse_moment("2025-01-11T00:00", "Europe/Lisbon")


def worked_out(*select, **parts):
    plan = Plan(QueryInput.of({"patterns": "p()", "select": select, **parts}))
    (row,) = Table(plan, Evaluator(NOW)).rows([Match({}, (), None)])
    return [spelled(cell) for cell in row.cells]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("0.1 + 0.2 * (3 - 2)", "0.3"),
        ("-2 - -3", "1"),
        ("'€1,000' - 0.25 euros", "999.75 EUR"),
        ("12345678901234567890123456789012345 EUR + 1 EUR", "12345678901234567890123456789012346 EUR"),
        ("10% * 250 kg", "25 kg"),
        ("3 kg / 2 kg", "1.5"),
        ("1200/12", "100"),
        ("round(10 USD / 3, 2)", "3.33 USD"),
        ("round(2.5) + round(149, -2)", "103"),
        ("round(-0.2)", "0"),
        ("abs(-4 km)", "4 km"),
        ("1 / 0", ""),
        ("not 1 / 0 > 1", ""),
        ("1 / 0 > 1 or 1 = 1", "true"),
        ("1 = 2 and 1 EUR > 1 USD", "false"),
        ("NOT 1 = 2 AND 5 EUR > 0", "true"),
        ("1 day + 2 days = 3 days", "true"),
        ("number($5) = 5.0 and unit(5 euros) = 'EUR' and unit('blue') = ''", "true"),
        ("'it''s' in (\u2018x\u2019, \"IT'S\") and 3 not in [1, 2]", "true"),
        ("'blue' = 5 EUR or 'blue' = 2024-05", "false"),
        ("contains('Halden AS', 'halden')", "true"),
        ("2024-05-02 = 2024 and 2024-05-02 <= 2024-05 and not 2024/5/2 > 2024", "true"),
        ("0999-05 = '0999'", "true"),
        ("2024-06-30T23:30Z = 2024-07-01", "true"),
        ("2024-01-31 + 1 month", "2024-02-29"),
        ("2024-03 - 1 day", "2024-02-29"),
        ("2024-04-01 - 2024-03-01", "31 days"),
        ("days('2024-03')", "31 days"),
        ("days('2025..')", "10 days"),
        ("days(2024-01-01T00:00, 2024-01-01T06:00)", "0.25 days"),
        ("years(2000-05-02, 2024-05-01)", "23 years"),
        ("months(overlap('2024', '2024-11..2025'))", "2 months"),
        ("overlaps('2024', '2025..')", "false"),
        ("end('2018..2019')", "2019"),
        ("end('2018..')", ""),
        ("end('2018..') > 9998 and ongoing('2018..')", "true"),
        ("end('2018..') - 2018", ""),
        ("month(now())", "2025-01"),
    ],
)
def test_an_expression_gives(expression, expected):
    assert worked_out(expression) == [expected]


def test_columns_may_be_listed_in_one_text_and_may_use_earlier_ones():
    assert worked_out("round(1.26, 1) as a, 'x, (y' as ?b,?a * 2", where="a > 1") == ["1.3", "x, (y", "2.6"]


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 EUR + 1 USD", "units differ"),
        ("1 mW - 1 MW", "units differ"),
        ("$1 = 1 USD", "units differ"),
        ("1 EUR > 1", "write the unit too"),
        ("1 kg * 1 m", "cannot multiply"),
        ("1 / 1 m", "cannot divide"),
        ("'blue' < 1", "cannot compare the text 'blue' and the number '1'"),
        ("sum('blue')", "not a number"),
        ("sum(2024-05)", "not a number"),
        ("overlap('2024', '2024') = 2024", "use overlaps()"),
        ("2024-05 + 1 kg", "cannot move a date"),
        ("9999-12 + 1 year", "out of the years"),
        ("2024-05 + 99999999999999999999 days", "out of the years"),
        ("2024-13", "not a time"),
        ("start('Q3')", "not a period"),
        ("1.200 EUR", "no clear number"),
        ("1,000 EUR", "cannot read it from ',000 EUR' on"),
        ("9" * 101 + " + 1.5", "more than 100 digits"),
        ("round(1, 1000000)", "from -20 to 20"),
        ("1 and 2", "neither true nor false"),
        ("1 +", "ends too soon"),
        ("1 asc", "cannot read it"),
        ("1 ; 2", "cannot read it from '; 2' on"),
        ("Noor", "put text in quotes"),
        ("?missing", "is in no pattern"),
        ("summ(1)", "did you mean sum?"),
        ("days()", "write days(?period)"),
        ("sum(count())", "inside another"),
        ("days(period()) + count()", "period() differs within a group"),
        ("1 as a, 2 as a", "already stands for"),
        ("-" * 3000 + "1", "more than 200 parts"),
        ("1 as a0, " + ", ".join(f"a{n} + a{n} as a{n + 1}" for n in range(50)), "more than 200 parts"),
    ],
    ids=lambda text: text[:30],
)
def test_an_expression_is_refused_with_its_cause(expression, cause):
    with pytest.raises(WhilomError) as raised:
        worked_out(expression)
    assert cause in str(raised.value)


def test_a_pattern_on_one_line_is_the_same_as_its_fields():
    line = """ NOT Works At( ?who ,Conan O'Brien, price = €1,200, note: 'a, (b): it''s', Note: "?x") any_time """
    roles = {"subject": "?who", "object": "Conan O'Brien", "price": "€1,200", "note": ["a, (b): it's", "??x"]}
    fields = {"predicate": "works_at", "roles": roles, "absent": True, "any_time": True}
    assert PatternInput.of(line) == PatternInput.of(fields)
    assert PatternInput.of("notes(?a) as ?t") == PatternInput(predicate="notes", roles={"subject": "?a"}, period="?t")


@pytest.mark.parametrize(
    "line", ["p", "p(a", "p(a, b, c)", "p(a,)", "p(x: )", "p('a)", "p(a), q(b)", "p(a (b))", "(a)"]
)
def test_a_line_that_is_no_pattern_is_refused_with_an_example(line):
    with pytest.raises(WhilomError, match="write each as works_at"):
        PatternInput.of(line)
