"""A `whilom serve` with a Neo4j of its own in a scratch folder, for the scripts that measure one."""

import secrets
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass

from whilom.tools import serving
from whilom.tools.serving import Served
from whilom.v1.service_pb2_grpc import WhilomServiceStub
from whilom.wire.service import SERVICE

MIB = 2**20
HEAP_MIB, PAGE_CACHE_MIB = 1024, 256
_METHODS = SERVICE.methods_by_name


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


def _request(rpc: str, fields: dict[str, Any]) -> Any:
    return GetMessageClass(_METHODS[rpc].input_type)(**fields)
