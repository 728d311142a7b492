"""+scene: starting and ending one, its settings, and its GMs."""

from attrs import evolve

from mushgm.core import presence
from mushgm.core.arguments import BadValue, adjusted, assignment, number
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic, require_gm
from mushgm.core.matching import nearby, person_among
from mushgm.core.scene import Scene
from mushgm.core.values import Refusal
from mushgm.rules.onfoot import party
from mushgm.systems.onfoot import words
from mushgm.systems.onfoot.bout import Bout
from mushgm.text.lookalikes import looks_official
from mushgm.text.phrases import listed, quoted
from mushgm.text.typed import unquoted

from .board import show_board
from .roster import unseat

TOPIC = Topic(
    "scenes",
    "Scenes",
    """A room has at most one scene. The first +challenge starts one too, with the typist as its GM.
A scene outlasts dropped links and restarts, and stays open until a GM ends it.""",
)

LONGEST_TITLE = 100
MOST_GMS = 10

TOPIC.command(Role.ANYONE, {"+scene": "Show the board."})(show_board)


@TOPIC.command(
    Role.ANYONE,
    {"+scene/start <title>": "Start a scene, as its GM.", "+scene/start": "The same, untitled."},
    example="+scene/start The Docks",
)
def start(call: Call) -> None:
    if scene := call.scene:
        gms = listed(map(call.name, scene.gms))
        raise Refusal(f"{scene.name} is under way here, run by {gms}. +scene/end ends it.")
    call.open_scene(_title(call.args))


@TOPIC.command(Role.GM, {"+scene/end": "End the scene. Its log is kept."})
def end(call: Call) -> None:
    call.announce(f"{call.actor.name} ends the scene.")
    call.amend(ended=call.now, last_seq=call.seq)
    presence.shut_out_the_absent(call)
    call.tell(f"Its log is +scene/log {call.the_scene().id}. If that was a slip: +round/undo")


@TOPIC.command(
    Role.GM,
    {
        "+scene/set <field>=<value>": "Set the title, everyone's full hp, the morale,"
        " or the threat (such as ranged +2 high, or none)."
    },
    example="+scene/set hp=4",
)
def set_field(call: Call) -> None:
    field, value = assignment(call)
    setters = {"title": _set_title, "hp": _set_hp, "morale": _set_morale, "threat": _set_threat}
    if field.lower() not in setters:
        raise BadValue(f"A scene has no {quoted(field)}. It has {listed(setters)}.")
    setters[field.lower()](Bout(call), value)


@TOPIC.command(
    Role.ANYONE,
    {"+scene/gm <player>": "As GM, make a co-GM. Staff can name anyone, themselves included."},
    example="+scene/gm Bob",
)
def add_gm(call: Call) -> None:
    scene = _require_gm_or_staff(call)
    person = person_among(call, call.args, nearby(call), "player here")
    name = call.name(person)
    if person in scene.gms:
        raise Refusal(f"{name} is already a GM here.")
    if len(scene.gms) >= MOST_GMS:
        raise Refusal(f"A scene has at most {MOST_GMS} GMs. +scene/ungm makes room.")
    call.amend(gms=(*scene.gms, person))
    call.cast([person])
    call.announce(f"{name} is now a GM.")
    if person in scene.roster:
        unseat(call, person, f"took {name} off the roster")


@TOPIC.command(
    Role.ANYONE,
    {"+scene/ungm <player>": "As GM or staff, take away someone's GM rights."},
    example="+scene/ungm Bob",
)
def remove_gm(call: Call) -> None:
    scene = _require_gm_or_staff(call)
    person = person_among(call, call.args, scene.gms, "GM here")
    if len(scene.gms) == 1:
        raise Refusal("A scene needs a GM. Name another first, with +scene/gm, or use +scene/end.")
    call.amend(gms=tuple(gm for gm in scene.gms if gm != person))
    call.announce(f"{call.name(person)} is no longer a GM.")


def _require_gm_or_staff(call: Call) -> Scene:
    if not call.actor.staff:
        require_gm(call)
    return call.the_scene()


def _title(typed: str) -> str:
    text = unquoted(typed)
    if len(text) > LONGEST_TITLE:
        raise BadValue(f"A title is at most {LONGEST_TITLE} characters long.")
    if looks_official(text):
        raise BadValue("A title cannot look like a roll, a verdict or a challenge line.")
    return text


def _set_title(bout: Bout, value: str) -> None:
    call, scene = bout.call, bout.call.the_scene()
    title = _title(value)
    call.change(scene.system, scene.state, "changed the title", title)
    call.announce(f'{call.actor.name} changes the title to "{title}".')


def _set_hp(bout: Bout, value: str) -> None:
    hp = number(adjusted(value, bout.fight.full_hp), "HP", 1, words.MOST_HP)
    bout.keep(party.set_full_hp(bout.fight, hp), f"set full HP to {hp}")
    bout.call.announce(f"Full health is now {hp} HP.")


def _set_morale(bout: Bout, value: str) -> None:
    morale = number(adjusted(value, bout.fight.full_morale), "Morale", 1, words.MOST_HP)
    bout.keep(party.set_full_morale(bout.fight, morale), f"set morale to {morale}")
    bout.call.announce(f"The party's morale is {morale}.")


def _set_threat(bout: Bout, value: str) -> None:
    threat = None if value.lower() == "none" else words.threat(value)
    bout.keep(evolve(bout.fight, threat=threat), "set the threat")
    bout.call.tell(f"The threat is now {words.threat_text(threat) if threat else 'none'}.")
