"""Has Neo4j plan the queries of a recall before the first caller has to wait for that."""

import logging

from whilom.domain.chain import SpaceSettings
from whilom.domain.moments import now
from whilom.domain.spaces import Space, View
from whilom.graph import facts, things
from whilom.graph.database import Database, Transaction
from whilom.graph.frequencies import frequencies
from whilom.graph.passages import PassageSearch
from whilom.graph.search import Search
from whilom.providers.embedder import Embedder
from whilom.providers.failures import ModelError

log = logging.getLogger(__name__)


def warm_up(database: Database, embedder: Embedder, serves_reads: bool) -> None:
    try:
        (vector,) = embedder.embed(["none"])
    except ModelError as error:
        log.warning("The embedder failed, and recall will until it answers: %s", error)
        return

    def search_nothing(tx: Transaction) -> None:
        view = View(Space("", "none", 0, now(), SpaceSettings()), revision=0)
        search, passages = Search(tx, view, vector), PassageSearch(tx, view, vector)
        things.entities_named(tx, view, [("none",)])
        search.matching(["none"], 1)
        search.of(["none"], {}, 1)
        facts.StoredFacts(tx, view).load(["none"])
        facts.StoredFacts(tx, view).replaced(["none"], 1)
        frequencies(tx, view.space, ["none"])
        passages.bearers(["none"])
        passages.by_terms(["none"], 1)
        passages.matching(["none"], 1)
        passages.by_id(["none"])
        passages.load(["none"], view.since)

    if serves_reads:
        database.read(search_nothing)
