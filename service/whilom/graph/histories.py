"""Facts on the record clock: their versions, and what each cited when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from whilom.domain.facts import EndRule
from whilom.domain.recorded import OPEN, Citation, Recorded
from whilom.domain.spaces import Space, View
from whilom.graph.claims import StoredClaim
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import to_datetime, view_parameters
from whilom.graph.versions import fact_properties

_QUERIES = load_queries("histories")
_UNVERSIONED = ("uid", "space", "slot")


@dataclass(frozen=True, slots=True)
class VersionKey:
    id: str
    order: str
    record_from: int
    record_to: int


def record_interval(tx: Transaction, view: View, fact_id: str) -> tuple[int, int] | None:
    """As the view's revision knew it."""
    rows = tx.run(_QUERIES["record_interval"], uid=view.space.uid(fact_id), revision=view.revision, open=OPEN)
    return (rows[0]["record_from"], rows[0]["record_to"]) if rows else None


def page_versions(
    tx: Transaction, view: View, subject: Sequence[str] | str, predicate: str, after: tuple[int, str], limit: int
) -> list[VersionKey]:
    """`subject` is some entities' ids, or the id of a fact whose statement is meant."""
    paging = {**view_parameters(view), "after": list(after), "limit": limit, "open": OPEN}
    if isinstance(subject, str):
        rows = tx.run(_QUERIES["versions_of_statement"], uid=view.space.uid(subject), **paging)
    else:
        rows = tx.run(
            _QUERIES["versions_about"], things=list(map(view.space.uid, subject)), predicate=predicate, **paging
        )
    return [VersionKey(**row) for row in rows]


def supporting_claims(tx: Transaction, view: View, fact_id: str, skip: int = 0, limit: int = OPEN) -> list[StoredClaim]:
    """Latest said first."""
    paging = {"skip": skip, "limit": min(limit, 2**31 - 1 - skip)}
    rows = tx.run(_QUERIES["supporting_claims"], uid=view.space.uid(fact_id), revision=view.revision, **paging)
    return [StoredClaim.of(row) for row in rows]


def ending_claim(tx: Transaction, view: View, fact_id: str) -> tuple[StoredClaim, EndRule] | None:
    rows = tx.run(_QUERIES["ending_claim"], uid=view.space.uid(fact_id), revision=view.revision)
    return (StoredClaim.of(rows[0]["claim"]), EndRule(rows[0]["rule"])) if rows else None


def fact_predicates(tx: Transaction, view: View) -> list[str]:
    return [row["predicate"] for row in tx.run(_QUERIES["predicates"], space=view.space.key, revision=view.revision)]


def stored_images(tx: Transaction, view: View, predicates: Iterable[str]) -> dict[str, Row]:
    """By id, all that is stored of these predicates' facts up to the view's revision, in the form of `image`."""
    rows = tx.run(
        _QUERIES["with_predicates"], space=view.space.key, revision=view.revision, predicates=list(predicates)
    )
    return {row["id"]: _as_of(row, view.revision) for row in rows}


def image(recorded: Recorded) -> Row:
    version = recorded.version
    links = {
        "statement": version.statement,
        "roles": list(map(list, version.participants)),
        "citations": recorded.citations(),
    }
    return fact_properties(recorded) | links


def delete_statements(tx: Transaction, space: Space, statements: Iterable[str]) -> None:
    """With all their facts. Only an erasure does this."""
    tx.run_each(_QUERIES["delete_statements"], [space.uid(each) for each in statements])


def _as_of(row: Row, revision: int) -> Row:
    def known(record_to: int) -> int:
        return record_to if record_to <= revision else OPEN

    return {name: value for name, value in row.items() if name not in _UNVERSIONED} | {
        "record_to": known(row["record_to"]),
        "valid_from": to_datetime(row["valid_from"]),
        "valid_to": to_datetime(row["valid_to"]),
        "citations": sorted(Citation(ref, since, known(until), rule) for ref, since, until, rule in row["citations"]),
    }
