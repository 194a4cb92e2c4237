"""One service and one story for each module, since most tests of Ask only read."""

import os
import uuid
from types import SimpleNamespace

import pytest

from support.commands import neo4j_settings
from support.scripted_model import ScriptedModel, facts
from support.shapes import claim, lives
from whilom.client import Client
from whilom.server.service import run_service
from whilom.server.settings import Settings

MESSAGES = [
    {"id": "kayak", "speaker": "Lu", "time": "2024-03-05T10:00:00Z", "text": "I bought a kayak from Remo yesterday."},
    {"id": "trip", "speaker": "Ada", "time": "2024-08-09T10:00:00Z", "text": "We paddled 12 km.", "tags": ["trips"]},
]
CLAIMS = [
    lives("Turku", "turku", person="Remo", valid_from="2015"),
    lives("Ghent", "ghent", person="Remo", valid_from="2020"),
    claim("lent", "loan1", lender="Remo", borrower="Lu", values={"amount": "40 EUR"}, kind="event", valid_from="2023"),
    claim("lent", "loan2", lender="Remo", borrower="Bo", values={"amount": "25 EUR"}, kind="event", valid_from="2024"),
]


@pytest.fixture(scope="module")
def running(connection):
    with ScriptedModel() as model, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("WHILOM_") and name != "WHILOM_CACHE"]:
            patch.delenv(name)
        llm = {"llm_model": "scripted", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
        settings = Settings.load(listen="127.0.0.1:0", job_retry_seconds=0.02, **llm, **neo4j_settings(connection))
        with run_service(settings) as service, Client(service.address) as client:
            running = SimpleNamespace(model=model, client=client, address=service.address, names=[])
            yield running
            for name in running.names:
                client.space(name).delete()


@pytest.fixture(scope="module")
def load(running):
    """Makes a space, from whose episodes nothing is extracted. The space's `name` is set."""

    def loaded(episodes=(), claims=()):
        running.model.always(facts())
        running.names.append(f"test-ask-{uuid.uuid4().hex[:8]}")
        space = running.client.space(running.names[-1])
        space.name = running.names[-1]
        if episodes:
            space.add_episodes(episodes)
        if claims:
            space.assert_claims(claims)
        space.wait()
        return space

    return loaded


@pytest.fixture(scope="module")
def story(load):
    return load(MESSAGES, CLAIMS)


@pytest.fixture
def llm(running):
    return running.model
