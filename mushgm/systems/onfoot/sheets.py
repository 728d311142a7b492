"""Players' stored pilot stats and modifiers."""

import re
from functools import partial

from mushgm.core.call import Call
from mushgm.core.values import HostStats
from mushgm.core.world import World
from mushgm.rules.onfoot.stats import Ranking, Sheet, Sheets, Stat, modifier_of, rank

from .words import STATS

HIGHEST_PILOT_STAT = 9_999

_SHEET = "onfoot sheet"
_HOST_VALUE = re.compile(r"[0-9]{1,4}")


def sheet_of(world: World, realm: str, person: str) -> Sheet | None:
    return world.people.fetch(realm, person, _SHEET, Sheet)


def keep_sheet(call: Call, person: str, sheet: Sheet) -> None:
    call.world.people.keep(call.actor.realm, person, _SHEET, sheet)


def sheets_in(world: World, realm: str) -> Sheets:
    return partial(_ranking_of, world, realm)


def modifiers_text(ranking: Ranking) -> str:
    return ", ".join(f"{stat} {modifier_of(ranking, stat):+}" for stat in ranking)


def adopt_host_stats(call: Call, stats: HostStats) -> None:
    """Take pilot stats from a host's attributes. Whatever is not a plain number is passed over."""
    for person, values in stats.items():
        pilot: dict[Stat, int] = {
            STATS[name.strip().lower()]: int(value)
            for name, value in values.items()
            if name.strip().lower() in STATS and _HOST_VALUE.fullmatch(value.strip())
        }
        if not pilot:
            continue
        sheet = sheet_of(call.world, call.actor.realm, person) or Sheet(rank(pilot), {})
        if not pilot.items() <= sheet.pilot.items():
            pilot = sheet.pilot | pilot
            ranking = sheet.ranking if sheet.chosen else rank(pilot)
            keep_sheet(call, person, Sheet(ranking, pilot, sheet.chosen))


def _ranking_of(world: World, realm: str, person: str) -> Ranking | None:
    sheet = sheet_of(world, realm, person)
    return sheet.ranking if sheet else None
