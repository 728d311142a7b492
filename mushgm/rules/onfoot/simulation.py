"""A fight boiled down to tables of chances, so that it can be played out many times a second.

The play is fixed. Players act in roster order. Each takes the first standing challenge not yet
met, with their best allowed stat. Nobody assists or interferes, and the threat attacks everyone
each round. The real rules would be far too slow for this; a test holds the two together.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from attrs import frozen

from mushgm.rules.sliced import Sliced

from .odds import TWO_D6, best_modifier, next_attempt_tn, ways_to_meet
from .rounds import apply_interference, begin_round
from .state import Challenge, Cost, Fight, Outcome, Phase, Reach
from .stats import Sheets, modifier_of

MAX_ROUNDS = 100

Chances = Sequence[float]  # One for each able player, in roster order.
Volley = Sequence[Chances]  # The chances of being hit, for each equally likely attack roll.
Uniform = Callable[[], float]


@frozen
class _Task:
    """One challenge in one round."""

    needed: int
    tried: bool
    cost: Cost
    chances: Chances
    assisted: Chances


@frozen
class _Round:
    tasks: Sequence[_Task]
    acted: frozenset[int]
    volley: Volley


@frozen
class Tables:
    player_hp: Sequence[int]
    challenge_hp: Sequence[int]
    assisted: frozenset[int]
    morale: int | None
    first_volley: Volley  # What strikes before the next actions.
    rounds: Sequence[_Round]  # The last one repeats.


def tabulate(fight: Fight, sheets: Sheets) -> Sliced[Tables]:
    spoiled = fight.spoiled
    first_volley: Volley = ()
    if fight.attack:
        hit = _chances_of_a_hit(fight, fight.attack.reach, fight.attack.tn, sheets)
        first_volley = [[hit[n] * player.owes_defence for n, player in enumerate(fight.able)]]
    elif fight.phase is not Phase.ACTIONS or fight.opening_awaited:
        first_volley, spoiled = _volley(fight, sheets, spoiled=spoiled), False

    now = apply_interference(fight) if fight.phase is Phase.ACTIONS else begin_round(fight)
    spoiled = spoiled or (now.spoiled and not fight.spoiled)  # By this round's interference.
    # Easing and interference reach one round ahead, so the third round is like all later ones.
    following = begin_round(now)
    usual = _volley(fight, sheets, spoiled=False)
    next_volley = _volley(fight, sheets, spoiled=True) if spoiled else usual
    rounds = []
    for state, volley in (now, next_volley), (following, usual), (begin_round(following), usual):
        yield
        rounds.append(_round(state, sheets, volley))
    return Tables(
        player_hp=[player.hp for player in fight.able],
        challenge_hp=[challenge.hp for challenge in fight.standing],
        assisted=frozenset(n for n, challenge in enumerate(fight.standing) if challenge.assists),
        morale=fight.morale,
        first_volley=first_volley,
        rounds=rounds,
    )


def _round(fight: Fight, sheets: Sheets, volley: Volley) -> _Round:
    acted = frozenset(n for n, player in enumerate(fight.able) if fight.action_of(player.id))
    return _Round([_task(fight, each, sheets) for each in fight.standing], acted, volley)


def _task(fight: Fight, challenge: Challenge, sheets: Sheets) -> _Task:
    tn = challenge.tn_in_force
    modifiers = [best_modifier(player, challenge, sheets) for player in fight.able]
    return _Task(
        needed=challenge.successes - fight.successes_on(challenge),
        tried=bool(fight.attempts_on(challenge)),
        cost=challenge.cost,
        chances=[ways_to_meet(tn, modifier) / 36 for modifier in modifiers],
        assisted=[ways_to_meet(next_attempt_tn(challenge), each) / 36 for each in modifiers],
    )


def _volley(fight: Fight, sheets: Sheets, *, spoiled: bool) -> Volley:
    threat = fight.threat
    if threat is None:
        return ()
    hit = {
        total: _chances_of_a_hit(fight, threat.reach, total + threat.modifier, sheets)
        for total in set(TWO_D6)
    }
    totals: Iterable[int] = TWO_D6
    if spoiled or threat.high:
        totals = map(min if spoiled else max, product(TWO_D6, repeat=2))
    return [hit[total] for total in totals]


def _chances_of_a_hit(fight: Fight, reach: Reach, tn: int, sheets: Sheets) -> Chances:
    rankings = [player.ranking_in_force(sheets) for player in fight.able]
    return [1 - ways_to_meet(tn, modifier_of(each, reach.defence)) / 36 for each in rankings]


class Playout:
    """One fight from the present to its end. Players and challenges are places in the tables."""

    def __init__(self, tables: Tables, uniform: Uniform) -> None:
        self._tables = tables
        self._uniform = uniform
        self._player_hp = list(tables.player_hp)
        self._challenge_hp = list(tables.challenge_hp)
        self._standing = list(range(len(tables.challenge_hp)))
        self._assisted = tables.assisted
        self._morale = tables.morale
        self._all_solved = True
        self.able = list(range(len(tables.player_hp)))
        self.rounds = 0

    def play(self) -> Outcome | None:
        """None means that the fight is still going after `MAX_ROUNDS`."""
        rounds = self._tables.rounds
        self._suffer(self._tables.first_volley)
        while self.able:
            if self.rounds == MAX_ROUNDS:
                return None
            this_round = rounds[self.rounds] if self.rounds < len(rounds) else rounds[-1]
            self.rounds += 1
            self._act(this_round)
            if not self.able:
                break
            if self._morale == 0:
                return Outcome.MORALE_BROKEN
            if not self._standing:
                return Outcome.WON if self._all_solved else Outcome.PARTLY_SOLVED
            self._suffer(this_round.volley)
        return Outcome.PARTY_DOWN

    def _act(self, this_round: _Round) -> None:
        uniform, acted = self._uniform, this_round.acted
        hands = iter([each for each in self.able if each not in acted] if acted else self.able)
        failures = []
        for challenge in tuple(self._standing):
            task = this_round.tasks[challenge]
            needed, tried = task.needed, task.tried
            if needed and (first := next(hands, None)) is not None:
                tried, chances = True, task.chances
                if challenge in self._assisted:
                    self._assisted -= {challenge}
                    needed -= uniform() < task.assisted[first]
                else:
                    needed -= uniform() < chances[first]
                for player in hands if needed else ():
                    if uniform() < chances[player]:
                        needed -= 1
                        if not needed:
                            break
            if not needed:
                self._challenge_hp[challenge] -= 1
                if not self._challenge_hp[challenge]:
                    self._standing.remove(challenge)
            elif task.cost is not Cost.RETRY and (tried or task.cost is not Cost.CLOSE):
                failures.append((challenge, task.cost))
        if failures:
            self._pay(failures)

    def _pay(self, failures: Sequence[tuple[int, Cost]]) -> None:
        costs = {cost for _, cost in failures}
        for _ in costs & {Cost.HP, Cost.TOLL}:
            self._suffer([[1.0] * len(self._player_hp)])
        if Cost.MORALE in costs and self._morale:
            self._morale -= 1
        if Cost.CLOSE in costs:
            self._all_solved = False
        for challenge, cost in failures:
            if cost in (Cost.TOLL, Cost.CLOSE):
                self._standing.remove(challenge)

    def _suffer(self, volley: Volley) -> None:
        if not volley:
            return
        uniform, hp = self._uniform, self._player_hp
        chances = volley[int(uniform() * len(volley))]
        anyone_fell = False
        for player in self.able:
            if uniform() < chances[player]:
                hp[player] -= 1
                if not hp[player]:
                    anyone_fell = True
        if anyone_fell:
            self.able = [player for player in self.able if hp[player]]
