"""Zykov's on-foot rules, as the core knows them."""

from collections.abc import Sequence, Set

from attrs import evolve

from mushgm.plugin import System
from mushgm.rules.onfoot.state import Fight, Player
from mushgm.rules.onfoot.stats import Sheet

from . import counting, review, settings
from .board import board, is_blank
from .catalogue import shared_shelf
from .commands import (
    actions,
    challenges,
    corrections,
    difficulty,
    encounters,
    health,
    odds,
    rounds,
    sheets,
)
from .sheets import adopt_host_stats

_TOPICS = (sheets, actions, health, difficulty, challenges, encounters, odds, rounds, corrections)


def _with_roster(fight: Fight, roster: Sequence[str], away: Set[str]) -> Fight:
    """One who leaves is remembered, so that rejoining restores nothing."""
    newcomers = [Player(person, fight.full_hp) for person in roster if not fight.player(person)]
    players = (*fight.players, *newcomers)
    return evolve(
        fight, players=tuple(evolve(p, seated=p.id in roster, away=p.id in away) for p in players)
    )


SYSTEM = System(
    name="onfoot",
    title="the on-foot rules",
    topics=[module.TOPIC for module in _TOPICS],
    state=Fight,
    sheet=Sheet,
    board=board,
    settings={"hp": settings.set_hp, "morale": settings.set_morale, "threat": settings.set_threat},
    on_roll=counting.on_roll,
    on_ooc=counting.hear_declaration,
    on_change=review.review,
    on_undo=review.after_undo,
    on_host_stats=adopt_host_stats,
    round=lambda fight: fight.round,
    beat=lambda fight: fight.beat,
    with_roster=_with_roster,
    is_blank=is_blank,
    check_files=lambda folder: shared_shelf(folder).problems,
)
