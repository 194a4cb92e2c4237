"""Text, Markdown, HTML and CSV, and what all documents share."""

import subprocess
import sys
from io import BytesIO

import pytest

from whilom.domain.errors import WhilomError
from whilom.domain.limits import Limits
from whilom_ingest.readers.documents import READERS
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Notice


def read(name, text, **options):
    file = File(name, BytesIO(text.encode()), Options(**options))
    return list(READERS[file.suffix](file))


def episode(name, text, **options):
    (found,) = read(name, text, **options)
    return found.episode


def paragraphs(name, text):
    return episode(name, text).text.split("\n\n")


def cited(episode):
    return [(each.label, episode.text[each.offset :].split("\n")[0]) for each in episode.sections]


def test_a_document_is_one_undated_episode_named_for_its_file():
    note = episode("notes/plan.txt", "We ship in May.\r\n\r\n\r\nAna leads.\r\n", zone="Europe/Lisbon")
    assert (note.id, note.title, note.tags, note.speaker) == ("notes/plan.txt", "plan", ("document", "text"), None)
    assert (note.text, note.sections) == ("We ship in May.\n\nAna leads.", ())
    assert (note.time, note.time_source, note.zone) == ("", "undated", "")


def test_no_format_library_is_imported_until_its_kind_is_read():
    code = "import sys, whilom_ingest.readers.documents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pypdfium2", "docx", "pptx", "openpyxl", "markdown_it", "PIL", "rapidocr"} & set(loaded)


@pytest.mark.parametrize("suffix", sorted(READERS))
def test_an_empty_file_is_called_empty(suffix):
    with pytest.raises(WhilomError, match="the file is empty"):
        read(f"a{suffix}", "")


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".csv"])
def test_a_blank_file_is_said_to_hold_no_text(suffix):
    with pytest.raises(WhilomError, match="holds no text"):
        read(f"a{suffix}", " \n\n")


def test_a_terminals_colours_are_left_out():
    assert episode("a.log", "\x1b[1;32mpassed\x1b[0m").text == "passed"


def test_text_past_the_limit_is_refused():
    with pytest.raises(WhilomError, match="WHILOM_MAX_EPISODE_BYTES"):
        read("a.txt", "word " * 50, limits=Limits(max_episode_bytes=100))


def test_long_names_give_short_ids_that_differ():
    first, second = (episode("é" * 900 + f"{end}.txt", "Hi") for end in "ab")
    assert first.id != second.id
    assert max(len(first.id.encode()), len(first.title.encode())) <= 1024


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("2024-03-05", "2024-03-05"),
        ("Tuesday, 5th March 2024", "2024-03-05"),
        ("Mar. 5, 2024 at 2:30 p.m.", "2024-03-05T14:30:00"),
        ("Tue, 5 Mar 2024 09:12:00 -0500", "2024-03-05T09:12:00-05:00"),
        ("2024-03-05T09:12:00.123Z", "2024-03-05T09:12:00+00:00"),
        ("5 March 2024 09:12 GMT+2", "2024-03-05T09:12:00+02:00"),
        ("5 March 2024 09:12 CST", "2024-03-05"),
        ("5 March 2024, 10:00-11:00", "2024-03-05"),
        ("25/03/2024", "2024-03-25"),
        ("03/03/2024", "2024-03-03"),
        ("March 2024", "2024-03"),
        ("to be agreed", ""),
    ],
)
def test_a_date_line_dates_a_document(written, time):
    assert episode("a.txt", f"Minutes\nDate: {written}\n\nWe met.").time == time


@pytest.mark.parametrize(
    ("name", "top"), [("a.txt", "2024-03-05"), ("a.md", "# Notes\n\n**5 March 2024**"), ("a.md", "# March 5, 2024")]
)
def test_so_does_a_date_alone_at_its_top(name, top):
    assert episode(name, f"{top}\n\nWe met.").time == "2024-03-05"


