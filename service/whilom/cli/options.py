"""The flags that many commands share, each declared once."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from whilom.client import Client, Space
    from whilom.client.reads import Bounds

_LARGEST_COUNT = 2**31 - 1

Depth = Annotated[int, Option(min=1, max=_LARGEST_COUNT, metavar="N", help="The most facts in one chain.")]
Limit = Annotated[int, Option(min=1, max=_LARGEST_COUNT, metavar="N", help="The most results.")]


@dataclass(frozen=True)
class Remote:
    address: Annotated[str, Option(envvar="WHILOM_ADDRESS", metavar="HOST:PORT", help="The service.")] = (
        "127.0.0.1:7420"
    )
    space: Annotated[str | None, Option(envvar="WHILOM_SPACE", metavar="NAME", help='The space; else "default".')] = (
        None
    )
    token: Annotated[str | None, Option(envvar="WHILOM_TOKEN", help="Sent as a bearer token.")] = None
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
class When:
    valid_at: Annotated[str | None, Option(metavar="T", help="What was true at this time.")] = None
    during: Annotated[str | None, Option(metavar="A..B", help="What was true at some point from A to B.")] = None
    all_time: Annotated[bool, Option("--all-time", help="What was ever true.")] = False
    known_at: Annotated[str | None, Option(metavar="r42|T", help="As believed at this revision or time.")] = None
    tag: Annotated[list[str] | None, Option(metavar="TAG", help="Only what has this tag. May be repeated.")] = None

    def bounds(self) -> "Bounds":
        return {
            "valid_at": self.valid_at,
            "during": self.during,
            "all_time": self.all_time,
            "known_at": self.known_at,
            "tags": self.tag or (),
        }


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
