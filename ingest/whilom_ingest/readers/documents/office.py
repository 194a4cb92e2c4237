"""What Word, PowerPoint and Excel files have in common."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache
from io import BytesIO
from typing import Any, TypeAlias

from lxml import etree  # type: ignore[import-untyped, unused-ignore]

from whilom.domain.errors import WhilomError, invalid
from whilom_ingest.readers.documents.document import Properties, own_title
from whilom_ingest.readers.documents.grids import row_line
from whilom_ingest.readers.files import COMPOUND_FILE, File

Element: TypeAlias = Any
Part: TypeAlias = Any

RELATED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
EMBEDDED = "files that are embedded in it were not read; save them as files of their own"
_CORE = "docProps/core.xml"
_LONG_FRACTION = re.compile(r"-?\d+\.\d{12,}(E-?\d+)?")
_DAY_ZERO = date(1899, 12, 30)


@contextmanager
def opened(file: File, kind: str) -> Iterator[BytesIO]:
    """Whatever a library raises within is put down to the file: they name no errors of their own for damage."""
    content = file.content()
    if content.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise invalid(
                "it is locked with a password, and --password opens only PDFs and zips; save a copy without one"
            )
        raise invalid(f"it is in the Office format of 1997 to 2003, whatever its name says; save it as .{kind}")
    try:
        yield BytesIO(content)
    except (WhilomError, MemoryError):
        raise
    except Exception as error:
        raise invalid(f"it is damaged, or is not a .{kind} file; open it in Office and save it as .{kind}") from error


def _core_fields(package: BytesIO) -> dict[str, str]:
    """Read from the zip, because the libraries make up the present time for a file that has none."""
    with zipfile.ZipFile(package) as archive:
        core = parsed(archive.read(_CORE)) if _CORE in archive.namelist() else []
    return {name(each): each.text or "" for each in core}


def properties(package: BytesIO, new_file: Callable[[], Any] | None = None, shown_title: str = "") -> Properties:
    """What is the same as in a library's `new_file` is the template's, and not this file's own."""
    blank = _blank_fields(new_file) if new_file else {}
    own = {key: value for key, value in _core_fields(package).items() if value != blank.get(key)}
    title = own_title(own.get("title", "")) or shown_title
    return Properties(title, own.get("creator", ""), [own.get("modified", ""), own.get("created", "")])


@cache
def _blank_fields(new_file: Callable[[], Any]) -> dict[str, str]:
    new_file().save(saved := BytesIO())
    return _core_fields(saved)


def parsed(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))


def name(element: Element) -> str:
    """Its tag without the namespace. Comments and entities have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def children(element: Element) -> Iterator[Element]:
    """Office writes newer things twice, the second time for older programs. This gives the first."""
    for child in element:
        if name(child) == "AlternateContent":
            yield from (each for choice in child[:1] for each in children(choice))
        else:
            yield child


def related(part: Part, *kinds: str) -> list[Part]:
    links = (link for link in part.rels.values() if not link.is_external)
    return [link.target_part for link in links if link.reltype.rpartition("/")[2] in kinds]


def alt_text(picture: Element) -> str:
    """Some programs fill it with the picture's file name."""
    texts = (picture.get(key, "").strip() for key in ("title", "descr"))
    said = [text for text in texts if text and not text.lower().endswith((".png", ".jpg", ".jpeg", ".gif"))]
    return f"[image: {' '.join(dict.fromkeys(said))}]" if said else ""


def drawn_text(paragraph: Element) -> str:
    """The text of a paragraph in a shape, chart or diagram."""
    return "".join("\n" if name(each) == "br" else each.text or "" for each in paragraph.iter("{*}t", "{*}br"))


def graphic_lines(graphic: Element, part: Part) -> Iterator[str]:
    """The words and figures of a chart or SmartArt diagram, which are in a part of their own."""
    link = part.rels.get(graphic.get(f"{RELATED}id") or graphic.get(f"{RELATED}dm"))
    if link is None or link.is_external:
        return
    root = parsed(link.target_part.blob)
    yield from map(drawn_text, root.iter("{*}p"))
    for series in root.iter("{*}ser"):
        title = " ".join(_points(series, "tx").values())
        labels = _points(series, "cat") or _points(series, "xVal")
        values = _points(series, "val") or _points(series, "yVal")
        figures = row_line([labels.get(index, "") for index in values], values.values())
        yield f"{title} ({figures})" if title and figures else title or figures


def _points(series: Element, axis: str) -> dict[str, str]:
    """Office stores a date as a count of days, and the format beside it says so."""
    points: dict[str, str] = {}
    is_date = "yy" in series.findtext(f"{{*}}{axis}//{{*}}formatCode", "")
    for point in series.iterfind(f"{{*}}{axis}//{{*}}pt"):
        value = point.findtext("{*}v", "")
        if is_date and value.partition(".")[0].isdecimal():
            value = str(_DAY_ZERO + timedelta(days=int(float(value))))
        elif _LONG_FRACTION.fullmatch(value):
            value = f"{float(value):.15g}"
        points[point.get("idx")] = f"{value} {points.get(point.get('idx'), '')}".strip()
    return points
