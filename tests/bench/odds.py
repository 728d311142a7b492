"""How soon a nine-player estimate and tuning arrive, and how long they hold up another room."""

import select
import statistics
import tempfile
import time
from contextlib import ExitStack

from tests.client import Client
from tests.rules.onfoot.fights import RANKINGS
from tests.running import NO_RATE_LIMITS, Server
from tests.systems.onfoot.rehearsing import ALLY, ENCOUNTER

RUNS = 3
SECONDS_BETWEEN_ROLLS = 0.002
MAX_DELAY_MS = 25

# What the GM types, how its answer ends, and the goal in seconds.
QUESTIONS = [
    ("+odds", "Threat assumed", 1),
    ("+odds/tune 80", "Threat assumed", 5),
    ("+odds/tune 10", "Threat assumed", 5),
    ("+odds 300d6 vs 1100", "The chance", 1),
    ("+odds", "Attacks assumed", 1),
]


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(folder, NO_RATE_LIMITS))

        def player(name, *lines):
            client = stack.enter_context(Client(server.port))
            client.create(name)
            client.ask(*lines)
            return client

        for name, ranking in RANKINGS.items():
            player(f"Pilot {name}", f"+pstats/mods {ranking}")
        elsewhere = player("Zed", "+room Bar")
        gm = player("Gwen", "+scene/start", "+scene/add all")
        gm.send("+encounter/load boss")
        gm.until("+odds says more")

        for line in ENCOUNTER:
            gm.ask(line)
        for typed, ending, goal in QUESTIONS:
            if ending == "Attacks assumed":
                gm.ask(ALLY, "+challenge/remove Boss", "+challenge/remove Lieutenant")
                gm.send("+encounter/load roof")
                gm.until("+odds says more")
                print("With foes' own attacks and an ally:")
            runs = [_ask_while_rolling(gm, typed, ending, elsewhere) for _ in range(RUNS)]
            slowest = max(seconds for seconds, _ in runs)
            delays = [1000 * delay for _, each in runs for delay in each]
            print(f"{typed}: {slowest:.2f} s, the slowest of {RUNS} (goal: under {goal} s)")
            print(
                f"  a roll in another room: median {statistics.median(delays):.1f} ms,"
                f" worst of {len(delays)} {max(delays):.1f} ms (goal: under {MAX_DELAY_MS} ms)"
            )


def _ask_while_rolling(gm, typed, ending, elsewhere):
    """Keep rolling until the answer comes. Return its seconds, and each roll's."""
    asked = time.perf_counter()
    gm.send(typed)
    delays = []
    while not delays or not select.select([gm.socket], [], [], SECONDS_BETWEEN_ROLLS)[0]:
        rolled = time.perf_counter()
        elsewhere.send("+roll 2d6")
        elsewhere.until("Zed rolls")
        delays.append(time.perf_counter() - rolled)
    gm.until(ending)
    return time.perf_counter() - asked, delays
