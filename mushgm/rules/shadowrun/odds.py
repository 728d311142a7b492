"""Exact chances. Outcomes are counted in whole numbers and divided once, at the end."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import comb

from mushgm.rules.shadowrun.damage import Level, stage
from mushgm.rules.shadowrun.falling import Fall
from mushgm.rules.shadowrun.jumping import Jump
from mushgm.rules.shadowrun.pools import Pool


def die_chance(tn: int) -> Fraction:
    """A die must show some sixes in a row, then reach what is left of the TN."""
    sixes, misses = divmod(tn - 1, 6)
    return Fraction(6 - misses, 6 ** (sixes + 1))


def success_chances(pool: Pool) -> list[Fraction]:
    """At each index, the chance of at least that many successes."""
    tails = list(accumulate(reversed(ways(pool))))
    return [Fraction(tail, tails[-1]) for tail in reversed(tails)]


def mean_successes(pool: Pool) -> Fraction:
    return pool.size * die_chance(pool.target.tn)


def fumble_chance(pool: Pool) -> Fraction:
    return Fraction(1, 6**pool.size) if pool.size else Fraction(0)


def wound_chances(fall: Fall) -> dict[Level, Fraction]:
    # Athletics goes last: at a high TN its counts are by far the longest numbers.
    nets = Counter(dict(enumerate(ways(fall.force))))
    nets = _less(_less(nets, fall.body), fall.athletics or Pool(0))
    levels = dict.fromkeys(Level, 0)
    for net, weight in nets.items():
        levels[stage(fall.level, net)] += weight
    return {level: Fraction(weight, nets.total()) for level, weight in levels.items()}


def length_chances(jump: Jump, athletics: Pool) -> dict[Decimal, Fraction]:
    """For each length that this jumper can reach, the chance of at least that, shortest first."""
    chances: dict[Decimal, Fraction] = {}
    for successes, chance in enumerate(success_chances(athletics)):
        chances.setdefault(jump.length_with(successes), chance)
    return chances


def ways(pool: Pool) -> list[int]:
    """The weight of each number of successes, from none to all."""
    hits, outcomes = die_chance(pool.target.tn).as_integer_ratio()
    misses, size = outcomes - hits, pool.size
    return [comb(size, n) * hits**n * misses ** (size - n) for n in range(size + 1)]


def _less(nets: Counter[int], pool: Pool) -> Counter[int]:
    result = Counter[int]()
    for successes, weight in enumerate(ways(pool)):
        for net, earlier in nets.items():
            result[net - successes] += weight * earlier
    return result
