import io
import json
import re
import subprocess
import sys
import tracemalloc
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from whilom.domain.claims import Value
from whilom.domain.errors import WhilomError
from whilom.domain.limits import Limits
from whilom_ingest.mappings import read_mapping
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Failure, Notice, Record, Skipped
from whilom_ingest.readers.ontologies import read_ontology
from whilom_ingest.readers.records import fitting, read_records
from whilom_ingest.readers.tables.json_rows import JsonFile

MANUAL = dict(re.findall(r"```(\w+)\n(.*?)```", (Path(__file__).parents[2] / "docs/records.md").read_text(), re.S))


def mapping_of(top=None, **claim):
    claims = [{"predicate": "paid", "roles": {"payer": "who"}, **claim}]
    return read_mapping(json.dumps({"id": "id", "claims": claims, **(top or {})}))


def claim_of(mapping, **fields):
    (claim,) = mapping.apply({"id": 1, "who": "Mira", **fields}).claims
    return claim


def members(claim, role="payer"):
    return [(each.name, each.key) for each in claim.roles[role]]


def payments(**top):
    return mapping_of(top, values={"sum": "{sum} EUR"}, valid_from="on")


def file_of(content, name="pay.csv", **options):
    return File(name, io.BytesIO(content.encode() if isinstance(content, str) else content), Options(**options))


def read(content, name="pay.csv", mapping=None, **options):
    return list(read_records(file_of(content, name, **options), {"pay": mapping or payments()}, "pay"))


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_the_manual_s_hr_export_becomes_a_history():
    mapping = read_mapping(MANUAL["yaml"])
    first, second, void = (mapping.apply(record.fields) for record in read(MANUAL["csv"], mapping=mapping))
    assert [(each.id, each.deleted) for each in (first, second, void)] == [
        ("17/2021-03-15", False),
        ("17/2023-07-01", False),
        ("23/2022-01-02", True),
    ]
    job, pay, manager = first.claims
    assert (members(job, "person"), members(job, "employer")) == ([("Mira Sand", "emp-17")], [("Halden", "")])
    assert (pay.values, pay.valid_from, pay.valid_to) == ({"salary": "52000.5 EUR"}, "2021-03-15", "2023-06-30")
    assert (members(manager, "manager"), manager.tags, manager.id) == ([("Ada Bell", "emp-4")], ("people",), "")
    assert [(claim.values, claim.valid_to) for claim in second.claims] == [({}, ""), ({"salary": "61000 EUR"}, "")]
    assert void.claims == []


def test_the_manual_s_crm_event_becomes_a_claim_though_its_numbers_arrive_as_doubles():
    given = {}
    space = SimpleNamespace(
        set_mapping=lambda _, text: given.update(mapping=read_mapping(text)),
        add_records=lambda _, records: given.update(records=json.loads(json.dumps(records), parse_int=float)),
    )
    exec(MANUAL["python"], {"space": space})
    mapped = given["mapping"].apply(given["records"][0])
    (claim,) = mapped.claims
    assert (mapped.id, mapped.said_at, claim.valid_from) == ("9001", "2024-05-02T15:30:05Z", "2024-05-02T15:30:00Z")
    assert members(claim, "signer") == [("Sam Reed", "sam@norvik.example"), ("Bo Lind", "bo@norvik.example")]
    assert (members(claim, "agreement"), claim.values) == ([("Rope for 2025", "deal-42")], {"amount": "9000 EUR"})
    cancelled = {"event_id": 2, "type": "plan.cancelled", "account": {"name": "Norvik"}, "plan": "Gold"}
    assert given["mapping"].apply(cancelled | {"occurred": "2024-06"}).claims[0].ends == "2024-06"
    assert given["mapping"].apply(cancelled).claims == []


