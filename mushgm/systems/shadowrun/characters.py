"""Who a command is about: the typist, or for a GM any player or NPC."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import reduce

from attrs import frozen

from mushgm.core.arguments import BadValue
from mushgm.core.call import Call
from mushgm.core.command import require_gm
from mushgm.core.matching import candidates, match, nearby
from mushgm.core.values import Refusal
from mushgm.rules.shadowrun.scene import Character
from mushgm.rules.shadowrun.sheet import ATTRIBUTES, Sheet
from mushgm.text.names import name_key, tidy_name
from mushgm.text.phrases import counted, quoted

from .reading import LONGEST_SKILL, MOST_WORDS, SKILL, VS, attribute_called
from .system import SHADOWRUN, missing, scene_in

SHEET = "shadowrun sheet"

# The house rules roll these at 0 when unset. Any other name that a sheet lacks may be a slip.
_HOUSE_SKILLS = ("athletics", "stealth")
_DICE = re.compile(r"([0-9]{1,99}) ?(?:d6?|dice)?")


@frozen
class Who:
    name: str
    player: str | None = None  # None for an NPC.


def own_sheet(call: Call, player: str) -> Sheet:
    kept = call.world.people.fetch(call.actor.realm, player, SHEET, Sheet)
    return Sheet(call.name(player), kept.ratings if kept else {})


def scene_sheet(call: Call, who: Who) -> Sheet:
    """What the GM has set: all of an NPC's sheet, or changes to a player's."""
    blank = Character(Sheet(who.name), who.player)
    return scene_in(call).sheets.get(blank.key, blank.sheet)


def character(call: Call, who: Who) -> Character:
    if who.player is None:
        return Character(scene_sheet(call, who))
    ratings = own_sheet(call, who.player).ratings | scene_sheet(call, who).ratings
    return Character(Sheet(who.name, ratings), who.player)


def typist(call: Call) -> Who:
    return Who(call.actor.name, call.actor.id)


def is_typist(call: Call, typed: str) -> bool:
    return _key(typed) in ("me", name_key(call.actor.name))


def exactly(call: Call, typed: str) -> Who | None:
    return _exact(typed, _meant(call, typed))


def could_be_named(call: Call, typed: str) -> bool:
    return is_typist(call, typed) or bool(_meant(call, typed))


def named(call: Call, typed: str) -> Character:
    """Rights come before matching, so that no refusal tells a player which NPCs exist."""
    if is_typist(call, typed):
        return character(call, typist(call))
    require_gm(call)
    if not _key(typed):
        raise BadValue("A name is missing.")
    meant = _meant(call, typed)
    if not meant:
        raise Refusal(
            f"No player or NPC here is called {quoted(typed)}. +round/brief lists the NPCs."
            " To make one: +sr/set Guard/body=3"
        )
    names = {who: who.name for who in meant}
    return character(call, _exact(typed, meant) or match(typed.lstrip("* "), names, "character"))


def split_name(text: str) -> tuple[str, str]:
    """The `<name>/` that may start a command, and the rest."""
    name, slash, rest = text.partition("/")
    if slash and any(map(str.isalpha, name)) and "=" not in name and not VS.search(name):
        return name.strip(), rest.strip()
    return "", text.strip()


def acting(call: Call, text: str, words: Collection[str] = ()) -> tuple[Character, str]:
    """Whom the command acts for, and the rest. A command of `words` alone needs no slash."""
    name, rest = split_name(text)
    if words and not name and rest.lower() not in words and call.is_gm and exactly(call, rest):
        name, rest = rest, ""
    return (named(call, name) if name else character(call, typist(call))), rest


def take_part(call: Call, *characters: Character) -> None:
    """A player who rolls in the open in a Shadowrun scene has joined it."""
    scene = call.scene
    if scene is None or scene.system is not SHADOWRUN:
        return
    involved = (*scene.gms, *scene.roster)
    if newcomers := [c.player for c in characters if c.player and c.player not in involved]:
        call.make_room_for(newcomers)
        label = "joined" if newcomers == [call.actor.id] else "added to the roster"
        call.change(SHADOWRUN, reduce(SHADOWRUN.seat, newcomers, scene.state), label)


def read_pool(call: Call, sheet: Sheet | None, text: str) -> tuple[int, str]:
    """The size of a pool, and its description, such as `8 dice (Pistols 6 + 2)`."""
    terms = [term.strip() for term in text.lower().split("+")]
    if len(terms) > MOST_WORDS:
        raise BadValue(f"A pool has at most {MOST_WORDS} parts.")
    parts = [_pool_part(call, sheet, term) for term in terms]
    size = sum(dice for _, dice in parts)
    workings = " + ".join(f"{name.title()} {dice}".strip() for name, dice in parts)
    return size, counted(size, "die", "dice") + ("" if workings == str(size) else f" ({workings})")


def _pool_part(call: Call, sheet: Sheet | None, term: str) -> tuple[str, int]:
    if found := _DICE.fullmatch(term):
        return "", int(found[1])
    if len(term) > LONGEST_SKILL or not SKILL.fullmatch(term):
        raise _not_a_pool(term)
    if sheet is None:
        raise BadValue("The other side has no sheet, so give its dice as a number.")
    known = (*ATTRIBUTES, *sheet.skills, *_HOUSE_SKILLS)
    starts = {name: name.title() for name in known if name.startswith(term)}
    if not starts:
        if term.partition("-")[0] in known:  # One rating less another.
            raise _not_a_pool(term)
        guess = "".join(get_close_matches(term, known, n=1))
        raise missing(call, sheet.name, f"skill called {quoted(term)}", term, guess)
    # INT is Intelligence on every stat block, even beside Interrogation.
    abbreviated = attribute_called(term) if len(term) in (1, 3) else None
    name = abbreviated or match(term, starts, "skill")
    return name, sheet.rating(name)


def _not_a_pool(term: str) -> BadValue:
    wrong = f", not {quoted(term)}" if term else ""
    return BadValue(f'A pool is numbers and names from the sheet, joined by "+"{wrong}.')


def _meant(call: Call, typed: str) -> list[Who]:
    """NPCs come first. As on a MUSH, `*Name` is a player, in case an NPC has the same name."""
    npcs = [] if typed.strip().startswith("*") else [Who(npc.name) for npc in scene_in(call).npcs]
    players = [*nearby(call), *(call.scene.record.cast if call.scene else ())]
    everyone = [*npcs, *(Who(call.name(player), player) for player in players)]
    return candidates(typed.lstrip("* "), {who: who.name for who in everyone})


def _exact(typed: str, meant: list[Who]) -> Who | None:
    return meant[0] if meant and name_key(meant[0].name) == _key(typed) else None


def _key(typed: str) -> str:
    return name_key(tidy_name(typed.lstrip("* ")))
