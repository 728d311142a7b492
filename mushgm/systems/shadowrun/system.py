"""Shadowrun as one of the game's rule systems: its board, and the words for its refusals."""

from functools import wraps

from attrs import evolve

from mushgm.core.arguments import BadValue
from mushgm.core.board import Board
from mushgm.core.call import Call, Handler
from mushgm.core.scene import System
from mushgm.core.values import Refusal
from mushgm.core.viewing import SceneReader
from mushgm.rules.shadowrun import refusals
from mushgm.rules.shadowrun.falling import MAX_FALL
from mushgm.rules.shadowrun.modifiers import GROUP_OF
from mushgm.rules.shadowrun.pools import MAX_POOL
from mushgm.rules.shadowrun.scene import MAX_NPCS, Hiding, Reveal, Situation
from mushgm.rules.shadowrun.sheet import MAX_SKILLS
from mushgm.text.phrases import listed

from .wording import successes_text

_REVEALS = {Reveal.ALARM: "is revealed", Reveal.ALL: "is revealed to all"}


def _board(view: SceneReader, scene: Situation) -> Board:
    terrain = [f"Terrain: {scene.terrain} ranges."] if scene.terrain else []
    brief = _brief(view, scene) if view.sees_secrets else []
    return evolve(view.bare_board(), notes=("Shadowrun rules.", *terrain), brief=tuple(brief))


def _brief(view: SceneReader, scene: Situation) -> list[str]:
    def name(key: str) -> str:
        kind, _, player = key.partition(":")
        return view.name(player) if kind == "player" else scene.sheets[key].name

    lines = [f"NPCs: {listed(npc.name for npc in scene.npcs)}."] if scene.npcs else []
    for hider, hiding in scene.hiders.items():
        lines.append(f"{name(hider)} {_standing(hiding)}.")
        for watcher, best in hiding.spotted_by.items():
            lines.append(f"  Best look by {name(watcher)}: {successes_text(best)}.")
    return lines


def _standing(hiding: Hiding) -> str:
    if hiding.reveal:
        return _REVEALS[hiding.reveal]
    if hiding.sneak is None:
        return "has not rolled Stealth"
    score = hiding.sneak.score
    return (
        f"sneaks with {f'TN {score}, by the book' if hiding.sneak.book else successes_text(score)}"
    )


SHADOWRUN = System(
    name="shadowrun",
    title="Shadowrun",
    state_type=Situation,
    is_blank=lambda scene: scene == Situation(scene.roster),
    roster=lambda scene: scene.roster,
    seat=lambda scene, player: evolve(scene, roster=tuple(dict.fromkeys((*scene.roster, player)))),
    unseat=lambda scene, player: evolve(
        scene, roster=tuple(p for p in scene.roster if p != player)
    ),
    board=_board,
)


def scene_in(call: Call) -> Situation:
    """The room's Shadowrun scene or else a blank one, for commands that work anywhere."""
    return call.scene.state if call.scene and call.scene.system is SHADOWRUN else Situation()


def explained(handler: Handler) -> Handler:
    """Put the rules' refusals into words."""

    @wraps(handler)
    def run(call: Call) -> None:
        try:
            handler(call)
        except refusals.Refused as refused:
            raise _explain(refused, call) from None

    return run


def _explain(refused: refusals.Refused, call: Call) -> Exception:
    match refused:
        case refusals.MissingAttribute(name, attribute):
            derived = ", nor Quickness and Intelligence to derive it from"
            lack = attribute.title() + (derived if attribute == "reaction" else "")
            return missing(call, name, lack, attribute)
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


def missing(call: Call, name: str, lack: str, rating: str, guess: str = "") -> Refusal:
    mine = name == call.actor.name
    who, prefix = ("You have", "") if mine else (f"{name} has", f"{name}/")
    advice = f"Did you mean {guess}? If not, set" if guess else "Set"
    return Refusal(f"{who} no {lack}. {advice} it with: +sr/set {prefix}{rating}=4")
