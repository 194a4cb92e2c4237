"""The Ask RPC."""

from collections.abc import Callable, Iterator

from whilom.v1 import ask_pb2 as pb


class AskHandlers:
    def ask(self, request: pb.AskRequest, is_active: Callable[[], bool]) -> Iterator[pb.AskResponse]:
        raise NotImplementedError
