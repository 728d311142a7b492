"""From starting the program to a player's first sight of a room, password check included."""

import compileall
import statistics
import tempfile
import time

import mushgm
from tests.bench.scaling import add_old_lines
from tests.client import Client
from tests.running import Server

RUNS = 31


def main() -> None:
    compileall.compile_dir(mushgm.__path__[0], quiet=1)  # As pip does when it installs.
    for lines in (0, 2_000_000):
        with tempfile.TemporaryDirectory() as folder:
            server = Server(folder)
            add_old_lines(server.data, lines)
            with server, Client(server.port) as ann:
                ann.create("Ann")
                ann.ask("+challenge Door (SKL 7)")
            ready, seconds = zip(*(_start_and_log_in(server) for _ in range(RUNS)), strict=True)
            size = (server.data / "mushgm.db").stat().st_size / 2**20
        print(
            f"{lines:,} old lines ({size:.0f} MiB), median of {RUNS}: listening in"
            f" {statistics.median(ready):.2f} s, logged in at {statistics.median(seconds):.2f} s"
            f" ({min(seconds):.2f}-{max(seconds):.2f}) (goal: listening within 0.6 s)"
        )


def _start_and_log_in(server):
    began = time.perf_counter()
    with server, Client(server.port) as ann:
        ready = time.perf_counter() - began
        assert any("Lobby" in line for line in ann.connect("Ann"))
        return ready, time.perf_counter() - began
