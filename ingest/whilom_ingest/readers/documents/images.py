"""Pictures and scans, read by OCR."""

from collections.abc import Iterator
from io import BytesIO
from itertools import count

from PIL import ExifTags, Image, ImageOps

from whilom.domain.errors import invalid
from whilom_ingest.readers.documents import ocr
from whilom_ingest.readers.documents.document import Block, Properties, Section, document
from whilom_ingest.readers.documents.layout import paragraphs
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item, Skipped

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, KeyError)
_DAMAGED = "it is damaged, or is not a PNG, JPEG, TIFF, BMP or WebP image; copy or export it again"
_TOO_LARGE = f"it has more than {ocr.MOST_PIXELS:,} pixels; scale it down"


def read_image(file: File) -> Iterator[Item]:
    if not ocr.is_installed():
        yield Failure(file.name, f"it is an image; {ocr.INSTALL} the text in it")
        return
    try:
        image = Image.open(BytesIO(file.content()), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise invalid(_TOO_LARGE) from None
    except _DAMAGE:
        raise invalid(_DAMAGED) from None
    pages = [ocr.recognised(picture) for picture in _pictures(image)]
    if not any(page.lines for page in pages):
        yield Skipped(file.name, "no text was found in the image")
        return
    blocks: list[Block] = []
    for number, texts in enumerate(paragraphs(pages), 1):
        blocks += [Section(f"page {number}" if len(pages) > 1 else ""), *texts]
    yield from document(file, "image", blocks, Properties(dates=[_taken(image)]))


def _pictures(image: Image.Image) -> Iterator[Image.Image]:
    """Only a TIFF's frames are pages. Those of other formats are an animation or a preview."""
    for frame in count() if image.format == "TIFF" else [0]:
        try:
            image.seek(frame)
            yield _upright(image)
        except EOFError:
            return
        except _DAMAGE:
            raise invalid(_DAMAGED) from None


def _upright(image: Image.Image) -> Image.Image:
    """As it is shown: turned as the camera was held, and on white where it is transparent."""
    if image.width * image.height > ocr.MOST_PIXELS:
        raise invalid(_TOO_LARGE)
    picture = ImageOps.exif_transpose(image)
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda shade: shade / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _taken(image: Image.Image) -> str:
    exif = image.getexif()
    details = exif.get_ifd(ExifTags.IFD.Exif)
    time = str(details.get(ExifTags.Base.DateTimeOriginal) or exif.get(ExifTags.Base.DateTime) or "")
    return time.replace(":", "-", 2) + str(details.get(ExifTags.Base.OffsetTimeOriginal, "")) if time else ""
