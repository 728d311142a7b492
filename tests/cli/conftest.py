from contextlib import ExitStack

import pytest

from tests.client import Client
from tests.running import NO_RATE_LIMITS, Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, NO_RATE_LIMITS) as server:
        yield server


@pytest.fixture
def dial():
    """Opens connections to a server, and closes them after the test."""
    with ExitStack() as clients:
        yield lambda server: clients.enter_context(Client(server.port))


@pytest.fixture
def create(dial):
    def create(server, name):
        client = dial(server)
        client.create(name)
        return client

    return create
