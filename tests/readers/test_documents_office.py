"""Word, PowerPoint and Excel files."""

import re
import zipfile
from datetime import UTC, datetime
from io import BytesIO

import docx
import openpyxl
import pptx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from openpyxl.comments import Comment
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from whilom.domain.errors import WhilomError
from whilom_ingest.readers.documents import READERS
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Skipped

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(made):
    made.save(stream := BytesIO())
    return stream.getvalue()


def read(name, content):
    file = File(name, BytesIO(content))
    return list(READERS[file.suffix](file))


def episode(name, made):
    (found,) = read(name, saved(made))
    return found.episode


def word_with(xml):
    made = docx.Document()
    made.element.body[:0] = parse_xml(f"<w:body {SPACES}>{xml}</w:body>")
    return made


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def filled(table, rows):
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text


def rewritten(content, change):
    with zipfile.ZipFile(BytesIO(content)) as old, zipfile.ZipFile(stream := BytesIO(), "w") as new:
        for name in old.namelist():
            if part := change(name, old.read(name)):
                new.writestr(name, part)
    return stream.getvalue()


def test_a_word_file_is_read_in_order_under_its_headings():
    made = docx.Document()
    made.core_properties.author, made.core_properties.title = "Ana", "Microsoft Word - plan.doc"
    made.core_properties.modified = datetime(2024, 3, 5, 9, tzinfo=UTC)
    made.sections[0].header.paragraphs[0].text = made.sections[0].first_page_header.paragraphs[0].text = "Private"
    made.sections[0].footer.paragraphs[0].text = "Acme Ltd"
    made.add_heading("The plan", 0)
    made.add_heading("Budget", 1)
    made.add_heading("Q3", 2)
    filled(made.add_table(2, 2, "Light Grid Accent 1"), [("Name", "Role"), ("Bo", "CTO")])
    for text, style in [("Rent", "List Bullet"), ("Sign", "List Number"), ("Pay", "List Number")]:
        made.add_paragraph(text, style)
    plan = episode("a.docx", made)
    assert (plan.title, plan.time, plan.metadata) == ("The plan", "2024-03-05T09:00:00+00:00", {"author": "Ana"})
    assert (
        plan.text.replace("\n\n", "/")
        == "Private/The plan/Budget/Q3/Name: Bo; Role: CTO/- Rent/1. Sign/2. Pay/Acme Ltd"
    )
    assert [each.label for each in plan.sections] == ["header", "", "Budget", "Budget > Q3", "footer"]


def test_a_templates_date_and_author_are_not_the_files_own():
    memo = episode("memo.docx", word_with(f"<w:p>{run('Hi')}</w:p>"))
    assert (memo.title, memo.time, memo.metadata) == ("memo", "", {})


def test_a_plain_table_of_fields_is_not_given_column_names_and_may_hold_the_date():
    made = docx.Document()
    filled(made.add_table(2, 2, "Table Grid"), [("Owner", "Ana"), ("Date", "5 March 2024")])
    memo = episode("a.docx", made)
    assert (memo.text, memo.time) == ("Owner | Ana\n\nDate | 5 March 2024", "2024-03-05")


def test_a_cell_that_is_merged_downwards_is_in_each_of_its_rows():
    table = (made := docx.Document()).add_table(3, 3)
    table.cell(1, 0).merge(table.cell(2, 0))
    filled(table, [("Team", "Name", "City"), ("Ops", "Ana", "Faro"), ("Ops", "Bo", "Oslo")])
    assert episode("a.docx", made).text.endswith("Team: Ops; Name: Bo; City: Oslo")


def test_insertions_controls_links_and_text_boxes_are_read_but_not_deleted_or_hidden_text():
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    made = word_with(
        f"<w:p>{run('Due in ')}<w:del><w:r><w:delText>May</w:delText></w:r></w:del><w:ins>{run('June')}</w:ins>"
        f"<w:moveFrom>{run('moved')}</w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        f"<w:r><w:instrText>PAGEREF</w:instrText></w:r><w:hyperlink>{run(', see here')}</w:hyperlink>"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
        '<docPr descr="A map"/></w:r></w:p>'
        f"<w:sdt><w:sdtContent><w:p>{run('Chosen')}</w:p></w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent><w:p>{run('Click')}</w:p></w:sdtContent></w:sdt>"
    )
    assert episode("a.docx", made).text == "Due in June, see here\n\nBoxed\n\n[image: A map]\n\nChosen"


