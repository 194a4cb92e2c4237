"""Exact reads of the facts that are stored."""

import json
from collections.abc import Iterable, Sequence

from whilom.domain.claims import Claim, Kind, Value
from whilom.domain.facts import MOST_EVIDENCE, Evidence, Fact, Path
from whilom.domain.spaces import View
from whilom.graph.cypher import Query, load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import PERIOD, to_entity, to_standing, view_parameters

_QUERIES = load_queries("facts")


class StoredFacts:
    def __init__(self, tx: Transaction, view: View) -> None:
        self._tx, self._view, self._parameters = tx, view, view_parameters(view)

    def load(self, ids: Sequence[str]) -> list[Fact]:
        """In the order of `ids`, with the names of the view's revision, and the evidence that the view lets through."""
        rows = self._tx.run_each(_QUERIES["load"], self._uids(ids), **self._parameters, evidence=MOST_EVIDENCE)
        facts = {row["id"]: _to_fact(row) for row in rows}
        return [facts[each] for each in ids if each in facts]

    def replaced(self, ids: Iterable[str], limit: int) -> dict[str, list[str]]:
        """For each fact that superseded others, their ids, latest first."""
        any_period = view_parameters(self._view.at_any_time())
        found: dict[str, list[str]] = {}
        for row in self._tx.run_each(_QUERIES["replaced"], self._uids(ids), **any_period, limit=limit):
            found.setdefault(row["new"], []).append(row["old"])
        return found

    def page(self, about: Sequence[str] | None, predicate: str, after: str, limit: int) -> dict[str, str]:
        """The ids of the next facts, by the keys that order them."""
        query = _QUERIES["page" if about is None else "page_about"]
        filters = {"things": self._uids(about or ()), "predicate": predicate, "after": after}
        return {row["order"]: row["id"] for row in self._tx.run(query, **self._parameters, **filters, limit=limit)}

    def latest_about(
        self, entities: Iterable[str], limit: int, *, kinds: Iterable[Kind] = Kind, but: str = ""
    ) -> dict[str, list[Fact]]:
        """Of each entity, those that began last. `but` is a predicate to leave out."""
        filters = {"kinds": list(map(str, kinds)), "but": but, "limit": limit}
        rows = self._tx.run_each(_QUERIES["latest_about"], self._uids(entities), **self._parameters, **filters)
        loaded = {each.id: each for each in self.load(list({id_ for row in rows for id_ in row["facts"]}))}
        return {row["id"]: [loaded[id_] for id_ in row["facts"]] for row in rows}

    def around(self, entities: Iterable[str], seen: Iterable[str], limit: int) -> dict[str, list[str]]:
        """The ids of the entities' facts that are not in `seen`, each with the entities that it leads to."""
        filters = {"things": self._uids(entities), "seen": list(seen)}
        rows = self._tx.run(_QUERIES["around"], **self._parameters, **filters, limit=limit)
        return {row["id"]: row["entities"] for row in rows}

    def shortest_paths(self, sources: Sequence[str], targets: Sequence[str], depth: int, limit: int) -> list[Path]:
        query = Query(_QUERIES["shortest_paths"].replace("DEPTH", f"{depth:d}"))
        ends = {"sources": self._uids(sources), "targets": self._uids(targets)}
        rows = self._tx.run(query, **self._parameters, **ends, limit=limit)
        return [Path(tuple(row["facts"]), tuple(row["entities"])) for row in rows]

    def _uids(self, ids: Iterable[str]) -> list[str]:
        return [self._view.space.uid(each) for each in ids]


def _to_fact(row: Row) -> Fact:
    claims = [(Claim.model_validate_json(each["body"]), each["passage"]) for each in row["evidence"]]
    endings = (Evidence.of(Claim.model_validate_json(each["body"]), each["passage"]) for each in row["ended_by"])
    return Fact(
        id=row["id"],
        statement_id=row["statement"],
        predicate=row["predicate"],
        kind=Kind(row["kind"]),
        text=claims[0][0].text,
        participants=tuple((role, to_entity(entity)) for role, entity in row["roles"]),
        values=tuple(Value(name, text) for name, text in json.loads(row["values"]).items()),
        period=PERIOD.validate_json(row["period"]),
        record_from=row["record_from"],
        evidence=tuple(Evidence.of(*each) for each in claims),
        evidence_count=row["evidence_count"],
        ended_by=next(endings, None),
        standing=to_standing(row["feedback"]),
    )
