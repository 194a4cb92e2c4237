"""The text in a picture, if the `ocr` extra is installed."""

from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import TYPE_CHECKING, Any

from whilom_ingest.readers.documents.layout import Box, Line, Page

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 2_000
"""In pixels. The engine shrinks anything larger."""
MOST_PIXELS = 80_000_000
"""In an image that is decoded. An A4 page at 600 dpi has 35 million."""
INSTALL = "install whilom[ocr] to read"

_ENGINE_LOCK = Lock()
_SHORTEST_SIDE = 400


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def recognised(picture: "Image") -> Page:
    """Its lines from the top down. The picture is RGB, and no side is longer than `LONGEST_SIDE`."""
    from PIL import Image

    # The engine enlarges a picture by its shorter side, which would make a thin strip enormous.
    padded = Image.new("RGB", (max(picture.width, _SHORTEST_SIDE), max(picture.height, _SHORTEST_SIDE)), "white")
    padded.paste(picture)
    with _ENGINE_LOCK:
        result = _engine()(padded)
    rows: list[list[tuple[str, Box]]] = []
    for text, corners in zip(result.txts, result.boxes, strict=True) if getattr(result, "txts", None) else ():
        if not any(map(str.isalnum, text)):
            continue
        box = Box(*map(float, corners.min(axis=0)), *map(float, corners.max(axis=0)))
        if not rows or (box.top + box.bottom) / 2 > rows[-1][-1][1].bottom:
            rows.append([])
        rows[-1].append((text.strip(), box))
    return Page([Line.of(sorted(row, key=lambda word: word[1].left)) for row in rows], picture.height)


@cache
def _engine() -> Any:
    """Its default models come in its wheel, so it downloads nothing."""
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})
