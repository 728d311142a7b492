"""From what a player asked to roll to the dice that they throw."""

from mushgm.quick_values import frozen
from mushgm.rules.dice.rolling import roll
from mushgm.rules.dice.source import Dice
from mushgm.rules.refusal import Refused

from .bonuses import applying, total_of
from .events import Why
from .ruleset import Numbers, Rules, Stat
from .state import Bonus, Challenge, Throw
from .terms import Side


@frozen
class Approach:
    """A stat with a bonus, or a typed modifier, or neither for the best stat allowed."""

    stat: Stat | None = None
    bonus: int = 0
    typed: int | None = None


@frozen
class Roller:
    """A player, about to make one kind of roll."""

    rules: Rules
    numbers: Numbers | None
    allowed: tuple[Stat, ...]
    side: Side
    bonuses: tuple[Bonus, ...] = ()

    def own(self, stat: Stat) -> int:
        return self.rules.number(self.numbers, stat)

    def granted(self, *stats: Stat) -> tuple[Bonus, ...]:
        """The bonuses that apply, whichever of these stats is rolled."""
        return applying(self.bonuses, stats, self.side) if self.bonuses else ()

    def modifier(self, stat: Stat) -> int:
        """Without a sheet, nothing says which of the allowed stats is rolled."""
        stats = (stat,) if self.numbers else self.allowed
        return self.own(stat) + total_of(self.granted(*stats))

    @property
    def best_stat(self) -> Stat:
        if len(self.allowed) == 1:
            return self.allowed[0]
        return max(self.allowed, key=self.modifier if self.bonuses else self.own)

    def throw(self, approach: Approach, dice: Dice, against: Challenge | None = None) -> Throw:
        """The GM's bonuses are added, unless the player has plainly added them already."""
        if approach.typed is not None:
            modifier, bonuses = self._typed(approach.typed)
            return throw(self.rules, dice, modifier, bonuses=bonuses)
        if self.numbers is None:
            raise Refused(Why.NO_SHEET, challenge=against)
        stat = approach.stat or self.best_stat
        bonuses = self.granted(stat)
        granted = total_of(bonuses) if bonuses else 0
        stated = 0 if approach.bonus == granted else approach.bonus
        return throw(self.rules, dice, self.own(stat) + stated + granted, stat, stated, bonuses)

    def is_off_sheet(self, thrown: Throw) -> bool:
        if self.numbers is None:
            return False
        own = thrown.modifier - thrown.stated - (total_of(thrown.bonuses) if thrown.bonuses else 0)
        if thrown.stat:
            return thrown.stat not in self.allowed or self.own(thrown.stat) != own
        return own not in map(self.own, self.allowed)

    def _typed(self, typed: int) -> tuple[int, tuple[Bonus, ...]]:
        """A typed modifier names no stat, so the sheet must show which was meant."""
        if not self.bonuses:
            return typed, ()
        for worth in (self.own, self.modifier) if self.numbers else ():
            if meant := [stat for stat in self.allowed if worth(stat) == typed]:
                stat = max(meant, key=self.modifier)
                return self.modifier(stat), self.granted(stat)
        bonuses = self.granted(*self.allowed)
        return typed + total_of(bonuses), bonuses


def throw(
    rules: Rules,
    dice: Dice,
    modifier: int,
    stat: Stat | None = None,
    stated: int = 0,
    bonuses: tuple[Bonus, ...] = (),
) -> Throw:
    if rules.dice.is_2d6:  # Nearly every roll.
        return Throw((dice.roll(6), dice.roll(6)), modifier, stat, stated, bonuses)
    rolled = roll(rules.dice.at(modifier), dice)
    return Throw(rolled.faces, modifier, stat, stated, bonuses, rolled)


def thrown_again(rules: Rules, dice: Dice, old: Throw) -> Throw:
    return throw(rules, dice, old.modifier, old.stat, old.stated, old.bonuses)
