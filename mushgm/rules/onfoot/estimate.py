"""The odds of a whole encounter, from playing it out many times."""

from array import array
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from math import sqrt
from random import Random

from attrs import evolve, frozen

from mushgm.rules.sliced import Sliced

from .simulation import Playout
from .state import Fight
from .stats import Sheets
from .tables import tabulate
from .terms import Outcome

FIGHTS = 12_000

# Work is counted in turns: one player or one challenge, for one round. A fight that takes more
# turns than this allowance is played fewer times, so it gets a wider margin and not a longer wait.
_TURNS_FOR_EACH_FIGHT = 200
_TURNS_IN_A_SLICE = 4000
_TURNS_OF_OVERHEAD = 8  # What a round costs beyond its turns.

# Fixed, so that asking twice gives one answer. Live dice never come from here.
_SEED = 0
_DRAWS_SHARED = 256
_Z_95 = 1.96


@frozen
class Estimate:
    fights: int
    endings: Mapping[Outcome | None, int]  # None counts the fights that did not end.
    rounds: float  # Still to play, on average.
    down: float  # At the end, on average, with those who are down already.
    turns: int

    def chance_of(self, ending: Outcome | None) -> float:
        return self.endings.get(ending, 0) / self.fights

    @property
    def win(self) -> float:
        """The chance to overcome every challenge that stands."""
        return self.chance_of(Outcome.WON)

    @property
    def margin(self) -> float:
        """Holds 19 times in 20. Wilson's interval, which stays honest near 0 and 1."""
        pull = _Z_95**2 / self.fights
        spread = sqrt(pull * self.win * (1 - self.win) + pull**2 / 4)
        return (spread + pull * abs(0.5 - self.win)) / (1 + pull)


def can_estimate(fight: Fight) -> bool:
    return bool(fight.standing and fight.able and not fight.outcome)


def without_hopeless(fight: Fight) -> Fight:
    hopeless = fight.hopeless
    return evolve(fight, challenges=tuple(c for c in fight.challenges if c not in hopeless))


@lru_cache(maxsize=500)
def _luck_of(fight: int) -> "array[float]":
    """Its first draws. Seeding a generator anew takes longer than most fights."""
    uniform = Random(fight + 1).random
    return array("d", [uniform() for _ in range(_DRAWS_SHARED)])


def estimate(
    fight: Fight, sheets: Sheets, fights: int = FIGHTS, *, to_compare: bool = False
) -> Sliced[Estimate]:
    """Estimates `to_compare` begin each fight with the same luck, so chance parts them less."""
    tables = yield from tabulate(fight, sheets)
    random = Random(_SEED)
    uniform, unshared = random.random, iter(random.random, None)
    # One attack is part of a player's turn, and each further one takes about half as long again.
    further_attacks = max(0, len(tables.rounds[-1].attackers) - 1)
    defences = further_attacks * (len(fight.able) + _TURNS_OF_OVERHEAD) // 2
    turns_in_a_round = len(fight.able) + len(fight.standing) + defences + _TURNS_OF_OVERHEAD
    is_plain = not tables.unspent and fight.rules.most_successes == 1
    turns_in_a_slice = _TURNS_IN_A_SLICE if is_plain else _TURNS_IN_A_SLICE // 8
    endings: Counter[Outcome | None] = Counter()
    played = rounds = survivors = turns = turns_at_yield = 0
    while played < fights and turns < fights * _TURNS_FOR_EACH_FIGHT:
        if to_compare:
            uniform = chain(_luck_of(played), unshared).__next__
        playout = Playout(tables, uniform)
        endings[playout.play()] += 1
        played += 1
        rounds += playout.rounds
        survivors += len(playout.able)
        turns += (playout.rounds + 1) * turns_in_a_round
        if turns - turns_at_yield > turns_in_a_slice:
            turns_at_yield = turns
            yield
    at_risk = len(fight.able) + sum(player.hp == 0 for player in fight.roster)
    return Estimate(played, endings, rounds / played, at_risk - survivors / played, turns)
