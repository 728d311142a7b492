"""+pstats: pilot stats and the modifiers that come of them."""

import re

from attrs import evolve

from mushgm.core.arguments import BadValue, number
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic, require_gm
from mushgm.core.matching import anyone, nearby, person_among
from mushgm.core.values import Refusal
from mushgm.rules.onfoot.state import Player
from mushgm.rules.onfoot.stats import BEST_MODIFIER, Ranking, Sheet, Stat, modifier_of, rank
from mushgm.systems.onfoot import words
from mushgm.systems.onfoot.board import is_blank
from mushgm.systems.onfoot.bout import Bout, fight_in, ranking_in_force
from mushgm.systems.onfoot.sheets import HIGHEST_PILOT_STAT, keep_sheet, modifiers_text, sheet_of
from mushgm.text.messages import Heading, Table
from mushgm.text.phrases import listed, quoted

TOPIC = Topic(
    "sheets",
    "Sheets",
    """You have four stats, and give out +3, +2, +1 and +0 among them. The quick way is to enter
your pilot stats, and the highest gets +3. You may choose any other order instead.

Your modifiers are fixed for a scene at your first counted roll. A later change applies from the
next scene, unless the GM makes it.""",
)

_USES = {
    Stat.TAR: "shooting; defence against melee",
    Stat.PIL: "close combat; athletics",
    Stat.INT: "wits and knowledge; defence against ranged",
    Stat.SKL: "force; locks and fine handiwork",
}
_STAT_AND_VALUE = re.compile(r"[,;/ ]*([a-z]+) ?[=:]? ?([-+]?[^ ,;/a-z=:]+)[,;/ ]*", re.IGNORECASE)


@TOPIC.command(
    Role.ANYONE,
    {"+pstats": "Your stats, modifiers and HP.", "+pstats <name>": "Someone else's."},
    example="+pstats Ann",
)
def show_sheet(call: Call) -> None:
    person = anyone(call, call.args) if call.args else call.actor.id
    sheet = sheet_of(call.world, call.actor.realm, person)
    fight = fight_in(call)
    player = fight.player(person) if fight else None
    ranking = ranking_in_force(call, person)
    if ranking:
        pilot = sheet.pilot if sheet else {}
        rows = tuple(
            (
                f"{name} ({stat})",
                str(pilot.get(stat, "")),
                f"{modifier_of(ranking, stat):+}",
                _USES[stat],
            )
            for stat, name in words.STAT_NAMES.items()
        )
        call.tell(
            Heading(call.name(person)), Table(("Stat", "Pilot", "Modifier", "Used for"), rows)
        )
        if sheet and sheet.ranking != ranking:
            call.tell(f"Those are for this scene. After it: {modifiers_text(sheet.ranking)}.")
    elif person == call.actor.id:
        call.tell("You have no sheet yet. Make one with: +pstats/set TAR=55 PIL=40 INT=70 SKL=85")
    else:
        call.tell(f"{call.name(person)} has no sheet yet.")
    if fight and player and player.seated and not is_blank(fight):
        call.tell(f"HP in this scene: {player.hp}/{fight.full_hp}.")


@TOPIC.command(
    Role.ANYONE,
    {"+pstats/set <stat>=<value> ...": "Store some or all, and derive your modifiers."},
    example="+pstats/set TAR=55 PIL=40 INT=70 SKL=85",
)
def set_pilot_stats(call: Call) -> None:
    typed = _values(call.args, "A pilot stat", HIGHEST_PILOT_STAT)
    old = sheet_of(call.world, call.actor.realm, call.actor.id)
    pilot = {stat: value for stat, value in (old.pilot if old else {}).items() if stat not in typed}
    pilot |= typed
    _keep(call, Sheet(rank(pilot), pilot))
    if old and old.chosen and old.ranking != rank(pilot):
        order = " ".join(old.ranking)
        call.tell(f"That replaces the order that you chose. To have it back: +pstats/mods {order}")
    if missing := [stat for stat in Stat if stat not in pilot]:
        call.tell(f"Until you set {listed(missing)}, unset stats rank last.")
    if len(set(pilot.values())) < len(pilot):
        order = " ".join(rank(pilot))
        call.tell(f"Equal stats rank in the order typed. To choose otherwise: +pstats/mods {order}")


@TOPIC.command(
    Role.ANYONE,
    {
        "+pstats/mods <four stats>": "Give them +3, +2, +1 and +0, in that order.",
        "+pstats/mods <stat>=<modifier> ...": "The same, as in TAR=2 PIL=0 INT=1 SKL=3.",
        "+pstats/mods <player>=<four stats>": "As GM, set a player's modifiers for this scene.",
    },
    example="+pstats/mods SKL TAR INT PIL",
)
def choose_modifiers(call: Call) -> None:
    target, sign, rest = call.args.partition("=")
    if sign and rest.strip()[:1].isalpha():
        _set_for_scene(Bout(call), target, _ranking(rest))
        return
    ranking = _ranking(call.args)
    old = sheet_of(call.world, call.actor.realm, call.actor.id)
    _keep(call, Sheet(ranking, old.pilot if old else {}, chosen=True))


def _keep(call: Call, sheet: Sheet) -> None:
    keep_sheet(call, call.actor.id, sheet)
    call.tell(f"Your modifiers are {modifiers_text(sheet.ranking)}.")
    fight = fight_in(call)
    player = fight.player(call.actor.id) if fight else None
    if player and player.ranking not in (None, sheet.ranking):
        call.tell("They apply from your next scene, unless the GM sets them for this one.")


def _set_for_scene(bout: Bout, typed: str, ranking: Ranking) -> None:
    call = bout.call
    require_gm(call)
    person = person_among(call, typed, nearby(call), "player here")
    name = call.name(person)
    if person in call.the_scene().gms:
        raise Refusal(f"{name} is a GM, and a GM is not in the party.")
    player = bout.fight.player(person) or Player(person, bout.fight.full_hp, seated=False)
    bout.keep(bout.fight.with_player(evolve(player, ranking=ranking)), f"set {name}'s modifiers")
    call.announce(f"{name}'s modifiers for this scene are {modifiers_text(ranking)}.")


def _ranking(text: str) -> Ranking:
    if any(character.isdigit() for character in text):
        modifiers = _values(text, "A modifier", BEST_MODIFIER)
        if sorted(modifiers.values()) != list(range(len(Stat))):
            raise BadValue("Give out +3, +2, +1 and +0, one to each stat.")
        return rank(modifiers)
    ranking = tuple(map(words.stat, re.findall(r"[^ ,;/>]+", text)))
    if sorted(ranking) != sorted(Stat):
        raise BadValue("Name all four stats once each, best first.")
    return ranking


def _values(text: str, what: str, highest: int) -> dict[Stat, int]:
    values: dict[Stat, int] = {}
    position = 0
    while position < len(text):
        found = _STAT_AND_VALUE.match(text, position)
        if found is None:
            raise BadValue(f"{quoted(text[position:])} is not a stat with its number.")
        stat = words.stat(found[1])
        if stat in values:
            raise BadValue(f"{stat} is given twice.")
        values[stat], position = number(found[2], what, 0, highest), found.end()
    return values
