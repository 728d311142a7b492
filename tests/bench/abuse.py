"""A room's rolls while one client floods, one never reads, 500 idle and one mistypes."""

import itertools
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack, suppress

from tests.bench.load import percentile, resident_kib
from tests.client import Client
from tests.running import Server

SECONDS = 30
ROLLS_A_SECOND = 50
IDLERS = 500
GOAL_MS = 25
# The default limits, but for the one that would soon stop the mistyper costing a hash.
CONFIG = "[limits]\nfailed_logins_per_address = 0"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, CONFIG) as server,
        ExitStack() as clients,
    ):
        addresses = (f"127.0.0.{2 + n // 25}" for n in itertools.count())

        def call(*lines):
            client = clients.enter_context(Client(server.port, source=next(addresses)))
            client.ask(*lines)
            return client

        call("create Victim secret12")
        table = [call("connect guest", "+room Docks") for _ in range(10)]
        for player in table:
            player.heard()
        report("Undisturbed", time_rolls(table, SECONDS / 6))

        before = resident_kib(server.pid) / 1024
        deaf = call("connect guest", "+room Alley")
        flooder, mistyper = call("connect guest", "+room Alley"), call()
        for _ in range(IDLERS):
            call()
        flooder.socket.settimeout(None)
        flood = [
            ":" + "word " * 3_200,
            "+help",
            "+roll 100d6",
            ":" + "日本語" * 5_300,
            *[":waves."] * 20,
        ]
        repeat(lambda: flooder.send(*flood))
        repeat(lambda: flooder.socket.recv(1 << 20) or flooder.line())
        repeat(lambda: deaf.send("+recall 10"))  # and never reads the answers
        repeat(lambda: mistyper.ask("connect Victim secret13"))

        first_half = time_rolls(table, SECONDS / 2)
        halfway = resident_kib(server.pid, peak=True) / 1024
        report("Under abuse", first_half + time_rolls(table, SECONDS / 2))
        peak = resident_kib(server.pid, peak=True) / 1024
        print(
            f"Memory: {before:.0f} MiB before; at most {halfway:.0f} in the first half and"
            f" {peak:.0f} in all, a hash's 32 included (goal: no growth)"
        )
        print(f"Wrong passwords hashed: {server.log.count('A wrong password')}")
        print(f"Clients dropped for not reading: {server.log.count('stopped reading')} (goal: 1)")


def time_rolls(table, seconds):
    """Milliseconds from typing each roll until the last of the table has it."""
    delays = []
    for roller in itertools.islice(itertools.cycle(table), int(seconds * ROLLS_A_SECOND)):
        began = time.perf_counter()
        roller.send("+roll 2d6+4")
        [line] = {player.line() for player in table}
        delays.append((time.perf_counter() - began) * 1000)
        assert " rolls 2d6+4: " in line
        time.sleep(1 / ROLLS_A_SECOND)
    return delays


def report(title, delays):
    p99 = percentile(delays, 99)
    print(
        f"{title}: {len(delays):,} rolls to ten players, p50 {statistics.median(delays):.2f} ms,"
        f" p99 {p99:.2f} ms (goal: under {GOAL_MS}), slowest {max(delays):.2f} ms"
    )


def repeat(deed):
    """Do it over and over in the background, until its socket closes."""

    def loop():
        with suppress(OSError, EOFError):
            while True:
                deed()

    threading.Thread(target=loop, daemon=True).start()
