"""The four stats, and how a pilot's numbers become modifiers."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum

from attrs import frozen


class Stat(StrEnum):
    TAR = "TAR"
    PIL = "PIL"
    INT = "INT"
    SKL = "SKL"


# The stats that have +3, +2, +1 and +0, in that order.
Ranking = tuple[Stat, ...]

# Finds the ranking on a player's own sheet, if they have one.
Sheets = Callable[[str], Ranking | None]

BEST_MODIFIER = 3
MODIFIER_WITHOUT_SHEET = 1


@frozen
class Sheet:
    ranking: Ranking
    pilot: dict[Stat, int]
    chosen: bool = False  # The player picked the ranking, whatever the pilot stats say.


def modifier_of(ranking: Ranking | None, stat: Stat) -> int:
    return BEST_MODIFIER - ranking.index(stat) if ranking else MODIFIER_WITHOUT_SHEET


def best_stat(ranking: Ranking, allowed: Iterable[Stat]) -> Stat:
    return min(allowed, key=ranking.index)


def rank(pilot: Mapping[Stat, int]) -> Ranking:
    """Highest first. Equal stats keep the order given, and missing ones come last."""
    given = sorted(pilot, key=lambda stat: -pilot[stat])
    return (*given, *(stat for stat in Stat if stat not in pilot))
