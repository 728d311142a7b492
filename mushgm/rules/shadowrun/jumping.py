"""Long and high jumps."""

import math
from decimal import Decimal

import attrs

from mushgm.rules.dice.source import Dice
from mushgm.rules.shadowrun.pools import Pool, Roll, Target
from mushgm.rules.shadowrun.sheet import Sheet


@attrs.frozen(kw_only=True)
class Jump:
    quickness: int | None  # None in a standing jump.
    strength: int
    body: int
    athletics: Roll
    book: bool

    @property
    def length(self) -> Decimal:
        spring = Decimal((self.quickness or 0) + self.strength - self.body)
        successes = Decimal(self.athletics.successes)
        if self.book:
            return Decimal(max(0, math.floor((1 + successes / 10) * spring / 2)))
        return max(Decimal(0), (successes + spring) / 2)

    @property
    def height(self) -> Decimal:
        return self.length / 2


def jump(
    jumper: Sheet, dice: Dice, *, standing: bool = False, wanted: Decimal | None = None
) -> Jump:
    """Jump by the house rule or, given the length `wanted`, by the book's, where it is the TN."""
    quickness = None if standing else jumper.rating("quickness")
    strength, body = jumper.rating("strength"), jumper.rating("body")
    target = Target() if wanted is None else Target(math.ceil(wanted))
    return Jump(
        quickness=quickness,
        strength=strength,
        body=body,
        athletics=Pool(jumper.rating("athletics"), target).roll(dice),
        book=wanted is not None,
    )
