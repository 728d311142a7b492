from contextlib import closing

import pytest

from tests.doors.bridge.rig import Bot, install
from tests.hosts import HOSTS


@pytest.fixture(params=HOSTS, ids=lambda server: server.__name__)
def host(request, tmp_path):
    with request.param(tmp_path / "host") as running:
        yield running


@pytest.fixture
def bot(host):
    install(host)
    with closing(Bot(host).link()) as linked:
        yield linked


@pytest.fixture
def ann(host):
    return host.player("Ann")
