"""Takes jobs as a worker would."""

from whilom.graph import jobs
from whilom.graph.line import Line


def take_next(database, stage, seconds=60, line=None):
    database.write(lambda tx: jobs.line_up(tx, stage, 1000))
    with (line or Line(database, stage)).turn(1) as uids:
        return database.write(lambda tx: jobs.take(tx, stage, uids, seconds))
