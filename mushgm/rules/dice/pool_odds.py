"""The exact distribution of one pool of dice, and what it costs to work out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import comb, inf

import attrs

from mushgm.rules.dice.expression import Pool
from mushgm.rules.sliced import Sliced

_MOST_SUMS = 10_000  # Of one compounding die, which are gone through in one slice.

# What a die may add to the total, and in how many ways, from its lowest roll to its highest.
_Outcomes = Sequence[tuple[int, int]]


@attrs.frozen(kw_only=True)
class Price:
    steps: float
    totals: int  # At most this many.
    bits: int  # Of the largest weight.


def pool_weights(pool: Pool) -> Sliced[dict[int, int]]:
    """The number of ways to make each total."""
    outcomes = yield from _one_die(pool)
    # Keeping the highest is keeping the first, once the order and the signs are turned over.
    sign = 1 if pool.keeps_lowest or pool.kept == pool.count else -1
    base = min(sign * score for score, _ in outcomes)
    outcomes = [(sign * score - base, ways) for score, ways in outcomes[::sign]]
    if pool.kept == pool.count:
        weights = yield from _add_up(outcomes, pool.count)
    else:
        weights = yield from _keep_first(outcomes, pool.count, pool.kept)
    return {sign * total: ways for total, ways in enumerate(weights, pool.kept * base) if ways}


def _one_face(pool: Pool) -> dict[int, int]:
    """The ways to each value, after rerolls."""
    weights: defaultdict[int, int] = defaultdict(int)
    on_a_reroll, at_once = (len(pool.rerolls), pool.sides) if pool.rerolls_once else (0, 1)
    for face in range(1, pool.sides + 1):
        if ways := on_a_reroll + (0 if face in pool.rerolls else at_once):
            weights[pool.value(face)] += ways
    return weights


def _one_die(pool: Pool) -> Sliced[_Outcomes]:
    weights: Mapping[int, int] = _one_face(pool)
    yield
    if pool.explodes:
        weights = yield from _exploded(pool, weights)
        if not pool.compounds:
            return sorted(weights.items())
    runs = groupby(sorted(weights), pool.score)
    return [(score, sum(map(weights.__getitem__, values))) for score, values in runs]


def _exploded(pool: Pool, face: Mapping[int, int]) -> Sliced[Mapping[int, int]]:
    """A die with its extra faces: the ways to each sum if it compounds, or else to each score."""
    stops: defaultdict[int, int] = defaultdict(int)
    goes_on: defaultdict[int, int] = defaultdict(int)
    for value, ways in face.items():
        worth = value if pool.compounds else pool.score(value)
        (goes_on if value in pool.explodes else stops)[worth] += ways
    all_ways = sum(face.values())
    die = {0: 1}
    for faces_after in range(pool.depth):
        scale = all_ways**faces_after
        longer = defaultdict(int, {worth: ways * scale for worth, ways in stops.items()})
        for worth, ways in goes_on.items():
            for rest, rest_ways in die.items():
                longer[worth + rest] += ways * rest_ways
            yield
        die = longer
    return die


def _add_into(target: list[int], weights: Sequence[int], *, shift: int, times: int) -> None:
    for index, weight in enumerate(weights, shift):
        target[index] += weight * times


def _add_up(outcomes: _Outcomes, count: int) -> Sliced[list[int]]:
    span = max(score for score, _ in outcomes)
    weights = [0] * (span + 1)
    for score, ways in outcomes:
        weights[score] += ways
    for _ in range(count - 1):
        so_far, weights = weights, [0] * (len(weights) + span)
        for score, ways in outcomes:
            _add_into(weights, so_far, shift=score, times=ways)
            yield
    return weights


def _keep_first(outcomes: _Outcomes, count: int, kept: int) -> Sliced[list[int]]:
    """Go through the die's outcomes in order, choosing how many of the dice show each."""
    span = max(score for score, _ in outcomes)
    # sums[n] weighs the totals of n dice that show earlier outcomes than the one in hand.
    sums = [[0] * (placed * span + 1) for placed in range(kept + 1)]
    sums[0][0] = 1
    later, best = sum(weight for _, weight in outcomes), 0
    for score, weight in outcomes:
        later, best = later - weight, max(best, score)
        for placed in reversed(range(kept)):
            left, wanted = count - placed, kept - placed
            so_far = sums[placed][: placed * best + 1]
            ways_to_fill = (weight + later) ** left
            for showing in range(wanted):
                ways = comb(left, showing) * weight**showing
                ways_to_fill -= ways * later ** (left - showing)
                if showing:
                    _add_into(sums[placed + showing], so_far, shift=showing * score, times=ways)
                yield
            _add_into(sums[kept], so_far, shift=wanted * score, times=ways_to_fill)
    return sums[kept]


def pool_price(pool: Pool) -> Price:
    span, kept = len(pool.scores) - 1, pool.kept
    die_bits = pool.depth * pool.sides.bit_length() * (2 if pool.rerolls_once else 1)
    pool_bits = pool.count * die_bits
    steps = 3.0 * pool.sides
    if pool.explodes:
        by_sum = pool.compounds or not pool.successes
        reach = pool.depth * pool.values[-1] if by_sum else span
        branches = len(pool.explodes) if by_sum else 3
        steps += inf if reach > _MOST_SUMS else pool.depth * branches * reach / 2
    if kept == pool.count:
        rows = (span + 1) * (kept - 1)
        steps += rows * (kept * span / 2 + 1) * step_price(pool_bits // 2, die_bits)
    else:
        rows = (span + 1) * kept * (kept + 3) // 2
        steps += rows * (kept - 1) * span / 6 * step_price(kept * die_bits, pool_bits)
        steps += rows * (10 + step_price(pool_bits, pool_bits))
    return Price(steps=steps, totals=kept * span + 1, bits=pool_bits)


def step_price(bits: int, other_bits: int) -> float:
    """Long numbers cost more to multiply."""
    return 1 + (bits + 100) * (other_bits + 100) / 50_000
