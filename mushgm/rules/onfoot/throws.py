"""From what a player asked to roll to the 2d6 that they throw."""

from attrs import evolve, frozen

from mushgm.rules.dice.source import Dice

from .events import Refused, Why
from .state import Bonus, Challenge, Throw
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
    bonuses: tuple[Bonus, ...] = (),
) -> Throw:
    """The GM's `bonuses` are added, unless the player has plainly added them already."""
    granted = sum(each.amount for each in bonuses)
    if approach.typed is not None:
        on_sheet = {modifier_of(ranking, stat) for stat in allowed} if ranking else set()
        included = approach.typed not in on_sheet and approach.typed - granted in on_sheet
        thrown = throw(dice, approach.typed if included else approach.typed + granted)
        return evolve(thrown, bonuses=bonuses)
    if ranking is None:
        raise Refused(Why.NO_SHEET, challenge=against)
    stat = approach.stat or best_stat(ranking, allowed)
    stated = 0 if approach.bonus == granted else approach.bonus
    thrown = throw(dice, modifier_of(ranking, stat) + stated + granted, stat)
    return evolve(thrown, stated=stated, bonuses=bonuses)


def is_off_sheet(thrown: Throw, ranking: Ranking | None, allowed: tuple[Stat, ...]) -> bool:
    if ranking is None:
        return False
    own = thrown.modifier - thrown.stated - sum(each.amount for each in thrown.bonuses)
    candidates = [stat for stat in allowed if thrown.stat in (None, stat)]
    return all(modifier_of(ranking, stat) != own for stat in candidates)
