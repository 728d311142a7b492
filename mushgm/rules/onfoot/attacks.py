"""The foes' attack."""

from attrs import evolve

from mushgm.rules.dice.source import Dice

from .defences import roll_owed
from .events import Attacked, Keep, Refused, Step, Why
from .rounds import close
from .state import LOWEST_TN, Attack, Fight, Phase, Threat
from .stats import Sheets
from .throws import throw


def attack(
    fight: Fight,
    threat: Threat,
    sheets: Sheets,
    dice: Dice,
    *,
    targets: tuple[str, ...] = (),
    low: bool = False,
    again: bool = False,
) -> Step:
    """Close the actions if they are open, then attack `targets`, or else everyone able."""
    _check(fight, targets, again)
    if fight.phase is not Phase.ACTIONS:
        # Only players who are away can still owe one, and stepping out dodges nothing.
        fight, events = roll_owed(fight, fight.owing, sheets, dice)
    elif fight.may_open and not fight.actions:
        fight, events = _open(fight), []
    else:
        fight, events = close(fight)
    fight = evolve(fight, threat=threat)
    victims = {player.id for player in fight.able if not targets or player.id in targets}
    if fight.outcome or not victims:
        return fight, events

    keep = Keep.LOWER if low or fight.spoiled else Keep.HIGHER if threat.high else Keep.ONLY
    throws = tuple(throw(dice, threat.modifier) for _ in range(1 if keep is Keep.ONLY else 2))
    kept = (min if keep is Keep.LOWER else max)(thrown.total for thrown in throws)
    tn = max(LOWEST_TN, kept)
    players = tuple(evolve(p, owes_defence=p.id in victims, just_hit=False) for p in fight.players)
    fight = evolve(fight, players=players, attack=Attack(threat.reach, tn), spoiled=False)
    named = tuple(target for target in targets if target in victims)
    events.append(Attacked(threat.reach, keep, throws, tn, named, fight.phase is Phase.OPENING))
    if fight.auto_defence:
        fight, defences = roll_owed(fight, fight.owing, sheets, dice)
        events += defences
    return fight, events


def _check(fight: Fight, targets: tuple[str, ...], again: bool) -> None:
    if fight.outcome:
        raise Refused(Why.ENCOUNTER_OVER)
    if fight.attack and fight.awaited:
        raise Refused(Why.DEFENCES_OWED)
    if fight.attack and not again:
        raise Refused(Why.ALREADY_ATTACKED)
    if not fight.able:
        raise Refused(Why.NOBODY_TO_ATTACK)
    for player in fight.roster:
        if player.id in targets and not player.able:
            raise Refused(Why.PLAYER_AWAY if player.hp else Why.PLAYER_DOWN, player.id)


def _open(fight: Fight) -> Fight:
    # Easing granted for round 1 must still be there when round 1 begins.
    challenges = tuple(evolve(each, next_relief=each.relief) for each in fight.challenges)
    return evolve(fight, phase=Phase.OPENING, may_open=False, challenges=challenges)
