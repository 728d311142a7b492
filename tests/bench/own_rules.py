"""Whether each example's estimate is what typed fights give, and the largest file's longest stall."""

import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from string import ascii_uppercase

from tests.rules.onfoot.fights import SeededDice
from tests.systems.onfoot.examples import EXAMPLES, estimated_and_played
from tests.table import Table

FIGHTS = 3_000
GOAL_POINTS = 2
GOAL_MS = 15
PLAYERS = 9

# The most dice, added and as a pool, the widest totals and the most exploding dice that are read.
# Each has its ratings, and a TN that it can reach.
ROLLS = {
    "40d45+{stat}": ((-100, 100), 900),
    "{stat}d50": ((0, 40), 500),
    "{stat}d10!>=8": ((0, 20), 4),
    "{stat}d20kh1": ((0, 30), 18),
}


def main() -> None:
    for roll, (ratings, tn) in ROLLS.items():
        with tempfile.TemporaryDirectory() as folder:
            stall, line = max(stalls(largest_file(Path(folder), roll, ratings, tn), tn))
        print(f"{roll}: at most {stall:.1f} ms of CPU at a time, in {line} (goal: {GOAL_MS} ms)")
    with ProcessPoolExecutor(2) as pool:
        results = pool.map(partial(estimated_and_played, fights=FIGHTS), EXAMPLES)
        for name, (estimated, played) in zip(EXAMPLES, results, strict=True):
            margin = 196 * sqrt(played * (1 - played) / FIGHTS)
            print(
                f"{name}: estimated {estimated:.1%}, and {played:.1%} of {FIGHTS:,} typed fights"
                f" won, give or take {margin:.1f} points (goal: within {GOAL_POINTS})"
            )


def largest_file(folder, roll, ratings, tn):
    lines = [f'roll = "{roll}"', f"ratings = {list(ratings)}", "hp = 99", "rerolls = 20", "[stats]"]
    lines += [f'S{letter} = "{"word " * 24}"' for letter in ascii_uppercase[:20]]
    lines += ["[attacks]", *(f'k{letter} = "any"' for letter in ascii_uppercase[:10])]
    lines += ["[difficulties]", *(f"w{letter} = {tn}" for letter in ascii_uppercase[:15])]
    for n in range(12):
        lines += ["[[outcome]]", f'margin = "{2 * n}"', f'name = "N{n}"', f"successes = {n % 6}"]
    (folder / "largest.toml").write_text("\n".join(lines))
    return folder / "largest.toml"


def stalls(file, tn):
    """The milliseconds of each stretch in which the server could do nothing else, with its line."""
    names = [f"P{letter}" for letter in ascii_uppercase[:PLAYERS]]
    table, luck = Table("Gwen", *names, rules=file), SeededDice(0)
    table.game.world.dice, table.game.world.registry.checks_deeply = luck, False
    table.given("Gwen> +scene/add all")
    for name in names:
        span = table.game.world.registry.system("largest").blank().rules.span
        sheet = " ".join(f"S{letter}={luck.choice(span)}" for letter in ascii_uppercase[:20])
        table.given(f"{name}> +pstats/set {sheet}\nGwen> +bonus {name}=+2 on SA")
    for foe in "ABC":
        line = f"Foe{foe} (S{foe} or ST {tn}) - 4 successes, 4 HP, attack k{foe} {span[-1]:+} high"
        table.given(f"Gwen> +challenge {line}")
    for line in (f"+odds SA vs {tn}", "+odds FoeA", "+tn", f"+tn {tn}", "+odds", "+odds/tune 50"):
        began = time.thread_time()
        reply = table.run("PA" if " vs " in line else "Gwen", line)
        assert not reply.refused, reply.messages[0].block.text
        for _ in reply.job or ():
            yield 1000 * (time.thread_time() - began), line
            began = time.thread_time()
        yield 1000 * (time.thread_time() - began), line
