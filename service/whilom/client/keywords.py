"""The keyword arguments that reads and writes share, and how arguments are spelt in a request."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, TypedDict, TypeVar, cast

from whilom.domain.errors import invalid, quoted
from whilom.domain.filters import spelled_value
from whilom.v1 import files_pb2, reads_pb2, writes_pb2

T = TypeVar("T")

Also = Sequence[str] | Mapping[str, str | int | date | None]
"""Further spaces; or each with its `known_at`."""


class Bounds(TypedDict, total=False):
    """Which facts a read may see. Give at most one of the first three; the default is what is true now."""

    valid_at: str | date | None
    during: str | None
    all_time: bool
    known_at: str | int | date | None
    """A revision, as its number or as "r42", or a time."""
    said_by: str | date | None
    """Only what had been said by this time."""
    tags: Sequence[str]


class Scope(Bounds, total=False):
    """What `recall`, `match` and `ask` read. Each filter that is given must match, by any one of its members."""

    also: Also
    threads: Sequence[str]
    speakers: Sequence[str]
    sources: Sequence[str]
    """Of "message", "mail", "document", "record" and "claim"."""
    metadata: Mapping[str, str | float | bool]
    """All of these."""
    predicates: Sequence[str]
    entity_types: Sequence[str]


class Change(TypedDict, total=False):
    """What a write says about itself. The log keeps `actor` and `reason`."""

    actor: str
    reason: str
    expected_revision: int | None
    """Fail with `Reason.STALE` unless this is the space's latest revision."""
    dry_run: bool
    """Commit nothing, and list in the reply's `effect` the facts that would change."""


class UploadOptions(Change, total=False):
    """How to read an uploaded file. Each is a flag of `whilom ingest`, and `type` is `--as`."""

    time: str
    zone: str
    date_order: str
    encoding: str
    password: str
    type: str
    mapping: str
    tags: Sequence[str]
    include: Sequence[str]
    exclude: Sequence[str]


def upload_message(space: str, name: str, options: UploadOptions) -> files_pb2.UploadFileRequest:
    require_known(options, UploadOptions)
    given: dict[str, Any] = dict(options)
    change = writes_pb2.Change(**{key: given.pop(key) for key in Change.__annotations__ if key in given})
    given |= {key: one_or_many(given[key]) for key in ("tags", "include", "exclude") if key in given}
    return files_pb2.UploadFileRequest(space=space, name=name, options=files_pb2.ReadOptions(**given), change=change)


def bounds_message(bounds: Bounds) -> reads_pb2.Bounds:
    require_known(bounds, Bounds)
    if sum(bool(bounds.get(name)) for name in ("valid_at", "during", "all_time")) > 1:
        raise invalid("valid_at, during and all_time exclude each other; give one")
    message = reads_pb2.Bounds(
        valid_at=spelled(bounds.get("valid_at")),
        during=bounds.get("during") or None,
        known_at=spelled_known_at(bounds.get("known_at")),
        said_by=spelled(bounds.get("said_by")),
        tags=one_or_many(bounds.get("tags") or ()),
    )
    if bounds.get("all_time"):
        message.all_time = True
    return message


def scope_fields(scope: Scope) -> dict[str, Any]:
    """The `bounds`, `filter` and `also` of a request."""
    require_known(scope, Scope)
    given: dict[str, Any] = dict(scope)
    bounds = bounds_message(cast(Bounds, {key: given.pop(key) for key in Bounds.__annotations__ if key in given}))
    also, metadata = given.pop("also", None) or (), given.pop("metadata", None) or {}
    lists: dict[str, Any] = {key: one_or_many(members or ()) for key, members in given.items()}
    lists["sources"] = [named_value(reads_pb2.SourceKind, "SOURCE_KIND_", each) for each in lists.get("sources", ())]
    return {
        "bounds": bounds,
        "filter": reads_pb2.Filter(**lists, metadata={key: spelled_value(each) for key, each in metadata.items()}),
        "also": other_spaces(also),
    }


def other_spaces(also: Also) -> list[reads_pb2.OtherSpace]:
    others = also if isinstance(also, Mapping) else dict.fromkeys(one_or_many(also))
    return [reads_pb2.OtherSpace(space=name, known_at=spelled_known_at(at)) for name, at in others.items()]


def change_message(change: Change) -> writes_pb2.Change:
    require_known(change, Change)
    return writes_pb2.Change(**change)


def following(change: Change, revision: int) -> Change:
    """For the next request of a split write. A dry run has left the space where it was."""
    if change.get("expected_revision") is None or change.get("dry_run"):
        return change
    return {**change, "expected_revision": revision}


def spelled(time: str | date | None) -> str | None:
    return time.isoformat() if isinstance(time, date) else str(time) if time else None


def spelled_known_at(known_at: str | int | date | None) -> str | None:
    return f"r{known_at}" if isinstance(known_at, int) else spelled(known_at)


def as_json(fields: object) -> str:
    """Dates and decimals go as text. Anything else that JSON lacks is the caller's mistake."""

    def as_text(value: object) -> str:
        if not isinstance(value, date | Decimal):
            raise TypeError(f"a {type(value).__name__} has no form in JSON")
        return value.isoformat() if isinstance(value, date) else str(value)

    return json.dumps(fields, ensure_ascii=False, default=as_text)


def one_or_many(given: Sequence[T]) -> Sequence[T | str]:
    """A string is a sequence of strings too, but nobody means its letters."""
    return [given] if isinstance(given, str) else given


def named_value(enum: Any, prefix: str, word: str) -> str:
    """The name in the protos of what a caller spells as one word."""
    known = [name.removeprefix(prefix).lower() for name in enum.keys()][1:]  # noqa: SIM118
    if word.strip().lower() not in known:
        raise invalid(
            f"{quoted(word)} is no {prefix.lower().replace('_', ' ').strip()}; give one of {', '.join(known)}"
        )
    return prefix + word.strip().upper()


def require_known(keywords: Mapping[str, object], kind: type) -> None:
    if unknown := keywords.keys() - kind.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
