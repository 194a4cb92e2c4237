"""No request, however odd, is answered with INTERNAL or UNKNOWN, or leaves behind what a later one trips on.

FUZZ_ROUNDS=20 FUZZ_SEED=7 runs twenty longer rounds, from that seed on.
"""

from random import Random

import grpc
import pytest

from fuzz.campaign import CALLS, CODES_OF_FAULTS, IN_ORDER, READS, SEEDS, Campaign
from fuzz.world import World
from whilom.wire.service import SERVICE

_SHARES = {"AddEpisodes": 2, "AssertClaims": 3, "Match": 6, "Recall": 2, "ImportSpace": 0.4, "RevokeKey": 0.3}


def test_every_rpc_has_valid_requests_to_start_from(call, name):
    world = World(call, name)
    for rpc in IN_ORDER:
        for request in world.requests(rpc):
            answer = call.send(request)
            assert answer.ok, (rpc, answer.details)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_altered_request_meets_a_fault(call, name, seed):
    world, campaign = World(call, name), Campaign(call, seed)
    for rpc in IN_ORDER:
        if rpc == "Erase":
            campaign.read_back(world, name)
            campaign.require_whole(name)
        if rpc == "DeleteSpace":
            campaign.require_whole(name)
        campaign.throw(world, rpc, int(CALLS * _SHARES.get(rpc, 1)))
    assert not campaign.faults, "\n".join(campaign.faults)
    assert all(campaign.successes[rpc] for rpc in READS), campaign.successes


def test_bytes_that_are_no_request_are_refused(call):
    chance = Random(SEEDS[0])
    # A length that runs past the end, a tag that never ends, and groups a thousand deep.
    malformed = [b"\x0a\x7f", b"\xff" * 12, b"\x0b" * 1000]
    for method in SERVICE.methods:
        for data in malformed:
            assert call.send_bytes(method, [data]).code is grpc.StatusCode.INVALID_ARGUMENT, method.name
        for pieces in ([], [b"\x0a\x01\xff"], *([chance.randbytes(chance.randint(1, 9))] for _ in range(CALLS))):
            assert call.send_bytes(method, pieces).code not in CODES_OF_FAULTS, (method.name, pieces)
