import itertools
from contextlib import ExitStack

import pytest

from tests.client import Client
from tests.running import NO_RATE_LIMITS, QUICK_HASHES, Server

_rooms = itertools.count(1)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One server for the tests that need no settings of their own. Each picks its own names."""
    config = f"web = false\n{NO_RATE_LIMITS}failed_logins_per_address = 0\n"
    with Server(tmp_path_factory.mktemp("telnet"), config, program=QUICK_HASHES) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(tmp_path, cleanup):
    """Start a server with these settings."""

    def start(config="", *flags, **options):
        own = Server(tmp_path, f"web = false\n{config}", **options).start(*flags)
        cleanup.callback(check_log, own)
        cleanup.callback(own.kill)
        return own

    def check_log(own):
        assert "Traceback" not in own.log

    return start


@pytest.fixture
def call(cleanup):
    """Connect, and read past the login screen."""

    def call(port, opening=b"", **options):
        client = cleanup.enter_context(Client(port, **options))
        client.send_bytes(opening)
        client.heard()
        return client

    return call


@pytest.fixture
def room():
    return f"Room{next(_rooms)}"


@pytest.fixture
def join(server, call, room):
    """Bring a player, or a guest, into this test's own room, with nothing unread for anyone."""
    present = []

    def join(name=None, opening=b""):
        client = call(server.port, opening)
        client.create(name) if name else client.ask("connect guest")
        client.ask(f"+room {room}")
        client.name = client.ask(":is here.")[0].removesuffix(" is here.")
        present.append(client)
        for each in present:
            each.heard()
        return client

    return join
