"""Two games that differ only in secrets send a player's browser the same bytes.

Each game has a real web door, on a clock and sockets that the test controls, so that even the
ids of events and the times of pings can be compared.
"""

import json
import re
from contextlib import contextmanager

from hypothesis import example, given, settings
from hypothesis import strategies as st
from twisted.internet.address import IPv4Address
from twisted.internet.testing import MemoryReactorClock, StringTransport

from mushgm.doors.web.door import WebDoor
from mushgm.export.formats import FORMATS
from mushgm.sessions.sessions import Sessions
from mushgm.settings import Settings
from mushgm.store.links import Links
from mushgm.switchboard import Switchboard
from tests.table import Table

HERE = IPv4Address("TCP", "127.0.0.1", 4267)


class Twin:
    def __init__(self):
        self.table = Table("GM", "Bob")
        self.clock = MemoryReactorClock()
        self.world = self.table.game.world
        self.world.clock = lambda: 1_700_000_000 + self.clock.seconds()
        self.switchboard = Switchboard(self.table.game, self.clock)
        self.sessions = Sessions(self.clock, Settings(), self.switchboard)
        self.door = WebDoor(self.clock, self.sessions)
        self.door.open()
        self.cookie = ""

    def request(self, path, body=None):
        """Return its socket, which goes on gathering what is sent."""
        text = json.dumps(body) if body else ""
        socket = StringTransport(HERE, HERE)
        connection = self.door.listener.buildProtocol(HERE)
        connection.makeConnection(socket)
        connection.dataReceived(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Origin: http://localhost\r\nCookie: {self.cookie}\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        self.clock.advance(0)
        return socket

    def type(self, name, line, face=3):
        self.table.dice.faces.clear()
        self.table.dice.faces.extend([face] * 50)
        if name == "Guest":
            self.request("/play/command", {"id": str(self.clock.seconds()).replace(".", "-"), "line": line})  # fmt: skip
        else:
            self.switchboard.deliver(self.table.run(name, line))


@contextmanager
def twin():
    game = Twin()
    try:
        yield game
    finally:
        game.sessions.login.close()


def all_that_is_sent(opening, steps, *, has_secrets, link_of=""):
    with twin() as game:
        signed_in = game.request("/play/sign-in", {"way": "guest"}).value().decode()
        game.cookie = re.search(r"Set-Cookie: (\w+=\w+)", signed_in)[1]
        game.type("Bob", "+sr/set stealth=4")
        for line in opening:
            game.type("GM", line.format(tn=19 if has_secrets else 20))
        with game.world.database.transaction():
            key = Links(game.world.database).key_for(1, link_of and game.table.actors[link_of].id)
        streams = [game.request("/play/events"), game.request(f"/scene/{key}/events")]
        sent = []
        for is_secret, (name, line), face in steps:
            game.clock.advance(7)
            if has_secrets or not is_secret:
                game.type(name, line, face)
            game.clock.advance(0.5)
            sent += [stream.value() for stream in streams]
        logs = [f"/scene/{key}/log?format={form}" for form in FORMATS]
        for path in (
            "/play",
            "/play/events",
            f"/scene/{key}",
            f"/scene/{key}/events?after=2",
            *logs,
        ):
            sent.append(game.request(path).value())
    assert all(each.startswith(b"HTTP/1.1 200") for each in sent)
    return [re.sub(rb"Date: .*|" + key.encode(), b"", each) for each in sent]


def plays(public, secret):
    faces = st.integers(1, 6)
    return st.lists(
        st.tuples(st.just(False), st.sampled_from(public), faces)
        | st.tuples(st.just(True), st.sampled_from(secret), faces),
        min_size=3,
        max_size=12,
    )


ANY_TABLE = [("GM", "@emit Rain."), ("Guest", "+roll/free 2d6"), ("Guest", "+round")]
ANY_SECRET = [
    ("GM", "+roll/private 3d6"),
    ("Bob", "+roll/gm 2d6"),
    ("GM", "page Bob=psst"),
    ("GM", "+draft An ambush."),
    ("GM", "+clock/hidden Alarm=9"),
]
ON_FOOT = ["+scene/start", "+scene/add all", "+challenge/hidden Vault (INT {tn})"]
FIGHTING = [
    ("Guest", "+roll 2d6 vs Vault"),
    ("GM", "+round/attack ranged"),
    ("Guest", "+defend"),
    ("GM", "+round/next"),
]
SHADOWRUN = ["+scene/start", "+scene/add Guest1", "+sr 3 vs 4", "+sr/set Guard/stealth=2"]
HIDDEN_TESTS = [("Bob", "+sr/sneak"), ("GM", "+sr/sneak Guard/")]
QUICK = settings(max_examples=15, deadline=None, derandomize=True, database=None)


def assert_twins(opening, steps):
    with_secrets, without = (all_that_is_sent(opening, steps, has_secrets=h) for h in (True, False))
    assert with_secrets == without


@QUICK
@given(plays(ANY_TABLE + FIGHTING, ANY_SECRET))
@example([(True, secret, 2) for secret in ANY_SECRET] + [(False, step, 4) for step in FIGHTING])
def test_on_foot(steps):
    assert_twins(ON_FOOT, steps)


@QUICK
@given(plays([*ANY_TABLE, ("Guest", "+sr 4 vs 4")], ANY_SECRET + HIDDEN_TESTS))
@example([(True, secret, 2) for secret in HIDDEN_TESTS] + [(False, ANY_TABLE[0], 4)])
def test_shadowrun(steps):
    assert_twins(SHADOWRUN, steps)


def test_each_secret_is_real_since_the_gms_own_link_tells_the_twins_apart():
    for secret in (*ANY_SECRET[:2], ANY_SECRET[-1], *HIDDEN_TESTS):
        with_it, without = (
            all_that_is_sent(SHADOWRUN, [(True, secret, 2)], has_secrets=has, link_of="GM")
            for has in (True, False)
        )
        assert with_it != without, secret
