"""Rolling and odds both match icepool, an independent dice calculator, exactly."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from mushgm.rules.dice.notation import parse
from mushgm.rules.dice.odds import TooMuchWork, distribution
from mushgm.rules.dice.rolling import roll
from mushgm.rules.dice.source import GivenDice, WrongDice
from mushgm.rules.sliced import finish

FATE = Die([-1, 0, 1])


def exploding(sides):
    return d(sides).explode(depth=20)


def hits(sides, threshold):
    return d(sides).map(lambda face: int(face >= threshold))


def exploding_hits(sides, threshold):
    return exploding(sides).map(lambda total: total // sides + (total % sides >= threshold))


SMALL = {
    "2d6+4": 2 @ d(6) + 4,
    "d20": d(20),
    "d%": d(100),
    "3d1": Die([3]),
    "2D6 + 1d4 - 1": 2 @ d(6) + d(4) - 1,
    "10-2d4": 10 - 2 @ d(4),
    "4d6kh3": d(6).highest(4, 3),
    "2d20kl1": d(20).lowest(2, 1),
    "4d6dl1": d(6).highest(4, 3),
    "4d6dh1": d(6).lowest(4, 3),
    "1d8-3d4kh2": d(8) - d(4).highest(3, 2),
    "4dF": 4 @ FATE,
    "4dFkh2": FATE.highest(4, 2),
    "4d10>=7": 4 @ hits(10, 7),
    "3d6>=1": Die([3]),
    "4d6kl2>=3+1": hits(6, 3).lowest(4, 2) + 1,
    "1d6!": exploding(6),
    "2d3!": 2 @ exploding(3),
    "2d3!kh1": exploding(3).highest(2, 1),
    "2d3!kl1": exploding(3).lowest(2, 1),
    "2d3!>=2": 2 @ exploding_hits(3, 2),
    "2d3!kh1>=3": exploding_hits(3, 3).highest(2, 1),
    "2d3!>=1": 2 @ exploding_hits(3, 1),
}
LARGE = {
    "3d6!": 3 @ exploding(6),
    "5d10>=7": 5 @ hits(10, 7),
    "100d6": 100 @ d(6),
    "10d100": 10 @ d(100),
    "20d10kh10": d(10).highest(20, 10),
    "4d6!kh2": exploding(6).highest(4, 2),
}


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def worked_out(typed):
    totals = finish(distribution(parse(typed)))
    return chances(Die(dict(enumerate(totals.weights, totals.lowest))))


def rolled_every_way(typed):
    """Follow every sequence of faces that the roller can ask for."""
    totals = Counter()
    pending = [((), 1)]
    while pending:
        faces, one_in = pending.pop()
        try:
            totals[roll(parse(typed), GivenDice(*faces)).total] += Fraction(1, one_in)
        except WrongDice as next_die:
            sides = next_die.sides
            pending += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    return totals


@pytest.mark.parametrize("typed", SMALL)
def test_rolling(typed):
    assert rolled_every_way(typed) == chances(SMALL[typed])


@pytest.mark.parametrize("typed", SMALL | LARGE)
def test_odds(typed):
    oracle = (SMALL | LARGE)[typed]
    assert worked_out(typed) == chances(oracle)
    totals = finish(distribution(parse(typed)))
    assert (totals.lowest, totals.highest) == (oracle.min_outcome(), oracle.max_outcome())
    assert totals.mean == oracle.mean()
    assert totals.percentile(10) == oracle.quantile_low(10)
    for tn in (totals.lowest - 2, round(totals.mean), totals.highest, totals.highest + 1):
        assert totals.at_least(tn) == oracle.probability(">=", tn)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 12), st.integers(1, 4), st.integers(0, 4), st.booleans())
def test_odds_of_any_keep(sides, kept, dropped, lowest):
    count = kept + dropped
    oracle = d(sides).lowest(count, kept) if lowest else d(sides).highest(count, kept)
    assert worked_out(f"{count}d{sides}{'kl' if lowest else 'kh'}{kept}") == chances(oracle)


@pytest.mark.parametrize("typed", ["500d100", "1000d6", "100d6!", "200d20kh100", "d10000!"])
def test_too_much_work_is_refused_before_any_is_done(typed):
    with pytest.raises(TooMuchWork):
        distribution(parse(typed))
