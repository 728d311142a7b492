"""Short ways to write dice and characters."""

from mushgm.rules.dice.source import GivenDice
from mushgm.rules.shadowrun.scene import Character
from mushgm.rules.shadowrun.sheet import Sheet
from tests.table import Table

SETTING = """
Gwen> +sr/terrain shotgun
Gwen> +sr/set Guard/body=3 intelligence=3 reaction=4 stealth=2
Ash> +sr/set body=4 quickness=6 strength=4 intelligence=4 athletics=4 stealth=6
Gwen> +sr/sheet Ash
"""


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
    return Character(f"npc:{name.lower()}", Sheet(name, ratings))


def woods(**limits):
    """Gwen runs a scene with a Guard. Ash has a sheet, and Bo has none."""
    return Table("Gwen", "Ash", "Bo", **limits).given(SETTING)


def typed(table, line, totals=""):
    """The exact lines that `Name> text` prints, having used just these dice."""
    table.dice.faces.extend(faces(totals))
    lines = table.type(*line.split("> ", 1))
    assert not table.dice.faces, lines
    return lines
