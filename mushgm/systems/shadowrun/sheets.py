"""+sr/set, +sr/sheet and +sr/remove."""

from mushgm.core.arguments import BadValue
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic, require_gm
from mushgm.core.matching import match
from mushgm.core.values import Refusal
from mushgm.rules.shadowrun.scene import Character
from mushgm.rules.shadowrun.sheet import ATTRIBUTES, MAX_RATING, Sheet
from mushgm.text.messages import Kind, Line
from mushgm.text.names import name_problem, tidy_name
from mushgm.text.phrases import listed, quoted

from . import characters
from .characters import Who
from .reading import read_ratings
from .system import SHADOWRUN, explained
from .wording import report

_SHEET_CHANGE = "changed a sheet"  # The room may see this, and NPCs are secret.

TOPIC = Topic(
    "sr-sheets",
    "Shadowrun: sheets",
    f"""A sheet holds {listed(map(str.title, ATTRIBUTES))}, and any one-word skills, each from 0 to
{MAX_RATING}. The start of an attribute's name will do. Unless it is set, Reaction is half of
Quickness plus Intelligence. Your sheet is private, and lasts from scene to scene. An NPC lasts
for its scene.""",
)


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/set <name>=<rating> ...": "Set your attributes and skills. No rating takes one off.",
        "+sr/set <who>/<name>=<rating> ...": "As GM, make or change an NPC, or change a player"
        " for this scene.",
    },
    example="+sr/set body=4 stealth=6",
)
@explained
def set_ratings(call: Call) -> None:
    name, rest = characters.split_name(call.args)
    changes = read_ratings(rest)
    if name and not characters.is_typist(call, name):
        _set_for_scene(call, name, changes)
        return
    sheet = characters.own_sheet(call, call.actor.id).changed(changes)
    call.world.people.keep(call.actor.realm, call.actor.id, characters.SHEET, sheet)
    call.tell(_described(call, characters.character(call, characters.typist(call))))


@TOPIC.command(
    Role.ANYONE,
    {"+sr/sheet": "Show your sheet.", "+sr/sheet <who>": "As GM, show a player's or an NPC's."},
    example="+sr/sheet Guard",
)
def show_sheet(call: Call) -> None:
    call.tell(_described(call, characters.named(call, call.args.strip("/ ") or "me")))


@TOPIC.command(
    Role.GM, {"+sr/remove <npc>": "Take an NPC out of the scene."}, example="+sr/remove Guard"
)
def remove_npc(call: Call) -> None:
    scene = call.state(SHADOWRUN)
    npcs = {npc.name: npc for npc in scene.npcs}
    name = match(call.args.strip("/ "), {name: name for name in npcs}, "NPC")
    call.change(SHADOWRUN, scene.without(npcs[name]), _SHEET_CHANGE)
    call.tell(f"{name} is removed. +round/undo takes that back.")


def _set_for_scene(call: Call, typed: str, changes: dict[str, int | None]) -> None:
    call.open_scene()
    require_gm(call)
    scene = call.state(SHADOWRUN)
    # Only a whole name will do, or no Guard could be made once there is a Guard Captain.
    known = characters.exactly(call, typed)
    who = known or _new_npc(typed)
    sheet = characters.scene_sheet(call, who).changed(changes)
    call.change(SHADOWRUN, scene.with_sheet(Character(sheet, who.player)), _SHEET_CHANGE)
    described = _described(call, characters.character(call, who), "" if known else ", a new NPC")
    call.tell(described, to={call.actor.id, who.player or call.actor.id})


def _new_npc(typed: str) -> Who:
    name = tidy_name(typed)
    if name.startswith("*"):
        raise Refusal(f"No player here is called {quoted(name[1:])}.")
    if problem := name_problem(name):
        raise BadValue(problem)
    return Who(name)


def _described(call: Call, character: Character, remark: str = "") -> Line:
    sheet = character.sheet
    attributes = [name for name in ATTRIBUTES if sheet.find(name) is not None]
    groups = (("Attributes", attributes), ("Skills", sheet.skills))
    lines = [f"{label}: {_ratings_text(sheet, names)}" for label, names in groups if names]
    overridden = characters.scene_sheet(call, Who(character.name, character.player)).ratings
    if character.player and overridden:
        lines.append(f"The GM has set {listed(map(str.title, overridden))} for this scene.")
    prefix = "" if character.player == call.actor.id else f"{character.name}/"
    empty = f"Nothing yet. Start with: +sr/set {prefix}body=4 stealth=6"
    return report(f"Sheet for {character.name}{remark}", *(lines or [empty]), kind=Kind.NOTE)


def _ratings_text(sheet: Sheet, names: list[str]) -> str:
    return ", ".join(
        f"{name.title()} {sheet.rating(name)}{'' if name in sheet.ratings else ' (derived)'}"
        for name in names
    )
