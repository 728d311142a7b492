"""Exact chances for one roll and for one round."""

from fractions import Fraction

from attrs import frozen

from .rounds import begin_round
from .state import LOWEST_TN, Challenge, Fight, Player
from .stats import Sheets, modifier_of
from .terms import Phase

TWO_D6 = [first + second for first in range(1, 7) for second in range(1, 7)]
_WAYS_TO_REACH = {total: sum(each >= total for each in TWO_D6) for total in TWO_D6}


@frozen
class RoundOdds:
    """The chance that a challenge is met if all of `players` try it in the open actions."""

    players: tuple[Player, ...]
    needed: int
    chance: Fraction


def ways_to_meet(tn: int, modifier: int) -> int:
    """Out of the 36 ways that 2d6 can fall."""
    return _WAYS_TO_REACH.get(max(2, max(LOWEST_TN, tn) - modifier), 0)


def best_modifier(player: Player, challenge: Challenge, sheets: Sheets) -> int:
    ranking = player.ranking_in_force(sheets)
    return max(modifier_of(ranking, stat) for stat in challenge.stats)


def coming_actions(fight: Fight) -> Fight:
    """The fight while its actions are open: now, or else in the next round."""
    return fight if fight.phase is Phase.ACTIONS else begin_round(fight)


def next_attempt_tn(challenge: Challenge) -> int:
    return max(LOWEST_TN, challenge.tn_in_force - challenge.assists)


def round_odds(fight: Fight, challenge: Challenge, sheets: Sheets) -> RoundOdds:
    players = fight.awaited
    needed = challenge.successes - fight.successes_on(challenge)
    ways = [1]  # ways[n] counts the ways to score exactly n successes.
    for order, player in enumerate(players):
        tn = challenge.tn_in_force if order else next_attempt_tn(challenge)
        hits = ways_to_meet(tn, best_modifier(player, challenge, sheets) + player.bonus)
        ways = [
            same * (36 - hits) + one_fewer * hits
            for same, one_fewer in zip([*ways, 0], [0, *ways], strict=True)
        ]
    return RoundOdds(tuple(players), needed, Fraction(sum(ways[needed:]), sum(ways)))
