"""Exact chances for one roll and for one round."""

from fractions import Fraction

from attrs import frozen

from .rounds import begin_round
from .state import LOWEST_TN, Challenge, Fight, Phase, Player
from .stats import Sheets, modifier_of

TWO_D6 = [first + second for first in range(1, 7) for second in range(1, 7)]
_WAYS_TO_REACH = {total: sum(each >= total for each in TWO_D6) for total in TWO_D6}


@frozen
class RoundOdds:
    """The chance that a challenge is met if all of `players` try it, in the coming actions."""

    challenge: Challenge
    players: tuple[Player, ...]
    needed: int
    chance: Fraction


def ways_to_meet(tn: int, modifier: int) -> int:
    """Out of the 36 ways that 2d6 can fall."""
    return _WAYS_TO_REACH.get(max(2, max(LOWEST_TN, tn) - modifier), 0)


def best_modifier(player: Player, challenge: Challenge, sheets: Sheets) -> int:
    ranking = player.ranking_in_force(sheets)
    return max(modifier_of(ranking, stat) for stat in challenge.stats)


def round_odds(fight: Fight, challenge: Challenge, sheets: Sheets) -> RoundOdds:
    """For the open actions, or else for the next round's."""
    if fight.phase is not Phase.ACTIONS:
        fight = begin_round(fight)
        challenge = fight.challenge(challenge.id) or challenge
    players = fight.awaited
    needed = challenge.successes - fight.successes_on(challenge)
    ways = [1]  # ways[n] counts the ways to score exactly n successes.
    for order, player in enumerate(players):
        tn = challenge.tn_in_force - (challenge.assists if order == 0 else 0)
        hits = ways_to_meet(tn, best_modifier(player, challenge, sheets))
        ways = [
            same * (36 - hits) + one_fewer * hits
            for same, one_fewer in zip([*ways, 0], [0, *ways], strict=True)
        ]
    return RoundOdds(challenge, tuple(players), needed, Fraction(sum(ways[needed:]), sum(ways)))
