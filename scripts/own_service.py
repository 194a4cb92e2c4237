"""A `whilom serve` with a Neo4j of its own in a scratch folder, for the scripts that measure one."""

import secrets
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass

from whilom.tools import serving
from whilom.tools.serving import Served
from whilom.v1 import service_pb2
from whilom.v1.service_pb2_grpc import WhilomServiceStub

MIB = 2**20
HEAP_MIB, PAGE_CACHE_MIB = 1024, 256
_METHODS = service_pb2.DESCRIPTOR.services_by_name["WhilomService"].methods_by_name
PEOPLE = [f"{a} {b}" for a in "Mira Oren Ada Noor Ines Remo Lu Sam".split() for b in "Sand Lee Bell Okoro Vik".split()]
_PLACES = "Porto Lisbon Oslo Ghent Turku Braga Leeds Cork Graz Lyon".split()
_FIRMS = "Halden Norvik Atlas Corvo Ember Fjord".split()


class Connection:
    """Over the bare stubs, since the client's retries would hide an error."""

    def __init__(self, service: Served) -> None:
        # Channels to one address otherwise share a connection.
        self.channel = grpc.insecure_channel(service.address, [("grpc.use_local_subchannel_pool", 1)])
        self._stub, self._metadata = WhilomServiceStub(self.channel), [("authorization", f"Bearer {service.key}")]

    def call(self, rpc: str, /, **fields: Any) -> Any:
        return getattr(self._stub, rpc)(_request(rpc, fields), timeout=120, metadata=self._metadata)

    def start(self, rpc: str, /, **fields: Any) -> Any:
        return getattr(self._stub, rpc).future(_request(rpc, fields), timeout=120, metadata=self._metadata)

    def settle(self, space: str) -> None:
        while not self.call("WaitIngestion", space=space, timeout_seconds=60).settled:
            pass


def own_service(folder: Path) -> AbstractContextManager[Served]:
    memory = {"neo4j_heap": f"{HEAP_MIB}m", "neo4j_page_cache": f"{PAGE_CACHE_MIB}m"}
    return serving.own_service(folder, admin_key=secrets.token_hex(32), **memory)


def message(chance: Random) -> dict[str, str]:
    person, other = chance.sample(PEOPLE, 2)
    place, firm, year = chance.choice(_PLACES), chance.choice(_FIRMS), chance.randint(2010, 2024)
    texts = (
        f"I moved to {place} in {year}, and the new flat on street {chance.randint(1, 999)} is close to the river.",
        f"{other} has worked at {firm} since March {year}. We talked for {chance.randint(5, 90)} minutes about it.",
        f"Last week I met {other} in {place}, and we agreed to review order {chance.randint(1, 9999)} on Friday.",
    )
    return {"text": chance.choice(texts), "speaker": person, "thread": f"chat-{chance.randrange(3)}"}


def claim(chance: Random, person: str = "") -> dict[str, Any]:
    predicate, role, names = chance.choice((("lives_in", "place", _PLACES), ("works_at", "employer", _FIRMS)))
    mentions = [
        {"role": "person", "name": person or chance.choice(PEOPLE)},
        {"role": role, "name": chance.choice(names)},
    ]
    since = f"{chance.randint(2010, 2024)}-{chance.randint(1, 12):02}"
    return {"predicate": predicate, "mentions": mentions, "valid_from": since}


def question(chance: Random) -> str:
    return chance.choice(("Where does {} live?", "Who met {} last year?", "Where has {} worked?")).format(
        chance.choice(PEOPLE)
    )


def _request(rpc: str, fields: dict[str, Any]) -> Any:
    return GetMessageClass(_METHODS[rpc].input_type)(**fields)
