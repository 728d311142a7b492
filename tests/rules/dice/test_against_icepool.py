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
    "(2d6+1)*2": (2 @ d(6) + 1) * 2,
    "2+1d4*1d6-1": 1 + d(4) * d(6),
    "2d4×3÷2": (2 @ d(4)) * 3 // 2,
    "3d6/2": 3 @ d(6) // 2,
    "(1d6-4)/2*2": (d(6) - 4) // 2 * 2,
    "1d20/(0-1d4)": d(20) // -d(4),
    "10-(1d4-1d6)": 10 - (d(4) - d(6)),
    "1d6*100000+1d4": d(6) * 100_000 + d(4),
    "2d4r1": 2 @ d(4).reroll([1], depth="inf"),
    "1d4r2": d(4).reroll([2], depth="inf"),
    "2d6ro<3": 2 @ d(6).reroll([1, 2], depth=1),
    "3d4ro1kh2": d(4).reroll([1], depth=1).highest(3, 2),
    "3d6min2max5": 3 @ d(6).clip(2, 5),
    "2d3!!": 2 @ exploding(3),
    "2d3!!>=5": 2 @ exploding(3).map(lambda total: int(total >= 5)),
    "2d3!!kl1==4": exploding(3).lowest(2, 1).map(lambda total: int(total == 4)),
    "1d6e3": d(6).explode([3], depth=20),
    "3d6>4": 3 @ hits(6, 5),
    "3d6<3": 3 @ d(6).map(lambda face: int(face < 3)),
    "3d6<=3": 3 @ d(6).map(lambda face: int(face <= 3)),
    "4d6kh2==3": d(6).pool(4).highest(2).keep_outcomes([3]).size(),
    "2d20kl1<=12": d(20).lowest(2, 1).map(lambda face: int(face <= 12)),
    "3d10>=7f1": 3 @ d(10).map(lambda face: (face >= 7) - (face == 1)),
    "2d4!>=3f1": 2 @ exploding(4).map(lambda n: n // 4 + (n % 4 == 3) - (n % 4 == 1)),
    "4d6d1": d(6).highest(4, 3),
    "1d20+5 adv": d(20).highest(2, 1) + 5,
    "1d4+1d20 dis": d(4) + d(20).lowest(2, 1),
    "2w6[fire]": 2 @ d(6),
}
LARGE = {
    "3d6!": 3 @ exploding(6),
    "5d10>=7": 5 @ hits(10, 7),
    "100d6": 100 @ d(6),
    "10d100": 10 @ d(100),
    "20d10kh10": d(10).highest(20, 10),
    "4d6!kh2": exploding(6).highest(4, 2),
    "3d6!>4": 3 @ d(6).explode([5, 6], depth=20),
    "3d6e>=5kh2": d(6).explode([5, 6], depth=20).highest(3, 2),
    "4d6r<3kh3": d(6).reroll([1, 2], depth="inf").highest(4, 3),
    "2d6ro1min2!": 2 @ d(6).reroll([1], depth=1).clip(2, 6).explode(depth=20),
    "10d10*10d10": (10 @ d(10)) * (10 @ d(10)),
}


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def worked_out(typed):
    totals = finish(distribution(parse(typed)))
    return chances(Die(dict(zip(totals.totals, totals.weights, strict=True))))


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


@pytest.mark.parametrize(
    "typed",
    [
        "500d100",
        "1000d6",
        "100d6!",
        "200d20kh100",
        "d10000!",
        "d1000*d1000",
        "d400!>1",
        "d9999!!>5>9",
    ],
)
def test_too_much_work_is_refused_before_any_is_done(typed):
    with pytest.raises(TooMuchWork):
        distribution(parse(typed))