def test_a_date_that_reads_two_ways_needs_the_flag():
    text = "Date: 03/04/2024\n\nWe met."
    notice, found = read("a.txt", text)
    assert "2024-03-04 or 2024-04-03" in notice.message
    assert "--date-order" in notice.message
    assert found.episode.time_source == "undated"
    settled = episode("a.txt", text, date_order="dmy", zone="Europe/Lisbon")
    assert (settled.time, settled.time_source, settled.zone) == ("2024-04-03", "document", "Europe/Lisbon")
    flagged = episode("a.txt", text, time="2020")
    assert (flagged.time, flagged.time_source) == ("2020", "flag")


@pytest.mark.parametrize("written", ["2024-02-30", "31 February 2024", "next week, the 5th"])
def test_a_date_that_cannot_be_read_is_reported(written):
    notice, found = read("a.txt", f"Date: {written}\n\nWe met.")
    assert "--time" in notice.message
    assert found.episode.time == ""


@pytest.mark.parametrize(
    "text",
    [
        *("Due date: 2024-03-05", "line\n" * 30 + "Date: 2024-03-05", "Date: 2024-03-05\nHi\nDate: 2024-03-06\nHo"),
        *("2024-03-05\nHi\n2024-03-06\nHo", "Invoice\n20240305", "Release\n1.2.10", "Plan\nIt is due on\n5 March 2024"),
    ],
)
def test_other_dates_are_not_the_documents_own(text):
    assert episode("a.txt", text).time == ""


def test_underlined_headings_start_sections():
    plan = episode("a.rst", "======\nBudget\n======\n\nAll of it.\n\nQ3\n---\nLess.\n\nQ4\n---\n\nMore.")
    assert plan.title == "Budget"
    assert cited(plan) == [("Budget", "Budget"), ("Budget > Q3", "Q3"), ("Budget > Q4", "Q4")]
    assert plan.text.endswith("Q3\n\nLess.\n\nQ4\n\nMore.")


def test_markdown_has_front_matter_and_heading_paths():
    plan = episode(
        "a.md",
        "---\ntitle: The plan\nauthor: [Ana, Bo]\ndate: 2024-01-01\nupdated: 2024-03-05\nstatus: draft\n---\n"
        "# Budget\n## Q3\nIt is **cut**\nby [half](https://example.com).\n# Risks\n```\n# no heading\n```\n",
    )
    assert (plan.title, plan.time, plan.metadata) == ("The plan", "2024-03-05", {"author": "Ana, Bo"})
    assert plan.text == "status: draft\n\nBudget\n\nQ3\n\nIt is cut by half.\n\nRisks\n\n# no heading"
    assert cited(plan) == [("", "status: draft"), ("Budget", "Budget"), ("Budget > Q3", "Q3"), ("Risks", "Risks")]


def test_markdown_loses_no_words():
    assert paragraphs(
        "a.md",
        "Use List<Order>, not <script>.[^1] ~~Friday~~ ![a map](m.png)<!-- unseen -->\n\n3. one\n4. two\n\n"
        "| Name | Role |\n|--|--|\n| Ana | CTO |\n\n[^1]: Confirmed.\n",
    ) == [
        "Use List<Order>, not <script>.[^1] ~~Friday~~ [image: a map]",
        "3. one",
        "4. two",
        "Name: Ana; Role: CTO",
        "[^1] Confirmed.",
    ]


def test_markdown_is_dated_by_a_bold_date_line():
    assert episode("a.md", "# Sync\n**Room:** 4\n**Date:** 5 March 2024\n**Present:** Ana").time == "2024-03-05"


def test_front_matter_that_is_not_yaml_stays_as_text():
    assert paragraphs("a.md", "---\ntitle: a: b\n---\nHi") == ["title: a: b", "Hi"]


