"""+sr/odds: the chances of a roll, for the typist alone, without rolling it."""

import re
from fractions import Fraction

from mushgm.plugin import Role, Topic, percent
from mushgm.rules.shadowrun import odds
from mushgm.rules.shadowrun.pools import Pool
from mushgm.rules.shadowrun.stealth import CLEAR_LOOK

from .attack_odds import attack_odds
from .characters import split_name
from .jumps import plan_jump
from .kinds import Shadowrun
from .looks import no_roll_text, plan_looks
from .motion import plan_fall
from .reading import VS
from .refusals import explained
from .rolls import plan_test
from .wording import base_damage_text, metres_text, report, successes_text, target_text, wound_text

TOPIC = Topic(
    "sr-odds",
    "Shadowrun: odds",
    """The chances are worked out exactly, with the rule of six, and only you see them. Nothing is
rolled. Add book to a fall to compare the published rule with the house rule.

For a shot or a blow, a GM gets the odds against the target's sheet and usual answer. A player is
not shown another's sheet, and so guesses at it: add body, armour, skill, dodge or counter, each
with a number.""",
)

_SUBJECT = re.compile(r"(?:(?:\+sr)?/)?(fall|spot|jump|shoot|shot|strike|blow)\b ?", re.IGNORECASE)
_WORTH_LISTING = Fraction(1, 100)
_MOST_LISTED = 10


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/odds <pool> vs <tn> <modifiers>": "The exact chances of a success test.",
        "+sr/odds fall <metres> <options>": "The chance of each wound level.",
        "+sr/odds jump <metres> <options>": "The chance of each length, or of the one given.",
        "+sr/odds shoot <shot>": "The chance of each wound level from a shot.",
        "+sr/odds strike <blow>": "The same for a blow, and for the counterattack.",
        "+sr/odds spot <watcher>=<hider> at <metres>": "As GM, the chances of a spot.",
    },
    example="+sr/odds 6 vs 4 dim",
)
@explained
def show_odds(context: Shadowrun) -> None:
    name, rest = ("", context.args) if _SUBJECT.match(context.args) else split_name(context.args)
    subject = None if VS.search(rest) else _SUBJECT.match(rest)
    kind = subject[1].lower() if subject else ""
    text = (f"{name}/" if name else "") + rest[subject.end() if subject else 0 :]
    if kind == "":
        roller, pool, dice = plan_test(context, context.args)
        heading = f"Odds for {roller.name} rolling {dice} vs {target_text(pool.target)}"
        lines = [heading, *_pool_odds(pool)]
    elif kind == "fall":
        lines = _fall_odds(context, text)
    elif kind == "jump":
        lines = _jump_odds(context, text)
    elif kind == "spot":
        lines = _spot_odds(context, text.removeprefix(f"{name}/"))
    else:
        lines = attack_odds(context, text, melee=kind in ("strike", "blow"))
    context.tell(report(*lines))


def _fall_odds(context: Shadowrun, text: str) -> list[str]:
    context.example = "+sr/odds fall 4 grass"
    victim, fall = plan_fall(context, text)
    pools = {"Body": fall.body, "Athletics": fall.athletics}
    return [
        f"Odds for {victim.name} falling {metres_text(fall.metres)}."
        f" Base damage {base_damage_text(fall)}",
        *(_pool_text(rating, pool) for rating, pool in pools.items() if pool and pool.size),
        *(
            f"{wound_text(level, fall.track).capitalize()}: {percent(chance)}"
            for level, chance in odds.wound_chances(fall).items()
            if chance
        ),
    ]


def _spot_odds(context: Shadowrun, text: str) -> list[str]:
    context.require_gm()
    context.example = "+sr/odds spot Guard=Ash at 50 cover camo"
    plan = plan_looks(context, text)
    look, lines = plan.looks[0], list[str]()
    if len(plan.looks) == 1:
        heading = f"Odds for {look.watcher.name} looking for {look.hider.name} at {plan.where}"
        if isinstance(look.plan, Pool):
            return [heading, _pool_text("Intelligence", look.plan), *_pool_odds(look.plan)]
        return [heading, no_roll_text(look.plan)]
    unseen = Fraction(1)
    for look in plan.looks:
        if isinstance(look.plan, Pool):
            chance = odds.success_chances(look.plan)[1] if look.plan.size else Fraction(0)
            terms = _pool_text("Intelligence", look.plan)
        else:
            chance, terms = Fraction(look.plan.value > 0), no_roll_text(look.plan)
        unseen *= 1 - chance
        lines.append(f"{look.watcher.name} for {look.hider.name}, {terms}: {percent(chance)}")
    heading = f"Odds of at least 1 success at {plan.where}"
    return [heading, *lines, f"From any of them: {percent(1 - unseen)}"]


def _jump_odds(context: Shadowrun, text: str) -> list[str]:
    context.example = "+sr/odds jump 5"
    plan = plan_jump(context, text)
    chances = odds.length_chances(plan.jump, plan.athletics)
    reached = {plan.measure(length): chance for length, chance in chances.items()}
    if plan.wanted:
        enough = max((chance for at, chance in reached.items() if at >= plan.wanted), default=0)
        reached = {plan.wanted: Fraction(enough)}
    shown = list(reached.items())[:: len(reached) // _MOST_LISTED + 1]
    way = "high" if plan.high else "long"
    return [
        f"Odds for {plan.jumper.name} jumping{plan.manner}",
        _pool_text("Athletics", plan.athletics),
        *(f"At least {metres_text(at)} {way}: {percent(chance)}" for at, chance in shown),
    ]


def _pool_text(rating: str, pool: Pool) -> str:
    return f"{rating} {pool.size} vs {target_text(pool.target)}"


def _pool_odds(pool: Pool) -> list[str]:
    if pool.size == 0:
        return ["With no dice there can be no success."]
    chances = odds.success_chances(pool)
    few, many = range(pool.size + 1)[1 : CLEAR_LOOK + 1], range(CLEAR_LOOK + 1, pool.size + 1)
    in_doubt = [n for n in many if _WORTH_LISTING <= chances[n] <= 1 - _WORTH_LISTING]
    shown = (*few, *in_doubt[:: len(in_doubt) // _MOST_LISTED + 1])
    mean, fumble = float(odds.mean_successes(pool)), percent(odds.fumble_chance(pool))
    return [
        *(f"At least {successes_text(n)}: {percent(chances[n])}" for n in shown),
        f"On average {mean:.2f} successes. Fumble: {fumble}",
    ]
