"""What an import brought over, and what it could not keep."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

_EXAMPLES = 3


class Loss(StrEnum):
    NO_TEXT = "episodes with no stored text, left out"
    NO_SOURCE = "facts that cite an episode which is missing or was left out, kept without it"
    NO_START = "facts with no known start before their end, kept as true for the second before it"
    HISTORY = "invalidated facts: Graphiti overwrote what it had believed before, so only their last state is kept"
    RIVAL = "facts that overlap a rival under the space's ontology, so that one of the two may be cut short or lost"
    ONE_STATEMENT = "facts that the ontology takes for an older one, so that only `whilom why` may show their words"
    NO_END = "facts that expired with no `invalid_at`, kept as still true"
    NAMESAKE = "entities with an older one's name, kept apart with their uuid as the key"
    COMMUNITY = "communities, left out; `whilom spaces set --consolidate` builds a hierarchy"
    SAGA_SUMMARY = "summaries of sagas, left out"


@dataclass(slots=True)
class Report:
    group: str
    space: str
    read: Counter[str] = field(default_factory=Counter)
    """By Graphiti's kinds of element."""
    outcomes: Counter[str] = field(default_factory=Counter)
    """Of the episodes and claims that they became."""
    losses: defaultdict[Loss, set[str]] = field(default_factory=lambda: defaultdict(set))
    refusals: dict[str, str] = field(default_factory=dict)
    """The cause, by id."""

    def note(self, loss: Loss, *uuids: str) -> None:
        if uuids:
            self.losses[loss].update(uuids)

    def lines(self) -> Iterator[str]:
        read = ", ".join(f"{kind} {self.read[kind]:,}" for kind in ("episodes", "entities", "facts"))
        yield f"Group {self.group!r} is the space {self.space!r}: {read}."
        outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(self.outcomes.items()))
        yield f"  As episodes and claims: {outcomes or 'none'}."
        for loss, uuids in self.losses.items():
            yield f"  {len(uuids):,} of the {loss} (such as {', '.join(sorted(uuids)[:_EXAMPLES])})"
        yield from (f"  Refused {id_}: {cause}" for id_, cause in self.refusals.items())

    def fields(self) -> dict[str, Any]:
        losses = {loss.name.lower(): sorted(uuids) for loss, uuids in self.losses.items()}
        counts = {"read": self.read, "outcomes": self.outcomes}
        return {"group": self.group, "space": self.space, **counts, "losses": losses, "refusals": self.refusals}