def test_the_service_can_apply_mappings_without_a_file_library():
    code = "import sys, whilom_ingest.mappings; print({'bs4', 'ijson', 'numpy', 'openpyxl', 'spacy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_field_in_braces_needs_no_quotes():
    mapping = read_mapping("id: {id}\nclaims:\n- predicate: p\n  roles: {a: {name}, b: {name: {Who}, key: {ID}}}")
    assert mapping.fields == ("id", "name", "Who")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("[]", "must be an object"),
        ("id: a\nclaim: []", "did you mean 'claims'"),
        ("claims: {predicate: p, roles: {a: b}}", "id: this field is required"),
        ("id: =1\nclaims: {predicate: p, roles: {a: b}}", "make all records one"),
        ("id: a\nclaims:\n- text: {a} {b}", "line 3.*put quotes round"),
        ('id: "{a"\nclaims: {predicate: p, roles: {a: b}}', "stray brace"),
        ("id: a\nclaims: {predicate: p, roles: {a: {type: person}}}", "a name, a key or both"),
        ("id: a\nclaims: {predicate: p, roles: {a: b}, ends: c, valid_from: d}", "`ends` stands alone"),
        ("id: a\nclaims: {predicate: p, roles: {a: b}, valid_from: =soon}", "'soon' is not a time"),
        ("id: a\nclaims: {predicate: p, roles: {a: b}, when: {a: {above: 1}}}", "when.a: write a value"),
    ],
)
def test_a_faulty_mapping_is_refused_when_it_is_read(text, message):
    with pytest.raises(WhilomError, match=message):
        read_mapping(text)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"id": " "}, "field 'id': it is empty"),
        ({"id": [1, 2]}, "field 'id': it is a list"),
        ({"id": 2.0**60}, "field 'id': .* send it as text"),
        ({"id": "1.23457E+15"}, "field 'id': .* rounded"),
        ({"who": {"name": "Mira"}}, "field 'who': it is an object"),
        ({"who": "#REF!"}, "field 'who': '#REF!'"),
        ({"sum": "$5"}, "field 'sum': .* two currencies"),
        ({"WHO": "Oren"}, "field 'who': both"),
        ({"on": "01/02/2024"}, "field 'on': .*--date-order, or date_order"),
        ({"on": "9999-12-31"}, "field 'on': .* only an end"),
        ({"on": "3 May 65"}, "field 'on': .* 1965 or 2065"),
        *(({"on": bad}, "field 'on'") for bad in ["soon", "2024-02-30", 7, 202405, "3 May", "3 May 2024 13:00 pm"]),
        *(({"sum": bad}, "field 'sum': .*decimal") for bad in ["1.234", "1,234"]),
    ],
)
def test_a_bad_record_is_refused_by_its_field(fields, message):
    with pytest.raises(WhilomError, match=message):
        claim_of(payments(), **fields)


def test_an_id_keeps_its_parts_apart_and_its_date_in_one_spelling():
    mapping = payments(id=["id", "who", "on"])
    assert mapping.apply({"id": "a/b", "who": "007", "on": "2 May 2024"}).id == "a%2Fb/007/2024-05-02"


def test_a_deleted_record_needs_only_its_id():
    mapped = payments(deleted={"gone": True}).apply({"id": 1, "gone": True, "on": "never", "who": {}})
    assert (mapped.id, mapped.deleted, mapped.claims) == ("1", True, [])


def test_names_and_keys_of_a_list_stay_in_step():
    mapping = mapping_of(roles={"payer": {"name": "to.name", "key": "u-{to.id}"}})
    people = [{"name": "Ada"}, {"id": 2}, {}, {"name": "Bo", "id": 4}]
    assert members(claim_of(mapping, to=people)) == [("Ada", ""), ("u-2", "u-2"), ("Bo", "u-4")]
    with pytest.raises(WhilomError, match="one key for each name"):
        claim_of(mapping, to={"name": ["Ada", "Bo"], "id": 1})


def test_what_is_empty_is_left_out():
    parts = {"values": {"pay": "{pay} {unit}", "skills": "skills"}, "text": "{who} earns {pay}", "valid_to": "to"}
    mapping = mapping_of(roles={"payer": "{who} {middle} {last}"}, ongoing=True, **parts)
    claim = claim_of(mapping, last="Null", pay="N/A", unit="EUR", to="0000-00-00", skills=["oboe", None, "chess"])
    assert (members(claim), claim.values) == ([("Mira Null", "")], {"skills": "oboe, chess"})
    assert (claim.text, claim.valid_to, claim.ongoing) == ("", "", True)
    claim = claim_of(mapping, pay=5, to=2024)
    assert (claim.values, claim.text, claim.valid_to, claim.ongoing) == ({"pay": "5"}, "Mira earns 5", "2024", False)
    assert mapping.apply({"id": 1, "who": None}).claims == []


