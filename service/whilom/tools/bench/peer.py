"""The real graphiti-core. No other module imports it, which takes two seconds.

It runs in the bench's process and calls its model directly, so it is spared the gRPC and HTTP that Whilom pays for.
"""

import asyncio
import logging
import os
import threading
import uuid
from collections.abc import Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from whilom.graph.database import Connection
from whilom.providers.embedder import Embedder
from whilom.tools.bench.peer_script import answer
from whilom.tools.bench.statements import Message, Statement
from whilom.tools.bench.system import ModelUse, Search

# On import it would otherwise read a .env file, and later report usage.
os.environ["GRAPHITI_TELEMETRY_ENABLED"], os.environ["PYTHON_DOTENV_DISABLED"] = "false", "1"

import graphiti_core
from graphiti_core.cross_encoder import CrossEncoderClient
from graphiti_core.edges import EntityEdge, EpisodicEdge
from graphiti_core.embedder import EmbedderClient
from graphiti_core.llm_client import LLMClient
from graphiti_core.nodes import EntityNode, EpisodeType, EpisodicNode
from graphiti_core.search.search_config import EdgeSearchConfig, EdgeSearchMethod, SearchConfig
from graphiti_core.search.search_filters import ComparisonOperator, DateFilter, SearchFilters
from graphiti_core.utils.bulk_utils import RawEpisode, add_nodes_and_edges_bulk

T = TypeVar("T")

# On a new store, its queries draw a warning for each property that nothing has yet.
logging.getLogger("neo4j.notifications").setLevel(logging.ERROR)

_CURRENT = SearchFilters(invalid_at=[[DateFilter(comparison_operator=ComparisonOperator.is_null)]])
_SETTINGS = {
    "widest": [EdgeSearchMethod.bm25, EdgeSearchMethod.cosine_similarity, EdgeSearchMethod.bfs],
    "words only": [EdgeSearchMethod.bm25],
}


class _Model(LLMClient):
    def __init__(self, use: ModelUse) -> None:
        super().__init__(None)
        self._use = use

    async def _generate_response(self, messages: Any, response_model: Any = None, *_: Any, **__: Any) -> dict[str, Any]:
        prompt = "\n".join(each.content for each in messages)
        self._use.count(prompt)
        return answer(response_model.__name__, prompt)


class _Embedder(EmbedderClient):
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    async def create(self, input_data: Any) -> list[float]:
        return (await self.create_batch([input_data] if isinstance(input_data, str) else input_data))[0]

    async def create_batch(self, input_data_list: list[str]) -> list[list[float]]:
        return [each.tolist() for each in await asyncio.to_thread(self._embedder.embed, input_data_list)]


class _NoReranker(CrossEncoderClient):
    """Given none, Graphiti would make a client for OpenAI."""

    async def rank(self, query: str, passages: list[str]) -> list[tuple[str, float]]:
        raise NotImplementedError("neither system reranks in the bench")


