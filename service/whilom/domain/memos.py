"""Memos: claims that give no facts, and hold what an agent keeps beside them.

Being claims, they have versions, a place in the audit chain, export and erasure. Their fields are stored as the claim's
metadata, so a change to one needs a migration.
"""

import re
import secrets
from enum import IntEnum
from typing import Any, ClassVar, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from whilom.domain.claims import MEMO, RESERVED, Claim
from whilom.domain.identifiers import digest
from whilom.domain.procedures import Procedure, Rule

LATEST_TURNS = 8
"""A context shows these of a thread whole, so no summary needs them."""
_Count = Field(0, ge=0, lt=2**31)


class Memo(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: ClassVar[str]
    is_derived: ClassVar[bool] = False
    """It is retracted with any episode that it rests on."""

    @property
    def key(self) -> str:
        """Tells it from the others of its kind. One with the same key replaces it."""
        raise NotImplementedError

    @property
    def place(self) -> str:
        """Memos of one kind and place are read together."""
        return ""

    @property
    def id(self) -> str:
        return self.id_of(self.key)

    @classmethod
    def id_of(cls, key: str) -> str:
        return f"{RESERVED}{cls.kind}:{key}"

    @classmethod
    def predicate(cls) -> str:
        return MEMO + cls.kind

    def properties(self) -> dict[str, Any]:
        """What queries need of it without reading its body."""
        return {}


class Block(Memo):
    kind = "block"

    name: str
    thread: str = ""
    text: str = ""
    description: str = ""
    limit: int = Field(2_000, gt=0, lt=2**31)
    expires: AwareDatetime | None = None

    @property
    def key(self) -> str:
        return f"{self.name}@{self.thread}" if self.thread else self.name

    @property
    def place(self) -> str:
        return self.thread


class PagedIn(Memo):
    """An episode's text, brought into a block. It is apart from the block so that it can go with the episode."""

    kind, is_derived = "page", True

    block: str
    thread: str = ""
    episode: str
    text: str

    @property
    def key(self) -> str:
        return digest(self.block, self.thread, self.episode)

    @property
    def place(self) -> str:
        return self.thread


class Feedback(Memo):
    """All that callers have said of one version of an episode or claim."""

    kind = "feedback"

    source: str
    helped: int = _Count
    wrong: int = _Count
    is_pinned: bool = False
    confirmed: AwareDatetime | None = None

    @property
    def key(self) -> str:
        return self.source

    @property
    def place(self) -> str:
        return self.source

    def properties(self) -> dict[str, Any]:
        confirmed = self.confirmed and int(self.confirmed.timestamp())
        return {"helped": self.helped, "is_pinned": self.is_pinned, "confirmed_at": confirmed}


class KeptRule(Memo):
    kind = "rule"

    rule: Rule

    @property
    def key(self) -> str:
        return self.rule.name


class KeptProcedure(Memo):
    kind = "procedure"

    procedure: Procedure

    @property
    def key(self) -> str:
        return self.procedure.name


class Run(Memo):
    kind = "run"

    thread: str
    procedure: str
    space: str = ""
    """The procedure's. Empty for the run's own, which may be imported under another name."""
    version: int = Field(ge=0, lt=2**53)
    path: tuple[str, ...] = Field(min_length=1)

    @property
    def key(self) -> str:
        return self.thread

    @property
    def place(self) -> str:
        return self.thread


class Proposal(Memo):
    kind = "proposal"

    procedure: str
    step: str
    lesson: str

    @property
    def key(self) -> str:
        return digest(self.procedure, self.step, self.lesson)


class Decision(Memo):
    """Kept with the procedure, so that deciding needs no right to write where the proposal is."""

    kind = "decision"

    proposal: str
    is_accepted: bool

    @property
    def key(self) -> str:
        return self.proposal

    @property
    def place(self) -> str:
        return self.proposal


class Layer(IntEnum):
    EPISODE = 0
    TRACE = 1
    CATEGORY = 2
    DOMAIN = 3
    TOP = 4

    @classmethod
    def of(cls, group: str) -> "Layer | None":
        """None if that is no group's id."""
        named = re.fullmatch(r"(trace|category|domain)-[0-9a-f]{12}", group)
        return cls[named[1].upper()] if named else None if group else cls.TOP

    def new_group(self) -> str:
        """Random, so that it tells nothing of what is later erased from it."""
        return "" if self is Layer.TOP else f"{self.name.lower()}-{secrets.token_hex(6)}"


class Member(Memo):
    """Says under which group an episode, or another group, stands."""

    kind, is_derived = "member", True

    child: str
    parent: str

    @model_validator(mode="after")
    def _is_one_layer_down(self) -> Self:
        above = Layer.of(self.parent)
        if not above or (above is not Layer.TRACE and Layer.of(self.child) != above - 1):
            raise ValueError("a member of a group that is not of the layer above")
        return self

    @property
    def is_group(self) -> bool:
        return Layer.of(self.parent) is not Layer.TRACE

    @property
    def key(self) -> str:
        return self.child if self.is_group else digest(self.child)

    @property
    def place(self) -> str:
        return self.parent

    def properties(self) -> dict[str, Any]:
        return {"parent": self.parent, "group": self.child if self.is_group else None}


class Summary(Memo):
    kind, is_derived = "summary", True

    group: str
    title: str
    text: str
    size: int = _Count
    """How many episodes the group had when it was written."""

    @property
    def key(self) -> str:
        return self.group

    @property
    def place(self) -> str:
        return self.group

    def properties(self) -> dict[str, Any]:
        return {"group": self.group, "size": self.size}


class ThreadSummary(Memo):
    kind, is_derived = "thread", True

    thread: str
    text: str
    covered: int = Field(ge=0, lt=2**53)
    """The position of the last turn that it has read."""

    @property
    def key(self) -> str:
        return digest(self.thread)

    @property
    def place(self) -> str:
        return self.thread

    def properties(self) -> dict[str, Any]:
        return {"summarised": self.thread, "covered": self.covered}


_KINDS = {each.predicate(): each for each in Memo.__subclasses__()}
DERIVED = tuple(predicate for predicate, kind in _KINDS.items() if kind.is_derived)


def memo_in(claim: Claim) -> Memo:
    """Raises ValueError if it holds none, as only a forged claim can."""
    if claim.predicate not in _KINDS:
        raise ValueError("a memo of no known kind")
    return _KINDS[claim.predicate].model_validate(claim.metadata)
