"""The spaces that an MCP server was started on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from whilom.client import Client, Reason, Space, WhilomError
from whilom.domain.errors import invalid, quoted
from whilom.v1.context_pb2 import ContextPart

T = TypeVar("T")

_ALL_PARTS = [each.name.removeprefix("CONTEXT_PART_") for each in ContextPart.DESCRIPTOR.values[1:]]


@dataclass(frozen=True, slots=True)
class Memory:
    client: Client
    name: str
    also: Sequence[str] = ()
    """Those that are only read."""
    lessons: str = ""
    """Where outcomes go, if not to its own."""

    @property
    def own(self) -> Space:
        return self.client.space(self.name)

    def beside(self, name: str) -> list[str]:
        return [each for each in dict.fromkeys((self.name, *self.also, self.lessons)) if each not in ("", name)]

    def one(self, name: str) -> Space:
        """An agent may choose among its spaces, and reach no other, whatever its token allows."""
        if name and name not in (known := self.beside("")):
            raise invalid(f"{quoted(name)} is none of this memory's spaces; give one of {', '.join(known)}")
        return self.client.space(name or self.name)

    def across(self, work: Callable[[list[str]], T], leading: str = "") -> T:
        """`work` is given the spaces beside the leading one. Those that it writes to may not exist yet, and are then
        left out."""
        others = self.beside(leading or self.name)
        try:
            return work(others)
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND or (present := self._present(others)) == others:
                raise
        return work(present)

    def reading(self, read: Callable[[Space, list[str]], T]) -> T | None:
        """From all of its spaces that exist. None if none does yet."""
        try:
            return read(self.own, self.beside(self.name))
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND:
                raise
        present = self._present(self.beside(""))
        return read(self.client.space(present[0]), present[1:]) if present else None

    def _present(self, names: Sequence[str]) -> list[str]:
        """A space that is only read and is missing is a mistake, which the call will name."""
        return [each for each in names if each in self.also or self._exists(each)]

    def _exists(self, name: str) -> bool:
        """A context is the one call that any grant allows."""
        return name in self.client.space(name).context(without=_ALL_PARTS).revisions
