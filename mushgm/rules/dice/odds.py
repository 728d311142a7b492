"""The exact distribution of any roll.

Weights are whole numbers, so nothing is rounded. The work is priced before it starts, and is
done by a generator that yields often, so that a server can do other things in between.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, inf

import attrs

from mushgm.rules.dice.notation import MAX_EXPLOSIONS, Expression, Pool
from mushgm.rules.sliced import Sliced

MAX_TOTALS = 10_000
MAX_STEPS = 3_000_000  # A step is one multiplication and addition of small numbers.
_QUICK_STEPS = 5000


class TooMuchWork(Exception):
    """The roll has too many outcomes to count."""


@attrs.frozen
class Distribution:
    """`weights[i]` is the number of ways to make a total of `lowest + i`."""

    lowest: int
    weights: Sequence[int]

    @property
    def highest(self) -> int:
        return self.lowest + len(self.weights) - 1

    @property
    def mean(self) -> Fraction:
        above_lowest = sum(index * weight for index, weight in enumerate(self.weights))
        return self.lowest + Fraction(above_lowest, sum(self.weights))

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(self.weights[max(0, total - self.lowest) :]), sum(self.weights))

    def percentile(self, percent: int) -> int:
        """The lowest total that at least this share of rolls do not pass."""
        remaining = sum(self.weights) * percent
        for total, weight in enumerate(self.weights, self.lowest):
            remaining -= weight * 100
            if remaining <= 0:
                return total
        return self.highest


def is_quick(expression: Expression) -> bool:
    """Whether the distribution takes no longer than one slice."""
    return _price(expression.pools) <= _QUICK_STEPS


def distribution(expression: Expression) -> Sliced[Distribution]:
    """The totals of one repeat. `TooMuchWork` is raised by this call, never by the slices."""
    if _price(expression.pools) > MAX_STEPS:
        raise TooMuchWork
    return _distribution(expression)


def _distribution(expression: Expression) -> Sliced[Distribution]:
    total = Distribution(expression.modifier, [1])
    for pool in expression.pools:
        die = _one_die(pool)
        if pool.kept == pool.count:
            part = die
            for _ in range(pool.count - 1):
                part = yield from _add(part, die)
        elif pool.keeps_lowest:
            part = yield from _keep_lowest(die, pool.count, pool.kept)
        else:
            part = _negate((yield from _keep_lowest(_negate(die), pool.count, pool.kept)))
        total = yield from _add(total, part if pool.sign > 0 else _negate(part))
    return total


def _depth(pool: Pool) -> int:
    """The most faces that one die can show."""
    return MAX_EXPLOSIONS + 1 if pool.explodes else 1


def _span(pool: Pool) -> int:
    """The distance from one die's lowest score to its highest."""
    return _depth(pool) * pool.score(pool.sides) - pool.score(1)


def _one_die(pool: Pool) -> Distribution:
    lowest, top = pool.score(1), pool.score(pool.sides)
    weights = [0] * (_span(pool) + 1)
    below_top = [0] * (top - lowest + 1)
    for face in range(1, pool.sides):
        below_top[pool.score(face) - lowest] += 1
    for explosions in range(_depth(pool)):
        ways = pool.sides ** (_depth(pool) - 1 - explosions)
        _add_into(weights, below_top, shift=explosions * top, times=ways)
    weights[-1] += 1
    return Distribution(lowest, weights)


def _negate(totals: Distribution) -> Distribution:
    return Distribution(-totals.highest, totals.weights[::-1])


def _add_into(target: list[int], weights: Sequence[int], *, shift: int, times: int) -> None:
    for index, weight in enumerate(weights, shift):
        target[index] += weight * times


def _add(first: Distribution, second: Distribution) -> Sliced[Distribution]:
    short, long = sorted((first.weights, second.weights), key=len)
    weights = [0] * (len(short) + len(long) - 1)
    for shift, ways in enumerate(short):
        _add_into(weights, long, shift=shift, times=ways)
        yield
    return Distribution(first.lowest + second.lowest, weights)


def _keep_lowest(die: Distribution, count: int, kept: int) -> Sliced[Distribution]:
    """Go up through the die's scores, choosing how many of the dice show each."""
    span = len(die.weights) - 1
    # sums[n] weighs the totals of n dice that show lower scores than the one in hand.
    sums = [[0] * (placed * span + 1) for placed in range(kept + 1)]
    sums[0][0] = 1
    higher = sum(die.weights)
    for score, weight in enumerate(die.weights):
        higher -= weight
        for placed in reversed(range(kept)):
            left, wanted = count - placed, kept - placed
            so_far = sums[placed][: placed * score + 1]
            ways_to_fill = (weight + higher) ** left
            for showing in range(wanted):
                ways = comb(left, showing) * weight**showing
                ways_to_fill -= ways * higher ** (left - showing)
                if showing:
                    _add_into(sums[placed + showing], so_far, shift=showing * score, times=ways)
                yield
            _add_into(sums[kept], so_far, shift=wanted * score, times=ways_to_fill)
    return Distribution(kept * die.lowest, sums[kept])


def _price(pools: Sequence[Pool]) -> float:
    steps, totals, bits = 0.0, 1, 0
    for pool in pools:
        span, kept = _span(pool), pool.kept
        die_bits = _depth(pool) * pool.sides.bit_length()
        pool_bits = pool.count * die_bits
        if kept == pool.count:
            rows = (span + 1) * (kept - 1)
            steps += rows * (kept * span / 2 + 1) * _step_price(pool_bits // 2, die_bits)
        else:
            rows = (span + 1) * kept * (kept + 3) // 2
            steps += rows * (kept - 1) * span / 6 * _step_price(kept * die_bits, pool_bits)
            steps += rows * (10 + _step_price(pool_bits, pool_bits))
        steps += totals * (kept * span + 1) * _step_price(bits, pool_bits)
        totals += kept * span
        bits += pool_bits
    # One pass over the totals is never split, so their number bounds the longest slice.
    return steps if totals * (1 + bits // 1000) <= MAX_TOTALS else inf


def _step_price(bits: int, other_bits: int) -> float:
    """Long numbers cost more to multiply."""
    return 1 + (bits + 100) * (other_bits + 100) / 50_000
