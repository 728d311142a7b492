"""+sr/set, +sr/sheet and +sr/remove."""

from mushgm.plugin import (
    BadValue,
    Line,
    Refusal,
    Role,
    Topic,
    listed,
    match,
    name_problem,
    quoted,
    tidy_name,
)
from mushgm.rules.shadowrun.scene import Character
from mushgm.rules.shadowrun.sheet import ATTRIBUTES, MAX_RATING, Sheet

from . import characters
from .characters import Who
from .kinds import Shadowrun
from .reading import read_ratings
from .refusals import explained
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
def set_ratings(context: Shadowrun) -> None:
    name, rest = characters.split_name(context.args)
    changes = read_ratings(rest)
    if name and not characters.is_typist(context, name):
        _set_for_scene(context, name, changes)
        return
    sheet = characters.own_sheet(context, context.me).changed(changes)
    context.keep_sheet(sheet)
    context.tell(_described(context, characters.character(context, characters.typist(context))))


@TOPIC.command(
    Role.ANYONE,
    {"+sr/sheet": "Show your sheet.", "+sr/sheet <who>": "As GM, show a player's or an NPC's."},
    example="+sr/sheet Guard",
)
def show_sheet(context: Shadowrun) -> None:
    context.tell(_described(context, characters.named(context, context.args.strip("/ ") or "me")))


@TOPIC.command(
    Role.GM, {"+sr/remove <npc>": "Take an NPC out of the scene."}, example="+sr/remove Guard"
)
def remove_npc(context: Shadowrun) -> None:
    scene = context.state
    npcs = {npc.name: npc for npc in scene.npcs}
    name = match(context.args.strip("/ "), {name: name for name in npcs}, "NPC")
    context.remove_character(npcs[name].key)
    context.tell(f"{name} is removed. +round/undo takes that back.")


def _set_for_scene(context: Shadowrun, typed: str, changes: dict[str, int | None]) -> None:
    context.start_scene()
    context.require_gm()
    scene = context.state
    # Only a whole name will do, or no Guard could be made once there is a Guard Captain.
    known = characters.exactly(context, typed)
    who = known or _new_npc(typed)
    sheet = characters.scene_sheet(context, who).changed(changes)
    context.keep(scene.with_sheet(Character(sheet, who.player)), _SHEET_CHANGE)
    if who.player is None:
        context.add_character(who.name)
    described = _described(
        context, characters.character(context, who), "" if known else ", a new NPC"
    )
    context.tell(described, to={context.me, who.player or context.me})


def _new_npc(typed: str) -> Who:
    name = tidy_name(typed)
    if name.startswith("*"):
        raise Refusal(f"No player here is called {quoted(name[1:])}.")
    if problem := name_problem(name):
        raise BadValue(problem)
    return Who(name)


def _described(context: Shadowrun, character: Character, remark: str = "") -> Line:
    sheet = character.sheet
    attributes = [name for name in ATTRIBUTES if sheet.find(name) is not None]
    groups = (("Attributes", attributes), ("Skills", sheet.skills))
    lines = [f"{label}: {_ratings_text(sheet, names)}" for label, names in groups if names]
    overridden = characters.scene_sheet(context, Who(character.name, character.player)).ratings
    if character.player and overridden:
        lines.append(f"The GM has set {listed(map(str.title, overridden))} for this scene.")
    prefix = "" if character.player == context.me else f"{character.name}/"
    empty = f"Nothing yet. Start with: +sr/set {prefix}body=4 stealth=6"
    return report(f"Sheet for {character.name}{remark}", *(lines or [empty]))


def _ratings_text(sheet: Sheet, names: list[str]) -> str:
    return ", ".join(
        f"{name.title()} {sheet.rating(name)}{'' if name in sheet.ratings else ' (derived)'}"
        for name in names
    )
