"""Putting a player's roll right: skip, redo and count."""

from mushgm.core.arguments import assignment
from mushgm.core.command import Role, Topic
from mushgm.core.matching import nearby, person_among
from mushgm.rules.onfoot import actions, defences
from mushgm.systems.onfoot.bout import Bout, on_foot
from mushgm.systems.onfoot.intents import intent_of

TOPIC = Topic(
    "mending",
    "Mending rolls",
    """A GM can pass for a slow player, give an action back, or move a roll to the right challenge.
For anything else, see +help undo.""",
)


@TOPIC.command(
    Role.GM,
    {"+round/skip <player>": "Pass for them, or roll the defence that they owe."},
    example="+round/skip Ann",
)
@on_foot
def skip(bout: Bout) -> None:
    call, player = bout.call, bout.player(bout.call.args)
    name = call.name(player.id)
    if player.owes_defence:
        fight, events = defences.roll_owed(bout.fight, [player], bout.sheets, bout.dice)
        bout.keep(fight, f"rolled {name}'s defence", events)
        return
    # Being passed for does not bring a player back.
    bout.keep(actions.pass_turn(bout.fight, player.id).with_player(player), f"passed for {name}")
    call.announce(f"{call.actor.name} passes for {name}.")


@TOPIC.command(
    Role.GM, {"+round/redo <player>": "Give them their action back."}, example="+round/redo Ann"
)
@on_foot
def redo(bout: Bout) -> None:
    call, player = bout.call, bout.player(bout.call.args)
    name = call.name(player.id)
    bout.keep(actions.give_back(bout.fight, player.id), f"gave {name} their action back")
    call.announce(f"{call.actor.name} gives {name} their action back.")
    _warn_of_stranded_interference(bout)


@TOPIC.command(
    Role.GM,
    {
        "+round/count <player>=<challenge>": "Move their action, or else their last free 2d6 roll,"
        " to this challenge. The dice stay."
    },
    example="+round/count Ann=Jimmy",
)
@on_foot
def count(bout: Bout) -> None:
    call = bout.call
    typed_player, typed_challenge = assignment(call)
    players = [person for person in nearby(call) if person not in call.the_scene().gms]
    person = person_among(call, typed_player, players, "player here")
    challenge = bout.challenge(typed_challenge)
    intent = intent_of(call, bout.fight, person)
    call.make_room_for([person])
    fight, events = actions.count(
        bout.fight, person, challenge, intent.free_throw, intent.words, bout.sheets
    )
    throw = fight.actions[-1].throw
    roll = f"{call.name(person)}'s roll of {throw.total if throw else 0} against {challenge.name}"
    call.announce(f"{call.actor.name} counts {roll}.")
    bout.keep(fight, f"counted {roll}", events)
    _warn_of_stranded_interference(bout)


def _warn_of_stranded_interference(bout: Bout) -> None:
    for action in actions.stranded_interference(bout.fight):
        name = bout.call.name(action.player)
        bout.call.tell(
            f"{name} interfered with a foe that is no longer met. It stands unless you type:"
            f" +round/redo {name}"
        )
