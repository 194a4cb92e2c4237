"""One call, as the layers around its handler see it."""

from contextvars import ContextVar
from dataclasses import dataclass

import grpc
from google.protobuf.descriptor import MethodDescriptor

from whilom.domain.access import NOBODY, Principal
from whilom.v1 import service_pb2

SERVICE = service_pb2.DESCRIPTOR.services_by_name["WhilomService"]


@dataclass(slots=True)
class Call:
    method: MethodDescriptor
    context: grpc.ServicerContext
    principal: Principal = NOBODY
    """Set once the credential has been checked."""

    def header(self, name: str) -> list[str]:
        return [value for key, value in self.context.invocation_metadata() if key == name and isinstance(value, str)]


caller: ContextVar[Principal] = ContextVar("caller")
"""For the handler of a call."""
