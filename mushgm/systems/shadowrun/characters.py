"""Who a command is about: the typist, or for a GM any player or NPC."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from attrs import frozen

from mushgm.plugin import BadValue, Refusal, candidates, counted, match, name_key, quoted, tidy_name
from mushgm.rules.shadowrun.scene import Character
from mushgm.rules.shadowrun.sheet import ATTRIBUTES, Sheet

from .kinds import Shadowrun
from .reading import LONGEST_SKILL, MOST_WORDS, SKILL, VS, attribute_called
from .refusals import missing, scene_in

# The house rules roll these at 0 when unset. Any other name that a sheet lacks may be a slip.
_HOUSE_SKILLS = ("athletics", "stealth")
_DICE = re.compile(r"([0-9]{1,99}) ?(?:d6?|dice)?")


@frozen
class Who:
    name: str
    player: str | None = None  # None for an NPC.


def own_sheet(context: Shadowrun, player: str) -> Sheet:
    kept = context.sheet(player)
    return Sheet(context.name(player), kept.ratings if kept else {})


def scene_sheet(context: Shadowrun, who: Who) -> Sheet:
    """What the GM has set: all of an NPC's sheet, or changes to a player's."""
    blank = Character(Sheet(who.name), who.player)
    return scene_in(context).sheets.get(blank.key, blank.sheet)


def character(context: Shadowrun, who: Who) -> Character:
    if who.player is None:
        return Character(scene_sheet(context, who))
    ratings = own_sheet(context, who.player).ratings | scene_sheet(context, who).ratings
    return Character(Sheet(who.name, ratings), who.player)


def typist(context: Shadowrun) -> Who:
    return Who(context.name(), context.me)


def is_typist(context: Shadowrun, typed: str) -> bool:
    return _key(typed) in ("me", name_key(context.name()))


def exactly(context: Shadowrun, typed: str) -> Who | None:
    return _exact(typed, _meant(context, typed))


def could_be_named(context: Shadowrun, typed: str) -> bool:
    return is_typist(context, typed) or bool(_meant(context, typed))


def named(context: Shadowrun, typed: str) -> Character:
    """Rights come before matching, so that no refusal tells a player which NPCs exist."""
    if is_typist(context, typed):
        return character(context, typist(context))
    context.require_gm()
    if not _key(typed):
        raise BadValue("A name is missing.")
    meant = _meant(context, typed)
    if not meant:
        raise Refusal(
            f"No player or NPC here is called {quoted(typed)}. +round/brief lists the NPCs."
            " To make one: +sr/set Guard/body=3"
        )
    names = {who: who.name for who in meant}
    who = _exact(typed, meant) or match(typed.lstrip("* "), names, "character")
    if who.player:
        context.open_sheet(who.player)
    return character(context, who)


def split_name(text: str) -> tuple[str, str]:
    """The `<name>/` that may start a command, and the rest."""
    name, slash, rest = text.partition("/")
    if slash and any(map(str.isalpha, name)) and "=" not in name and not VS.search(name):
        return name.strip(), rest.strip()
    return "", text.strip()


def acting(context: Shadowrun, text: str, words: Collection[str] = ()) -> tuple[Character, str]:
    """Whom the command acts for, and the rest. A command of `words` alone needs no slash."""
    name, rest = split_name(text)
    if (
        words
        and not name
        and rest.lower() not in words
        and context.is_gm
        and exactly(context, rest)
    ):
        name, rest = rest, ""
    return (named(context, name) if name else character(context, typist(context))), rest


def take_part(context: Shadowrun, *characters: Character) -> None:
    """A player who rolls in the open in a Shadowrun scene has joined it."""
    if context.playing:
        context.join(*(c.player for c in characters if c.player and c.player not in context.roster))


def ids_of(*characters: Character) -> list[str]:
    return [each.player or each.key for each in characters]


def read_pool(context: Shadowrun, sheet: Sheet | None, text: str) -> tuple[int, str]:
    """The size of a pool, and its description, such as `8 dice (Pistols 6 + 2)`."""
    terms = [term.strip() for term in text.lower().split("+")]
    if len(terms) > MOST_WORDS:
        raise BadValue(f"A pool has at most {MOST_WORDS} parts.")
    parts = [_pool_part(context, sheet, term) for term in terms]
    size = sum(dice for _, dice in parts)
    workings = " + ".join(f"{name.title()} {dice}".strip() for name, dice in parts)
    return size, counted(size, "die", "dice") + ("" if workings == str(size) else f" ({workings})")


def _pool_part(context: Shadowrun, sheet: Sheet | None, term: str) -> tuple[str, int]:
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
        raise missing(context, sheet.name, f"skill called {quoted(term)}", term, guess)
    # INT is Intelligence on every stat block, even beside Interrogation.
    abbreviated = attribute_called(term) if len(term) in (1, 3) else None
    name = abbreviated or match(term, starts, "skill")
    return name, sheet.rating(name)


def _not_a_pool(term: str) -> BadValue:
    wrong = f", not {quoted(term)}" if term else ""
    return BadValue(f'A pool is numbers and names from the sheet, joined by "+"{wrong}.')


def _meant(context: Shadowrun, typed: str) -> list[Who]:
    """NPCs come first. As on a MUSH, `*Name` is a player, in case an NPC has the same name."""
    npcs = (
        [] if typed.strip().startswith("*") else [Who(npc.name) for npc in scene_in(context).npcs]
    )
    players = [p for p in (*context.nearby, *context.cast) if p not in context.characters]
    everyone = [*npcs, *(Who(context.name(player), player) for player in players)]
    return candidates(typed.lstrip("* "), {who: who.name for who in everyone})


def _exact(typed: str, meant: list[Who]) -> Who | None:
    return meant[0] if meant and name_key(meant[0].name) == _key(typed) else None


def _key(typed: str) -> str:
    return name_key(tidy_name(typed.lstrip("* ")))
