"""The bench's floor: the bare queries and embeddings that the work cannot do without, on Whilom's own store."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from whilom.domain.terms import terms
from whilom.graph import spaces
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Row
from whilom.graph.encoding import any_term_query, indexed_terms, vector_parameter
from whilom.providers.embedder import Embedder

_QUERIES = load_queries("floor")


class Floor:
    def __init__(self, database: Database, embedder: Embedder, space: str) -> None:
        self._database, self._embedder, self._numbers = database, embedder, count()
        self._space = database.read(partial(spaces.find_space, name=space))
        self._scratch = replace(self._space, key="floor")

    def recall(self, question: str) -> None:
        (vector,) = self._embedder.embed([question])
        wanted = {"vector": vector_parameter(vector), "terms": any_term_query(self._space, terms(question))}
        self._database.read(lambda tx: tx.run(_QUERIES["recall"], space=self._space.key, **wanted))

    def write(self, messages: Mapping[str, Mapping[str, list[str]]]) -> None:
        """By each text, the sentences of its facts, and by each of those its names. Nothing removes them."""
        texts = [each for text, facts in messages.items() for each in (text, *facts)]
        vectors = dict(zip(texts, self._embedder.embed(texts), strict=True))

        def indexed(text: str, /, **more: object) -> Row:
            uid, words = self._scratch.uid(str(next(self._numbers))), indexed_terms(self._scratch, terms(text))
            return {"uid": uid, "terms": words, "vector": vector_parameter(vectors[text]), **more}

        rows = [
            indexed(text, text=text, facts=[indexed(f, things=[*map(self._scratch.uid, n)]) for f, n in facts.items()])
            for text, facts in messages.items()
        ]
        self._database.write(lambda tx: tx.run(_QUERIES["write"], space=self._scratch.key, rows=rows))
