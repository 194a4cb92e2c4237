"""Who calls, and what they may do."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from whilom.domain.errors import invalid, quoted


class Right(StrEnum):
    READ = auto()
    WRITE = auto()
    AUDIT = auto()
    ERASE = auto()
    ADMIN = auto()

    def includes(self, other: "Right") -> bool:
        """A dry run shows facts, so no right can do without reading."""
        return self is Right.ADMIN or other in (self, Right.READ)


class MemoryKind(StrEnum):
    KNOWLEDGE = auto()
    BLOCKS = auto()
    PROCEDURES = auto()
    RUNS = auto()
    FEEDBACK = auto()


@dataclass(frozen=True, slots=True)
class Spaces:
    """One space, or all whose names start alike."""

    name: str
    is_prefix: bool = False

    @classmethod
    def parse(cls, text: str) -> "Spaces":
        if "*" in text[:-1]:
            raise invalid(f"{quoted(text)} is no pattern: a star may stand only at the end; write it as PREFIX*")
        return cls(text.removesuffix("*"), text.endswith("*"))

    @property
    def example(self) -> str:
        """A name that it covers, and that is well formed if any is."""
        return self.name + "x" * self.is_prefix

    def covers(self, other: "Spaces") -> bool:
        return other.name.startswith(self.name) if self.is_prefix else other == self

    def __str__(self) -> str:
        return self.name + "*" * self.is_prefix


EVERY_SPACE = Spaces("", is_prefix=True)


@dataclass(frozen=True, slots=True)
class Grant:
    right: Right
    spaces: Spaces
    kind: MemoryKind | None = None
    """None for all kinds."""

    def __post_init__(self) -> None:
        if self.kind and self.right not in (Right.READ, Right.WRITE):
            raise invalid(f"the right {self.right} spans all kinds of memory; only read and write can be narrowed")

    @classmethod
    def parse(cls, text: str) -> "Grant":
        right, _, spaces = (part.strip() for part in text.partition(":"))
        right, is_narrowed, kind = right.partition(".")
        if is_narrowed and kind.upper() not in MemoryKind.__members__:
            raise invalid(f"{quoted(kind)} is no kind of memory; give one of {', '.join(MemoryKind)}")
        if right.upper() not in Right.__members__ or not spaces:
            raise invalid(
                f"{quoted(text)} is not a grant; write it as RIGHT:SPACE or RIGHT:PREFIX*, "
                f"with one of the rights {', '.join(Right)}"
            )
        if re.search(rf"[,; ]({'|'.join(Right)})(\.\w+)?:", spaces, re.IGNORECASE):
            raise invalid(f"{quoted(text)} reads as several grants; give each by itself")
        return cls(Right(right.lower()), Spaces.parse(spaces), MemoryKind(kind.lower()) if kind else None)

    def __str__(self) -> str:
        return f"{self.right}.{self.kind}:{self.spaces}" if self.kind else f"{self.right}:{self.spaces}"


@dataclass(frozen=True, slots=True)
class Share:
    """How much of the service one principal may take. Zero sets no limit."""

    calls_per_second: float = 0
    queue_quota: int = 0

    def over(self, default: "Share") -> "Share":
        return Share(self.calls_per_second or default.calls_per_second, self.queue_quota or default.queue_quota)


@dataclass(frozen=True, slots=True)
class Principal:
    name: str
    grants: tuple[Grant, ...] = ()
    share: Share = Share()

    def may(self, right: Right, spaces: Spaces, *kinds: MemoryKind) -> bool:
        """Over any one of `kinds`. With none, only a grant that is not narrowed will do."""
        return any(
            g.right.includes(right) and g.spaces.covers(spaces) and g.kind in (None, *kinds) for g in self.grants
        )

    def reach(self, right: Right) -> list[Spaces]:
        """Over any kind of memory."""
        return [grant.spaces for grant in self.grants if grant.right.includes(right)]


EVERY_RIGHT = (Grant(Right.ADMIN, EVERY_SPACE),)
NOBODY = Principal("")


@dataclass(frozen=True, slots=True)
class ApiKey:
    id: str
    name: str
    hash: str
    grants: tuple[Grant, ...]
    share: Share
    created: datetime
    creator: str
    expires: datetime | None = None
    revoked: datetime | None = None
    revoker: str = ""
