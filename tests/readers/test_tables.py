import io
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook

from whilom.domain.errors import WhilomError
from whilom_ingest.numeric_dates import infer_order, to_date
from whilom_ingest.readers.files import File
from whilom_ingest.readers.tables import hidden_sheets, read_tables

CLEAN = "id,name,city\n1,Mira,Porto\n2,Oren,Ghent\n"
COLUMNS = ["id", "name", "city"]
CELLS = [["1", "Mira", "Porto"], ["2", "Oren", "Ghent"]]


def file_of(content, name="staff.csv"):
    return File(name, io.BytesIO(content.encode() if isinstance(content, str) else content))


def table_in(content):
    (table,) = read_tables(file_of(content))
    return table


def cells_of(table):
    return [cells for _, cells in table.rows]


def book_of(*rows):
    book = Workbook()
    book.active.title = "Staff"
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Staff, all sites\n\n" + CLEAN.replace(",", ";"),
        "Staff,,\nExported by,Ada,\nOn,2024-05-02,\n,,\n" + CLEAN,
        "Person,,Place\n" + CLEAN,
        ",id,,name,city,\n,1,,Mira,Porto,\n,,,,,\n\n,2,,Oren,Ghent,\n",
        "id,name,city\n1,Mira,Porto,\n2,Oren,Ghent,\n",
        ' id , name , city\n"1", "Mira" ,Porto\n2 ,Oren,Ghent',
        "id,name,city\n1,Mira,Porto\n\ufeffID,Name,City\n2,Oren,Ghent\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    table = table_in(content)
    assert (table.columns, cells_of(table)) == (COLUMNS, CELLS)


def test_what_stands_above_the_header_is_kept_and_rows_have_their_line_numbers():
    table = table_in('Staff\nExported:,today\n\nid,note\n1,"two\nlines"\n\n2,one\n')
    assert table.preamble == ["Staff", "Exported: today"]
    assert list(table.rows) == list(table.rows) == [(5, ["1", "two\nlines"]), (8, ["2", "one"])]


def test_decimal_commas_do_not_pass_for_separators():
    assert cells_of(table_in("net;gross\n1,5;2,5\n3,5;4,5\n")) == [["1,5", "2,5"], ["3,5", "4,5"]]


def test_a_column_with_cells_but_no_name_is_kept():
    table = table_in(",Monday,Tuesday\nMira,in,out\nOren,out,in\nAda,in,in\n")
    assert (table.columns, len(cells_of(table))) == (["column 1", "Monday", "Tuesday"], 3)


def test_a_table_may_have_one_column_or_no_rows_and_an_empty_file_has_none():
    assert cells_of(table_in("name\nMira\nOren\n")) == [["Mira"], ["Oren"]]
    assert table_in("Staff\nid,name,city\n").columns == COLUMNS
    assert list(read_tables(file_of("\n,,\n"))) == []


@pytest.mark.parametrize("row", ["Lee, Oren,Ghent,new", "Lee, Oren,Ghent,"])
def test_a_row_with_more_cells_than_the_header_is_told_apart(row):
    table = table_in(f"name,city,note\nMira,Porto,\n{row}\nAda,Oslo\n")
    assert table.columns == ["name", "city", "note"]
    assert [table.overflows(cells) for cells in cells_of(table)] == [False, True, False]
    assert cells_of(table)[2] == ["Ada", "Oslo", ""]


@pytest.mark.parametrize("rest", ["", '3,"Ada",Oslo\n'])
def test_a_stray_quote_does_not_swallow_rows(rest):
    with pytest.raises(WhilomError, match="quote that opens in line 3"):
        table_in('id,name,city\n1,Mira,Porto\n2,"Oren,Ghent\n' + rest)


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (42.0, "General", "42"),
        (0.1 + 0.2, "General", "0.3"),
        (1e16, "General", "10000000000000000"),
        (1234.5, "#,##0.00", "1234.5"),
        (42, "00000", "00042"),
        (0.125, "0.0%", "12.5%"),
        (True, "General", "true"),
        (date(2024, 5, 2), "DD/MM/YYYY", "2024-05-02"),
        (datetime.fromisoformat("2024-05-02T09:30"), "m/d/yy h:mm", "2024-05-02T09:30:00"),
        (time(9, 30), "h:mm", "09:30:00"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05:00"),
        (" Mira ", "General", "Mira"),
        ("=1+1", "General", "#UNCALCULATED"),
        (None, "0.00", ""),
    ],
)
def test_a_cell_of_a_sheet_is_the_text_that_it_stands_for(value, style, text):
    book = book_of(["id", "cell"], [1, value])
    book.active["B2"].number_format = style
    assert cells_of(table_in(saved(book))) == [["1", text]]


def test_each_visible_sheet_with_content_is_a_table():
    book = book_of(["All staff"], [], [None, *COLUMNS], [None, 1, "Mira", "Porto"], [None, 2, "Oren", "Ghent"])
    book.create_sheet("Empty")
    book.create_sheet("Lookups").append(["code", "city"])
    book["Lookups"].sheet_state = "hidden"
    table = table_in(saved(book))
    assert (table.name, table.preamble, table.columns) == ("Staff", ["All staff"], COLUMNS)
    assert list(table.rows) == [(4, CELLS[0]), (5, CELLS[1])]
    assert hidden_sheets(file_of(saved(book))) == ["Lookups"]


def test_a_note_beside_a_sheet_is_a_column_with_no_name():
    table = table_in(saved(book_of(COLUMNS, CELLS[0], [*CELLS[1], None, "check"])))
    assert (table.columns[3:], cells_of(table)[1][3:]) == (["column 5"], ["check"])


def test_a_sheet_that_understates_its_size_is_read_whole():
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book_of(COLUMNS, *CELLS)))) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'ref="A1:C3"', b'ref="A1:A1"'))
    assert cells_of(table_in(stream.getvalue())) == CELLS


@pytest.mark.parametrize(("content", "cause"), [(b"PK\x03\x04 cut short", "damaged"), (b"\xd0\xcf\x11\xe0", "locked")])
def test_a_workbook_that_cannot_be_opened_says_why(content, cause):
    with pytest.raises(WhilomError, match=cause):
        table_in(content)


@pytest.mark.parametrize(
    ("dates", "order"),
    [
        ("01/02/2024 13/02/2024", "dmy"),
        ("1/2/24 2/13/24", "mdy"),
        ("2024/01/02", "ymd"),
        ("98/01/02 01/02/03", "ymd"),
        ("01/02/2024 03/04/2024", ""),
        ("13/02/2024 02/13/2024", ""),
        ("01/01/2024 02/02/2024", "dmy"),
        ("00/00/0000 02/13/2024 2024/05/06", "mdy"),
    ],
)
def test_the_order_of_numeric_dates_follows_from_all_of_them(dates, order):
    assert infer_order(tuple(each.split("/")) for each in dates.split()) == order


def test_a_numeric_date_is_read_in_its_order_or_refused():
    assert to_date(("01", "02", "24"), "mdy") == date(2024, 1, 2)
    assert to_date(("13", "02", "99"), "") == date(1999, 2, 13)
    assert to_date(("2024", "01", "02"), "dmy") == date(2024, 1, 2)
    with pytest.raises(WhilomError, match="day first or month first; say dmy or mdy with --date-order"):
        to_date(("01", "02", "2024"), "")
    with pytest.raises(WhilomError, match="no date in the order mdy"):
        to_date(("13", "02", "2024"), "mdy")
    with pytest.raises(WhilomError, match="not a real date"):
        to_date(("30", "02", "2024"), "")
