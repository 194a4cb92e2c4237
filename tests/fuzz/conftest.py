"""A service is slow to start, so each of these files shares one."""

import os
from contextlib import ExitStack
from unittest import mock

import pytest

from fuzz.calling import Caller, deleting_what_is_new, open_channel
from fuzz.world import read_or_answer
from support.commands import neo4j_settings
from support.scripted_model import ScriptedModel
from whilom.server.service import run_service
from whilom.server.settings import Settings

KEY = "k" * 32


@pytest.fixture(scope="module")
def _caller(request, connection):
    """Text is read by the scripted model, unless the file sets `HAS_LLM` to False."""
    own = {name: value for name, value in os.environ.items() if name == "WHILOM_CACHE" or "WHILOM_" not in name}
    with ExitStack() as held:
        chosen = {"listen": "127.0.0.1:0", "job_retry_seconds": 0.02, "admin_key": KEY, **neo4j_settings(connection)}
        if getattr(request.module, "HAS_LLM", True):
            model = held.enter_context(ScriptedModel())
            model.script = read_or_answer
            chosen |= {"llm_model": "scripted", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
        with mock.patch.dict(os.environ, own, clear=True):
            service = held.enter_context(run_service(Settings.load(**chosen)))
        yield Caller(held.enter_context(open_channel(service.address)), [("authorization", f"Bearer {KEY}")])


@pytest.fixture
def call(_caller, database):
    with deleting_what_is_new(database):
        yield _caller
