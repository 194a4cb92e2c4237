"""Whether a system tells where someone lived, after each way of learning it. The model reads every message rightly."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial

from whilom.tools.bench.statements import LIVES, Message, Statement
from whilom.tools.bench.system import System


def _move(place: str, year: int, told_in: int = 0) -> Message:
    statement = Statement("Mira Sand", LIVES, place, datetime(year, 3, 1, tzinfo=UTC))
    return Message(f"{place}-{year}", "moves", datetime(told_in or year, 4, 1, tzinfo=UTC), (statement,))


_PORTO, _OSLO, _GHENT = _move("Porto", 2019), _move("Oslo", 2021), _move("Ghent", 2023)
_OSLO_TOLD_LATE = _move("Oslo", 2021, told_in=2024)
_IN_TURN = {2020: "Porto", 2022: "Oslo", 2024: "Ghent"}


def _mistake(system: System, space: str, homes: dict[int, str], known_at: datetime | None = None) -> str:
    """Empty if there is none."""
    for year, home in homes.items():
        if (found := sorted(system.objects(space, datetime(year, 6, 1, tzinfo=UTC), known_at))) != [home]:
            return f"{' and '.join(found) or 'nowhere'} in {year}, for {home}"
    return ""


def _tell(system: System, space: str, *messages: Message) -> None:
    for each in messages:
        system.add(space, each)


def _in_order(system: System, space: str) -> str:
    _tell(system, space, _PORTO, _OSLO, _GHENT)
    return _mistake(system, space, _IN_TURN)


def _late(system: System, space: str) -> str:
    _tell(system, space, _PORTO, _GHENT, _OSLO_TOLD_LATE)
    return _mistake(system, space, _IN_TURN)


def _back_again(system: System, space: str) -> str:
    _tell(system, space, _PORTO, _OSLO, _move("Porto", 2023))
    return _mistake(system, space, _IN_TURN | {2024: "Porto"})


def _undone(system: System, space: str) -> str:
    _tell(system, space, _PORTO, _OSLO)
    system.undo(space, _OSLO)
    return _mistake(system, space, {2020: "Porto", 2022: "Porto"})


def _in_bulk(system: System, space: str) -> str:
    system.backfill(space, [_PORTO, _OSLO, _GHENT])
    return _mistake(system, space, _IN_TURN)


def _at_once(system: System, space: str) -> str:
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(partial(system.add, space), [_PORTO, _OSLO, _GHENT]))
    return _mistake(system, space, _IN_TURN)


def _as_known_before(system: System, space: str) -> str:
    _tell(system, space, _PORTO, _GHENT)
    before = datetime.now(UTC)
    _tell(system, space, _OSLO_TOLD_LATE)
    return _mistake(system, space, _IN_TURN | {2022: "Porto"}, before)


STORIES: dict[str, Callable[[System, str], str]] = {
    "Three moves, told in order": _in_order,
    "The second, reported late": _late,
    "A return to the first home": _back_again,
    "The last message, undone": _undone,
    "The three in one bulk call": _in_bulk,
    "The three from three writers at once": _at_once,
    "As known before the late report": _as_known_before,
}
"""Each is given an empty space, and returns its first mistake."""
