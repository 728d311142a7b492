"""Twenty players of a real TinyMUX each roll once a second for a minute."""

import re
import selectors
import statistics
import tempfile
import time
from pathlib import Path

from tests.doors.bridge.linked import Linked, answer, set_up
from tests.hosts import TinyMUX

PLAYERS = 20
GOAL_MS = 100

# A stock host takes 100 lines from the bot and then one a second: 160 in the minute. Rolls that
# come together share a line. Rolls 50 ms apart cannot, without waiting for one another.
CASES = [
    ("stock quota, all rolling together", "", 0),
    ("stock quota, spread over the second", "", 1 / PLAYERS),
    ("command_quota_increment 25, spread", "command_quota_increment 25", 1 / PLAYERS),
]


def waits(players, seconds, spacing):
    """How long each roll took to reach its player. Every player must see every roll, in order."""
    start = time.perf_counter()
    plan = sorted(
        (start + second + seat * spacing, seat, second)
        for second in range(seconds)
        for seat in range(len(players))
    )[::-1]
    typed_at, taken = {}, []
    seen = [[] for _ in players]
    unfinished = [b"" for _ in players]
    with selectors.DefaultSelector() as selector:
        for seat, player in enumerate(players):
            selector.register(player.socket, selectors.EVENT_READ, seat)
        while min(map(len, seen)) < seconds * len(players):
            assert time.perf_counter() < start + seconds + 30, "Some rolls were never answered."
            while plan and plan[-1][0] <= time.perf_counter():
                _, seat, second = plan.pop()
                typed_at[seat, second] = time.perf_counter()
                players[seat].send(f"+roll 2d6+{second + 1}")
            for key, _ in selector.select(plan[-1][0] - time.perf_counter() if plan else 1):
                reader = key.data
                *lines, unfinished[reader] = (unfinished[reader] + key.fileobj.recv(65536)).split(
                    b"\n"
                )
                for seat, second in map(_roll, lines):
                    seen[reader].append((seat, second))
                    if seat == reader:
                        taken.append(time.perf_counter() - typed_at[seat, second])
    assert all(rolls == seen[0] for rolls in seen), "Players saw different orders."
    for seat in range(len(players)):
        assert [second for who, second in seen[0] if who == seat] == list(range(seconds))
    return taken


def _roll(line):
    seat, modifier = re.search(rb"Player(\d+) rolls 2d6\+(\d+):", line).groups()
    return int(seat), int(modifier) - 1


def measure(config, spacing, seconds):
    with tempfile.TemporaryDirectory() as folder, TinyMUX(Path(folder, "host"), config) as host:
        set_up(host)
        players = [host.player(f"Player{seat}") for seat in range(PLAYERS)]
        with Linked(Path(folder, "mushgm"), host):
            answer(players[0])
            for player in players:
                player.ask()
            return waits(players, seconds, spacing)


def main(seconds: int = 60) -> None:
    for name, config, spacing in CASES:
        taken = [1000 * wait for wait in measure(config, spacing, seconds)]
        print(
            f"{name}: {len(taken)} of {PLAYERS * seconds} answered in order, "
            f"median {statistics.median(taken):.0f} ms (goal: under {GOAL_MS}), "
            f"slowest {max(taken):.0f} ms"
        )
