"""Backs up and restores the store that the settings of `serve` name."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import BinaryIO

from whilom.audit import backup_file
from whilom.graph import backup, restoring
from whilom.graph.copying import Node
from whilom.graph.database import Connection, Database
from whilom.graph.managed.folder import require_store, running_connection
from whilom.server.settings import Settings
from whilom.server.store import managed_neo4j, users_neo4j


def back_up_store(settings: Settings, file: BinaryIO, on_space: Callable[[int], None]) -> int:
    """Returns how many spaces it has."""
    running = None
    if not settings.neo4j_uri:
        require_store(settings.data)
        running = running_connection(settings.data)
    with _opened(settings, running) as database:
        writer = backup_file.BackupWriter(file)
        count = backup.back_up(database, writer, on_space)
    writer.finish()
    return count


def restore_store(
    settings: Settings, file: BinaryIO, header: backup_file.Header, on_read: Callable[[int], None]
) -> None:
    """Of a file that has been checked. `on_read` is told how many of its bytes have been read."""

    def told(nodes: Iterator[Node]) -> Iterator[Node]:
        for node in nodes:
            on_read(file.tell())
            yield node

    with _opened(settings, None) as database:
        restoring.restore(database, header.schema, map(told, backup_file.parts(file)))


@contextmanager
def _opened(settings: Settings, running: Connection | None) -> Iterator[Database]:
    given = users_neo4j(settings) if settings.neo4j_uri else running
    with (
        nullcontext(given) if given else managed_neo4j(settings) as connection,
        closing(Database(connection)) as database,
    ):
        yield database
