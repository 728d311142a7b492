"""The odds of an attack against icepool, and against every way that a small one can fall."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from mushgm.rules.dice.source import GivenDice
from mushgm.rules.shadowrun import actions, attacks, events
from mushgm.rules.shadowrun.attack_odds import attack_chances
from mushgm.rules.shadowrun.attacks import Order
from mushgm.rules.shadowrun.combat import Answer, Combat
from mushgm.rules.shadowrun.damage import Level
from mushgm.rules.shadowrun.play import Play
from mushgm.rules.shadowrun.pools import Modifier
from mushgm.rules.shadowrun.ranges import Band
from mushgm.rules.shadowrun.sheet import Sheet
from mushgm.rules.shadowrun.weapons import Mode, Weapon
from tests.rules.shadowrun.test_odds import successes

MISS = -1


def duel(ash, guard, dice=None):
    sheets = {
        "ash": Sheet("Ash", ash | {"pool": 30}),
        "guard": Sheet("Guard", guard | {"pool": 30}),
    }
    return Play(Combat(), sheets.__getitem__, dice or GivenDice())


def staged(level, net):
    return min(4, max(0, level + int(net / 2)))


def as_outcomes(chances):
    outcomes = {MISS: chances.miss}
    outcomes |= {int(level): chance for level, chance in chances.target.items()}
    outcomes |= {10 + level: chance for level, chance in chances.attacker.items()}
    return {outcome: chance for outcome, chance in outcomes.items() if chance}


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize("burst", [False, True])
@pytest.mark.parametrize(
    ("skill", "other", "dodge", "body", "armour"),
    [(1, 0, 0, 0, 0), (5, -2, 3, 4, 5), (10, 4, 0, 6, 9), (20, 1, 20, 20, 2)],
)
def test_shots_agree_with_icepool(skill, other, dodge, body, armour, burst):
    play = duel({"smgs": skill}, {"body": body, "ballistic": armour})
    order = Order(
        attacker="ash",
        target="guard",
        weapon=Weapon("smg", "smgs", 7, Level.MODERATE, range_class="smg"),
        distance=Band.MEDIUM,
        mode=Mode.BURST if burst else Mode.SEMI,
        modifiers=(Modifier("other", other),),
    )

    def outcome(hits, dodged, resisted):
        return staged(2 + burst, hits - dodged - resisted) if hits >= max(dodged, 1) else MISS

    oracle = icepool.map(
        outcome,
        successes(skill, 5 + other + 3 * burst),
        successes(dodge, 4 + burst),
        successes(body, 7 + 3 * burst - armour),
    )
    chances = attack_chances(play, attacks.plan(play, order), Answer(dodge=dodge))
    assert as_outcomes(chances) == exact(oracle)


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize(("skill", "theirs", "body"), [(1, 1, 1), (6, 4, 3), (20, 20, 20)])
def test_blows_agree_with_icepool(skill, theirs, body, full):
    play = duel(
        {"edged": skill, "strength": 4, "body": 5, "impact": 1},
        {"unarmed": theirs, "strength": 6, "body": body, "impact": 2},
    )
    axe = Weapon("axe", "edged", 1, Level.SERIOUS, adds_strength=True, reach=1)

    @cache
    def resisted(level, power, net, dice, armour):
        steps = level + net // 2
        rolled = successes(dice, power + max(0, steps - 4) - armour)
        return rolled.map(lambda n: staged(min(steps, 4), -n))

    def outcome(hits, counters, dodged):
        if counters > hits:
            return MISS if full else 10 + resisted(2, 6, counters - hits, 5, 1)
        if not hits or dodged > hits - counters:
            return MISS
        return resisted(3, 5, hits - counters - dodged, body + 2, 2)

    oracle = icepool.map(outcome, successes(skill, 3), successes(theirs, 4), successes(3 * full, 4))
    plan = attacks.plan(play, Order(attacker="ash", target="guard", weapon=axe))
    chances = attack_chances(play, plan, Answer(dodge=3 * full, resist=2, full_defence=full))
    assert as_outcomes(chances) == exact(oracle)


@pytest.mark.parametrize(
    ("range_class", "answer"),
    [
        ("smg", Answer(dodge=2, resist=1)),
        (None, Answer(counter=1)),
        (None, Answer(dodge=1, full_defence=True)),
    ],
)
def test_the_odds_are_those_of_the_attack_as_it_is_played(range_class, answer):
    """At TN 4 a 2 and a 5 are a die's two halves, so each run of them is as likely as another."""
    ratings = {"arms": 3, "unarmed": 2, "strength": 4, "body": 2}
    weapon = Weapon("arm", "arms", 4, Level.LIGHT, range_class=range_class)
    order = Order(attacker="ash", target="guard", weapon=weapon, distance=Band.SHORT)
    outcomes, rolled = Counter(), 8
    for faces in product((2, 5), repeat=rolled):
        play = duel(ratings, ratings, GivenDice(*faces, 5, 5))
        actions.attack(play, order)
        while waiting := play.combat.waits_on:
            actions.answer(play, waiting[0], answer if waiting == ("guard",) else Answer())
        wounds = [each for each in play.happened if isinstance(each, events.Staged)]
        outcome = wounds[0].level + 10 * (wounds[0].who == "ash") if wounds else MISS
        outcomes[outcome] += Fraction(1, 2**rolled)
    play = duel(ratings, ratings)
    assert as_outcomes(attack_chances(play, attacks.plan(play, order), answer)) == outcomes
