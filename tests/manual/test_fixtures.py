"""The fixtures, as a user's project gets them."""

import os
import socket
import subprocess
import sys

from manual.stages import block

MORE = """
import httpx, pytest

@pytest.fixture(scope="session")
def whilom_settings():
    return {"admin_key": "k" * 32, "http": "127.0.0.1:%d", "llm_model": None}

def test_each_has_a_space_of_its_own(whilom_space, whilom_client):
    assert (list(whilom_space.episodes()), len(list(whilom_client.spaces()))) == ([], 2)

def test_the_settings_apply(whilom_address):
    call = {"url": "http://127.0.0.1:%d/whilom.v1.WhilomService/GetStatus", "json": {}, "trust_env": False}
    assert httpx.post(**call).status_code == 401
    assert "local rules" in httpx.post(**call, headers={"authorization": "Bearer " + "k" * 32}).json()["extractor"]
"""


def test_the_manuals_test_passes_with_a_service_that_ignores_the_environment(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "test_mine.py").write_text(block("http.md", "python") + MORE % (port, port))
    environment = os.environ | {"WHILOM_LLM_MODEL": "hosted", "WHILOM_LLM_BASE_URL": "http://127.0.0.1:1"}
    environment["WHILOM_CA_FILE"] = "that-of-production.pem"
    run = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (run.returncode, "3 passed" in run.stdout) == (0, True), run.stdout
