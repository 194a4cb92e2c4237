"""Rebuilds the managed store. Neo4j keeps deleted text in its files, and nothing in Community clears it."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from whilom.graph.copying import copy_store
from whilom.graph.database import Database
from whilom.graph.managed.folder import require_store
from whilom.graph.managed.server import ManagedNeo4j
from whilom.graph.managed.swap import BUILDING, BUILT, finish_swap


def compact(data: Path, server_in: Callable[[Path], ManagedNeo4j]) -> None:
    require_store(data)
    old = server_in(data)
    with old as source:
        shutil.rmtree(data / BUILDING, ignore_errors=True)
        with (
            server_in(data / BUILDING) as target,
            closing(Database(source)) as stale,
            closing(Database(target)) as fresh,
        ):
            copy_store(stale, fresh)
        old.stop()
        (data / BUILDING).rename(data / BUILT)
        finish_swap(data)
