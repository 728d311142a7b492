"""Given the same dice, the fast simulation and the real rules end a fight the same way."""

from random import Random

import pytest
from attrs import evolve

from mushgm.rules.onfoot.actions import act
from mushgm.rules.onfoot.attacks import attack
from mushgm.rules.onfoot.defences import roll_owed
from mushgm.rules.onfoot.estimate import can_estimate
from mushgm.rules.onfoot.events import Attacked, CostPaid, Refused, Threw
from mushgm.rules.onfoot.odds import TWO_D6
from mushgm.rules.onfoot.rounds import close, next_round
from mushgm.rules.onfoot.simulation import MAX_ROUNDS, Playout, tabulate
from mushgm.rules.onfoot.state import Cost, Deed, Fate, Outcome, Phase, Reach, Relief, Threat
from mushgm.rules.onfoot.stats import Stat
from mushgm.rules.onfoot.throws import Approach
from mushgm.rules.sliced import finish
from tests.rules.onfoot.fights import fight_of, sheets


class SeededDice(Random):
    def roll(self, sides):
        return self.randint(1, sides)


def approach_of(player):
    return Approach() if sheets(player.id) else Approach(typed=1)


def a_fight_under_way(dice):
    """Any mix of costs, threats, wounds and effects, stopped at any point of a round."""
    foes = [(dice.roll(8) + 3, dice.roll(3), dice.roll(3)) for _ in range(dice.roll(3))]
    fight = fight_of(dice.roll(11), *foes)
    for foe in fight.challenges:
        foe = evolve(
            foe,
            stats=tuple(dice.sample(list(Stat), dice.roll(2))),
            cost=dice.choice([*Cost, Cost.RETRY]),
            assists=dice.roll(3) - 1,
            relief=Relief(eased=dice.roll(3) - 1),
            next_relief=Relief(eased=dice.roll(3) - 1),
        )
        fight = fight.with_challenge(foe)
    for player in fight.players:
        fight = fight.with_player(evolve(player, hp=dice.roll(5) - 1, away=dice.roll(9) == 1))
    threat = Threat(dice.choice(list(Reach)), dice.roll(6) - 2, high=dice.roll(3) == 1)
    fight = evolve(
        fight,
        morale=dice.roll(3),
        spoiled=dice.roll(4) == 1,
        threat=threat if dice.roll(4) > 1 else None,
    )
    try:
        for player in fight.able[: dice.roll(8) - 1]:
            foe = dice.choice(fight.standing)
            deeds = [Deed.HINDER, Deed.SPOIL] if fight.is_met(foe) else [Deed.ATTEMPT, Deed.ASSIST]
            deed = dice.choice([*deeds, Deed.ATTEMPT])
            fight, _ = act(fight, player.id, deed, foe, approach_of(player), sheets, dice)
        if dice.roll(4) == 1:
            fight, _ = close(fight)
        if dice.roll(3) == 1:
            fight, _ = attack(fight, threat, sheets, dice)
            fight, _ = roll_owed(fight, fight.owing[: dice.roll(4) - 1], sheets, dice)
    except Refused:
        pass
    return fight


def luck_of(throw):
    """The uniform number that stands for this throw: the better it is, the lower."""
    return (sum(total >= sum(throw.faces) for total in TWO_D6) - 0.5) / 36


def play_by_the_rules(fight, dice):
    """Return the fight at its end, the rounds played, and the dice as the simulation draws them."""
    draws, rounds = [], 0

    def defend():
        able = fight.able
        after, events = roll_owed(fight, fight.owing, sheets, dice)
        thrown = {each.player: each.throw for each in events if isinstance(each, Threw)}
        draws.extend(1 - luck_of(thrown[p.id]) if p.id in thrown else 0.0 for p in able)
        return after

    if fight.attack:
        draws.append(0.0)
        fight = defend()
    while fight.able and not fight.outcome:
        if fight.phase is Phase.ACTIONS:
            if rounds == MAX_ROUNDS:
                break
            rounds += 1
            for player in fight.awaited:
                if foe := next((c for c in fight.standing if not fight.is_met(c)), None):
                    approach = approach_of(player)
                    fight, events = act(fight, player.id, Deed.ATTEMPT, foe, approach, sheets, dice)
                    draws.append(luck_of(events[0].throw))
            fight, events = close(fight)
            for paid in events:
                if isinstance(paid, CostPaid) and paid.cost in (Cost.HP, Cost.TOLL):
                    draws.extend([0.0] * (1 + len(paid.hurt)))
        elif fight.threat and not fight.attack:
            fight, events = attack(fight, fight.threat, sheets, dice)
            [attacked] = [each for each in events if isinstance(each, Attacked)]
            faces = [face - 1 for throw in attacked.throws for face in throw.faces]
            draws.append((int("".join(map(str, faces)), 6) + 0.5) / 6 ** len(faces))
            fight = defend()
        else:
            fight, _ = next_round(fight, sheets, dice)
    return fight, rounds, draws


@pytest.mark.parametrize("seed", range(4))
def test_the_same_dice_give_the_same_ending(seed):
    dice = SeededDice(seed)
    endings = set()
    for _ in range(400):
        start = a_fight_under_way(dice)
        if not can_estimate(start):
            continue
        end, rounds, draws = play_by_the_rules(start, dice)
        ending = end.outcome if end.able else Outcome.PARTY_DOWN
        # The estimate speaks of the challenges that stand now, not of those already lost.
        solved = all(end.challenge(each.id).fate is Fate.OVERCOME for each in start.standing)
        if ending is Outcome.PARTLY_SOLVED and solved:
            ending = Outcome.WON

        unused = iter(draws)
        playout = Playout(finish(tabulate(start, sheets)), unused.__next__)
        assert (playout.play(), playout.rounds) == (ending, rounds), start
        assert [start.able[n].id for n in playout.able] == [player.id for player in end.able]
        assert list(unused) == []
        endings.add(ending)
    assert endings >= set(Outcome)
