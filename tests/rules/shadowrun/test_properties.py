"""No final TN is under 2, and a further success never harms the one who rolled it."""

from decimal import Decimal

import attrs
from hypothesis import given
from hypothesis import strategies as st

from mushgm.rules.dice.source import GivenDice
from mushgm.rules.shadowrun.falling import Landing, book_fall, house_fall
from mushgm.rules.shadowrun.jumping import Jump
from mushgm.rules.shadowrun.modifiers import GROUPS, modifiers
from mushgm.rules.shadowrun.pools import Modifier, Opposed, Roll, Target
from mushgm.rules.shadowrun.ranges import RANGE_CLASSES
from mushgm.rules.shadowrun.stealth import Sneak, spot_target
from mushgm.rules.shadowrun.surprise import Terms, ambush_terms, surprise
from tests.systems.shadowrun.given import sheet

ratings = st.integers(0, 30)
numbers = st.integers(-30, 30)
heights = st.decimals("0.1", 100, places=1)
surfaces = st.builds(Modifier, st.just("surface"), st.integers(-2, 2))
rolls = st.builds(Roll, st.lists(st.integers(1, 20), max_size=12).map(tuple))
sneaks = st.builds(Sneak, rolls, st.none() | rolls, st.booleans())
terrains = st.sampled_from(sorted(RANGE_CLASSES))
words = st.tuples(*(st.sampled_from([None, *group]) for group in GROUPS.values()))
circumstances = st.builds(modifiers, words.map(lambda chosen: filter(None, chosen)), numbers)


def better(roll):
    return attrs.evolve(roll, totals=(*roll.totals, roll.target.tn))


@given(numbers, circumstances, rolls)
def test_a_one_never_succeeds(base, chosen, roll):
    target = Target(base, chosen)
    assert target.tn == max(2, base + sum(modifier.value for modifier in chosen))
    assert Roll((*roll.totals, 1), target).successes == Roll(roll.totals, target).successes


@given(heights, surfaces, numbers, sneaks, terrains, circumstances)
def test_no_tn_is_under_two(metres, surface, number, sneak, terrain, chosen):
    house = house_fall(sheet(body=3), metres, surface, athletics_modifier=number)
    pools = [house.body, house.athletics, book_fall(sheet(body=3), metres).body]
    targets = [*(pool.target for pool in pools), spot_target(sneak, terrain, metres, chosen)]
    assert all(target.tn >= 2 for target in targets if target)


@given(rolls, rolls)
def test_opposed(first, second):
    assert Opposed(better(first), second).net > Opposed(first, second).net
    assert Opposed(first, better(second)).net < Opposed(first, second).net


@given(heights, surfaces, rolls, rolls, rolls)
def test_falls(metres, surface, force, body, athletics):
    for fall in (house_fall(sheet(body=3), metres, surface), book_fall(sheet(body=3), metres)):
        level = Landing(fall, force, body, athletics).level
        assert Landing(fall, force, better(body), athletics).level <= level
        assert Landing(fall, force, body, better(athletics)).level <= level
        assert Landing(fall, better(force), body, athletics).level >= level


@given(st.none() | ratings, ratings, ratings, rolls, st.booleans())
def test_jumps(quickness, strength, body, roll, book):
    jump = Jump(quickness=quickness, strength=strength, body=body, athletics=roll, book=book)
    assert attrs.evolve(jump, athletics=better(roll)).length >= jump.length >= 0


@given(sneaks, terrains, circumstances)
def test_sneaks(sneak, terrain, chosen):
    def tn(**changes):
        return spot_target(attrs.evolve(sneak, **changes), terrain, Decimal(30), chosen).tn

    assert tn(stealth=better(sneak.stealth)) >= tn()
    assert tn(athletics=better(sneak.athletics or Roll(()))) >= tn()


@given(st.integers(0, 6))
def test_noticing_more(noticed):
    before, after = ambush_terms(noticed), ambush_terms(noticed + 1)
    assert after.targets.tn <= before.targets.tn
    assert after.ambushers.tn >= before.ambushers.tn
    assert after.free_action <= before.free_action


@given(st.integers(0, 5), st.lists(st.integers(0, 6), min_size=1, max_size=4))
def test_reactions(own, theirs):
    def reaction(successes):
        opponents = [sheet(f"Guard {n}", reaction=rating) for n, rating in enumerate(theirs)]
        always = GivenDice(*[5] * 30)
        return surprise([sheet(reaction=successes)], opponents, Terms(), always).ambushers[0]

    assert set(reaction(own + 1).beaten_by) <= set(reaction(own).beaten_by)
    assert reaction(own + 1).completely_surprised <= reaction(own).completely_surprised
