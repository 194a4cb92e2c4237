"""Under a cap on memory and time, input at each limit works, and input past it is refused by the limit's name.

The costly limits are lowered. LIMITS_AT_DEFAULTS=1 leaves them as they are, and with -s prints what each one takes.
"""

import os
import time

import pytest

from fuzz.calling import Caller, deleting_what_is_new, open_channel
from limits.capped import capped_service
from limits.inputs import Inputs
from support.commands import neo4j_settings
from whilom.domain.limits import KIB, MIB, Limits

AT_DEFAULTS = os.environ.get("LIMITS_AT_DEFAULTS") == "1"
LOWERED = {
    "max_request_bytes": 4 * MIB,
    "max_episode_bytes": 64 * KIB,
    "max_upload_bytes": 8 * MIB,
    "max_file_bytes": 2 * MIB,
    "max_unpacked_bytes": 16 * MIB,
    "max_episodes": 50,
    "max_sections": 50,
    "max_queued_jobs": 60,
    "max_claims": 100,
    "max_results": 120,
    "max_match_facts": 150,
    "max_match_rows": 1_000,
    "max_match_steps": 20_000,
}
LIMITS = Limits() if AT_DEFAULTS else Limits(**LOWERED)
MOST_BYTES, SECONDS = (2048 * MIB, 1800) if AT_DEFAULTS else (1024 * MIB, 180)


@pytest.fixture(scope="module")
def service(connection, tmp_path_factory):
    settings = neo4j_settings(connection) | LIMITS.model_dump()
    with capped_service(settings, MOST_BYTES, tmp_path_factory.mktemp("capped") / "log") as service:
        yield service


@pytest.mark.parametrize("limit", Limits.model_fields)
def test_input_at_the_limit_works_and_input_past_it_is_refused(service, database, name, limit):
    with open_channel(service.address) as channel, deleting_what_is_new(database):
        send = getattr(Inputs(Caller(channel), service.address, name, LIMITS, SECONDS), limit)
        refusals = []
        for size in (getattr(LIMITS, limit), getattr(LIMITS, limit) + 1):
            service.peak, started = service.memory(), time.monotonic()
            refusals.append(send(size))
            print(f"\n{limit} {size:,}: {time.monotonic() - started:.1f} s, {service.peak / MIB:.0f} MiB", end="")
            assert not service.was_killed
    assert refusals[0] == ""
    assert f"WHILOM_{limit.upper()}" in refusals[1]
