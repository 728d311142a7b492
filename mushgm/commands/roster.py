"""Who is playing: joining, leaving and stepping out."""

from attrs import evolve

from mushgm.core.call import Call
from mushgm.core.command import Role, Topic, require_gm
from mushgm.core.matching import anyone, on_roster, people_list
from mushgm.core.values import Refusal
from mushgm.systems.onfoot.bout import Bout
from mushgm.text.phrases import listed

TOPIC = Topic(
    "roster",
    "The roster",
    """A late arrival has full HP. Leaving and joining again restores nothing. A player who is away
is neither awaited nor attacked, and a dropped link changes nothing. A GM is not in the party.""",
)


@TOPIC.command(Role.ANYONE, {"+scene/join": "Join the scene."})
def join(call: Call) -> None:
    if call.is_gm:
        raise Refusal("A GM is not in the party. To play instead: +scene/ungm me")
    if call.actor.id in call.the_scene().roster:
        raise Refusal("You have already joined. +round shows the board.")
    _seat(call, [call.actor.id], "joined")
    call.announce(f"{call.actor.name} joins the scene.")


@TOPIC.command(Role.ANYONE, {"+scene/leave": "Leave the scene. You stay in the room."})
def leave(call: Call) -> None:
    _require_joined(call)
    unseat(call, call.actor.id, "left")
    call.announce(f"{call.actor.name} leaves the scene.")


@TOPIC.command(
    Role.ANYONE,
    {"+scene/away": "Step out for a while.", "+scene/away <player>": "As GM, mark them away."},
    example="+scene/away Ann",
)
def step_out(call: Call) -> None:
    _mark(call, "away")


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/back": "Return. Acting does so too.",
        "+scene/back <player>": "As GM, bring them back.",
    },
    example="+scene/back Ann",
)
def come_back(call: Call) -> None:
    _mark(call, "back")


@TOPIC.command(
    Role.FIRST_GM,
    {"+scene/add <players or all>": "Put these players, or everyone here, on the roster."},
    example="+scene/add Ann, Bob",
)
def add(call: Call) -> None:
    scene = call.open_scene()
    everyone = call.args.lower() == "all"
    named = (
        call.place.present
        if everyone
        else [anyone(call, name) for name in people_list(call, call.args)]
    )
    people = [p for p in dict.fromkeys(named) if p not in scene.gms and p not in scene.roster]
    if not people:
        raise Refusal("There is nobody to add: they are all GMs or on the roster already.")
    names = listed(map(call.name, people))
    _seat(call, people, f"added {names}")
    call.announce(f"{call.actor.name} adds {names} to the scene.")


@TOPIC.command(
    Role.GM,
    {"+scene/drop <player>": "Take them off the roster. What they rolled this round stands."},
    example="+scene/drop Ann",
)
def drop(call: Call) -> None:
    person = on_roster(call, call.args)
    unseat(call, person, f"dropped {call.name(person)}")
    call.announce(f"{call.actor.name} drops {call.name(person)} from the scene.")


def unseat(call: Call, person: str, label: str) -> None:
    scene = call.the_scene()
    call.change(scene.system, scene.system.unseat(scene.state, person), label)


def _seat(call: Call, people: list[str], label: str) -> None:
    scene = call.the_scene()
    call.make_room_for(people)
    state = scene.state
    for person in people:
        state = scene.system.seat(state, person)
    call.change(scene.system, state, label)


def _require_joined(call: Call) -> None:
    if call.actor.id not in call.the_scene().roster:
        raise Refusal("You are not on the roster. +round shows who is.")


def _mark(call: Call, word: str) -> None:
    bout = Bout(call)
    if not call.args:
        _require_joined(call)
    player = bout.player(call.args) if call.args else bout.seated(call.actor.id)
    if player.id != call.actor.id:
        require_gm(call)
    name = call.name(player.id)
    if player.away == (word == "away"):
        raise Refusal(f"{name} is {'already' if player.away else 'not'} away.")
    bout.keep(bout.fight.with_player(evolve(player, away=word == "away")), f"marked {name} {word}")
    call.announce(f"{name} is {word}.")