@pytest.mark.parametrize(
    ("iso", "spellings"),
    [
        ("2024-05-02", ["2024/5/2", "02.05.2024", "2/5/24", "2nd May 2024", "Thu, May 2, 2024", "02-MAY-24"]),
        ("2024-05-02", [45414.0, "45414", 20240502, "02MAY2024"]),
        ("2024-05-02T18:00:00", ["2024-05-02 18:00", "2/5/2024 6:00 PM", "2 May 2024 at 6pm", 45414.75]),
        ("2024-05-02T00:05:00", ["2/5/2024 12:05 a.m.", "202405020005"]),
        ("2024-05-02T18:00:00Z", [1714672800, 1714672800000.0, "2024-05-02T18:00:00.000Z", "2024-05-02 18:00 UTC"]),
        ("2024-05-02T18:00:00+02:00", ["Thu, 2 May 2024 18:00:00 +0200", "2024-05-02 18:00:00+02"]),
        ("2024-05", ["May 2024", "05/2024", "2024-05"]),
        ("", ["9999-12-31", "31/12/4712", "9999-12-31T23:59:59Z", 2958465, 99991231, 253402214400000, "Present"]),
    ],
)
def test_a_time_is_read_in_any_spelling(iso, spellings):
    mapping = mapping_of({"date_order": "dmy"}, valid_to="to")
    assert [claim_of(mapping, to=each).valid_to for each in spellings] == [iso] * len(spellings)


@pytest.mark.parametrize(
    ("given", "decimal", "number", "unit"),
    [
        *((each, "", "1234.5", "") for each in ["1,234.5", "1.234,5", "1 234,5", "1'234.5", "1.2345E+03", 1234.5]),
        ("\uff11\uff12\uff0e\uff15", "", "12.5", ""),
        ("1.234", ",", "1234", ""),
        (1.234, ",", "1.234", ""),
        ("1,234 EUR", ",", "1.234", "EUR"),
        ("1.234.567,00\N{NO-BREAK SPACE}€", "", "1234567", "EUR"),
        ("12,34,567 INR", "", "1234567", "INR"),
        ("USD 1 200", "", "1200", "USD"),
        ("$52,000 USD", "", "52000", "USD"),
        ("($1,200.00)", "", "-1200", "$"),
        ("-£5", "", "-5", "GBP"),
        ("12,5 %", "", "12.5", "%"),
    ],
)
def test_an_amount_keeps_its_meaning(given, decimal, number, unit):
    text = claim_of(mapping_of({"decimal": decimal}, values={"sum": "sum"}), sum=given).values["sum"]
    assert Value("sum", text).quantity == (Decimal(number), unit)


@pytest.mark.parametrize("decimal", ["", ".", ","])
def test_a_code_keeps_its_spelling(decimal):
    codes = ["007", "1.10", "12E3", "912 345 678", "10.200.100.254", "1.2.24", "2024.1.5", "(12)", "$52k", "45414"]
    mapping = mapping_of({"decimal": decimal}, values={"code": "code"})
    assert [claim_of(mapping, code=code).values["code"] for code in codes] == codes


