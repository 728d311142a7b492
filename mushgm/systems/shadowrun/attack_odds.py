"""+sr/odds for a shot or a blow."""

from attrs import evolve

from mushgm.plugin import percent
from mushgm.rules.shadowrun import attacks, defences
from mushgm.rules.shadowrun.attack_odds import attack_chances
from mushgm.rules.shadowrun.attacks import Plan
from mushgm.rules.shadowrun.combat import Answer
from mushgm.rules.shadowrun.play import Play
from mushgm.rules.shadowrun.sheet import MAX_RATING, Sheet

from .characters import character, is_known, named, runs, scene_in, split_name
from .kinds import Shadowrun
from .orders import Asked, no_such_target, read_attack
from .playing import fighter, play_seen_by
from .prompts import answer_words
from .wording import damage_text, dice_of, range_text, target_text, wound_text

_GUESSES = dict.fromkeys(("body", "armour", "armor", "skill", "dodge", "counter"), (0, MAX_RATING))
_ORDINARY = Sheet("", {"body": 3, "strength": 3, "unarmed": 3})


def attack_odds(context: Shadowrun, text: str, *, melee: bool) -> list[str]:
    command = f"+sr/odds {'strike' if melee else 'shoot'}"
    context.example = f"{command} Guard{' at 50' * (not melee)} body 4 armour 3"
    name, rest = split_name(text)
    attacker, rest = (named(context, name), rest) if name else fighter(context, text, (), command)
    asked = read_attack(context, attacker, rest, melee=melee, more=_GUESSES)
    key = asked.order.target
    if context.is_gm and asked.name and not key:
        raise no_such_target(context, attacker.key, asked.name)
    sees_sheet = bool(key) and runs(context, key)
    if sees_sheet and key not in context.characters and context.is_gm:
        context.open_sheet(key)
    if key in context.characters and not (sees_sheet or is_known(context, key)):
        key = ""  # The answer must be the same whether or not there is such an NPC.
    foe = _guessed(character(context, key).sheet if sees_sheet else _ORDINARY, asked)
    play = evolve(play_seen_by(context), sheet={attacker.key: attacker.sheet, key: foe}.__getitem__)
    if not scene_in(context).combat.fight:
        play.refresh_pools()
    plan = attacks.plan(play, evolve(asked.order, target=key))
    foe.rating("body")
    answer = Answer(asked.values.get("dodge", 0), asked.values.get("counter", 0))
    if sees_sheet and not asked.values.keys() & {"dodge", "counter"}:
        answer = defences.usual_answer(play, plan.attack, key)
    elif plan.attack.unopposed:
        answer = Answer()
    answer = evolve(answer, dodge=0) if melee else evolve(answer, counter=0)
    target = context.name(key) if key else asked.name or "the target"
    guess = (
        []
        if sees_sheet
        else ["The target's ratings are a guess. To change them, add: body 5 armour 4"]
    )
    return [*_terms(play, plan, answer, target), *_chances(play, plan, answer), *guess]


def _guessed(sheet: Sheet, asked: Asked) -> Sheet:
    given = asked.values
    armour = given.get("armour", given.get("armor"))
    guesses = {"body": given.get("body"), "ballistic": armour, "impact": armour}
    if "skill" in given:
        sheet, guesses["unarmed"] = evolve(sheet, weapons={}), given["skill"]
    ratings = {name: rating for name, rating in guesses.items() if rating is not None}
    return evolve(sheet, ratings=sheet.ratings | ratings)


def _terms(play: Play, plan: Plan, answer: Answer, target: str) -> list[str]:
    order, attack = plan.order, plan.attack
    deed = "striking" if attack.melee else "shooting"
    where = "" if order.distance is None else f" at {range_text(order.distance)}"
    armour = attack.damage.armour
    foe = [f"{name.title()} {play.rating(order.target, name)}" for name in ("body", armour)]
    if attack.melee and not attack.unopposed:
        skill = defences.guard(play, attack, answer)[1]
        foe.append(f"{skill.name.title()} {skill.dice}")
    dice = dice_of(plan.skill.name, plan.pool.size, order.pool)
    return [
        f"Odds for {play.sheet(order.attacker).name} {deed} at {target} with {order.weapon.name}"
        f"{where}. Damage {damage_text(attack.damage)}",
        f"{dice} vs {target_text(plan.pool.target)}",
        f"Against {', '.join(foe)}, with {answer_words(answer) or 'no pool dice'}",
    ]


def _chances(play: Play, plan: Plan, answer: Answer) -> list[str]:
    chances, track = attack_chances(play, plan, answer), plan.attack.damage.track
    back = defences.counter_damage(play, plan.attack, answer).track
    rows = [
        ("No hit", chances.miss),
        *((wound_text(level, track).capitalize(), each) for level, each in chances.target.items()),
        *((f"Hit back, {wound_text(level, back)}", p) for level, p in chances.attacker.items()),
    ]
    return [f"{label}: {percent(chance)}" for label, chance in rows if chance]
