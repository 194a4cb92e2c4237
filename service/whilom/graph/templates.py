"""Templates, and what each space last took from one."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from whilom.domain.spaces import Space
from whilom.domain.templates import SetUp
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction

_QUERIES = load_queries("templates")


def set_template(tx: Transaction, prefix: str, template: SetUp) -> SetUp | None:
    """Returns the one that it replaced."""
    (row,) = tx.run(_QUERIES["set"], prefix=prefix, body=template.model_dump_json(exclude_defaults=True))
    return SetUp.model_validate_json(row["previous"]) if row["previous"] else None


def delete_template(tx: Transaction, prefix: str) -> bool:
    return bool(tx.run(_QUERIES["delete"], prefix=prefix)[0]["deleted"])


def list_templates(tx: Transaction, starts: Sequence[str], first: str, limit: int) -> list[tuple[str, SetUp]]:
    """With their prefixes: those from `first` on that begin with one of `starts`."""
    rows = tx.run(_QUERIES["list"], starts=list(starts), first=first, limit=limit)
    return [(row["prefix"], SetUp.model_validate_json(row["body"])) for row in rows]


def any_reaches(tx: Transaction, prefix: str) -> bool:
    """Whether a space whose name starts so could have a template."""
    return bool(tx.run(_QUERIES["any_reaches"], prefix=prefix)[0]["found"])


def template_of(tx: Transaction, space: Space) -> SetUp | None:
    rows = tx.run(_QUERIES["longest"], prefixes=[space.name[:end] for end in range(len(space.name) + 1)])
    return SetUp.model_validate_json(rows[0]["body"]) if rows else None


def inherited(tx: Transaction, space: Space) -> dict[str, Any]:
    return dict(json.loads(tx.run(_QUERIES["inherited"], space=space.key)[0]["marks"] or "{}"))


def set_inherited(tx: Transaction, space: Space, marks: Mapping[str, Any]) -> None:
    tx.run(_QUERIES["set_inherited"], space=space.key, marks=json.dumps(marks))
