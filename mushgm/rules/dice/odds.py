"""The exact distribution of any roll.

Weights are whole numbers, so nothing is rounded. The work is priced before it starts, and is
done by a generator that yields often, so that a server can do other things in between.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf
from operator import mul

import attrs

from mushgm.rules.dice.expression import OPERATORS, Expression, Pool, Term, bounds
from mushgm.rules.dice.pool_odds import Price, pool_price, pool_weights, step_price
from mushgm.rules.sliced import Sliced

MAX_TOTALS = 10_000
MAX_STEPS = 3_000_000  # A step is one multiplication and addition of small numbers.
_QUICK_STEPS = 5000


class TooMuchWork(Exception):
    """The roll has too many outcomes to count."""


@attrs.frozen
class Distribution:
    """`weights[i]` is the number of ways to make `totals[i]`. The totals rise."""

    totals: Sequence[int]
    weights: Sequence[int]

    @property
    def lowest(self) -> int:
        return self.totals[0]

    @property
    def highest(self) -> int:
        return self.totals[-1]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.totals, self.weights)), sum(self.weights))

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(self.weights[bisect_left(self.totals, total) :]), sum(self.weights))

    def percentile(self, percent: int) -> int:
        """The lowest total that at least this share of rolls do not pass."""
        remaining = sum(self.weights) * percent
        for total, weight in zip(self.totals, self.weights, strict=True):
            remaining -= weight * 100
            if remaining <= 0:
                return total
        return self.highest


def is_quick(expression: Expression) -> bool:
    """Whether the distribution takes no longer than one slice."""
    return _price(expression.term).steps <= _QUICK_STEPS


def distribution(expression: Expression) -> Sliced[Distribution]:
    """The totals of one repeat. `TooMuchWork` is raised by this call, never by the slices."""
    if _price(expression.term).steps > MAX_STEPS:
        raise TooMuchWork
    return _distribution(expression.term)


def _distribution(term: Term) -> Sliced[Distribution]:
    weights = yield from _weights(term)
    totals = sorted(weights)
    return Distribution(totals, [weights[total] for total in totals])


def _weights(term: Term) -> Sliced[Mapping[int, int]]:
    if isinstance(term, int):
        return {term: 1}
    if isinstance(term, Pool):
        return (yield from pool_weights(term))
    left = yield from _weights(term.left)
    right = yield from _weights(term.right)
    operate = OPERATORS[term.sign]
    weights: defaultdict[int, int] = defaultdict(int)
    for one, ways in left.items():
        for other, other_ways in right.items():
            weights[operate(one, other)] += ways * other_ways
        yield
    return weights


def _price(term: Term) -> Price:
    if isinstance(term, int):
        return Price(steps=0, totals=1, bits=0)
    if isinstance(term, Pool):
        price = pool_price(term)
    else:
        left, right = _price(term.left), _price(term.right)
        pairs = left.totals * right.totals
        lowest, highest = bounds(term)
        price = Price(
            steps=left.steps + right.steps + pairs * step_price(left.bits, right.bits),
            totals=min(pairs, highest - lowest + 1),
            bits=left.bits + right.bits,
        )
    # One pass over the totals is never split, so their number bounds the longest slice.
    too_long = price.totals * (1 + price.bits // 1000) > MAX_TOTALS
    return attrs.evolve(price, steps=inf) if too_long else price
