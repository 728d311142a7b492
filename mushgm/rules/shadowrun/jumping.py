"""Long and high jumps."""

import math
from decimal import Decimal

import attrs

from mushgm.rules.shadowrun.pools import Modifier, Pool, Roll, Target
from mushgm.rules.shadowrun.sheet import Sheet


@attrs.frozen(kw_only=True)
class Jump:
    """Stored, as a test that Karma may change."""

    quickness: int | None  # None in a standing jump.
    strength: int
    body: int
    athletics: Roll
    book: bool

    @property
    def length(self) -> Decimal:
        return self.length_with(self.athletics.successes)

    def length_with(self, scored: int) -> Decimal:
        spring = Decimal((self.quickness or 0) + self.strength - self.body)
        successes = Decimal(scored)
        if self.book:
            return Decimal(max(0, math.floor((1 + successes / 10) * spring / 2)))
        return max(Decimal(0), (successes + spring) / 2)

    @property
    def height(self) -> Decimal:
        return self.length / 2


def plan_jump(
    jumper: Sheet,
    modifiers: tuple[Modifier, ...] = (),
    *,
    standing: bool = False,
    wanted: Decimal | None = None,
) -> tuple[Jump, Pool]:
    """A jump with nothing rolled yet, and its dice. By the book, the length `wanted` is the TN."""
    unrolled = Jump(
        quickness=None if standing else jumper.rating("quickness"),
        strength=jumper.rating("strength"),
        body=jumper.rating("body"),
        athletics=Roll(()),
        book=wanted is not None,
    )
    base = Target() if wanted is None else Target(math.ceil(wanted))
    return unrolled, Pool(jumper.rating("athletics"), base.plus(modifiers))
