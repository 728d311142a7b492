"""How soon the exact odds of a Shadowrun attack arrive, and what a large fight's commands cost."""

import tempfile
import time

from tests.client import Client
from tests.running import NO_RATE_LIMITS, Server

RUNS = 5
GOAL_SECONDS = 1


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, NO_RATE_LIMITS) as server,
        Client(server.port) as gm,
    ):
        gm.create("Gwen")
        for dice in (10, 30):  # A skill, and as many pool dice again.
            ratings = f"body={dice} strength=9 reaction=9 arms={dice} unarmed={dice} pool={dice}"
            gm.ask(f"+sr/set Ash/{ratings}", f"+sr/set Guard/{ratings}")
            gm.ask("+sr/weapon Ash/gun=9M smg arms", "+sr/weapon Ash/axe=str M reach 1 arms")
            for typed in (
                f"+sr/odds shoot Ash/Guard at 100 pool {dice} burst dark dodge {2 * dice // 3}",
                f"+sr/odds shoot Ash/Guard at 5 pool {dice} body 20 dodge 20",
                f"+sr/odds strike Ash/Guard pool {dice} body 20 counter {dice}",
            ):
                seconds = _slowest(gm, typed, "No hit")
                print(
                    f"Pools of {2 * dice}, {typed}: {seconds:.3f} s (goal: under {GOAL_SECONDS} s)"
                )
        gm.ask(*["+sr/copy Guard=19"] * 3, "+sr/init")
        for typed, expected in (("+sr/next", "Up now"), ("+round", "Guard 57")):
            print(f"A fight of 58, {typed}: {1000 * _slowest(gm, typed, expected):.1f} ms")


def _slowest(gm, typed, expected):
    seconds = []
    for _ in range(RUNS):
        asked = time.perf_counter()
        answer = gm.ask(typed)
        seconds.append(time.perf_counter() - asked)
        assert expected in " ".join(answer), answer
    return max(seconds)
