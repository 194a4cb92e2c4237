"""One call, as the layers around its handler see it."""

import logging
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass, field

import grpc
from google.protobuf.descriptor import MethodDescriptor

from whilom.domain.access import NOBODY, Principal
from whilom.telemetry.logs import fields

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Call:
    method: MethodDescriptor
    context: grpc.ServicerContext
    principal: Principal = NOBODY
    """Set once the credential has been checked."""
    held: ExitStack = field(default_factory=ExitStack)
    """What is given back when it ends."""

    def header(self, name: str) -> list[str]:
        return [value for key, value in self.context.invocation_metadata() if key == name and isinstance(value, str)]


caller: ContextVar[Principal] = ContextVar("caller")
"""For the handler of a call."""


def log_deed(deed: str, **about: str) -> None:
    """For a change that no space's audit log can keep."""
    log.info(deed, extra=fields(principal=caller.get().name, **about))
