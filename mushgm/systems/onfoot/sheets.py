"""Players' stored pilot stats and modifiers."""

import re
from collections.abc import Mapping

from mushgm.rules.onfoot.stats import Ranking, Sheet, Sheets, Stat, modifier_of, rank

from .kinds import OnFoot, OnFootViewer
from .words import STATS

HIGHEST_PILOT_STAT = 9_999

_HOST_VALUE = re.compile(r"[0-9]{1,4}")


def sheets_in(viewer: OnFootViewer) -> Sheets:
    def ranking_of(person: str) -> Ranking | None:
        sheet = viewer.sheet(person)
        return sheet.ranking if sheet else None

    return ranking_of


def modifiers_text(ranking: Ranking) -> str:
    return ", ".join(f"{stat} {modifier_of(ranking, stat):+}" for stat in ranking)


def adopt_host_stats(context: OnFoot, person: str, values: Mapping[str, str]) -> None:
    """Take pilot stats from a host's attributes. Whatever is not a plain number is passed over."""
    pilot: dict[Stat, int] = {
        STATS[name.strip().lower()]: int(value)
        for name, value in values.items()
        if name.strip().lower() in STATS and _HOST_VALUE.fullmatch(value.strip())
    }
    if not pilot:
        return
    sheet = context.sheet(person) or Sheet(rank(pilot), {})
    if not pilot.items() <= sheet.pilot.items():
        pilot = sheet.pilot | pilot
        ranking = sheet.ranking if sheet.chosen else rank(pilot)
        context.keep_sheet(Sheet(ranking, pilot, sheet.chosen), person)
