"""What a player does in a round, besides a plain +roll."""

from mushgm.core.arguments import BadValue, number, split_note
from mushgm.core.command import Role, Topic
from mushgm.core.speech import chatter
from mushgm.rules.onfoot import actions
from mushgm.rules.onfoot.state import Deed
from mushgm.rules.onfoot.throws import Approach
from mushgm.systems.onfoot import counting, words
from mushgm.systems.onfoot.bout import Bout, on_foot
from mushgm.systems.onfoot.roll_request import read_roll
from mushgm.text.typed import plain

TOPIC = Topic(
    "playing",
    "Playing a round",
    """You have one action a round. Take it with +roll vs <challenge>, and then pose what came of
it. Your first counted roll joins you to the scene.

A roll of 2d6+n or of a stat counts too if only one challenge stands and you have joined, or if
you have just named your foe: +declare Johny, with gun

When the GM attacks, type +defend. A failure costs 1 HP, and mushgm counts it for you.""",
)


@TOPIC.command(
    Role.ANYONE,
    {"+declare <challenge>, <anything>": "Say it out of character, and aim your next roll there."},
    example="+declare Johny, with gun",
)
@on_foot
def declare(bout: Bout) -> None:
    call = bout.call
    challenge = bout.challenge(call.args.partition(",")[0])
    counting.require_player(call)
    actions.ready_player(bout.fight, call.actor.id)
    call.show(chatter(call, call.raw, may_pose=False))
    counting.declare(call, bout.fight, challenge, call.raw)


@TOPIC.command(
    Role.ANYONE,
    {
        "+defend": "Defend against the attack, with the right stat.",
        "+defend <modifier>=<note>": "The same, with a typed modifier, a note, or both.",
    },
    example="+defend +1=Diving behind the crates",
)
@on_foot
def defend(bout: Bout) -> None:
    typed, note = split_note(bout.call.raw)
    counting.defend(bout, _approach(typed), note)


@TOPIC.command(
    Role.ANYONE,
    {
        "+assist <challenge>": "Use your action to lower the TN of the next attempt on it by 1.",
        "+assist <challenge>/<stat>=<note>": "The same, with a stat or modifier, and a note.",
    },
    example="+assist Door/INT=Finding the weak hinge",
)
@on_foot
def assist(bout: Bout) -> None:
    _act(bout, Deed.ASSIST)


@TOPIC.command(
    Role.ANYONE,
    {"+interfere <foe>": "Once the foe is met, use your action to lower its TN next round."},
    example="+interfere Johny/PIL=Tripping him",
)
@on_foot
def hinder(bout: Bout) -> None:
    _act(bout, Deed.HINDER)


@TOPIC.command(
    Role.ANYONE,
    {"+interfere/attack <foe>": "Or to make the next attack keep the lower of two rolls."},
    example="+interfere/attack Johny",
)
@on_foot
def spoil(bout: Bout) -> None:
    _act(bout, Deed.SPOIL)


@TOPIC.command(Role.ANYONE, {"+round/pass": "Give up this round's action."})
@on_foot
def pass_turn(bout: Bout) -> None:
    call = bout.call
    counting.require_player(call)
    call.make_room_for([call.actor.id])
    bout.keep(actions.pass_turn(bout.fight, call.actor.id), "passed")
    call.announce(f"{call.actor.name} passes.")


def _act(bout: Bout, deed: Deed) -> None:
    typed, note = split_note(bout.call.raw)
    target, _, roll = plain(typed).partition("/")
    counting.act(bout, deed, bout.challenge(target), _approach(roll), note)


def _approach(typed: str) -> Approach:
    typed = plain(typed)
    if not typed:
        return Approach()
    if typed.lstrip("+- ").isdigit():
        most = words.LARGEST_MODIFIER
        return Approach(typed=number(typed, "A modifier", -most, most))
    request = read_roll(typed)
    if request.approach is None or request.challenge or request.tn is not None:
        raise BadValue("That needs a stat, or a modifier such as +1.")
    return request.approach
