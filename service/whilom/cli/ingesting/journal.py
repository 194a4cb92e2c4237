"""How far a run has come, so that the same command can go on from there. A run that ends deletes it.

It only saves time: whatever is sent twice is stored once.
"""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ValidationError

from whilom.client import Space, WhilomError

DONE = -1


class _Page(BaseModel):
    revision: int
    hash: str
    offsets: dict[str, int]
    failures: list[tuple[str, str]]


class Journal:
    def __init__(self, space: Space, key: str) -> None:
        """`key` stands for all that the command says."""
        cache = Path(os.environ.get("WHILOM_CACHE") or platformdirs.user_cache_path("whilom"))
        self._space, self._path = space, cache / "runs" / f"{key}.jsonl"
        self._offsets: dict[str, int] = {}
        self._failures: list[tuple[str, str]] = []

    def resume(self) -> tuple[dict[str, int], list[tuple[str, str]]]:
        """The offset reached in each version of a file, and the failures; nothing if the space has lost that work."""
        pages = []
        with suppress(OSError, ValidationError):
            for line in self._path.read_bytes().splitlines():
                pages.append(_Page.model_validate_json(line))  # noqa: PERF401
        if not pages or self._hash(pages[-1].revision) != pages[-1].hash:
            self.close()
            return {}, []
        offsets = {version: offset for page in pages for version, offset in page.offsets.items()}
        return offsets, list(dict.fromkeys(each for page in pages for each in page.failures))

    def reached(self, version: str, offset: int) -> None:
        self._offsets[version] = offset

    def failed(self, place: str, message: str) -> None:
        self._failures.append((place, message))

    def save(self, revision: int) -> None:
        """All that it has been told of is in that revision."""
        # Without the hash, a later run could not tell whether the space still has this work.
        if not (hash_ := self._hash(revision)):
            return
        page = _Page(revision=revision, hash=hash_, offsets=self._offsets, failures=self._failures)
        self._offsets, self._failures = {}, []
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                file.write(f"{page.model_dump_json()}\n")

    def close(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def _hash(self, revision: int) -> str:
        """Empty if the log does not give it, as to a caller with no grant to audit."""
        try:
            return next((each.hash for each in self._space.log(revision - 1, known_at=revision)), "")
        except WhilomError:
            return ""
