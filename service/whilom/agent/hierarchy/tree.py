"""The shape of a hierarchy. It grows as a B-tree does: an episode joins the nearest trace, and a full group is split.

So it needs no threshold of likeness, which would hold for only one embedder, and most episodes change no group.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy

from whilom.domain.claims import Ground
from whilom.domain.memos import Layer, Member, Summary
from whilom.graph.hierarchy import Excerpt, Outline
from whilom.providers.embedder import Embedding

TOP = Layer.TOP.new_group()
# A group is split when it passes the second number, into pieces of at most the first, which so have room to grow.
_SIZES = {Layer.TRACE: (12, 18), Layer.CATEGORY: (8, 12), Layer.DOMAIN: (8, 12)}
_SAMPLE = 4

LoadMembers = Callable[[Sequence[str]], Mapping[str, Sequence[Excerpt]]]
"""Of traces, with their vectors."""


@dataclass(slots=True)
class Moves:
    placed: dict[str, tuple[Member, list[Ground]]] = field(default_factory=dict)
    """By the memo's id."""
    dropped: set[str] = field(default_factory=set)


class _UnembeddedError(Exception):
    """After an import, an episode may have its place before it has a vector. Its group is split later."""


class Tree:
    def __init__(self, outline: Outline, load_members: LoadMembers) -> None:
        self._load_members, self._summarised = load_members, outline.summarised
        self._groups = {id_: sorted(children) for id_, children in outline.groups.items()}
        self._parents = {child: id_ for id_, children in self._groups.items() for child in children}
        self._counts = dict(outline.episodes)
        self._members: dict[str, list[Excerpt]] = {}
        self.moves = Moves()

    def grow(self, arrivals: Sequence[tuple[Excerpt, str]]) -> None:
        """Each comes with its nearest trace, or with none."""
        # A group's own memo may have been erased by its id.
        for orphan in sorted({*self._groups, *self._counts} - self._parents.keys() - {TOP}):
            self._attach(orphan, self._some_parent(orphan))
        strays = ""
        for excerpt, trace in arrivals:
            if trace not in self._counts and not strays:
                self._attach(strays := Layer.TRACE.new_group(), self._some_parent(strays))
            self._join(excerpt, trace if trace in self._counts else strays)
        for layer, (piece, most) in _SIZES.items():
            for id_ in self.groups(layer):
                if not (width := self._width(id_)):
                    self._dissolve(id_)
                elif width > most:
                    with suppress(_UnembeddedError):
                        self._split(id_, piece)

    def groups(self, layer: Layer) -> list[str]:
        return [id_ for id_ in self._parents if Layer.of(id_) is layer]

    def children(self, id_: str) -> list[str]:
        """The largest first."""
        return sorted(self._groups.get(id_, ()), key=lambda each: -self.size(each))

    def size(self, id_: str) -> int:
        return self._counts.get(id_, 0) + sum(map(self.size, self._groups.get(id_, ())))

    def needs_summary(self, id_: str) -> bool:
        """One that has grown by half. A summary that read an episode which has gone is itself gone."""
        then = self._summarised.get(id_)
        return then is None or self.size(id_) >= max(then + 2, 1.5 * then)

    def _width(self, id_: str) -> int:
        return self._counts.get(id_) or len(self._groups.get(id_, ()))

    def _some_parent(self, id_: str) -> str:
        if (above := Layer(_layer(id_) + 1)) is Layer.TOP:
            return TOP
        if known := self.groups(above):
            return min(known, key=self._width)
        self._attach(new := above.new_group(), self._some_parent(new))
        return new

    def _attach(self, id_: str, parent: str) -> None:
        self._parents[id_] = parent
        self._groups.setdefault(parent, []).append(id_)
        self._place(Member(child=id_, parent=parent), [])

    def _join(self, excerpt: Excerpt, trace: str) -> None:
        self._counts[trace] = self._counts.get(trace, 0) + 1
        self._members.setdefault(trace, []).append(excerpt)
        self._place(Member(child=excerpt.episode.id, parent=trace), [excerpt.ground])

    def _place(self, member: Member, grounds: list[Ground]) -> None:
        self.moves.placed[member.id] = member, grounds

    def _dissolve(self, id_: str) -> None:
        self._groups[self._parents.pop(id_)].remove(id_)
        self._groups.pop(id_, None)
        self._counts.pop(id_, None)
        self.moves.placed.pop(Member.id_of(id_), None)
        self.moves.dropped |= {Member.id_of(id_), Summary.id_of(id_)}

    def _split(self, id_: str, piece: int) -> None:
        layer, parent = _layer(id_), self._parents[id_]
        episodes, children = self._episodes(id_) if layer is Layer.TRACE else [], self._groups.get(id_, [])
        vectors = [centre(each.vectors) for each in episodes] + list(map(self._vector, children))
        self._dissolve(id_)
        for places in clusters(vectors, piece):
            self._attach(new := layer.new_group(), parent)
            for place in places:
                if episodes:
                    self._join(episodes[place], new)
                else:
                    self._attach(children[place], new)

    def _episodes(self, trace: str) -> list[Excerpt]:
        known = self._members.setdefault(trace, [])
        if len(known) < self._counts[trace]:
            known[:0] = self._load_members([trace])[trace]
        if not (known and all(each.vectors for each in known)):
            raise _UnembeddedError
        return known

    def _vector(self, id_: str) -> Embedding:
        if _layer(id_) is Layer.TRACE:
            return centre([centre(each.vectors) for each in self._episodes(id_)])
        return centre(list(map(self._vector, self.children(id_)[:_SAMPLE])))


def centre(vectors: Sequence[Embedding]) -> Embedding:
    mean = numpy.mean(vectors, axis=0)
    return numpy.asarray(mean / (numpy.linalg.norm(mean) or 1), dtype=numpy.float32)


def clusters(vectors: Sequence[Embedding], most: int) -> Iterator[list[int]]:
    """The places of those that belong together, by Ward's method."""
    # Most processes never consolidate, and need not load it.
    from scipy.cluster.hierarchy import linkage, to_tree

    pending = [to_tree(linkage(numpy.array(vectors), "ward"))]
    while pending:
        node = pending.pop()
        if node.count > most and node.dist > 1e-6:
            pending += node.right, node.left
        else:
            # Texts that are all the same would otherwise be peeled off one by one.
            places = sorted(node.pre_order())
            yield from (places[first : first + most] for first in range(0, len(places), most))


def _layer(id_: str) -> Layer:
    layer = Layer.of(id_)
    assert layer
    return layer
