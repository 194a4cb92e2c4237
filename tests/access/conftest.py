from contextlib import ExitStack

import pytest

from support.credentials import ADMIN_KEY
from whilom.client import Client


@pytest.fixture
def connect(services):
    """A client of the latest service that was started."""
    with ExitStack() as clients:
        yield lambda token=None, **options: clients.enter_context(Client(services.address, token=token, **options))


@pytest.fixture
def admin(services, connect):
    services.start(admin_key=ADMIN_KEY)
    return connect(ADMIN_KEY)


@pytest.fixture
def holder_of(admin, connect):
    return lambda *grants, name="someone", **options: connect(admin.create_key(name, grants, **options).token)
