import csv
import json

import pytest

from support.shapes import claim
from whilom.domain.errors import WhilomError
from whilom.domain.queries import QueryInput
from whilom.domain.query_files import read_query

QUERY = {
    "patterns": ["paid(payee: ?who, amount: ?amount)", "not knows(?who, 'A #1, B')"],
    "where": "?amount > 1.50 EUR",
    "select": ["?who", "round(sum(?amount), 2) as ?total"],
    "distinct": True,
}
YAML = """# Who was paid? (Only strangers.)
Patterns:
  - paid(payee: ?who, amount: ?amount)
  - {predicate: knows, roles: {subject: ?who, object: 'A #1, B'}, absent: yes}

where: ?amount > 1.50 EUR
select: [?who, round(sum(?amount), 2) as ?total]
distinct: true
"""


@pytest.mark.parametrize("text", [YAML, YAML.replace("\n", "\r\n"), json.dumps(QUERY, indent="\t")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_query_file_reads_the_same_however_it_was_saved(text, encoding):
    assert QueryInput.of(read_query(text.encode(encoding))) == QueryInput.of(QUERY)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"patterns: [p(?a)", "line 1: neither JSON nor YAML"),
        (b"p(caf\xe9)", "in UTF-8"),
        (b'{"where": "a", "where": "b"}', "given twice"),
        (b"where: &a [x]\nselect: *a", "YAML aliases are not taken"),
        (b"pattern: p(?a)", "did you mean 'patterns'"),
    ],
)
def test_a_bad_query_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(WhilomError, match=cause):
        QueryInput.of(read_query(content))


def test_match_prints_rows_with_their_facts_as_a_table_as_csv_and_as_json(whilom, file):
    payments = [("=Noor", "2 EUR", "2024-01-05"), ("=Noor", "3 EUR", "2024-02-05"), ("Bo\x1b", "4 EUR", "2024-03-05")]
    claims = (claim("paid", payee=who, values={"amount": sum_}, valid_from=day) for who, sum_, day in payments)
    whilom("assert", file(*claims))
    table = whilom(
        "match", "paid(payee: ?who, amount: ?x)", "--select", "?who, sum(?x) as total", "--order-by", "total"
    )
    assert table.out.splitlines()[:5] == [
        "2 rows, at revision r1.",
        "",
        "who    total  held        facts",
        "Bo\ufffd    4 EUR  2024-03-05  1",
        "=Noor  5 EUR              2 3",
    ]
    assert " 3. =Noor paid 3 EUR. [2024-02-05]  id " in table.out
    query = file(YAML.encode(), name="query.yaml")
    header, noor, _ = csv.reader(whilom("match", "--file", query, "--csv").out.splitlines())
    assert (header, noor[:3], noor[3].count(";")) == (["who", "total", "held", "fact_ids"], ["'=Noor", "5 EUR", ""], 1)
    (reply,) = whilom("match", "--file", query, "--during", "2024-02", "--json").rows
    assert [[cell["text"] for cell in row["cells"]] for row in reply["rows"]] == [["=Noor", "3 EUR"]]
    nothing = whilom("match", "payed(?a)")
    assert (nothing.status, nothing.out, "try paid" in nothing.err) == (0, "0 rows, at revision r1.\n", True)
    for arguments, cause in [((), "give a pattern"), (("paid(payee: ?a)", "--where", "?a"), "neither true nor false")]:
        failed = whilom("match", *arguments)
        assert (bool(failed.status), cause in failed.err) == (True, True)