def test_html_is_read_as_a_visitor_sees_it():
    page = episode(
        "a.html",
        """<html><head><title>Plan &amp; costs</title><meta name="author" content="Ana">
        <meta property="article:published_time" content="2024-01-01"><style>p {color: red}</style>
        <meta property="article:modified_time" content="2024-03-05T09:00:00+01:00"></head><body>
        <h1>Budget</h1><script>alert(1)</script><p hidden>no</p><div style="DISPLAY: none"><p>no</p></div>
        <h2>Q3</h2><p>It is <b>cut</b>
        by <a href="x">half</a>.<br>Sorry.<ul><li><p>Rent<li>Pay</ul></body></html><p>Late.""",
    )
    assert (page.title, page.time, page.metadata) == ("Plan & costs", "2024-03-05T09:00:00+01:00", {"author": "Ana"})
    assert page.text == "Budget\n\nQ3\n\nIt is cut by half.\nSorry.\n\n- Rent\n\n- Pay\n\nLate."
    assert cited(page) == [("Budget", "Budget"), ("Budget > Q3", "Q3")]


@pytest.mark.parametrize(
    ("markup", "time"),
    [
        ('<p>Posted <time datetime="2024-03-05">today</time></p>', "2024-03-05"),
        ('<p>The firm was founded by two sisters on <time datetime="1999-03-05">a Friday</time></p>', ""),
        ('<time datetime="2024-03-05">a</time><time datetime="2024-03-06">b</time>', ""),
    ],
)
def test_a_time_tag_dates_a_page_only_if_it_is_the_pages_own(markup, time):
    assert episode("a.html", markup).time == time


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (
            "<tr><th>Team<th>Name<tr><td rowspan=2>Ops<td>Ana<tr><td>Bo",
            ["Team: Ops; Name: Ana", "Team: Ops; Name: Bo"],
        ),
        (
            "<caption>Sales</caption><tr><th rowspan=2>Shop<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td>Faro<td>1<td>2",
            ["Sales", "Shop: Faro; 2024 Q1: 1; 2024 Q2: 2"],
        ),
        ("<tr><th>Owner<td>Ana<tr><th>State<td>Late", ["Owner | Ana", "State | Late"]),
        ("<tr><td>Item<td>Cost<tr><td>Rent<td>900", ["Item: Rent; Cost: 900"]),
        ("<tr><th>Name<th>Notes<tr><td>Ana<td>", ["Name | Notes", "Name: Ana"]),
        ("<tr><td>Menu<td><h1>News</h1><p>One<p>Two", ["Menu", "News", "One", "Two"]),
    ],
)
def test_rows_carry_the_names_of_their_columns_if_they_have_any(rows, lines):
    assert paragraphs("a.html", f"<table>{rows}</table>") == lines


def test_a_table_within_a_heading_gives_the_text_of_its_cells():
    assert paragraphs("a.html", "<h2><div><table><tr><td>News<td>May</table></div></h2>") == ["News | May"]


def test_tags_that_are_never_closed_lose_nothing():
    assert len(paragraphs("a.html", "<div><font>word" * 5_000)) == 5_000


def test_an_external_entity_is_not_resolved(tmp_path):
    (secret := tmp_path / "secret").write_text("swordfish")
    markup = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><html><script src="a"/><p>Hi &x;</p></html>'
    text = episode("a.xhtml", markup).text
    assert "Hi" in text
    assert "swordfish" not in text


def test_each_csv_row_makes_sense_alone():
    staff = episode("staff.csv", 'Staff list\n\nName;Role;City\nAna;CTO;"Faro,\nPT"\nBo;;Oslo\n')
    assert staff.text == "Staff list\n\nName: Ana; Role: CTO; City: Faro, PT\n\nName: Bo; City: Oslo"
    assert staff.tags == ("document", "csv")


def test_a_row_with_too_many_cells_gets_no_wrong_names():
    notice, found = read("a.csv", "Name,Age\nAna,41\nBo,38\nSilva, Rui,50\n")
    assert (type(notice), notice.place) == (Notice, "a.csv:4")
    assert found.episode.text.endswith("Name: Bo; Age: 38\n\nSilva | Rui | 50")
