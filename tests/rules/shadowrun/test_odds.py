from decimal import Decimal
from fractions import Fraction

import icepool
import pytest

from mushgm.rules.shadowrun import odds
from mushgm.rules.shadowrun.damage import Level
from mushgm.rules.shadowrun.falling import book_fall, house_fall
from mushgm.rules.shadowrun.pools import Modifier, Pool, Target
from tests.systems.shadowrun.given import sheet

# Deep enough that cutting the sixes short changes no test at a TN up to 30.
DIE = icepool.d6.explode(depth=5)


def successes(size, tn):
    return size @ DIE.map(lambda total: int(total >= max(tn, 2))) if size else icepool.Die([0])


@pytest.mark.parametrize(
    ("tn", "chance"), [(2, "5/6"), (4, "1/2"), (6, "1/6"), (7, "1/6"), (8, "5/36"), (21, "1/324")]
)
def test_one_die(tn, chance):
    assert odds.success_chances(Pool(1, Target(tn))) == [1, Fraction(chance)]


@pytest.mark.parametrize("size", [0, 1, 2, 7, 100])
def test_success_tests_agree_with_icepool(size):
    for tn in range(31):
        pool, oracle = Pool(size, Target(tn)), successes(size, tn)
        assert odds.mean_successes(pool) == oracle.mean()
        assert odds.success_chances(pool) == [oracle.probability(">=", n) for n in range(size + 1)]


def test_fumbles_agree_with_icepool():
    assert odds.fumble_chance(Pool(0)) == 0
    for size in (1, 2, 5):
        assert odds.fumble_chance(Pool(size)) == DIE.highest(size).probability(1)


@pytest.mark.parametrize("surface", range(-2, 3))
@pytest.mark.parametrize(
    ("metres", "body", "athletics", "other"),
    [(1, 0, 0, 0), (1, 3, 0, 0), (4, 6, 6, 0), (7, 2, 5, 4), (12, 9, 3, -3), (100, 30, 30, 9)],
)
def test_falls_agree_with_icepool(metres, body, athletics, other, surface):
    victim = sheet(body=body, athletics=athletics)
    ground = Modifier("surface", surface)
    fall = house_fall(victim, Decimal(metres), ground, athletics_modifier=other)
    resisted = successes(body, 4 + surface) + successes(athletics, 4 + surface + other)
    net = successes(metres, 4) - resisted
    oracle = net.map(lambda n: min(4, max(0, 2 + surface + int(n / 2))))
    assert odds.wound_chances(fall) == {level: oracle.probability(level) for level in Level}


@pytest.mark.parametrize(("metres", "body"), [(1, 3), (9, 8), (15, 12), (60, 30)])
def test_book_falls_agree_with_icepool(metres, body):
    oracle = successes(body, metres // 2).map(lambda n: max(0, 4 - n // 2))
    chances = odds.wound_chances(book_fall(sheet(body=body), Decimal(metres)))
    assert chances == {level: oracle.probability(level) for level in Level}


def test_a_short_drop():
    chances = odds.wound_chances(house_fall(sheet(body=3), Decimal(1)))
    assert (chances[Level.LIGHT], chances[Level.MODERATE]) == (Fraction(5, 16), Fraction(11, 16))


def test_why_concrete_is_not_plus_two():
    fall = house_fall(sheet(body=3), Decimal(1), Modifier("surface", 2))
    assert round(100 * odds.wound_chances(fall)[Level.DEADLY]) == 96


@pytest.mark.parametrize(("metres", "unhurt"), [(4, "59.8%"), (5, "50.0%")])
def test_an_athlete(metres, unhurt):
    chances = odds.wound_chances(house_fall(sheet(body=6, athletics=6), Decimal(metres)))
    assert f"{float(chances[Level.NONE]):.1%}" == unhurt
