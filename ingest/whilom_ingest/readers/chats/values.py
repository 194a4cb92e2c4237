"""The values of exports, in which any field may be missing, null or of another type than is documented."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from whilom_ingest.readers.items import Skipped

Fields = Mapping[str, Any]


def as_text(value: Any) -> str:
    return str(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def as_object(value: Any) -> Fields:
    return value if isinstance(value, Mapping) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_objects(value: Any) -> list[Fields]:
    return [each for each in as_list(value) if isinstance(each, Mapping)]


def first_text(fields: Fields, *names: str) -> str:
    return next((text for name in names if (text := as_text(fields.get(name))).strip()), "")


def unix_time(value: Any) -> str:
    """ISO 8601 for seconds or milliseconds since 1970. Empty for anything else."""
    try:
        seconds = float(as_text(value))
        return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC).isoformat() if seconds else ""
    except (ValueError, OverflowError, OSError):
        return ""


def tally(place: str, left_out: Counter[str]) -> Iterator[Skipped]:
    if counts := ", ".join(f"{kind} ({count:,})" for kind, count in sorted(left_out.items()) if count):
        yield Skipped(place, f"only some of its entries: {counts}")
