"""The extractor that needs no model meets the same odd text."""

import pytest

from fuzz.campaign import CALLS, SEEDS, Campaign
from fuzz.world import World

HAS_LLM = False


@pytest.mark.parametrize("seed", SEEDS)
def test_no_job_meets_a_fault(call, name, seed):
    world, campaign = World(call, name), Campaign(call, -seed)
    campaign.throw(world, "AddEpisodes", CALLS * 2)
    campaign.require_whole(name)
    assert not campaign.faults, "\n".join(campaign.faults)
    assert campaign.successes["AddEpisodes"]
