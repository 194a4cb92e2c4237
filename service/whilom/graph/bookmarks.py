"""Lets a caller read its own writes through any replica, when reads go to members of a cluster that may lag.

A caller's bookmark never reaches Neo4j, where one that is forged or from before a restore would hold a thread for
half a minute. One that this process has not seen makes it ask the leader for the newest, which covers any that is real.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable

import neo4j

_MOST_KNOWN = 10_000


class Bookmarks:
    def __init__(self, ask_leader: Callable[[], object]) -> None:
        self._ask_leader = ask_leader
        self._known: OrderedDict[str, None] = OrderedDict()
        self._noting, self._asking = threading.Lock(), threading.Lock()
        self._asked = 0.0
        self.manager = neo4j.GraphDatabase.bookmark_manager()
        """Makes each transaction wait for all that this process has seen."""

    def note(self, bookmarks: Iterable[str]) -> None:
        """These are covered by the manager's."""
        with self._noting:
            self._known.update(dict.fromkeys(bookmarks))
            while len(self._known) > _MOST_KNOWN:
                self._known.popitem(last=False)

    def catch_up(self, bookmarks: Iterable[str]) -> None:
        """Callers that arrive together share one question, so the leader gets one at a time from each process."""
        if all(each in self._known for each in bookmarks):
            return
        arrived = time.monotonic()
        with self._asking:
            if self._asked <= arrived:
                asked = time.monotonic()
                self._ask_leader()
                self._asked = asked

    def forget(self) -> None:
        """For when Neo4j has gone back in time, and would never reach them."""
        with self._noting:
            self._known.clear()
            self.manager = neo4j.GraphDatabase.bookmark_manager()
