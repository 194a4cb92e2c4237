"""Replies as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter
from typing import Any, Generic, TextIO, TypeVar

from google.protobuf.timestamp_pb2 import Timestamp

from whilom.tools.wording import printable
from whilom.v1 import audit_pb2, knowledge_pb2

T = TypeVar("T")
_Columns = Mapping[str, Callable[[T], object]]

_FORMULA = re.compile(r"\s*[=+\-@\t\r]")


@dataclass(frozen=True)
class Table(Generic[T]):
    columns: _Columns[T]

    def write(self, items: Iterable[T], stream: TextIO) -> None:
        rest = iter(items)
        # A read that fails must not leave a header, which would pass for an empty table.
        first = list(islice(rest, 1))
        writer, is_terminal = csv.writer(stream), stream.isatty()
        writer.writerow(self.columns)
        for item in chain(first, rest):
            cells = [_cell(column(item)) for column in self.columns.values()]
            writer.writerow(map(printable, cells) if is_terminal else cells)


@dataclass(frozen=True, slots=True)
class Ground:
    """A claim, and how it bears on a fact."""

    fact_id: str
    bearing: str
    claim: audit_pb2.StoredClaim


def grounds(response: audit_pb2.ExplainFactResponse) -> Iterator[Ground]:
    fact_id = response.version.fact.id
    yield from (Ground(fact_id, "supports", each) for each in response.claims)
    if response.HasField("ended_by"):
        rule = audit_pb2.EndRule.Name(response.end_rule).removeprefix("END_RULE_").lower()
        yield Ground(fact_id, f"ends: {rule}", response.ended_by)


def _cell(value: object) -> str:
    if isinstance(value, Timestamp):
        return value.ToJsonString()
    text = "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _fields(*names: str) -> _Columns[Any]:
    return {name: attrgetter(name) for name in names}


def _optional(*names: str) -> _Columns[Any]:
    def column(name: str) -> Callable[[Any], object]:
        return lambda message: getattr(message, name) if message.HasField(name) else None

    return {name: column(name) for name in names}


def _within(field: str, columns: _Columns[Any], prefix: str = "") -> _Columns[Any]:
    def nested(column: Callable[[Any], object]) -> Callable[[Any], object]:
        return lambda item: column(getattr(item, field))

    return {prefix + name: nested(column) for name, column in columns.items()}


_PERIOD: _Columns[knowledge_pb2.Period] = {"period": attrgetter("text"), **_optional("start_time", "end_time")}
_CLAIM: _Columns[audit_pb2.StoredClaim] = {
    **_within("evidence", _fields("claim_id", "source_id", "speaker", "said_at", "quote")),
    **_fields("extractor", "record_from", "actor"),
}

FACTS = Table[knowledge_pb2.Fact](
    {
        **_fields("id", "predicate", "text"),
        "participants": lambda fact: "; ".join(f"{each.role}: {each.name}" for each in fact.participants),
        "values": lambda fact: "; ".join(f"{each.name}: {each.text}" for each in fact.values),
        **_within("valid", _PERIOD),
        "source_ids": lambda fact: "; ".join(dict.fromkeys(each.source_id for each in fact.evidence)),
        **_fields("evidence_count"),
        "record_from": lambda fact: fact.record_from or None,
    }
)
EPISODES = Table[knowledge_pb2.Episode](
    {**_fields("id", "thread", "speaker", "role", "time", "title", "text"), "tags": lambda each: "; ".join(each.tags)}
)
VERSIONS = Table[audit_pb2.FactVersion](
    {
        **_within("fact", FACTS.columns),
        "record_to": lambda version: version.record_to or None,
        **_optional("record_from_time", "record_to_time"),
    }
)
GROUNDS = Table[Ground]({**_fields("fact_id", "bearing"), **_within("claim", _CLAIM)})
DIFFERENCES = Table[audit_pb2.Difference](
    {"change": lambda each: "added" if each.added else "removed", **_within("fact", FACTS.columns)}
)
PASSAGES = Table[knowledge_pb2.Passage](_fields("episode_id", "thread", "speaker", "time", "title", "offset", "text"))
CONFLICTS = Table[audit_pb2.Conflict](
    {
        **_fields("id", "predicate", "by_rank"),
        **_within("period", _PERIOD),
        **_within("winner", _CLAIM, prefix="winner_"),
        **_within("loser", _CLAIM, prefix="loser_"),
    }
)
REVISIONS = Table[audit_pb2.Revision](
    {
        **_fields("number", "time", "action", "principal", "actor", "reason"),
        **_fields("added", "retracted", "erased", "facts_added", "facts_removed", "hash"),
        "source_ids": lambda revision: "; ".join(revision.source_ids),
    }
)