PAID = [
    {"id": "007", "who": "Mira", "sum": "1234.5", "on": "2024-05-13"},
    {"id": "12345678901234567890", "who": "Oren", "sum": "2000", "on": "2024-05-02"},
]
OREN = '{"id": 12345678901234567890, "who": "Oren", "sum": 2e3, "on": 45414, "more": [{"id": 1}]}'
BOTH = f"{json.dumps(PAID[0])},\n{OREN}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pay.csv", 'ID,Who,Sum,On,Note\n007,Mira,"1,234.50",5/13/24,x\n12345678901234567890,Oren,"2,000",5/2/24,\n'),
        ("pay.csv", "on;sum;who;id\n13.05.2024;1.234,5;Mira;007\n02.05.2024;2.000;Oren;12345678901234567890\n"),
        ("pay.xlsx", workbook(Pay=[list(PAID[0]), ["007", "Mira", 1234.5, 45425], list(PAID[1].values())])),
        ("pay.json", f"\ufeff[{BOTH}]"),
        ("pay.json", f"[{BOTH}]".encode("utf-16")),
        ("pay.json", f'{{"id": "export 1", "pages": [1], "data": {{"items": [{BOTH}]}}}}'),
        ("pay.jsonl", BOTH.replace(",\n", "\r\n\r\n")),
        ("pay.jsonl", BOTH.replace(",\n", "\r")),
        ("pay.jsonl", BOTH.replace(",\n", "\r\n").encode("utf-16")),
        ("-", BOTH.replace(",\n", "\n")),
    ],
    ids=lambda each: each if len(each) < 10 else "",
)
def test_the_same_data_in_any_spelling_gives_the_same_records(name, content):
    assert [(record.mapping, record.fields) for record in read(content, name)] == [("pay", each) for each in PAID]


@pytest.mark.parametrize("decimal", ["", ".", ","])
def test_a_true_number_means_the_same_to_the_service_under_any_decimal_mark(decimal):
    mapping = payments(decimal=decimal)
    (row,) = read(workbook(Pay=[list(PAID[0]), [1, "Mira", 1.234, "2024"]]), "pay.xlsx", mapping)
    (line,) = read('{"id": 1, "who": "Mira", "sum": 1.234, "on": "2024"}', "pay.jsonl", mapping)
    assert row.fields == line.fields
    assert Value("sum", claim_of(mapping, **row.fields).values["sum"]).quantity == (Decimal("1.234"), "EUR")


def test_a_table_whose_dates_stay_ambiguous_gives_one_failure_until_the_order_is_given():
    content = "id,who,sum,on\n1,Mira,5,01/02/2024\n2,Oren,5,2024-03-04\n"
    (failure,) = read(content)
    assert (type(failure), failure.place) == (Failure, "pay.csv")
    assert "--date-order" in failure.message
    assert read(content, date_order="mdy")[0].fields["on"] == "2024-01-02"
    assert read(content, mapping=payments(date_order="dmy"))[0].fields["on"] == "2024-02-01"


def test_a_time_of_day_takes_the_zone_that_is_given():
    (record,) = read("id,who,sum,on\n1,Mira,5,2024-07-01 09:00\n", zone="Europe/Lisbon")
    assert record.fields["on"] == "2024-07-01T09:00:00+01:00"


def test_rows_that_are_no_records_are_each_reported():
    rows = [
        "1,Mira,5,2024",
        "2,Lee, Oren,5,2024",
        "3,Ada,5,soon",
        "4.0,Total,5,",
        "Total,,15,",
        "Made by Bo, HR",
        "end",
    ]
    items = read("\n".join(["id,who,sum,on", *rows]))
    assert [type(item) for item in items] == [Record, Failure, Failure, Notice, Record, Skipped, Skipped, Skipped]
    assert [item.place for item in items[:2]] == ["pay.csv:2", "pay.csv:3"]


def test_a_missing_or_doubled_column_is_named():
    with pytest.raises(WhilomError, match=r"no column 'sum' \(the closest is 'Summ'\)"):
        read("id,who,Summ,on,note\n1,Mira,5,2024,\n")
    assert "several columns are called 'sum'" in read("id,who,sum,on,Sum\n1,Mira,5,2024,6\n")[0].message


def test_each_sheet_goes_to_the_one_mapping_that_fits_it():
    content = workbook(Pay=[list(PAID[0]), [1, "Mira", 5, 2024]], Cities=[["code", "city"], [1, "Porto"]])
    cities = mapping_of({"id": "code"}, roles={"place": "city"})

    def outcome(mappings, chosen=""):
        file = file_of(content, "all.xlsx")
        assert fitting(file, mappings)
        return [getattr(item, "mapping", None) or type(item) for item in read_records(file, mappings, chosen)]

    assert outcome({"pay": payments(), "cities": cities}) == ["pay", "cities"]
    assert outcome({"pay": payments(), "cities": cities}, "cities") == ["cities", Skipped]
    assert outcome({"pay": payments(), "twin": payments()}) == [Failure, Skipped]
    assert not fitting(file_of("code,town\n1,Porto\n"), {"cities": cities})


