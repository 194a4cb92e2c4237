"""One system's data folder at one size. It is filled once, and a later run uses it again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from pydantic import BaseModel

from whilom.tools.bench import world
from whilom.tools.bench.statements import Message
from whilom.tools.bench.system import System

LARGE_SPACE = "large"
_LOADED_AT_ONCE = 500
_FIRST_NEWCOMER, _PEOPLE_SET_ASIDE = 300_000, 5_000


class _State(BaseModel):
    halfway: datetime | None = None
    is_filled: bool = False
    tiny_spaces: int = 0
    newcomers: int = _FIRST_NEWCOMER


class Store:
    def __init__(self, folder: Path, facts: int) -> None:
        self.folder, self.facts, self._file = folder, facts, folder / "bench.json"
        self._state = _State.model_validate_json(self._file.read_bytes()) if self._file.exists() else _State()

    @property
    def halfway(self) -> datetime | None:
        """When half of the facts had been loaded."""
        return self._state.halfway

    def fill(self, system: System, tiny_spaces: int, on_progress: Callable[[str], None]) -> None:
        if not self._state.is_filled:
            told, half = world.messages(), self.facts // world.FACTS_IN_A_MESSAGE // 2
            for part in ("first", "second"):
                on_progress(f"loading the {part} half of {self.facts:,} facts")
                for batch in world.in_batches(islice(told, half), _LOADED_AT_ONCE):
                    system.load(LARGE_SPACE, batch)
                self._save(halfway=self._state.halfway or datetime.now(UTC))
            self._save(is_filled=True)
        if self._state.tiny_spaces < tiny_spaces:
            on_progress(f"loading {tiny_spaces:,} tiny spaces")
            for number in range(self._state.tiny_spaces, tiny_spaces):
                system.load(f"tiny-{number}", world.tiny_space(number)[0])
            self._save(tiny_spaces=tiny_spaces)

    def news(self) -> Iterator[Message]:
        """Of people whom no run has written about."""
        first = self._state.newcomers
        self._save(newcomers=first + _PEOPLE_SET_ASIDE)
        return world.messages(first)

    def bytes_on_disk(self) -> int:
        """Without the transaction logs. Neo4j must have stopped, since it writes the rest out only then."""
        total = 0
        for file in (self.folder / "neo4j/data/databases/neo4j").rglob("*"):
            with suppress(FileNotFoundError):
                total += file.stat().st_size
        return total

    def _save(self, **changes: object) -> None:
        self._state = self._state.model_copy(update=changes)
        self._file.write_text(self._state.model_dump_json(), encoding="utf-8")
