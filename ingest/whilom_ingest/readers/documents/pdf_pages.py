"""What is on one page of a PDF. The caller holds the lock on PDFium."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from whilom_ingest.readers.documents.document import comment
from whilom_ingest.readers.documents.layout import Box, Line, Page

# PDFium puts U+0002 for a hyphen that ends a line, and no line break after it.
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_WORD = re.compile(r"[^\s\0]+")
_PLAIN = {0x02: "-", 0xFFFE: "-", 0xF0B7: "•"} | {
    ligature: unicodedata.normalize("NFKC", chr(ligature)) for ligature in range(0xFB00, 0xFB07)
}
_UNSAID = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


def text_of(page: pdfium.PdfPage) -> Page:
    """In the order in which the file has it, which is the reading order of nearly every program that writes one."""
    left, bottom, right, top = page.get_bbox()
    with closing(page.get_textpage()) as source:
        codes = (raw.FPDFText_GetUnicode(source, index) for index in range(source.count_chars()))
        text = "".join(chr(code) if code <= 0x10FFFF else " " for code in codes)
        rows: list[list[tuple[str, Box]]] = []
        for line in _LINE.finditer(text):
            if words := list(_WORD.finditer(text, line.start(), line.end())):
                turns = round(raw.FPDFText_GetCharAngle(source, words[0].start()) / (math.pi / 2)) % 4
                placed = [(_mended(word[0]), _box(source, word, turns, (left, bottom, right, top))) for word in words]
                if not rows or not _is_beside(rows[-1][-1][1], placed[0][1]):
                    rows.append([])
                rows[-1] += placed
    return Page([Line.of(row) for row in rows], right - left if page.get_rotation() % 180 else top - bottom)


def annotations_of(page: pdfium.PdfPage, form: Any) -> Iterator[str]:
    """Comments, and what is filled in on a form."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_WIDGET:
            yield _field(form, annotation) if form else ""
        elif kind not in _UNSAID and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            author, text = (_string(raw.FPDFAnnot_GetStringValue, annotation, key) for key in (b"T", b"Contents"))
            yield comment(author, text)
        raw.FPDFPage_CloseAnnot(annotation)


def _is_beside(before: Box, after: Box) -> bool:
    """PDFium also breaks a line at a raised or lowered letter, such as a footnote's mark."""
    shared = min(before.bottom, after.bottom) - max(before.top, after.top)
    return after.left > before.left and shared > 0.4 * min(before.height, after.height)


def _field(form: Any, annotation: Any) -> str:
    value = _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
    label = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, annotation)
    label = label or _string(raw.FPDFAnnot_GetFormFieldName, form, annotation)
    return f"{label}: {value}" if value.strip() and value != "Off" else ""


def _string(function: Callable[..., int], *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(size := function(*arguments, None, 0))
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def _mended(word: str) -> str:
    """A character past U+FFFF may come as its two halves."""
    return word.translate(_PLAIN).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _box(source: pdfium.PdfTextPage, word: re.Match[str], turns: int, edges: tuple[float, ...]) -> Box:
    """Where a word is, with the page turned so that it reads upright."""
    first, last = (source.get_charbox(index, loose=True) for index in (word.start(), word.end() - 1))
    left, right = min(first[0], last[0]) - edges[0], max(first[2], last[2]) - edges[0]
    top, bottom = edges[3] - max(first[3], last[3]), edges[3] - min(first[1], last[1])
    width, height = edges[2] - edges[0], edges[3] - edges[1]
    for _ in range(turns):
        left, top, right, bottom, width, height = top, width - right, bottom, width - left, height, width
    return Box(left, top, right, bottom)
