"""PDFs, page by page. A scanned page is read by OCR."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from threading import Lock
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
from pypdfium2 import raw

from whilom.domain.errors import invalid
from whilom_ingest.readers.documents import ocr
from whilom_ingest.readers.documents.document import Block, Properties, Section, document
from whilom_ingest.readers.documents.layout import Page, paragraphs
from whilom_ingest.readers.documents.pdf_pages import annotations_of, text_of
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item, Notice, Skipped

if TYPE_CHECKING:
    from PIL.Image import Image

_PDFIUM = Lock()
"""PDFium is not safe in two threads, even for two files. All that it opens is also closed under this lock."""
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([+-]\d\d)'?(\d\d)?)?)?")
_LONGEST_STAMP = 80
_FEWEST_OUTLINES = 100

_SCAN = f"scanned, with no text; {ocr.INSTALL} scans"
_STAMPED = f"mostly a picture, of which only the typed text was read; {ocr.INSTALL} the rest"
_ILLEGIBLE = "only pictures, in which no text was found"
_TOO_LARGE = f"scanned with more than {ocr.MOST_PIXELS:,} pixels; scan again at a lower resolution"
_DAMAGED = "damaged; export the file again"
_REPORTS: dict[str, type[Failure | Notice | Skipped]] = {_STAMPED: Notice, _ILLEGIBLE: Skipped}


@dataclass(slots=True)
class _Leaf:
    page: Page
    annotations: list[str] = field(default_factory=list)
    trouble: str = ""
    picture: "Image | None" = None


def read_pdf(file: File) -> Iterator[Item]:
    with _opened(file) as pdf:
        with _PDFIUM:
            count, has_attachments, properties = len(pdf), pdf.count_attachments() > 0, _properties(pdf)
        leaves = [_leaf(pdf, index) for index in range(count)]
    troubles = defaultdict(list)
    blocks: list[Block] = []
    for number, (leaf, texts) in enumerate(zip(leaves, paragraphs([each.page for each in leaves]), strict=True), 1):
        blocks += [Section(f"page {number}"), *texts, *leaf.annotations]
        if leaf.trouble:
            troubles[leaf.trouble].append(number)
    for trouble, numbers in troubles.items():
        yield _REPORTS.get(trouble, Failure)(file.name, f"{_pages_are(numbers)} {trouble}")
    if has_attachments:
        yield Failure(file.name, "files that are attached to it were not read; save them as files of their own")
    if not troubles or any(isinstance(block, str) and block for block in blocks):
        yield from document(file, "pdf", blocks, properties)


@contextmanager
def _opened(file: File) -> Iterator[pdfium.PdfDocument]:
    content = file.content()
    with _PDFIUM:
        pdf = _unlocked(content, file.options.password)
        if pdf.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            pdf.init_forms()
    try:
        yield pdf
    finally:
        with _PDFIUM:
            pdf.close()


def _unlocked(content: bytes, password: str) -> pdfium.PdfDocument:
    """One password serves a whole run, and a file that only restricts printing opens with none, but not with it."""
    for attempt in dict.fromkeys([None, password or None]):
        try:
            return pdfium.PdfDocument(content, attempt)
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise invalid("it is locked by a certificate or rights management; save an unlocked copy") from None
            if error.err_code != raw.FPDF_ERR_PASSWORD or b"/Encrypt" not in content:
                raise invalid("it is damaged, or is not a PDF; copy or export it again") from None
    if password:
        raise invalid("it is locked, and the password does not open it; give the right one with --password")
    raise invalid("it is locked; give its password with --password")


def _properties(pdf: pdfium.PdfDocument) -> Properties:
    def value(key: str) -> str:
        try:
            return str(pdf.get_metadata_value(key))
        except UnicodeDecodeError:
            return ""

    return Properties(value("Title"), value("Author"), [_iso(value("ModDate")), _iso(value("CreationDate"))])


def _iso(date: str) -> str:
    if not (match := _DATE.match(date)):
        return date
    year, month, day, hour, minute, second, utc, hours, minutes = match.groups()
    offset = utc or (f"{hours}:{minutes or '00'}" if hours else "")
    return f"{year}-{month}-{day}" + (f"T{hour}:{minute}:{second or '00'}{offset}" if hour else "")


def _leaf(pdf: pdfium.PdfDocument, index: int) -> _Leaf:
    """The lock is let go between pages and during OCR, so that a long scan holds up no other file."""
    try:
        with _PDFIUM, closing(pdf[index]) as page:
            leaf = _Leaf(text_of(page), list(dict.fromkeys(annotations_of(page, pdf.formenv))))
            _look_for_scan(page, leaf)
    except pdfium.PdfiumError:
        return _Leaf(Page([], 0), trouble=_DAMAGED)
    if leaf.picture:
        seen, leaf.picture = ocr.recognised(leaf.picture), None
        if _size(seen) > 1.2 * _size(leaf.page):  # Typed text is exact, and stays unless the picture adds to it.
            leaf.page = seen
        leaf.trouble = "" if leaf.page.lines else _ILLEGIBLE
    return leaf


def _look_for_scan(page: pdfium.PdfPage, leaf: _Leaf) -> None:
    """A scanner may stamp a line of real text on its picture, and a printer may turn letters into outlines."""
    if _size(leaf.page) > _LONGEST_STAMP:
        return
    objects = list(page.get_objects())
    images = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE]
    width, height = page.get_size()
    if leaf.page.lines:
        is_scan = any(_area(*image.get_bounds()) > width * height / 2 for image in images)
    else:
        is_scan = bool(images) or len(objects) >= _FEWEST_OUTLINES
    if is_scan and not ocr.is_installed():
        leaf.trouble = _STAMPED if leaf.page.lines else _SCAN
    elif is_scan and any(_area(0, 0, *image.get_px_size()) > ocr.MOST_PIXELS for image in images):
        leaf.trouble = _TOO_LARGE
    elif is_scan:
        with closing(page.render(scale=(ocr.LONGEST_SIDE - 1) / max(width, height))) as bitmap:
            leaf.picture = bitmap.to_pil().convert("RGB")


def _size(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)


def _area(left: float, bottom: float, right: float, top: float) -> float:
    return (right - left) * (top - bottom)


def _pages_are(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"pages {listed} are" if numbers[1:] else f"page {listed} is"
