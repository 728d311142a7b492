"""Short ways to write dice and characters."""

from mushgm.rules.dice.source import GivenDice
from mushgm.rules.shadowrun.scene import Character
from mushgm.rules.shadowrun.sheet import Sheet


def faces(totals):
    """The faces that make these totals under the rule of six: "7 14" is 6 1 6 6 2."""
    return [face for total in map(int, totals.split()) for face in [6] * (total // 6) + [total % 6]]


def showing(*totals):
    return GivenDice(*faces(" ".join(totals)))


def count(totals):
    return len(totals.split())


def sheet(name="Ash", **ratings):
    return Sheet(name, ratings)


def npc(name, **ratings):
    return Character(Sheet(name, ratings))
