"""Puts a rebuilt store in the place of the old one, in steps that a crash can interrupt anywhere."""

import shutil
from pathlib import Path

BUILDING, BUILT = "compacting", "compacted"


def finish_swap(data: Path) -> None:
    """A store under BUILT is complete. Run this only while holding the data folder's lock."""
    home, built = data / "neo4j", data / BUILT
    if (built / "neo4j").exists():
        shutil.rmtree(home)
        (built / "neo4j").rename(home)
    shutil.rmtree(built, ignore_errors=True)
