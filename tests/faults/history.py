"""What the clients saw, and what must be true of it."""

from collections import Counter
from dataclasses import dataclass, field

# What a caller may be told when a process is down, stopping, slow or full.
EXPECTED_CODES = {"OK", "UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "RESOURCE_EXHAUSTED"}


@dataclass(frozen=True)
class Write:
    space: str
    id: str
    is_episode: bool
    revision: int | None
    """None if its client gave up, in which case it may or may not have committed."""


@dataclass(frozen=True)
class Sight:
    """A space at one revision."""

    space: str
    revision: int
    hash: str
    episodes: tuple[str, ...]
    facts: tuple[tuple[str, str, tuple[str, ...]], ...]
    """Each one's id, what it says and when, and its sources."""

    def copies(self, write):
        if write.is_episode:
            return self.episodes.count(write.id)
        return self.citations(write.id)

    def citations(self, source):
        return sum(sources.count(source) for *_, sources in self.facts)


@dataclass(frozen=True)
class Ending:
    """A space after the last fault."""

    sight: Sight
    log: tuple[tuple[int, str, tuple[str, ...]], ...]
    """Each revision's number, action and sources."""
    jobs: dict[str, int]
    is_intact: bool


@dataclass
class History:
    codes: list[tuple[str, str, str]] = field(default_factory=list)
    """Each call's method, status and message."""
    writes: list[Write] = field(default_factory=list)
    reads: list[tuple[Write, Sight | None]] = field(default_factory=list)
    """What a client saw through the other replica, after its write was acknowledged. None if not even the space."""
    again: dict[tuple[str, int], Sight] = field(default_factory=dict)
    """The same revisions, read at the end."""
    endings: dict[str, Ending] = field(default_factory=dict)


def violations(history):
    found = [f"unexpected status: {each}" for each in history.codes if each[1] not in EXPECTED_CODES]
    for write in history.writes:
        found += _of_write(write, history.endings.get(write.space))
    for write, sight in history.reads:
        if not sight or sight.revision < write.revision or not sight.copies(write):
            found.append(f"not read back: {write}")
        if sight and sight != history.again.get((sight.space, sight.revision)):
            found.append(f"moved: r{sight.revision} of {sight.space}")
    for space, ending in history.endings.items():
        found += _of_ending(space, ending, {write.id for write in history.writes if write.space == space})
    return found


def _of_write(write, ending):
    copies = ending.sight.copies(write) if ending else 0
    made = [n for n, action, sources in (ending.log if ending else ()) if action != "extract" and write.id in sources]
    if copies > 1 or len(made) > 1:
        yield f"doubled: {write}"
    elif copies != len(made) or (write.revision and not copies):
        yield f"lost: {write}"
    elif write.revision and made != [write.revision]:
        yield f"acknowledged at another revision: {write} is in r{made[0]}"


def _of_ending(space, ending, sent):
    sight = ending.sight
    if [number for number, *_ in ending.log] != list(range(1, sight.revision + 1)):
        yield f"gap in the log: {space}"
    if strays := {source for *_, sources in ending.log for source in sources} - sent:
        yield f"never sent: {strays} in {space}"
    if ending.jobs != ({"done": len(sight.episodes)} if sight.episodes else {}):
        yield f"jobs not done: {ending.jobs} for {len(sight.episodes)} episodes of {space}"
    readings = Counter(source for _, action, sources in ending.log if action == "extract" for source in sources)
    for episode in sight.episodes:
        if (readings[episode], sight.citations(episode)) != (1, 1):
            yield f"not extracted once: {episode} of {space}"
    if not ending.is_intact:
        yield f"does not verify: {space}"
