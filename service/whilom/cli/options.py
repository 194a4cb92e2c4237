"""The flags that many commands share, each declared once."""

import getpass
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from whilom.domain.errors import invalid, quoted

if TYPE_CHECKING:
    from whilom.client import Bounds, Change, Client, Scope, Space

LARGEST_COUNT = 2**31 - 1
"""That an int32 of the protos holds."""

Address = Annotated[str, Option(envvar="WHILOM_ADDRESS", metavar="HOST:PORT", help="grpcs://HOST:PORT for TLS.")]
Token = Annotated[str | None, Option(envvar="WHILOM_TOKEN", help="An API key or a JWT.")]
Depth = Annotated[int, Option(min=1, max=LARGEST_COUNT, metavar="N", help="The most facts in one chain.")]
Limit = Annotated[int, Option(min=1, max=LARGEST_COUNT, metavar="N", help="The most results.")]
Days = Annotated[int | None, Option(min=0, max=LARGEST_COUNT, metavar="N", help="Erase older episodes; 0 keeps all.")]
Entity = Annotated[str, Argument(help="A name, key or id.")]
FactId = Annotated[str, Argument(help="As `whilom facts` shows it.")]
SourceIds = Annotated[list[str] | None, Argument(metavar="[ID]...", help="Ids of episodes or claims.")]
Threads = Annotated[list[str] | None, Option(metavar="T", help="Every episode of this thread. May be repeated.")]
About = Annotated[str, Option(metavar="NAME", help="Only those of this entity: a name, key or id.")]
Predicate = Annotated[str, Option(metavar="P", help="Only those with this predicate.")]
Thread = Annotated[str, Option(metavar="T", help="The conversation at hand.")]
Also = Annotated[list[str] | None, Option(metavar="SPACE[@r42]", help="Read this space too.")]
FadeDays = Annotated[
    int | None,
    Option(min=0, max=LARGEST_COUNT, metavar="N", help="What is unconfirmed for so long leaves recall; 0 never."),
]
KnownAt = Annotated[str | None, Option(metavar="r42|T", help="As believed at this revision or time.")]
SaidBy = Annotated[str | None, Option(metavar="T", help="From only what had been said by this time.")]


@dataclass(frozen=True)
class Remote:
    address: Address = "127.0.0.1:7420"
    space: Annotated[str | None, Option(envvar="WHILOM_SPACE", metavar="NAME", help='The space; else "default".')] = (
        None
    )
    token: Token = None
    json: Annotated[bool, Option("--json", help="Print JSON, one object to a line.")] = False

    @property
    def space_name(self) -> str:
        return "default" if self.space is None else self.space

    def client(self) -> "Client":
        from whilom.client import Client

        return Client(self.address, token=self.token)

    @contextmanager
    def open(self) -> Iterator["Space"]:
        with self.client() as client:
            yield client.space(self.space_name)


@dataclass(frozen=True)
class TabularRemote(Remote):
    csv: Annotated[bool, Option("--csv", help="Print CSV, with a header row.")] = False

    def __post_init__(self) -> None:
        if self.csv and self.json:
            raise invalid("--csv and --json exclude each other; give one")


@dataclass(frozen=True)
class When:
    valid_at: Annotated[str | None, Option(metavar="T", help="What was true at this time.")] = None
    during: Annotated[str | None, Option(metavar="A..B", help="What was true at some point from A to B.")] = None
    all_time: Annotated[bool, Option("--all-time", help="What was ever true.")] = False
    known_at: KnownAt = None
    said_by: SaidBy = None
    tag: Annotated[list[str] | None, Option(metavar="TAG", help="Only what has this tag. May be repeated.")] = None

    def bounds(self) -> "Bounds":
        return {
            "valid_at": self.valid_at,
            "during": self.during,
            "all_time": self.all_time,
            "known_at": self.known_at,
            "said_by": self.said_by,
            "tags": self.tag or (),
        }


@dataclass(frozen=True)
class Within(When):
    """Each flag may be repeated."""

    also: Also = None
    thread: Annotated[list[str] | None, Option(metavar="T", help="Only from this thread.")] = None
    speaker: Annotated[list[str] | None, Option(metavar="NAME", help="Only from this speaker: a name or key.")] = None
    source: Annotated[
        list[str] | None, Option(metavar="KIND", help="Only from a message, mail, document, record or claim.")
    ] = None
    metadata: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="Only from sources with this.")] = None
    predicate: Annotated[list[str] | None, Option(metavar="P", help="Only facts with this predicate.")] = None
    entity_type: Annotated[list[str] | None, Option(metavar="TYPE", help="Only facts about this type.")] = None

    def scope(self) -> "Scope":
        pairs = [each.partition("=") for each in self.metadata or ()]
        metadata = {key.strip(): value.strip() for key, sign, value in pairs if sign}
        if len(metadata) < len(pairs):
            raise invalid("write each --metadata as KEY=VALUE, and each key once")
        return {
            **self.bounds(),
            "also": other_spaces(self.also),
            "threads": self.thread or (),
            "speakers": self.speaker or (),
            "sources": self.source or (),
            "metadata": metadata,
            "predicates": self.predicate or (),
            "entity_types": self.entity_type or (),
        }


@dataclass(frozen=True)
class Intent:
    actor: Annotated[
        str | None, Option(envvar="WHILOM_ACTOR", metavar="NAME", help="Who asks, for the log; else the login name.")
    ] = None
    reason: Annotated[str, Option(metavar="TEXT", help="Why, for the log.")] = ""
    expect: Annotated[str | None, Option(metavar="r42", help="Fail unless this is the latest revision.")] = None
    dry_run: Annotated[bool, Option("--dry-run", help="Change nothing, and show what would change.")] = False

    def change(self) -> "Change":
        return {
            "actor": _login_name() if self.actor is None else self.actor,
            "reason": self.reason,
            "expected_revision": None if self.expect is None else revision_number(self.expect),
            "dry_run": self.dry_run,
        }


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        # A container may run under a user id that has no name.
        return ""


def other_spaces(also: list[str] | None) -> dict[str, str]:
    """Each with its revision, if one is given."""
    return {name: "".join(revision) for name, *revision in (re.split(r"@(?=[rR][0-9]+$)", each) for each in also or ())}


def time_or_length(text: str) -> str | datetime:
    """Of --expires."""
    if length := re.fullmatch(r"([0-9]{1,5}) ?(d|days?|h|hours?)", text.strip().lower()):
        return datetime.now(UTC) + int(length[1]) * timedelta(hours=24 if length[2].startswith("d") else 1)
    if re.fullmatch(r"[0-9]{1,5} ?[a-z]+", text.strip().lower()):
        raise invalid(f"--expires takes days or hours, as 90d or 12h, or a time, and not {quoted(text)}")
    return text


def revision_number(text: str) -> int:
    if written := re.fullmatch(r"[rR]?([0-9]{1,18})", text.strip()):
        return int(written[1])
    raise invalid(f"{quoted(text)} is not a revision; write it as r42")


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter as flags, and hand the command the dataclass."""
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {each.name: each.annotation for each in parameters if is_dataclass(each.annotation)}
    flags = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def run(**given: Any) -> None:
        built = {name: groups[name](**{flag: given.pop(flag) for flag in flags[name]}) for name in groups}
        command(**given, **built)

    shown = [each for each in parameters if each.name not in groups]
    shown += [flag for group in flags.values() for flag in group.values()]
    run.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in shown])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in shown}
    return run
