"""Putting a player's roll right: skip, redo and count."""

from mushgm.plugin import Role, Topic, assignment
from mushgm.rules.onfoot import actions, defences
from mushgm.systems.onfoot.events import Said
from mushgm.systems.onfoot.intents import intent_of
from mushgm.systems.onfoot.referee import Referee, on_foot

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
def skip(referee: Referee) -> None:
    context, player = referee.context, referee.player(referee.context.args)
    name = context.name(player.id)
    if player.owes_defence:
        fight, events = defences.roll_owed(referee.fight, [player], referee.sheets, referee.dice)
        referee.keep(fight, f"rolled {name}'s defence", events)
        return
    # Being passed for does not bring a player back.
    referee.keep(
        actions.pass_turn(referee.fight, player.id).with_player(player), f"passed for {name}"
    )
    context.emit(Said.PASSED_FOR, whom=player.id)


@TOPIC.command(
    Role.GM, {"+round/redo <player>": "Give them their action back."}, example="+round/redo Ann"
)
@on_foot
def redo(referee: Referee) -> None:
    context, player = referee.context, referee.player(referee.context.args)
    name = context.name(player.id)
    referee.keep(actions.give_back(referee.fight, player.id), f"gave {name} their action back")
    context.emit(Said.GIVEN_BACK, whom=player.id)
    _warn_of_stranded_interference(referee)


@TOPIC.command(
    Role.GM,
    {
        "+round/count <player>=<challenge>": "Move their action, or else their last free 2d6 roll,"
        " to this challenge. The dice stay."
    },
    example="+round/count Ann=Jimmy",
)
@on_foot
def count(referee: Referee) -> None:
    context = referee.context
    typed_player, typed_challenge = assignment(context.args)
    players = [person for person in context.nearby if person not in context.gms]
    person = context.find(typed_player, players, "player here")
    challenge = referee.challenge(typed_challenge)
    intent = intent_of(context, referee.fight, person)
    context.check_room_for(person)
    fight, events = actions.count(
        referee.fight, person, challenge, intent.free_throw, intent.words, referee.sheets
    )
    throw = fight.actions[-1].throw
    total = throw.total if throw else 0
    roll = f"{context.name(person)}'s roll of {total} against {challenge.name}"
    context.emit(Said.COUNTED, whom=person, total=total, name=challenge.name)
    referee.keep(fight, f"counted {roll}", events)
    _warn_of_stranded_interference(referee)


def _warn_of_stranded_interference(referee: Referee) -> None:
    for action in actions.stranded_interference(referee.fight):
        name = referee.context.name(action.player)
        referee.context.tell(
            f"{name} interfered with a foe that is no longer met. It stands unless you type:"
            f" +round/redo {name}"
        )
