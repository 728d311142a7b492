"""The server's CPU for a round, at the tables that people sit at.

With MUSHGM_RELEASE set to the Python of an earlier release, that is measured in turn.
"""

import os
import selectors
import socket
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager

from tests.bench.load import SECONDS_OF_SILENCE, cpu_seconds
from tests.client import Client
from tests.doors.web.playing import Visitor
from tests.running import NO_RATE_LIMITS, PYTHON, Server

# The GM's seat is first: p is plain telnet, g has GMCP, and b is a browser.
TABLES = {
    "Mixed": "bppppgggbb",
    "Plain telnet": "p" * 10,
    "Three use GMCP": "pppppppggg",
    "All use GMCP": "g" * 10,
    "Nine browsers": "p" + "b" * 9,
    "Ten browsers": "b" * 10,
    "A stranger's system": "p" * 10,
}
RUNS = {False: 21, True: 5}  # By whether anyone has a browser.
ROUNDS = {False: 40, True: 2}  # In one run.

ENCOUNTER = "+challenge Biggy (TAR or PIL 8) - 4 successes, 4 HP, attack ranged +2"
AS_A_STRANGER = "import mushgm.installed as i; i.is_shipped = lambda _: False"
_DO_GMCP = b"\xff\xfd\xc9"
_SECONDS_OF_QUIET = 0.04  # Longer than a page gathers changes for.


class Seat:
    def __init__(self, server, kind, stack):
        self.heard, self.visitor = bytearray(), None
        if kind == "b":
            self.visitor = Visitor(server).sign_in()
            self.socket = socket.create_connection(("127.0.0.1", server.web_port))
            head = f"Host: localhost\r\nCookie: {self.visitor.headers['Cookie']}\r\n\r\n"
            self.socket.sendall(f"GET /play/events HTTP/1.1\r\n{head}".encode())
        else:
            self.socket = Client(server.port).socket
            self.socket.sendall(_DO_GMCP * (kind == "g") + b"connect guest\r\n")
        stack.enter_context(self.socket)

    def type(self, line):
        if self.visitor:
            self.visitor.run(line)
        else:
            self.socket.sendall(f"{line}\r\n".encode())
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)


class Table:
    def __init__(self, server, kinds, stack):
        self.pid, self.has_pages, self.lost = server.pid, "b" in kinds, 0
        self.seats = self.gm, *self.players = [Seat(server, kind, stack) for kind in kinds]
        self._selector = stack.enter_context(selectors.DefaultSelector())
        for seat in self.seats:
            self._selector.register(seat.socket, selectors.EVENT_READ, seat)
        self._settle()
        for player in self.players:
            player.type("+pstats/mods TAR INT PIL SKL")
        self._settle()
        self._play(self.gm, "+scene/add all", b" adds ")
        self._play(self.gm, ENCOUNTER, b"Challenge: ")

    def run(self):
        """Seconds of CPU for a round. The foe's HP is put back in between, which is not counted."""
        spent, rounds = 0, ROUNDS[self.has_pages]
        for _ in range(rounds):
            began = cpu_seconds(self.pid)
            for player in self.players:
                self._play(player, "+roll vs Biggy", b" rolls 2d6+3: ")
            self._play(self.gm, "+round/next", b" begins.")
            spent += cpu_seconds(self.pid) - began
            self._play(self.gm, ENCOUNTER, b"Challenge: ")
        return spent / rounds

    def _play(self, seat, line, answer):
        for each in self.seats:
            each.heard.clear()
        seat.type(line)
        while not all(answer in each.heard for each in self.seats):
            if not self._read(SECONDS_OF_SILENCE):
                self.lost += sum(answer not in each.heard for each in self.seats)
                assert self.lost < 30, (line, seat.heard)
                break
        if self.has_pages:
            self._settle()
        if b"chart-wanted" in self.gm.heard:  # As a page does that has the picture in view.
            self.gm.visitor.get("/chart")
            self._settle()

    def _settle(self):
        """Until the server has nothing left to do, as when people type."""
        while True:
            cpu, until = cpu_seconds(self.pid), time.monotonic() + _SECONDS_OF_QUIET
            while (left := until - time.monotonic()) > 0:
                self._read(left)
            if cpu_seconds(self.pid) - cpu < 0.0003:
                return

    def _read(self, seconds):
        ready = self._selector.select(seconds)
        for key, _ in ready:
            key.data.heard += key.fileobj.recv(1 << 20)
        return bool(ready)


@contextmanager
def seated(python, name, *, waits_for_disk=False, first=""):
    config = f"survive_power_loss = {str(waits_for_disk).lower()}\n{NO_RATE_LIMITS}"
    code = f"{first}\n{AS_A_STRANGER * ('stranger' in name)}\nimport mushgm.cli; mushgm.cli.main()"
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(folder, config, program=(python, "-Pc", code)))
        yield Table(server, TABLES[name], stack)
        server.stop()


def main(names=TABLES) -> None:
    release = os.environ.get("MUSHGM_RELEASE")
    print(f"{'ms of CPU for a round':22}{'default':>9}{'no wait':>9}{'other':>9}  ratio  lost")
    for name in names:
        with ExitStack() as stack:
            sides = [seated(PYTHON, name, waits_for_disk=True), seated(PYTHON, name)]
            if "stranger" in name:  # Against the same rules, shipped.
                sides.append(seated(PYTHON, "Plain telnet"))
            elif release:
                sides.append(seated(release, name))
            tables = list(map(stack.enter_context, sides))
            runs = [
                [table.run() for table in tables] for _ in range(RUNS[tables[0].has_pages] + 1)
            ][1:]
        medians = "".join(f"{1000 * statistics.median(s):9.1f}" for s in zip(*runs, strict=True))
        ratio = f"{statistics.median(run[1] / run[2] for run in runs):7.2f}" if sides[2:] else ""
        print(f"{name:22}{medians:27}{ratio:7}{sum(each.lost for each in tables):6}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
