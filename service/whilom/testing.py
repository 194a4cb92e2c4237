"""Fixtures that give your tests a real Whilom. Pytest finds them once Whilom is installed.

They import it only when they are used, so other test runs are not slowed.
"""

import uuid
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from whilom.client import Client, Space


@pytest.fixture(scope="session")
def whilom_settings() -> Mapping[str, object]:
    """Override it to set the service's settings, by their names in lower case. The environment's are not used."""
    return {}


@pytest.fixture(scope="session")
def whilom_address(whilom_settings: Mapping[str, object], tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """Of a `whilom serve` on loopback, with an empty Neo4j of its own."""
    from whilom.tools.serving import own_service

    with own_service(tmp_path_factory.mktemp("whilom"), **whilom_settings) as served:
        yield served.address


@pytest.fixture
def whilom_client(whilom_address: str, whilom_settings: Mapping[str, object]) -> Iterator["Client"]:
    """With every right."""
    from whilom.client import Client

    with Client(f"grpc://{whilom_address}", token=lambda: str(whilom_settings.get("admin_key") or "")) as client:
        yield client


@pytest.fixture
def whilom_space(whilom_client: "Client") -> "Space":
    """An empty space that no other test has."""
    space = whilom_client.space(f"test-{uuid.uuid4().hex}")
    space.update()
    return space
