"""The GM's half of a round: closing the actions and beginning the next."""

from attrs import evolve

from mushgm.rules.dice.source import Dice
from mushgm.rules.refusal import Refused

from .actions import require_open
from .bonuses import a_round_later
from .defences import roll_owed
from .events import ChallengeHeld, ChallengeHurt, CostPaid, Event, RoundBegan, Step, Why
from .party import wounded
from .state import Challenge, Fight, Relief
from .stats import Sheets
from .terms import Cost, Deed, Fate, Phase


def close(fight: Fight) -> Step:
    require_open(fight)
    unmet = [each for each in fight.standing if not fight.is_met(each)]
    events: list[Event] = []
    fight = apply_interference(fight)
    for challenge in fight.standing:
        if fight.is_met(challenge):
            fate = Fate.STANDING if challenge.hp > 1 else Fate.OVERCOME
            hurt = evolve(challenge, hp=challenge.hp - 1, fate=fate)
            fight = fight.with_challenge(hurt)
            events.append(ChallengeHurt(hurt, fight.scorers(challenge)[challenge.successes - 1]))
        elif fight.attempts_on(challenge):
            events.append(ChallengeHeld(challenge, fight.successes_on(challenge)))
    for cost in (Cost.HP, Cost.TOLL, Cost.MORALE, Cost.CLOSE):
        due = [each.id for each in unmet if each.cost is cost and _is_due(fight, each)]
        if due:
            fight, paid = _pay(fight, cost, [c for c in fight.challenges if c.id in due])
            events.append(paid)
    return fight.but(phase=Phase.CLOSED, may_open=False), events


def next_round(fight: Fight, sheets: Sheets, dice: Dice, *, force: bool = False) -> Step:
    """Finish whatever is open, and begin the next round unless that ends the encounter."""
    if fight.outcome:
        raise Refused(Why.ENCOUNTER_OVER)
    if fight.phase is not Phase.ACTIONS:
        fight, events = roll_owed(fight, fight.owing, sheets, dice)
    elif fight.actions or force:
        fight, events = close(fight)
    else:
        raise Refused(Why.NOTHING_HAPPENED)
    if fight.outcome:
        return fight, events
    after_opening = fight.phase is Phase.OPENING
    fight = begin_round(fight)
    return fight, [*events, RoundBegan(fight.round, after_opening)]


def begin_round(fight: Fight) -> Fight:
    opening = fight.phase is Phase.OPENING
    players, challenges = fight.players, fight.challenges
    # What is unchanged stays the very same value, which spares storing and checking it.
    if any(each.facing or each.defended or each.bonuses for each in players):
        players = forgive_defences(fight).players
        players = players if opening else tuple(map(a_round_later, players))
    if any(each.relief.total or each.next_relief.total for each in challenges):
        challenges = tuple(
            evolve(each, relief=each.next_relief, next_relief=Relief()) for each in challenges
        )
    return fight.but(
        players=players,
        round=fight.round if opening else fight.round + 1,
        beat=fight.beat + 1,
        phase=Phase.ACTIONS,
        may_open=False,
        challenges=challenges,
        actions=(),
        tended=(),
        attack=None,
        other_attacks=(),
    )


def forgive_defences(fight: Fight) -> Fight:
    players = (
        evolve(each, facing=(), defended=()) if each.facing or each.defended else each
        for each in fight.players
    )
    return fight.but(players=tuple(players))


def apply_interference(fight: Fight) -> Fight:
    # Applied only now, so that an action which is taken back leaves no effect behind.
    for action in fight.actions:
        foe = fight.challenge(action.challenge)
        if action.success and action.deed is Deed.SPOIL:
            if foe and foe.attack and foe in fight.standing and not fight.will_fall(foe):
                fight = fight.with_challenge(evolve(foe, spoiled=True))
            else:
                fight = fight.but(spoiled=True)
        elif action.success and action.deed is Deed.HINDER and foe:
            relief = evolve(foe.next_relief, hindered=True)
            fight = fight.with_challenge(evolve(foe, next_relief=relief))
    return fight


def _is_due(fight: Fight, challenge: Challenge) -> bool:
    return challenge.cost is not Cost.CLOSE or bool(fight.attempts_on(challenge))


def _pay(fight: Fight, cost: Cost, causes: list[Challenge]) -> tuple[Fight, CostPaid]:
    """Pay a cost once, however many challenges carry it."""
    hurt = tuple(map(wounded, fight.able)) if cost in (Cost.HP, Cost.TOLL) else ()
    for player in hurt:
        fight = fight.with_player(player)
    if cost is Cost.MORALE and fight.morale:
        fight = fight.but(morale=fight.morale - 1)
    if cost in (Cost.TOLL, Cost.CLOSE):
        fate = Fate.OVERCOME if cost is Cost.TOLL else Fate.UNSOLVED
        for challenge in causes:
            fight = fight.with_challenge(evolve(challenge, fate=fate))
    return fight, CostPaid(cost, tuple(causes), hurt, fight.morale)
