"""mushgm, which stores every roll, against softcode on TinyMUX, which stores none."""

import re
import statistics
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.bench.load import fill_rooms, roll_in
from tests.bench.real_round import FOE, PLAIN, TUNED, play_rounds, seat_in_mushgm, seat_in_tinymux
from tests.hosts import TinyMUX
from tests.running import NO_RATE_LIMITS, Server

RUNS = 31  # Many short ones, since a shared machine changes speed from second to second.
# Rooms, players in each, rolls in each for one run, and the goal for mushgm's share of CPU.
WORKLOADS = [(1, 10, 1_500, 1.4), (100, 10, 20, 0.9), (1, 200, 200, 0.8)]
ROUNDS = 60  # in one run of the real round
_ROLLS_STORED = "SELECT count(*) FROM journal WHERE kind = 'roll'"

NO_QUOTAS = """
command_quota_max 1000000
command_quota_increment 1000000
player_queue_limit 1000000
pcreate_per_hour 1000000
"""
SOFTCODE = [
    "@create Dice",
    "&ROLL Dice=$+roll *d*+*:@remit %l=%n rolls %0d%1+%2: [add(die(%0,%1),%2)].",
    "@set Dice=!no_command",
    "@set Dice=inherit",
    "@tel Dice=#2",
]


def main() -> None:
    real_round("plain", PLAIN, 1.0)
    real_round("tuned", TUNED, None)
    for workload in WORKLOADS:
        free_rolls(*workload)


def real_round(style, softcode, goal):
    with _both(1, 10) as (ours, (our_room,), theirs, (their_room,)):
        seat_in_mushgm(our_room)
        seat_in_tinymux(theirs.wizard, their_room, softcode)
        pairs = []
        for _ in range(RUNS + 1):
            our_room[0].ask(FOE)
            theirs.wizard.ask("think set(locate(#2,Dice,i),HP1:99)")
            sides = (our_room, ours.pid), (their_room, theirs.process.pid)
            pairs.append([play_rounds(*side, ROUNDS) for side in sides])
        (stored,) = ours.query(_ROLLS_STORED)
    print(f"A real round, {style} softcode; {stored:,} of {(RUNS + 1) * ROUNDS * 9:,} rolls stored")
    _report(pairs, "round", goal)


def free_rolls(rooms, size, rolls, goal):
    with _both(rooms, size) as (ours, our_rooms, theirs, their_rooms):
        sides = (our_rooms, ours.pid), (their_rooms, theirs.process.pid)
        pairs = [[roll_in(*side, rolls) for side in sides] for _ in range(RUNS + 1)]
        (stored,) = ours.query(_ROLLS_STORED)
    print(f"Free rolls, {rooms} x {size}; {stored:,} of {(RUNS + 1) * rooms * rolls:,} stored")
    _report(pairs, "roll", goal)


@contextmanager
def _both(rooms, size):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours = stack.enter_context(Server(folder / "mushgm", NO_RATE_LIMITS))
        theirs = stack.enter_context(TinyMUX(folder / "mux", NO_QUOTAS))
        our_rooms = fill_rooms(ours.port, rooms, size)
        for client in (client for room in our_rooms for client in room):
            stack.enter_context(client)
        yield ours, our_rooms, theirs, _fill_tinymux(theirs, rooms, size)


def _fill_tinymux(host, rooms, size):
    host.wizard.ask(*SOFTCODE)
    filled = []
    for room in range(rooms):
        dbref = "#" + re.search(r"\d+(?=\.)", host.wizard.ask(f"@dig Room{room}x")[0])[0]
        players = []
        for seat in range(size):
            players.append(host.player(f"Pilot{room}x{seat}"))
            host.wizard.ask(f"@tel *{players[-1].name}={dbref}")
        for player in players:
            player.ask()
        filled.append(players)
    return filled


def _report(pairs, unit, goal):
    pairs = pairs[1:]  # The first pair of runs warms both up.
    print(f"  {'median of ' + str(len(pairs)):22}{'mushgm':>9}{'TinyMUX':>9}  ratio (range)")
    for label, field, scale in [
        (f"CPU for a {unit}, us", "cpu_each", 1e6),
        (f"{unit}s a second", "per_second", 1),
        ("p50 to the last, us", "p50", 1e6),
        ("p99 to the last, us", "p99", 1e6),
    ]:
        values = [[getattr(run, field) * scale for run in pair] for pair in pairs]
        ours, theirs = (statistics.median(side) for side in zip(*values, strict=True))
        ratios = [mine / other for mine, other in values]
        spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})"
        aim = f"  goal: at most {goal}" if goal and field == "cpu_each" else ""
        print(f"  {label:22}{ours:9,.0f}{theirs:9,.0f}  {spread}{aim}")
    ours, theirs = (sum(run.lost for run in side) for side in zip(*pairs, strict=True))
    print(f"  {'lines lost':22}{ours:9}{theirs:9}", flush=True)
