"""The exact chance of each wound that a shot or a blow may leave."""

from collections import Counter
from fractions import Fraction

import attrs

from mushgm.rules.shadowrun import defences
from mushgm.rules.shadowrun.attacks import Plan
from mushgm.rules.shadowrun.combat import Answer
from mushgm.rules.shadowrun.damage import Level, stage
from mushgm.rules.shadowrun.odds import ways
from mushgm.rules.shadowrun.play import Play
from mushgm.rules.shadowrun.pools import Pool
from mushgm.rules.shadowrun.weapons import Damage

_NO_DICE = Pool(0)


@attrs.frozen
class Chances:
    """Together these make 1. A hit that is resisted away is `Level.NONE`."""

    miss: Fraction
    target: dict[Level, Fraction]
    attacker: dict[Level, Fraction]  # From a counterattack, resisted with Body alone.


def attack_chances(play: Play, plan: Plan, answer: Answer) -> Chances:
    attack = plan.attack
    dodge = Pool(answer.dodge, defences.dodge_target(play, attack))
    counter = _NO_DICE
    if attack.melee and not attack.unopposed:
        dice = defences.guard(play, attack, answer)[1].dice + answer.counter
        counter = Pool(dice, defences.counter_target(play, attack, answer))

    won, lost = Counter[int](), Counter[int]()
    hitting, countering, dodging = ways(plan.pool), ways(counter), ways(dodge)
    for hits, hit_ways in enumerate(hitting):
        for counters, counter_ways in enumerate(countering):
            if counters > hits:
                lost[counters - hits] += hit_ways * counter_ways
            elif hits:
                won[hits - counters] += hit_ways * counter_ways
    landed = Counter[int]()
    for net, net_ways in won.items():
        for dodged, dodge_ways in enumerate(dodging[: net + 1]):
            landed[net - dodged] += net_ways * dodge_ways

    contests = sum(hitting) * sum(countering)
    target = _levels(play, attack.target, attack.damage, landed, answer.resist, attack.melee)
    target = {level: each / (contests * sum(dodging)) for level, each in target.items()}
    if not attack.melee or defences.only_blocks(play, attack, answer):
        lost.clear()
    back = defences.counter_damage(play, attack, answer)
    attacker = _levels(play, plan.order.attacker, back, lost, 0, melee=True)
    attacker = {level: each / contests for level, each in attacker.items()}
    return Chances(Fraction(1) - sum(target.values()) - sum(attacker.values()), target, attacker)


def _levels(
    play: Play, key: str, damage: Damage, nets: Counter[int], pool: int, melee: bool
) -> dict[Level, Fraction]:
    """Share the weight of each net among the levels at which resistance may leave it."""
    by_pool: dict[Pool, Counter[tuple[Level, int]]] = {}
    for net, weight in nets.items():
        dealt, lead = (damage.raised(net), 0) if melee else (damage, net)
        resisting = Pool(play.rating(key, "body") + pool, defences.resist_target(play, key, dealt))
        by_pool.setdefault(resisting, Counter())[dealt.level, lead] += weight
    levels = dict.fromkeys(Level, Fraction(0))
    for resisting, starts in by_pool.items():
        resisted, weights = ways(resisting), Counter[Level]()
        for (level, lead), weight in starts.items():
            ends = Counter[Level]()
            for successes, resist_ways in enumerate(resisted):
                ends[stage(level, lead - successes)] += resist_ways
            weights.update({end: weight * each for end, each in ends.items()})
        for level, weight in weights.items():
            levels[level] += Fraction(weight, sum(resisted))
    return levels
