"""The Match RPC."""

from whilom.graph.database import Database
from whilom.server.requests import Requests
from whilom.v1 import match_pb2 as pb


class MatchHandlers:
    def __init__(self, database: Database, requests: Requests) -> None:
        self._database, self._requests = database, requests

    def match(self, request: pb.MatchRequest) -> pb.MatchResponse:
        raise NotImplementedError
