"""Documents and transcripts, each read by the module for its format."""

from collections.abc import Callable, Iterator
from importlib import import_module

from whilom.domain.errors import invalid
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item


def _reader(module: str, function: str) -> Callable[[File], Iterator[Item]]:
    """The module is imported at first use, since most bring a large library with them."""

    def read(file: File) -> Iterator[Item]:
        if not file.stream.read(1):
            raise invalid("the file is empty; copy or export it again")
        file.stream.seek(0)
        yield from getattr(import_module(f"{__name__}.{module}"), function)(file)

    return read


READERS: dict[str, Callable[[File], Iterator[Item]]] = {
    suffix: _reader(module, function)
    for module, function, suffixes in [
        ("pdf", "read_pdf", ".pdf"),
        ("word", "read_docx", ".docx"),
        ("slides", "read_pptx", ".pptx"),
        ("sheets", "read_xlsx", ".xlsx .xlsm"),
        ("sheets", "read_csv", ".csv .tsv"),
        ("web", "read_html", ".html .htm .xhtml"),
        ("markdown", "read_markdown", ".md .markdown"),
        ("plain", "read_text", ".txt .text .rst .log"),
        ("transcripts", "read_transcript", ".vtt .srt"),
        ("images", "read_image", ".png .jpg .jpeg .tif .tiff .bmp .webp"),
    ]
    for suffix in suffixes.split()
}
