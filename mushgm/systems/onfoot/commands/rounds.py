"""+round: the GM moves the round on."""

import re

from attrs import evolve

from mushgm.plugin import BadValue, Refusal, Role, Topic, listed, on_or_off
from mushgm.rules.onfoot import attacks, defences, rounds
from mushgm.rules.onfoot.events import Attacked, Threw
from mushgm.rules.onfoot.state import Phase
from mushgm.systems.onfoot import words
from mushgm.systems.onfoot.events import Said
from mushgm.systems.onfoot.intents import Intent, keep_intent
from mushgm.systems.onfoot.referee import Referee, on_foot
from mushgm.systems.onfoot.refusals import DEFENDED_FOR, EMPTY_ROSTER

TOPIC = Topic(
    "rounds",
    "Running a round",
    """A plain round takes two commands. When everyone has acted, +round/attack closes the actions
and attacks. When everyone has defended, +round/next begins the next round. You are told when each
wait is over.

After melee or ranged, an attack takes any of: a modifier such as +3 (it is +2 otherwise), high or
low to roll twice and keep one, again for a second attack in a round, and at Ann, Bob. The scene
remembers the kind, the modifier and high as its threat. To set that beforehand: +scene/set
threat=ranged +2 high, or none.""",
)

_AT = re.compile(r"\bat\b", re.IGNORECASE)


@TOPIC.command(Role.GM, {"+round/close": "Close the actions and announce the results."})
@on_foot
def close(referee: Referee) -> None:
    fight, events = rounds.close(referee.fight)
    referee.context.emit(Said.ACTIONS_CLOSED, round=fight.round)
    referee.keep(fight, "closed the actions", events)


@TOPIC.command(
    Role.GM,
    {
        "+round/attack <melee or ranged> ...": "Close the actions if they are open, and attack.",
        "+round/attack": "The same, with the scene's threat.",
    },
    example="+round/attack ranged +3 high at Ann, Bob",
)
@on_foot
def attack(referee: Referee) -> None:
    if not referee.fight.roster:
        raise Refusal(EMPTY_ROSTER)
    options, targets = _options_and_targets(referee)
    usual = referee.fight.threat
    order = words.attack_order(options, usual)
    strikes = [attacks.Strike(order.threat)]
    asked = attacks.Order(strikes=strikes, targets=targets, low=order.low, again=order.again)
    fight, events = attacks.attack(referee.fight, asked, referee.sheets, referee.dice)
    attacked = any(isinstance(event, Attacked) for event in events)
    referee.keep(
        fight, f"made a {order.threat.reach} attack" if attacked else "closed the actions", events
    )
    if not (attacked or fight.outcome):
        referee.context.tell("That left nobody standing to attack. Next: +round/next")
    elif targets and usual and usual != order.threat:
        back = f"+scene/set threat={words.threat_text(usual)}"
        referee.context.tell(f"That is the threat from now on. If it was a one-off: {back}")


@TOPIC.command(
    Role.GM,
    {"+round/next": "Close what is open, roll the defences owed, and begin the next round."},
)
@on_foot
def next_round(referee: Referee) -> None:
    _go_on(referee, force=False)


@TOPIC.command(Role.GM, {"+round/force": "The same, even if nothing has happened in this round."})
@on_foot
def force_next_round(referee: Referee) -> None:
    _go_on(referee, force=True)


@TOPIC.command(
    Role.GM,
    {"+round/auto <on or off>": "Roll everyone's defence as soon as you attack."},
    example="+round/auto on",
)
@on_foot
def set_auto_defence(referee: Referee) -> None:
    wanted = on_or_off(referee.context.args, "Automatic defence")
    fight = evolve(referee.fight, auto_defence=wanted)
    fight, events = defences.roll_owed(
        fight, fight.owing if wanted else (), referee.sheets, referee.dice
    )
    referee.context.emit(Said.DEFENCES_SET, how="automatically" if wanted else "by the players")
    referee.keep(fight, f"turned automatic defence {'on' if wanted else 'off'}", events)


@TOPIC.command(Role.GM, {"+round/spoil": "Make the next attack keep the lower of two rolls."})
@on_foot
def spoil(referee: Referee) -> None:
    referee.keep(evolve(referee.fight, spoiled=True), "spoiled the next attack")
    referee.context.emit(Said.ATTACK_SPOILED)


@TOPIC.command(Role.GM, {"+round/nudge": "Remind those who have yet to roll or defend."})
@on_foot
def nudge(referee: Referee) -> None:
    context, fight = referee.context, referee.fight
    awaited = [player.id for player in fight.awaited]
    if not awaited:
        raise Refusal("Nobody is awaited. +round shows the board.")
    wanted = "defence: +defend"
    if fight.phase is Phase.ACTIONS:
        wanted = f"action, such as +roll vs {fight.standing[0].name}, or +round/pass"
    context.tell(f"{context.name()} is waiting for your {wanted}", to=awaited)
    absent = [context.name(person) for person in awaited if person not in context.present]
    note = f" Not in the room: {listed(absent)}." if absent else ""
    context.tell(f"You remind {listed(map(context.name, awaited))}.{note}")


def _go_on(referee: Referee, *, force: bool) -> None:
    fight, events = rounds.next_round(referee.fight, referee.sheets, referee.dice, force=force)
    referee.keep(
        fight, "ended the round" if fight.outcome else f"began round {fight.round}", events
    )
    if fight.outcome:
        return
    able = {player.id for player in fight.able}
    for event in events:
        if isinstance(event, Threw) and event.player in able:
            missed = Intent(fight.beat, missed_defence=event.throw.modifier)
            keep_intent(referee.context, event.player, missed)
            referee.context.tell(DEFENDED_FOR.format(fight.round), to=[event.player])


def _options_and_targets(referee: Referee) -> tuple[str, tuple[str, ...]]:
    options, *at = _AT.split(referee.context.args, maxsplit=1)
    if not at:
        return options, ()
    names = at[0].split()
    # Options may follow the names too, unless the word ends a player's own name.
    endings = {
        referee.context.name(player.id).split()[-1].lower() for player in referee.fight.roster
    }
    while names and words.is_attack_word(names[-1]) and names[-1].lower() not in endings:
        options += f" {names.pop()}"
    typed = referee.context.names_in(" ".join(names))
    if not typed:
        raise BadValue('"at" needs a name after it.')
    if [name.lower() for name in typed] == ["all"]:
        return options, ()
    return options, tuple(dict.fromkeys(referee.player(name).id for name in typed))
