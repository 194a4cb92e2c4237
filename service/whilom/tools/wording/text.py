"""The pieces that all lines are made of."""

import re
import unicodedata
from textwrap import indent

from google.protobuf.timestamp_pb2 import Timestamp

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    plain = re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text)
    return "".join("\ufffd" if c in _REORDERING or unicodedata.category(c) in ("Cc", "Cs") else c for c in plain)


def numbered(number: int, text: str) -> str:
    return f"{number:>2}. {indent(text, '    ').lstrip()}"


def instant(timestamp: Timestamp) -> str:
    return timestamp.ToDatetime().isoformat(timespec="seconds") + "Z"


def block(heading: str, *details: str) -> str:
    return "\n".join([printable(heading), *(f"    {printable(line)}" for line in details)])
