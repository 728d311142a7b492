"""The dice with which an attack is met, and the answer of someone who does not choose one."""

import attrs

from mushgm.rules.shadowrun.attacks import (
    Skill,
    guard_skill,
    reach_modifiers,
    reach_of,
    ready_weapon,
)
from mushgm.rules.shadowrun.combat import Answer, Attack
from mushgm.rules.shadowrun.play import Play
from mushgm.rules.shadowrun.pools import Modifier, Target
from mushgm.rules.shadowrun.weapons import BURST_ROUNDS, Damage, Weapon, blow_damage


def is_surprised(play: Play, attack: Attack, key: str) -> bool:
    return key == attack.target and attack.attacker in play.combat.condition(key).beaten_by


def pool_against(play: Play, attack: Attack, key: str) -> int:
    helpless = (attack.unopposed and key == attack.target) or not play.combat.health(key).conscious
    return 0 if helpless or is_surprised(play, attack, key) else play.pool_left(key)


def guard(play: Play, attack: Attack, answer: Answer) -> tuple[Weapon, Skill]:
    sheet = play.sheet(attack.target)
    weapon = answer.weapon or ready_weapon(sheet)
    return weapon, guard_skill(sheet, weapon)


def only_blocks(play: Play, attack: Attack, answer: Answer) -> bool:
    return answer.full_defence or is_surprised(play, attack, attack.target)


def counter_target(play: Play, attack: Attack, answer: Answer) -> Target:
    weapon, skill = guard(play, attack, answer)
    reach = reach_modifiers(reach_of(play.sheet(attack.target), weapon), attack.reach)
    wounds = play.combat.health(attack.target).modifiers
    return Target(modifiers=(*reach, *skill.modifiers, *attack.defence, *wounds))


def counter_damage(play: Play, attack: Attack, answer: Answer) -> Damage:
    return blow_damage(guard(play, attack, answer)[0], play.rating(attack.target, "strength"))


def dodge_target(play: Play, attack: Attack) -> Target:
    bursts = attack.rounds // BURST_ROUNDS
    rounds = (Modifier("rounds", bursts),) if bursts else ()
    wounds = play.combat.health(attack.target).modifiers
    return Target(modifiers=(*rounds, *attack.defence, *wounds))


def resist_target(play: Play, key: str, damage: Damage) -> Target:
    """Wounds play no part."""
    armour = play.rating(key, damage.armour) // (2 if damage.piercing else 1)
    name = f"half {damage.armour}" if damage.piercing else damage.armour
    return Target(damage.power, (Modifier(name, -armour),) if armour else (), "power")


def usual_answer(play: Play, attack: Attack, key: str) -> Answer:
    """Half of the pool that is left, rounded up, goes on each roll that is worth it."""
    left = pool_against(play, attack, key)
    if attack.melee and key == attack.target:
        answer = Answer(counter=min(_half(left), guard(play, attack, Answer())[1].most_pool))
        return attrs.evolve(answer, resist=_half(left - answer.counter))
    if not attack.melee and attack.attacker:
        resisting = resist_target(play, key, attack.damage)
        if dodge_target(play, attack).tn <= resisting.tn:
            return Answer(dodge=_half(left))
    return Answer(resist=_half(left))


def _half(dice: int) -> int:
    return (dice + 1) // 2
