"""From what a player asked to roll to the 2d6 that they throw."""

from attrs import frozen

from mushgm.rules.dice.source import Dice

from .events import Refused, Why
from .state import Challenge, Throw
from .stats import Ranking, Stat, best_stat, modifier_of


@frozen
class Approach:
    """A stat with a bonus, or a typed modifier, or neither for the best stat allowed."""

    stat: Stat | None = None
    bonus: int = 0
    typed: int | None = None


def throw(dice: Dice, modifier: int, stat: Stat | None = None) -> Throw:
    return Throw((dice.roll(6), dice.roll(6)), modifier, stat)


def throw_for(
    approach: Approach,
    ranking: Ranking | None,
    allowed: tuple[Stat, ...],
    dice: Dice,
    against: Challenge | None = None,
) -> Throw:
    if approach.typed is not None:
        return throw(dice, approach.typed)
    if ranking is None:
        raise Refused(Why.NO_SHEET, challenge=against)
    stat = approach.stat or best_stat(ranking, allowed)
    return throw(dice, modifier_of(ranking, stat) + approach.bonus, stat)


def is_off_sheet(thrown: Throw, ranking: Ranking | None, allowed: tuple[Stat, ...]) -> bool:
    if ranking is None:
        return False
    candidates = [stat for stat in allowed if thrown.stat in (None, stat)]
    return all(modifier_of(ranking, stat) != thrown.modifier for stat in candidates)
