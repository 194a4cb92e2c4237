"""The operation that asks an exact question."""

from whilom.client.calls import Steps
from whilom.v1 import match_pb2 as pb


def match(space: str, /) -> Steps[pb.MatchResponse]:
    response: pb.MatchResponse = yield pb.MatchRequest(space=space)
    return response
