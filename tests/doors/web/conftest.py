import pytest

from tests.doors.web.browsing import Scene
from tests.running import NO_RATE_LIMITS, QUICK_HASHES, Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared, so a test that stops a server or changes its settings starts its own."""
    config = f"{NO_RATE_LIMITS}\napi_requests_per_second = 0"
    with Server(tmp_path_factory.mktemp("web"), config, program=QUICK_HASHES) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def scene(server):
    with Scene(server) as opened:
        yield opened
