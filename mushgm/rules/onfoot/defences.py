"""A player's answer to an attack."""

from collections.abc import Iterable

from attrs import evolve

from mushgm.rules.dice.source import Dice

from .events import Defended, Event, Refused, Step, Threw, Why
from .party import wounded
from .state import Fight, Player
from .stats import MODIFIER_WITHOUT_SHEET, Sheets
from .throws import Approach, is_off_sheet, throw_for


def defend(
    fight: Fight,
    player_id: str,
    approach: Approach,
    sheets: Sheets,
    dice: Dice,
    *,
    by_proxy: bool = False,
) -> Step:
    player = fight.player(player_id)
    if fight.attack is None or player is None or player not in fight.owing:
        raise Refused(Why.NO_DEFENCE_OWED, player_id)
    allowed = (fight.attack.reach.defence,)
    if approach.stat and approach.stat not in allowed:
        raise Refused(Why.WRONG_DEFENCE, player_id)
    ranking = player.ranking_in_force(sheets)
    assumed = by_proxy and ranking is None
    if assumed:
        approach = Approach(typed=MODIFIER_WITHOUT_SHEET)
    thrown = throw_for(approach, ranking, allowed, dice)
    hit = thrown.total < fight.attack.tn
    player = evolve(player, ranking=ranking, owes_defence=False, away=player.away and by_proxy)
    if hit:
        player = wounded(player)
    defended = Defended(player, hit, is_off_sheet(thrown, ranking, allowed), assumed)
    return fight.with_player(player), [Threw(player_id, thrown), defended]


def roll_owed(fight: Fight, players: Iterable[Player], sheets: Sheets, dice: Dice) -> Step:
    """Roll these players' defences for them."""
    events: list[Event] = []
    for player in players:
        fight, rolled = defend(fight, player.id, Approach(), sheets, dice, by_proxy=True)
        events += rolled
    return fight, events
