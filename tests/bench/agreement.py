"""Whether the estimate for a fight with foes' own attacks and an ally is what playing it gives."""

from math import sqrt

from tests.systems.onfoot.rehearsing import estimated_and_played

FIGHTS = 5_000
GOAL_POINTS = 2


def main() -> None:
    estimated, played = estimated_and_played(FIGHTS)
    margin = 196 * sqrt(played * (1 - played) / FIGHTS)
    print(f"Estimated: {estimated:.1%}")
    print(f"Won by typed commands: {played:.1%} of {FIGHTS:,}, give or take {margin:.1f} points")
    print(f"They differ by {100 * abs(estimated - played):.1f} points (goal: within {GOAL_POINTS})")
