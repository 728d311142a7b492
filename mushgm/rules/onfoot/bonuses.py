"""What the GM adds to a player's rolls, for one roll or for some rounds."""

from attrs import evolve

from .state import Bonus, Fight, Player, Throw
from .terms import Phase


def grant(fight: Fight, player: Player, bonus: Bonus) -> Fight:
    """One with the same reason is replaced. A round whose actions are closed is not counted."""
    if bonus.rounds and fight.phase is Phase.CLOSED:
        bonus = evolve(bonus, rounds=bonus.rounds + 1)
    others = (each for each in player.bonuses if each.reason.lower() != bonus.reason.lower())
    return fight.with_player(evolve(player, bonuses=(*others, bonus)))


def spent(player: Player, thrown: Throw) -> Player:
    """The player without those for one roll, if this roll had them."""
    if not thrown.bonuses:
        return player
    left = tuple(each for each in player.bonuses if each.rounds or each not in thrown.bonuses)
    return evolve(player, bonuses=left)


def refunded(player: Player, thrown: Throw) -> Player:
    back = (each for each in thrown.bonuses if not each.rounds and each not in player.bonuses)
    return evolve(player, bonuses=(*player.bonuses, *back))


def a_round_later(player: Player) -> Player:
    """Rounds do not count for someone who is away, and may be playing others in a second room."""
    if player.away or not player.bonuses:
        return player
    left = tuple(
        evolve(each, rounds=each.rounds and each.rounds - 1)
        for each in player.bonuses
        if each.rounds != 1
    )
    return evolve(player, bonuses=left)