def test_footnotes_and_comments_follow_their_paragraph():
    made = word_with(
        f'<w:p>{run("It rose.")}<w:r><w:footnoteReference w:id="7"/><w:commentReference w:id="0"/></w:r></w:p>'
        f"<w:p>{run('Next.')}</w:p>"
    )
    for kind, attributes, text in [
        ("footnote", 'w:id="7"', "By a tenth."),
        ("comment", 'w:id="0" w:author="Bo"', "Sure?"),
    ]:
        xml = f"<w:{kind}s {SPACES}><w:{kind} {attributes}><w:p>{run(text)}</w:p></w:{kind}></w:{kind}s>"
        part = Part(PackURI(f"/word/{kind}s.xml"), "application/xml", xml.encode(), made.part.package)
        made.part.relate_to(part, f"{RELATIONS}/{kind}s")
    assert episode("a.docx", made).text == "It rose.[1]\n\n[1] By a tenth.\n\nComment by Bo: Sure?\n\nNext."


def test_clauses_keep_their_numbers():
    item = '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="90"/></w:numPr></w:pPr>' + run("x") + "</w:p>"
    made = word_with("".join(map(item.format, [0, 1, 1, 2, 0, 1])))
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{style}"/><w:lvlText w:val="{mark}"/></w:lvl>'
        for depth, (style, mark) in enumerate([("upperRoman", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")])
    )
    made.part.numbering_part.element[:] = parse_xml(
        f'<w:x {SPACES}><w:abstractNum w:abstractNumId="9">{levels}</w:abstractNum>'
        '<w:num w:numId="90"><w:abstractNumId w:val="9"/></w:num></w:x>'
    )
    assert episode("a.docx", made).text.split()[::2] == ["I.", "I.1", "I.2", "(a)", "II.", "II.1"]


def test_an_external_entity_is_not_resolved(tmp_path):
    (secret := tmp_path / "secret").write_text("swordfish")
    opening = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]><w:document '.encode()
    content = rewritten(
        saved(word_with(f"<w:p>{run('Hi ENTITY')}</w:p>")),
        lambda _, part: part.replace(b"Hi ENTITY", b"Hi &x;").replace(b"<w:document ", opening),
    )
    assert read("a.docx", content)[0].episode.text == "Hi"


def test_slides_are_read_from_the_top_with_their_notes():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Kick-off"
    hidden = deck.slides.add_slide(deck.slide_layouts[0])
    hidden.shapes.title.text = "Old"
    hidden.element.set("show", "0")
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    data = CategoryChartData()
    data.categories = ["Q1", "Q2"]
    data.add_series("Sales", [3, 4.5])
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 300, 9, 9, data)
    filled(slide.shapes.add_table(2, 2, 0, 200, 90, 90).table, [("Name", "Role"), ("Bo", "CTO")])
    slide.shapes.add_group_shape().shapes.add_textbox(0, 100, 9, 9).text = "Grouped"
    slide.shapes.title.text = "Budget"
    slide.notes_slide.notes_text_frame.text = "Go slowly."
    skipped, found = read("a.pptx", saved(deck))
    assert (type(skipped), skipped.place) == (Skipped, "a.pptx, slide 2")
    assert (found.episode.title, found.episode.time) == ("Kick-off", "")
    assert found.episode.text == (
        "Kick-off\n\nBudget\n\nGrouped\n\nName: Bo; Role: CTO\n\nSales (Q1: 3; Q2: 4.5)\n\nSpeaker notes: Go slowly."
    )
    assert [(each.offset, each.label) for each in found.episode.sections] == [
        (0, "slide 1: Kick-off"),
        (10, "slide 3: Budget"),
    ]


def workbook():
    book = openpyxl.Workbook()
    book.active.title = "Staff"
    book.active.append(["Name", "Role"])
    book.active.append(["Ana", "CTO"])
    return book


def test_each_visible_sheet_is_a_section_with_its_comments():
    book = workbook()
    book.active["B2"].comment = Comment("Since May", "Bo")
    book.create_sheet("Notes").append(["Ask legal"])
    book.create_sheet("Old").sheet_state = "hidden"
    skipped, found = read("a.xlsx", saved(book))
    assert "'Old' is hidden" in skipped.message
    assert found.episode.text == "Name: Ana; Role: CTO\n\nComment on B2 by Bo: Since May\n\nAsk legal"
    assert [each.label for each in found.episode.sections] == ["sheet Staff", "sheet Notes"]
    assert (found.episode.tags, found.episode.time_source, found.episode.metadata) == (
        ("document", "xlsx"),
        "document",
        {},
    )


def test_a_file_without_properties_is_not_dated_today():
    def without_core(name, part):
        return None if name == "docProps/core.xml" else re.sub(rb"<Relationship [^>]*core-properties[^>]*>", b"", part)

    for name, made in [("a.xlsx", workbook()), ("a.docx", word_with(f"<w:p>{run('Hi')}</w:p>"))]:
        assert read(name, rewritten(saved(made), without_core))[0].episode.time_source == "undated"


@pytest.mark.parametrize("suffix", ["docx", "pptx", "xlsx"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(64), "format of 1997 to 2003"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(suffix, content, cause):
    with pytest.raises(WhilomError, match=cause):
        read(f"a.{suffix}", content)
