"""Text in the charset that a mail declares for it."""

import codecs
import io
from dataclasses import replace

from whilom_ingest.readers.files import File, Options

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# Mail programs write these names while using the wider sets. ASCII is also what they write when they do not know.
_MEANT = {
    "ascii": "",
    "iso8859-1": "windows-1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso2022_jp": "iso2022_jp_ext",
}
_NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


def decode(content: bytes, charset: str, options: Options, is_html: bool = False) -> str:
    """`--encoding` stands in for a charset that is missing or unknown."""
    codec = _codec(charset)
    if not codec.startswith(("utf-16", "utf-32")) and not content.startswith(UTF16_MARKS):
        content = content.replace(b"\0", b"")  # Programs leave the end of a C string in.
    declared = replace(options, encoding=codec or options.encoding)
    return File("", io.BytesIO(content), declared).text(is_html)


def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(charset.lower().replace("windows-", "cp").removeprefix("x-").removesuffix("-i")).name
    except (LookupError, ValueError):
        return ""
    return "" if name in _NOT_CHARSETS else _MEANT.get(name, name)