def test_a_bad_line_costs_only_itself():
    lines = ['{"id": 1', "[]", '{"id": 1, "id": 2}', '{"a":' * 5000, '{"id": 1e999999999}', json.dumps(PAID[0])]
    assert [type(item) for item in read("\n".join(lines), "pay.jsonl")] == [*[Failure] * 5, Record]


def test_one_object_with_a_list_of_its_own_is_one_record():
    mapping = mapping_of(roles={"payer": "people.name"})
    (record,) = read('{"id": 1, "people": [{"id": 8, "name": "Ada"}, {"id": 9}]}', "pay.json", mapping)
    assert record.fields == {"id": "1", "people.name": ["Ada", ""]}


def test_json_that_may_be_misread_is_reported():
    _, notice = read('[{"id": 1, "whom": "Mira", "sum": 5, "on": 2024}]', "pay.json")
    assert notice.message.startswith("no record fills 'who'")
    assert isinstance(read(f'{{"links": [{{"id": 1}}], "all": [{BOTH}]}}', "pay.json")[0], Skipped)
    with pytest.raises(WhilomError, match="which of its lists"):
        read(f'{{"old": [{BOTH}], "new": [{BOTH}]}}', "pay.json")
    with pytest.raises(WhilomError, match="not JSON"):
        read(f"[{BOTH}", "pay.json")


@pytest.mark.parametrize("number", ["1" * 6000, "1e" + "9" * 30], ids=["digits", "exponent"])
def test_a_number_too_long_to_read_is_refused(number):
    lines = [f'{{"id": {number}}}', json.dumps(PAID[0])]
    assert [type(item) for item in read("\n".join(lines), "pay.jsonl")] == [Failure, Record]
    with pytest.raises(WhilomError, match="not JSON"):
        read(f"[{','.join(lines)}]", "pay.json")


def test_digits_are_counted_across_the_parsers_chunks():
    with pytest.raises(WhilomError, match="digits in a row"):
        read(" " * (2**16 - 3000) + f'[{{"id": {"1" * 6000}}}]', "pay.json")


def test_a_list_of_long_records_need_not_fit_in_memory():
    stream = io.BytesIO(json.dumps([PAID[0] | {"note": "x" * 20_001}] * 1000, separators=(",", ":")).encode())
    tracemalloc.start()
    count = sum(1 for _ in JsonFile(File("pay.json", stream)).members())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (count, peak < 2_000_000) == (1001, True)


def test_half_a_character_in_json_is_replaced_and_bytes_that_are_not_utf8_are_refused():
    half = json.dumps(PAID[0] | {"who": "Mira \ud83d"}).encode()
    record, failure = read(half + b'\n{"id": 2, "who": "Zo\xeb"}', "pay.jsonl")
    assert record.fields["who"] == "Mira ?"
    assert failure.message == "it is not in the encoding that --encoding names, or else in UTF-8; give the right one"


def test_a_table_in_a_named_encoding_need_not_fit_in_memory():
    content = "id,who,sum,on,note\n" + "".join(f"{number},Zoë,5,2024,{'x' * 5000}\n" for number in range(200))
    records = read(content.encode("cp1252"), encoding="cp1252", limits=Limits(max_file_bytes=500_000))
    assert [each.fields["who"] for each in records] == ["Zoë"] * 200


@pytest.mark.parametrize("reader", [read_mapping, lambda text: read_ontology(text.encode())])
@pytest.mark.parametrize("text", ['{"id": "a", "id": "b"}', '\ufeff{\n\t"id": "a",\n\t"id": "b"}', "id: a\nid: b"])
def test_a_name_that_a_definition_gives_twice_is_refused(reader, text):
    with pytest.raises(WhilomError, match="'id' is given twice"):
        reader(text)
