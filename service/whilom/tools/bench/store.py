"""One system's data folder at one size. It is filled once, and each run measures a copy."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from whilom.tools.bench import world
from whilom.tools.bench.system import System

LARGE_SPACE = "large"
MOST_LOADED = 100_000
"""A larger store is one of this size, multiplied."""
_LOADED_AT_ONCE = 500


class Store:
    def __init__(self, parent: Path, system: str, facts: int, tiny_spaces: int) -> None:
        self.system, self.facts, self.tiny_spaces = system, facts, tiny_spaces
        self.loaded_facts = min(facts, MOST_LOADED)
        self.folder = parent / f"{system.lower()}-{facts}-{tiny_spaces}"
        self._halfway, self._filled = self.folder / "halfway", self.folder / "filled"

    @property
    def is_filled(self) -> bool:
        return self._filled.exists()

    @property
    def halfway(self) -> datetime:
        """When half of the facts had been loaded."""
        return datetime.fromisoformat(self._halfway.read_text(encoding="utf-8"))

    def fill(self, system: System, on_progress: Callable[[str], None]) -> None:
        """After an interruption it starts again, and what is there is stored no second time."""
        told, half = world.messages(), self.facts // world.FACTS_IN_A_MESSAGE // 2
        for part in ("first", "second"):
            on_progress(f"{system.name}: loading the {part} half of {self.facts:,} facts")
            for batch in world.in_batches(islice(told, half), _LOADED_AT_ONCE):
                system.load(LARGE_SPACE, batch)
            if not self._halfway.exists():
                self._halfway.write_text(datetime.now(UTC).isoformat(), encoding="utf-8")
        if self.tiny_spaces:
            on_progress(f"{system.name}: loading {self.tiny_spaces:,} tiny spaces")
        for number in range(self.tiny_spaces):
            system.load(f"tiny-{number}", world.tiny_space(number)[0])
        self._filled.touch()

    def original(self) -> "Store":
        return Store(self.folder.parent, self.system, self.loaded_facts, self.tiny_spaces)

    @contextmanager
    def filling_from(self, original: "Store") -> Iterator[None]:
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(original.folder, self.folder, ignore=shutil.ignore_patterns(self._filled.name))
        yield
        self._filled.touch()

    @contextmanager
    def copy(self) -> Iterator[Path]:
        with TemporaryDirectory(dir=self.folder.parent) as scratch:
            yield shutil.copytree(self.folder, Path(scratch) / "data")

    def bytes_on_disk(self) -> int:
        """Without the transaction logs."""
        return sum(file.stat().st_size for file in (self.folder / "neo4j/data/databases/neo4j").rglob("*"))
