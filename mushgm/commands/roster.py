"""Who is playing: joining, leaving and stepping out."""

from mushgm.core.model.command import Role, Topic
from mushgm.core.model.events import Events, Wording
from mushgm.core.model.values import LOCAL, Refusal
from mushgm.core.scene.changes import open_scene, require_gm, set_elsewhere
from mushgm.core.scene.matching import anyone, not_here, on_roster, people_list
from mushgm.core.scene.notifications import notify_the_absent
from mushgm.core.scene.roster import mark_away, plays_elsewhere, seat, take_part, unseat
from mushgm.core.scene.visibility import SceneReader, has_taken_part
from mushgm.core.state.call import Call
from mushgm.core.view.drawing import where_is
from mushgm.text.phrases import listed

from . import split

TOPIC = Topic(
    "roster",
    "The roster",
    """A late arrival is unhurt. Leaving and joining again restores nothing. A player who is away
is neither awaited nor attacked, nor is one who is in another room. A dropped link changes
nothing. A GM is not in the party.""",
)


class Said(Events):
    JOINED = Wording("{who} joins the scene.", guarded=False)
    LEFT = Wording("{who} leaves the scene.", guarded=False)
    AWAY = Wording("{whom} is away.", guarded=False)
    BACK = Wording("{whom} is back.", guarded=False)
    ADDED = "{who} adds {whom} to the scene."
    DROPPED = "{who} drops {whom} from the scene."


@TOPIC.command(Role.ANYONE, {"+scene/join": "Join the scene."})
def join(call: Call) -> None:
    if call.is_gm:
        raise Refusal("A GM is not in the party. To play instead: +scene/ungm me")
    scene = call.the_scene()
    if call.me not in scene.roster:
        seat(call, [call.me], "joined")
    elif call.me != call.actor.id or has_taken_part(scene.record, call.me):
        raise Refusal("You have already joined. +round shows the board.")
    take_part(call)  # A GM may have put them on the roster unasked.
    call.emit(Said.JOINED)


@TOPIC.command(Role.ANYONE, {"+scene/leave": "Leave the scene. You stay in the room."})
def leave(call: Call) -> None:
    _require_joined(call)
    unseat(call, call.me, "left")
    call.emit(Said.LEFT)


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
    if not split.fetch(call):
        _mark(call, "back")


@TOPIC.command(
    Role.FIRST_GM,
    {"+scene/add <players or all>": "Put these players, or everyone here, on the roster."},
    example="+scene/add Ann, Bob",
)
def add(call: Call) -> None:
    scene = open_scene(call)
    everyone = call.args.lower() == "all"
    if everyone:
        with call.world.scenes.read_once():
            named = [p for p in call.place.present if not plays_elsewhere(call.world, scene, p)]
    else:
        named = [anyone(call, name) for name in people_list(call, call.args)]
    people = [p for p in dict.fromkeys(named) if p not in scene.gms and p not in scene.roster]
    if not people:
        raise Refusal("There is nobody to add: they are all GMs or on the roster already.")
    names = listed(map(call.name, people))
    seat(call, people, f"added {names}")
    call.emit(Said.ADDED, *people)
    notify_the_absent(call, people, "has added you to")


@TOPIC.command(
    Role.GM,
    {"+scene/drop <player>": "Take them off the roster. What they rolled this round stands."},
    example="+scene/drop Ann",
)
def drop(call: Call) -> None:
    person = on_roster(call, call.args)
    unseat(call, person, f"dropped {call.name(person)}")
    call.emit(Said.DROPPED, person)


def _require_joined(call: Call) -> None:
    if call.me in call.the_scene().record.gone_ids:
        raise not_here(call, call.me)
    if call.me not in call.the_scene().roster:
        raise Refusal("You are not on the roster. +round shows who is.")


def _mark(call: Call, word: str) -> None:
    if not call.args:
        _require_joined(call)
    person = on_roster(call, call.args) if call.args else call.me
    if person != call.me:
        require_gm(call)
    if word == "back" and person in call.the_scene().record.elsewhere:
        _take_as_here(call, person)
        if person not in call.the_scene().common.away:
            call.emit(Said.BACK, person)
            return
    name, is_away = call.name(person), person in call.the_scene().common.away
    if is_away == (word == "away"):
        raise Refusal(f"{name} is {'already' if is_away else 'not'} away.")
    if is_away:
        seat(call, [person], f"marked {name} back")
    else:
        mark_away(call, person, f"marked {name} away")
    call.emit(Said.BACK if is_away else Said.AWAY, person)


def _take_as_here(call: Call, person: str) -> None:
    """A host says who is in a room only now and then, so there the GM may know better."""
    scene, realm = call.the_scene(), call.place.realm
    if realm == LOCAL:
        place = where_is(SceneReader.in_call(call), person) or "another room"
        raise Refusal(f"{call.name(person)} is in {place}, and is back on coming here.")
    set_elsewhere(call, (each for each in scene.record.elsewhere if each != person))
    call.afterwards(lambda: call.world.whereabouts.forget(realm, person))
