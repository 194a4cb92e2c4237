"""The items of one write, of which some may be bad."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from whilom.domain.errors import WhilomError
from whilom.domain.writes import Rejection

T = TypeVar("T")
U = TypeVar("U")


class Batch(Generic[T]):
    """Each item keeps its place in the request, so that a rejection at any step can name it."""

    def __init__(
        self, items: dict[int, T], noun: str, allow_partial: bool, rejections: Iterable[Rejection] = ()
    ) -> None:
        self.items, self.rejections = items, tuple(rejections)
        self._noun, self._allow_partial = noun, allow_partial

    def map(self, step: Callable[[T], U]) -> "Batch[U]":
        """Apply `step` to each item in order. One that it refuses is set aside, or fails the whole write."""
        passed, rejections = {}, list(self.rejections)
        for index, item in self.items.items():
            try:
                passed[index] = step(item)
            except WhilomError as error:
                if not self._allow_partial:
                    raise error.at(f"{self._noun}[{index}]") from None
                rejections.append(Rejection(index, error.reason, str(error)))
        return Batch(passed, self._noun, self._allow_partial, sorted(rejections, key=lambda each: each.index))

    def replace(self, items: Iterable[U]) -> "Batch[U]":
        """The same places, holding other items."""
        return Batch(dict(zip(self.items, items, strict=True)), self._noun, self._allow_partial, self.rejections)

    def only(self, places: Iterable[int]) -> "Batch[T]":
        return Batch({place: self.items[place] for place in places}, self._noun, self._allow_partial)

    def values(self) -> list[T]:
        return list(self.items.values())
