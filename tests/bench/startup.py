"""From starting the program to a player's first sight of a room, password check included."""

import statistics
import tempfile
import time

from tests.bench.scaling import add_old_lines
from tests.client import Client
from tests.running import Server

RUNS = 7


def main() -> None:
    for lines in (0, 2_000_000):
        with tempfile.TemporaryDirectory() as folder:
            server = Server(folder)
            add_old_lines(server.data, lines)
            with server, Client(server.port) as ann:
                ann.create("Ann")
                ann.ask("+challenge Door (SKL 7)")
            seconds = [_start_and_log_in(server) for _ in range(RUNS)]
            size = (server.data / "mushgm.db").stat().st_size / 2**20
        print(
            f"{lines:,} old lines ({size:.0f} MiB): median {statistics.median(seconds):.2f} s,"
            f" slowest of {RUNS} {max(seconds):.2f} s (goal: under 0.7 s)"
        )


def _start_and_log_in(server):
    began = time.perf_counter()
    with server, Client(server.port) as ann:
        assert any("Lobby" in line for line in ann.connect("Ann"))
        return time.perf_counter() - began
