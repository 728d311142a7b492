"""+sr/odds: the chances of a roll, for the typist alone, without rolling it."""

import re
from fractions import Fraction

from mushgm.plugin import Role, Topic, percent
from mushgm.rules.shadowrun import odds
from mushgm.rules.shadowrun.pools import Pool
from mushgm.rules.shadowrun.stealth import CLEAR_LOOK

from .characters import split_name
from .kinds import Shadowrun
from .motion import plan_fall
from .reading import VS
from .refusals import explained
from .rolls import plan_test
from .stealth import no_roll_text, plan_look
from .wording import base_damage_text, metres_text, report, successes_text, target_text, wound_text

TOPIC = Topic(
    "sr-odds",
    "Shadowrun: odds",
    """The chances are worked out exactly, with the rule of six, and only you see them. Nothing is
rolled. Add book to a fall to compare the published rule with the house rule.""",
)

_SUBJECT = re.compile(r"(?:(?:\+sr)?/)?(fall|spot)\b ?", re.IGNORECASE)
_WORTH_LISTING = Fraction(1, 100)
_MOST_LISTED = 10


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/odds <pool> vs <tn> <modifiers>": "The exact chances of a success test.",
        "+sr/odds fall <metres> <options>": "The chance of each wound level.",
        "+sr/odds spot <watcher>=<hider> at <metres>": "As GM, the chances of a spot.",
    },
    example="+sr/odds 6 vs 4 dim",
)
@explained
def show_odds(context: Shadowrun) -> None:
    name, rest = ("", context.args) if _SUBJECT.match(context.args) else split_name(context.args)
    subject = None if VS.search(rest) else _SUBJECT.match(rest)
    if subject is None:
        roller, pool, description = plan_test(context, context.args)
        lines = [f"Odds for {roller.name} rolling {description}", *_pool_odds(pool)]
    elif subject[1].lower() == "fall":
        lines = _fall_odds(context, (f"{name}/" if name else "") + rest[subject.end() :])
    else:
        lines = _spot_odds(context, rest[subject.end() :])
    context.tell(report(*lines))


def _fall_odds(context: Shadowrun, text: str) -> list[str]:
    context.example = "+sr/odds fall 4 grass"
    victim, fall = plan_fall(context, text)
    pools = {"Body": fall.body, "Athletics": fall.athletics}
    return [
        f"Odds for {victim.name} falling {metres_text(fall.metres)}. {base_damage_text(fall)}",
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
    look = plan_look(context, text)
    heading = f"Odds for {look.watcher.name} looking for {look.hider.name} at {look.where}"
    if isinstance(look.plan, Pool):
        return [heading, _pool_text("Intelligence", look.plan), *_pool_odds(look.plan)]
    return [heading, no_roll_text(look.plan)]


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