class Graphiti:
    name = "Graphiti"
    backfill_sizes: Sequence[int] = (10, 40)

    def __init__(self, connection: Connection, embedder: Embedder, loop: asyncio.AbstractEventLoop) -> None:
        self.model_use, self._loop = ModelUse(), loop
        self._uuids: dict[tuple[str, str], str] = {}
        self._loaded: set[str] = set()
        login = connection.uri, connection.user, connection.password
        self.core = graphiti_core.Graphiti(*login, _Model(self.model_use), _Embedder(embedder), _NoReranker())

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def searches(self) -> Mapping[str, Search]:
        def default(space: str, question: str) -> list[str]:
            return [each.fact for each in self.run(self.core.search(question, group_ids=[space]))]

        def tuned(methods: list[EdgeSearchMethod], space: str, question: str) -> list[str]:
            config = SearchConfig(edge_config=EdgeSearchConfig(search_methods=methods))
            found = self.run(self.core.search_(question, config, [space], search_filter=_CURRENT))
            return [each.fact for each in found.edges]

        return {self.name: default} | {f"{self.name}, {name}": partial(tuned, each) for name, each in _SETTINGS.items()}

    def load(self, space: str, messages: Sequence[Message]) -> None:
        episodes, mentions, edges, nodes = [], list[EpisodicEdge](), list[EntityEdge](), list[EntityNode]()
        for message in messages:
            told, common = [_edge(space, message, each) for each in message.statements], _common(space, message)
            episode = EpisodicNode(uuid=_uuid(space, message.id), valid_at=message.time, **common, **_raw(message))
            episode.entity_edges = [each.uuid for each in told]
            for name, fact in {n: e.sentence for e in message.statements for n in (e.person, e.object)}.items():
                id_ = _uuid(space, name)
                link = _uuid(space, f"{message.id}/{name}")
                mentions.append(EpisodicEdge(uuid=link, source_node_uuid=episode.uuid, target_node_uuid=id_, **common))
                if id_ not in self._loaded:
                    self._loaded.add(id_)
                    nodes.append(EntityNode(uuid=id_, name=name, summary=fact, **common))
            episodes.append(episode)
            edges += told
        vectors = iter(self.run(self.core.embedder.create_batch([*(e.name for e in nodes), *(e.fact for e in edges)])))
        for node in nodes:
            node.name_embedding = next(vectors)
        for edge in edges:
            edge.fact_embedding = next(vectors)
        self.run(add_nodes_and_edges_bulk(self.core.driver, episodes, mentions, nodes, edges, self.core.embedder))

    def add(self, space: str, message: Message) -> None:
        raw = _raw(message)
        added = self.core.add_episode(
            episode_body=raw.pop("content"), reference_time=message.time, group_id=space, **raw
        )
        self._uuids[space, message.id] = self.run(added).episode.uuid

    def backfill(self, space: str, messages: Sequence[Message]) -> None:
        self.run(self.core.add_episode_bulk([RawEpisode(reference_time=e.time, **_raw(e)) for e in messages], space))

    def undo(self, space: str, message: Message) -> None:
        self.run(self.core.remove_episode(self._uuids[space, message.id]))

    def objects(self, space: str, valid_at: datetime, known_at: datetime | None = None) -> list[str]:
        """From all of its edges and all four of their times, so that no miss of its search counts against it."""

        def holds(edge: EntityEdge) -> bool:
            if known_at and edge.created_at > known_at:
                return False
            was_end_known = not (known_at and edge.expired_at and edge.expired_at > known_at)
            has_ended = was_end_known and edge.invalid_at and edge.invalid_at <= valid_at
            return not has_ended and not (edge.valid_at and edge.valid_at > valid_at)

        names = {each.uuid: each.name for each in self.run(EntityNode.get_by_group_ids(self.core.driver, [space]))}
        edges = self.run(EntityEdge.get_by_group_ids(self.core.driver, [space]))
        return [names[each.target_node_uuid] for each in edges if holds(each)]


@contextmanager
def graphiti(connection: Connection, embedder: Embedder) -> Iterator[Graphiti]:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    peer = Graphiti(connection, embedder, loop)
    try:
        peer.run(peer.core.build_indices_and_constraints())
        peer.run(peer.core.driver.execute_query("CALL db.awaitIndexes(3600)"))
        yield peer
    finally:
        peer.run(peer.core.close())  # type: ignore[no-untyped-call]
        loop.call_soon_threadsafe(loop.stop)


def _uuid(space: str, name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{space}/{name}"))


def _common(space: str, message: Message) -> dict[str, Any]:
    return {"group_id": space, "created_at": message.time}


def _raw(message: Message) -> dict[str, Any]:
    return {"name": message.id, "content": message.text, "source": EpisodeType.message, "source_description": "bench"}


def _edge(space: str, message: Message, statement: Statement) -> EntityEdge:
    return EntityEdge(
        uuid=_uuid(space, statement.sentence),
        source_node_uuid=_uuid(space, statement.person),
        target_node_uuid=_uuid(space, statement.object),
        name=statement.relation.predicate.upper(),
        fact=statement.sentence,
        episodes=[_uuid(space, message.id)],
        valid_at=statement.start,
        invalid_at=statement.end,
        expired_at=statement.end,
        **_common(space, message),
    )
