"""How Whilom's values are written into properties and parameters, and read back."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import numpy
from neo4j.time import DateTime
from neo4j.vector import Vector
from pydantic import TypeAdapter

from whilom.domain.chain import SpaceSettings
from whilom.domain.claims import Ground
from whilom.domain.episodes import Episode, Passage
from whilom.domain.facts import Entity, Period
from whilom.domain.filters import NO_FILTER
from whilom.domain.identifiers import digest
from whilom.domain.memos import Feedback, Memo
from whilom.domain.moments import DAWN, FOREVER
from whilom.domain.spaces import Space, View
from whilom.domain.standing import Standing
from whilom.providers.embedder import Embedding

PERIOD = TypeAdapter(Period)
_MOST_QUERY_TERMS = 512  # Lucene refuses a query of more than 1,024.


def view_parameters(view: View) -> dict[str, object]:
    """Times go as text, which Neo4j reads once a query. Encoding them took the driver an eighth of a recall."""
    options = {"narrowed": view.tags or view.filter != NO_FILTER, "fading": view.fading}
    return {
        "lacking": frozenset(name for name, has in options.items() if not has),
        "space": view.space.key,
        "revision": view.revision,
        "since": view.since.isoformat(),
        "until": view.until.isoformat(),
        "past_events": view.past_events,
        "tags": list(view.tags),
        "marks": view.filter.marks(),
        "only_predicates": list(view.filter.predicates),
        "only_types": list(view.filter.entity_types),
        "said_by": (view.said_by or FOREVER).isoformat(),
        "revived": list(view.revived),
        "fade_seconds": view.fading and view.fading.days * 86_400,
        "now_seconds": view.fading and view.fading.now.timestamp(),
    }


def search_parameters(view: View, vector: Embedding) -> dict[str, object]:
    return {
        **view_parameters(view),
        "vector": vector_parameter(vector),
        "prefix": indexed_terms(view.space, [""]),
        "earliest": (DAWN if view.past_events else view.since).isoformat(),
    }


def vector_parameter(embedding: Embedding) -> Vector:
    """Half the bytes of a list of floats, and far quicker to encode."""
    return Vector.from_numpy(embedding.astype(numpy.float32))


def indexed_terms(space: Space, terms: Iterable[str]) -> str:
    """Prefixed, so that each space has its own word statistics in the shared index.

    Terms hold only letters, digits and underscores, so this is also a Lucene query with no syntax in it.
    """
    return " ".join(f"{space.key}_{term}" for term in terms)


def entity_term(space: Space, entity_id: str) -> str:
    """Lets a search reach into a hub's facts without expanding them."""
    return f"{space.key}e{entity_id}"


def any_term_query(space: Space, terms: Iterable[str]) -> str:
    return indexed_terms(space, list(dict.fromkeys(terms))[:_MOST_QUERY_TERMS])


def field_query(space: Space, name: str, terms: Iterable[str]) -> str:
    query = any_term_query(space, terms)
    return query and f"{name}:({query})"


def shelf(space: Space, kind: type[Memo], place: str) -> str:
    return space.uid(digest(kind.kind, place))


def ground_uid(space: Space, ground: Ground) -> str:
    return f"{space.uid(digest(ground.id))}@{ground.revision}"


def to_standing(bodies: Iterable[str]) -> Standing:
    heard = (Feedback.model_validate(json.loads(each)["metadata"]) for each in bodies)
    return Standing.total(Standing(each.helped, each.wrong, each.is_pinned, each.confirmed or DAWN) for each in heard)


def to_cosine(score: float) -> float:
    """Neo4j maps the cosine onto 0 to 1."""
    return 2 * score - 1


def to_datetime(stored: DateTime) -> datetime:
    return stored.to_native().astimezone(UTC)


def to_space(row: dict[str, Any]) -> Space:
    settings = {name: row[name] for name in SpaceSettings.model_fields if name in row}
    settings["mappings"] = json.loads(row.get("mappings", "{}"))
    return Space(
        row.get("name", ""), row["key"], row["revision"], to_datetime(row["created"]), SpaceSettings(**settings)
    )


def to_passage(row: dict[str, Any]) -> Passage:
    return Passage(
        row["id"],
        Episode.model_validate_json(row["episode"]),
        row["text"],
        row["offset"],
        row["section"] or "",
        bool(row["is_quoted"]),
    )


def to_episode(row: dict[str, Any]) -> Episode:
    """What may be long is kept apart from the body, which every passage is loaded with."""
    sections = tuple(map(tuple, json.loads(row["sections"] or "[]")))
    long = {"text": row["text"], "quoted": row["quoted"] or "", "sections": sections}
    return Episode.model_validate_json(row["body"]).model_copy(update=long)


def to_entity(row: dict[str, Any]) -> Entity:
    names = row["names"]
    name, kind = next((name for name, _ in names), ""), next((kind for _, kind in names if kind), "")
    return Entity(row["id"], name, kind, row["key"] or "", row["claim"] or "")
