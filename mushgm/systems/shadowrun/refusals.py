"""The words for why the Shadowrun rules would not do something."""

from collections.abc import Callable
from functools import wraps

from mushgm.plugin import BadValue, Refusal
from mushgm.rules.shadowrun import refusals
from mushgm.rules.shadowrun.falling import MAX_FALL
from mushgm.rules.shadowrun.modifiers import GROUP_OF
from mushgm.rules.shadowrun.pools import MAX_POOL
from mushgm.rules.shadowrun.scene import MAX_NPCS, Situation
from mushgm.rules.shadowrun.sheet import MAX_SKILLS

from .kinds import Shadowrun


def scene_in(context: Shadowrun) -> Situation:
    """The room's Shadowrun scene or else a blank one, for commands that work anywhere."""
    return context.state if context.playing else Situation()


def explained(handler: Callable[[Shadowrun], None]) -> Callable[[Shadowrun], None]:
    """Put the rules' refusals into words."""

    @wraps(handler)
    def run(context: Shadowrun) -> None:
        try:
            handler(context)
        except refusals.Refused as refused:
            raise _explain(refused, context) from None

    return run


def _explain(refused: refusals.Refused, context: Shadowrun) -> Exception:
    match refused:
        case refusals.MissingAttribute(name, attribute):
            derived = ", nor Quickness and Intelligence to derive it from"
            lack = attribute.title() + (derived if attribute == "reaction" else "")
            return missing(context, name, lack, attribute)
        case refusals.PoolTooLarge():
            return BadValue(f"A pool is at most {MAX_POOL} dice.")
        case refusals.ImpossibleFall():
            return BadValue(f"A fall is more than 0 and at most {MAX_FALL} metres.")
        case refusals.SameGroup(first, second) if first == second:
            return BadValue(f'"{first}" is given twice.')
        case refusals.SameGroup(first, second):
            return BadValue(f"Use one {GROUP_OF[first]} word, not both {first} and {second}.")
        case refusals.ImpossibleActions():
            return BadValue("Give complex, or melee, or one or two of start, mid and end.")
        case refusals.NoTerrain():
            return Refusal("A spot needs the place's range class. Set it with: +sr/terrain shotgun")
        case refusals.SheetFull():
            return Refusal(f"A sheet holds {MAX_SKILLS} skills. To take one off: +sr/set biking=")
        case refusals.TooManyNpcs():
            return Refusal(f"A scene holds {MAX_NPCS} NPCs. +sr/remove makes room.")
    return refused


def missing(context: Shadowrun, name: str, lack: str, rating: str, guess: str = "") -> Refusal:
    mine = name == context.name()
    who, prefix = ("You have", "") if mine else (f"{name} has", f"{name}/")
    advice = f"Did you mean {guess}? If not, set" if guess else "Set"
    return Refusal(f"{who} no {lack}. {advice} it with: +sr/set {prefix}{rating}=4")
