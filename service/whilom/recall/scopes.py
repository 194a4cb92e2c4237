"""The spaces that one read spans, each opened at a revision of its own and all under the same bounds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from whilom.domain.errors import WhilomError
from whilom.domain.filters import NO_FILTER, Filter
from whilom.domain.spaces import Space, View
from whilom.graph import revisions, sources
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_spaces
from whilom.recall.views import Bounds, Pin, open_view, pin_at

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Scope:
    """As the caller wrote it."""

    spaces: Mapping[str, str]
    """Each name with its `known_at`. Times are read in the zone of the first."""
    bounds: Bounds
    filter: Filter = NO_FILTER


def read_scope(database: Database, scope: Scope, work: Callable[[Transaction, list[View], Pin], T]) -> T:
    """`work` is given a view of each space, in order, and the first one's pin."""
    return read_spaces(database, list(scope.spaces), lambda tx, spaces: work(tx, *open_scope(tx, spaces, scope)))


def open_scope(tx: Transaction, spaces: Sequence[Space], scope: Scope) -> tuple[list[View], Pin]:
    leading, *others = spaces
    known = pin_at(tx, leading, scope.spaces[leading.name])
    first, pin = open_view(tx, leading, scope.bounds, known)
    moment = known.now.isoformat() if scope.spaces[leading.name] else ""
    views = [first, *(_beside(tx, first, space, scope.spaces[space.name] or moment) for space in others)]
    return [_filtered(tx, view, scope.filter) for view in views], pin


def _beside(tx: Transaction, first: View, space: Space, known_at: str) -> View:
    try:
        own, _ = open_view(tx, space, Bounds(known_at=known_at))
    except WhilomError as error:
        raise error.at(space.name) from None
    view = replace(first, space=own.space, revision=own.revision, revived=())
    return replace(view, revived=sources.revived_versions(tx, view)) if view.said_by else view


def _filtered(tx: Transaction, view: View, wanted: Filter) -> View:
    if wanted.predicates:
        ontology = revisions.effective_ontology(tx, view.space, view.revision)
        wanted = replace(wanted, predicates=tuple(map(ontology.canonical, wanted.predicates)))
    return replace(view, filter=wanted)
