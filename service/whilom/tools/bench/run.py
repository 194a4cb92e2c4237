"""Gives each system, in turn and alone, a Neo4j of its own for each size."""

import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import repeat
from pathlib import Path

from whilom.client import Client
from whilom.graph.database import Database
from whilom.graph.floor import Floor
from whilom.graph.managed import ManagedNeo4j
from whilom.graph.multiplying import multiply
from whilom.providers.embedder import DEFAULT_MODEL, LocalEmbedder
from whilom.server.settings import Settings
from whilom.server.store import managed_neo4j
from whilom.tools.bench import world
from whilom.tools.bench.endpoint import scripted_endpoint
from whilom.tools.bench.figures import Findings, Measure
from whilom.tools.bench.ours import Whilom
from whilom.tools.bench.statements import Message
from whilom.tools.bench.store import LARGE_SPACE, MOST_LOADED, Store
from whilom.tools.bench.stories import STORIES
from whilom.tools.bench.system import ModelUse, System
from whilom.tools.bench.timing import timed
from whilom.tools.bench.trials import Trials
from whilom.tools.serving import Served, neo4j_process, own_service, plain_environment

_MIB = 2**20
_FLOOR = "Floor"
_FLOOR_BATCH = 200


@dataclass(frozen=True)
class Bench:
    folder: Path
    sizes: Sequence[int]
    tiny_spaces: int
    """They lie beside the largest size that is loaded, and its multiples."""
    seconds: float
    settings: Settings
    on_progress: Callable[[str], None]
    findings: Findings = field(default_factory=Findings)

    def measure(self, with_peer: bool) -> None:
        for facts in sorted(set(self.sizes)):
            self._measure_ours(self._trials("Whilom", facts))
            if with_peer and facts <= MOST_LOADED:
                self._measure_the_peer(self._trials("Graphiti", facts))

    @cached_property
    def _embedder(self) -> LocalEmbedder:
        return LocalEmbedder(DEFAULT_MODEL, self.settings.cache)

    def _trials(self, system: str, facts: int) -> Trials:
        has_neighbours = facts >= min(max(self.sizes), MOST_LOADED)
        store = Store(self.folder, system, facts, self.tiny_spaces if has_neighbours else 0)
        return Trials(store, self.seconds, self.findings)

    def _neo4j(self, data: Path) -> ManagedNeo4j:
        return managed_neo4j(self.settings.model_copy(update={"data": data}))

    @contextmanager
    def _peer(self, data: Path) -> Iterator[System]:
        from whilom.tools.bench.peer import graphiti

        with self._neo4j(data) as connection, graphiti(connection, self._embedder) as peer:
            yield peer

    @contextmanager
    def _ours(self, data: Path) -> Iterator[tuple[Whilom, Served]]:
        use, memory = ModelUse(), self.settings.model_dump(include={"neo4j_heap", "neo4j_page_cache"})
        model = {"llm_model": "scripted", "llm_requests_per_minute": 1e9}
        with (
            scripted_endpoint(use) as url,
            own_service(data, admin_key=secrets.token_hex(32), llm_base_url=url, **model, **memory) as served,
            Client(served.address, token=served.key, timeout=600) as client,
        ):
            yield Whilom(client, use), served

    def _measure_the_peer(self, trials: Trials) -> None:
        if not trials.store.is_filled:
            with self._peer(trials.store.folder) as peer:
                trials.store.fill(peer, self.on_progress)
        with trials.store.copy() as data, self._peer(data) as peer:
            self._read(peer, trials)
            self._write(peer, trials, data)

    def _fill_ours(self, store: Store) -> None:
        if store.is_filled:
            return
        if store.facts <= MOST_LOADED:
            with self._ours(store.folder) as (ours, _):
                store.fill(ours, self.on_progress)
            return
        self._fill_ours(original := store.original())
        self.on_progress(f"{store.system}: multiplying {original.facts:,} facts to {store.facts:,}")
        with (
            store.filling_from(original),
            self._neo4j(store.folder) as connection,
            closing(Database(connection)) as database,
        ):
            multiply(database, LARGE_SPACE, store.facts // original.facts)

    def _measure_ours(self, trials: Trials) -> None:
        self._fill_ours(trials.store)
        with (
            trials.store.copy() as data,
            self._ours(data) as (ours, served),
            closing(Database(served.connection)) as database,
        ):
            self._read(ours, trials)
            self._read_the_past(ours, trials)
            floor = Floor(database, self._embedder, LARGE_SPACE)
            trials.warm(lambda question: floor.recall(question.text))
            trials.latency(_FLOOR, lambda question: floor.recall(question.text))
            self._commands(served, trials)
            self._write(ours, trials, data)
            trials.note(ours.name, Measure.OWN_MEMORY, served.process.memory_info().rss / _MIB)
            self._write_at_the_floor(floor, trials)

    def _read(self, system: System, trials: Trials) -> None:
        self.on_progress(f"{system.name}: reading {trials.store.facts:,} facts")
        trials.note(system.name, Measure.DISK, trials.store.bytes_on_disk() / _MIB)
        trials.reads(system)

    def _write(self, system: System, trials: Trials, data: Path) -> None:
        self.on_progress(f"{system.name}: writing beside {trials.store.facts:,} facts")
        trials.writes(system)
        trials.note(system.name, Measure.NEO4J_MEMORY, neo4j_process(data).memory_info().rss / _MIB)
        if system.name not in self.findings.mistakes:
            told = {title: story(system, f"story-{number}") for number, (title, story) in enumerate(STORIES.items())}
            self.findings.mistakes[system.name] = told

    def _read_the_past(self, ours: Whilom, trials: Trials) -> None:
        asked = world.questions(world.people_within(trials.store.loaded_facts // 2), seed=1)
        search = partial(ours.search, known_at=trials.store.halfway)
        trials.median(ours.name, Measure.IN_THE_PAST, search, zip(repeat(LARGE_SPACE), asked))

    def _commands(self, served: Served, trials: Trials) -> None:
        where = {"WHILOM_ADDRESS": served.address, "WHILOM_TOKEN": served.key, "WHILOM_SPACE": LARGE_SPACE}
        run = partial(subprocess.run, env=plain_environment() | where, check=True, capture_output=True)
        commands = {
            Measure.COMMAND: ["-m", "whilom", "recall", next(world.questions(trials.people, seed=1)).text],
            Measure.IMPORT_GRPC: ["-c", "import grpc"],
        }
        for measure, arguments in commands.items():
            timings = timed(run, repeat([sys.executable, *arguments]), self.seconds / 2)
            trials.note(Whilom.name, measure, timings.milliseconds(50))

    def _write_at_the_floor(self, floor: Floor, trials: Trials) -> None:
        def write(messages: Sequence[Message]) -> None:
            floor.write(
                {m.text: {each.sentence: [each.person, each.object] for each in m.statements} for m in messages}
            )

        news = world.news()
        timings = timed(write, world.in_batches(news, _FLOOR_BATCH), self.seconds)
        trials.note(_FLOOR, Measure.BACKFILL, _FLOOR_BATCH * timings.per_second)
        timings = timed(write, world.in_batches(news, 1), self.seconds / 2)
        trials.note(_FLOOR, Measure.MESSAGE_P50, timings.milliseconds(50))
