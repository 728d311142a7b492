"""+scene: starting and ending one, its settings, and its GMs."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from mushgm.core.engine.habits import rules_in_use
from mushgm.core.engine.system_context import SystemContext, contexts
from mushgm.core.model.arguments import BadValue, assignment
from mushgm.core.model.command import Role, Topic
from mushgm.core.model.events import Events
from mushgm.core.model.scene import Scene
from mushgm.core.model.system import Setting, System
from mushgm.core.model.values import Refusal
from mushgm.core.people import guests
from mushgm.core.plots import filing, finding, recaps, taking
from mushgm.core.scene import homes
from mushgm.core.scene.changes import (
    add_to_cast,
    amend,
    change,
    change_common,
    open_scene,
    require_gm,
)
from mushgm.core.scene.matching import nearby, person_among
from mushgm.core.scene.notifications import notify_the_absent
from mushgm.core.scene.roster import unseat
from mushgm.core.scene.visibility import may_read, room_for
from mushgm.core.state.call import NO_SCENE, Call
from mushgm.store.scenes import SceneRecord
from mushgm.text.lookalikes import looks_official
from mushgm.text.phrases import listed, quoted
from mushgm.text.typed import unquoted

from .board import show_board
from .logs import readable_scene

TOPIC = Topic(
    "scenes",
    "Scenes",
    """A room has at most one scene. A GM's first command under any rules starts one too.
A scene outlasts dropped links and restarts, and stays open until a GM ends it.""",
)

LONGEST_TITLE = 100
MOST_GMS = 10
_NUMBERED = re.compile(r"(?:scene )?#?([0-9]+) ?[/ ] ?(.+)", re.IGNORECASE)


class Said(Events):
    ENDED = "{who} ends the scene."
    RETITLED = '{who} changes the title to "{title}".'
    CHOSE_RULES = "{who} chooses {rules} for this scene."
    MADE_GM = "{whom} is now a GM."
    UNMADE_GM = "{whom} is no longer a GM."


TOPIC.command(Role.ANYONE, {"+scene": "Show the board."}, twin_of="+round")(show_board)


@TOPIC.command(
    Role.ANYONE,
    {"+scene/start <title>": "Start a scene, as its GM.", "+scene/start": "The same, untitled."},
    example="+scene/start The Docks",
)
def start(call: Call) -> None:
    if scene := call.scene:
        gms = listed(map(call.name, scene.gms))
        raise Refusal(f"{scene.name} is under way here, run by {gms}. +scene/end ends it.")
    open_scene(call, _title(call.args))


@TOPIC.command(Role.ANYONE, {"+scene/end": "As GM, end the scene. Its log is kept."})
def end(call: Call) -> None:
    if not guests.has_lost_its_gms(call):
        require_gm(call)
    finish(call)


def finish(call: Call, said: Events = Said.ENDED, **values: object) -> None:
    call.emit(said, **values)
    homes.end(call)
    slip = " If that was a slip: +round/undo" if call.is_gm else ""
    number = call.the_scene().id
    call.tell(f"Its log is +scene/log {number}.{slip}")
    if call.world.web_url:
        call.tell(f"For its web page, with the log for a wiki: +scene/link {number}")
    call.tell(*other_parts_logs(call, call.the_scene().record))


def own_log(room: str, scene_id: int, command: str = "+scene/log") -> str:
    return f"What happened in {room} has a log of its own: {command} {scene_id}"


def other_parts_logs(call: Call, record: SceneRecord, command: str = "+scene/log") -> Iterator[str]:
    """Where the rest of a split party's poses are, if the typist may read them."""
    world = call.world
    for other in world.scenes.party(record):
        if other.id != record.id and may_read(other, call.actor):
            yield own_log(room_for(world, other, call.actor), other.id, command)


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/set <field>=<value>": "As GM, set the title, the plot, a recap, the output (compact"
        " or full), or the rules before any are played. Each rule system adds fields of its own.",
        "+scene/set <number>/<field>=<value>": "Set an ended scene's title, plot or recap.",
    },
    example="+scene/set title=The Docks",
)
def set_field(call: Call) -> None:
    numbered = _NUMBERED.fullmatch(call.args)
    if numbered and call.scene and call.scene.id == int(numbered[1][:10]):
        call.raw = numbered[2]
    elif numbered or (call.scene is None and call.world.scenes.latest_in(call.place.number)):
        _set_from_afar(call, *(numbered.groups() if numbered else ("", call.args)))
        return
    require_gm(call)
    field, value = assignment(call.args, ".+")
    setters: dict[str, Callable[[str], None]] = {
        "title": partial(_set_title, call),
        "plot": partial(_set_plot, call, call.the_scene().record),
        "recap": partial(_set_recap, call, call.the_scene().record),
        "output": partial(_set_output, call),
        "rules": partial(_set_rules, call),
    }
    offered = [*setters, *(name for rules in rules_in_use(call) for name in rules.settings)]
    for context in contexts(call):
        for name in context.system.settings:
            setters.setdefault(name, partial(_set_for_rules, context, name))
        if "rules" in context.system.settings and not call.world.registry.system(value.lower()):
            setters["rules"] = partial(_set_for_rules, context, "rules")  # It had the name first.
    if field.lower() not in setters:
        raise BadValue(f"A scene has no {quoted(field)}. It has {listed(dict.fromkeys(offered))}.")
    setters[field.lower()](value)


@TOPIC.command(
    Role.ANYONE,
    {"+scene/gm <player>": "As GM, make a co-GM. Staff can name anyone, themselves included."},
    example="+scene/gm Bob",
)
def add_gm(call: Call) -> None:
    scene = _require_gm_or_staff(call)
    person = person_among(call, call.args, nearby(call), "player here")
    name = call.name(person)
    if scene.common.character(person):
        raise Refusal(f"{name} is an NPC, and only a player can be a GM.")
    if person in scene.gms:
        raise Refusal(f"{name} is already a GM here.")
    if len(scene.gms) >= MOST_GMS:
        raise Refusal(f"A scene has at most {MOST_GMS} GMs. +scene/ungm makes room.")
    amend(call, gms=(*scene.gms, person))
    add_to_cast(call, [person])
    call.emit(Said.MADE_GM, person)
    notify_the_absent(call, [person], "has made you a GM of")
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
    amend(call, gms=tuple(gm for gm in scene.gms if gm != person))
    if person == scene.record.starter != call.actor.id and call.is_gm:
        amend(call, starter=call.actor.id)  # Only their own deed moves it to someone's share.
    call.emit(Said.UNMADE_GM, person)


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


def _set_from_afar(call: Call, number: str, setting: str) -> None:
    """A scene that has ended, or one in another room."""
    field, value = assignment(setting, ".+")
    setters = {"title": _retitle_ended, "plot": _set_plot, "recap": _set_recap}
    if field.lower() not in setters and not number:
        raise Refusal(NO_SCENE)
    reader = readable_scene(call, number)
    record, me = reader.scene.record, call.actor.id
    if field.lower() not in setters:
        raise BadValue(f"By a scene's number, you can set its {listed(setters, 'or')}.")
    may_recap = field.lower() == "recap" and me in record.plot_gms
    if not (me in record.gms or may_recap or call.actor.staff):
        raise Refusal(f"Only its GM can do that. Ask {listed(map(reader.name, record.gms), 'or')}.")
    setters[field.lower()](call, record, value)


def _retitle_ended(call: Call, record: SceneRecord, value: str) -> None:
    world, title = call.world, _title(value)
    if record.ended is None:
        raise Refusal("That scene is under way, so change its title in its room.")
    for latest in world.snapshots.latest(record.id, 1):
        world.snapshots.put(record.id, evolve(latest, title=title))
    call.tell(f'Scene {record.id} is now called "{title}".')


def _set_plot(call: Call, record: SceneRecord, value: str) -> None:
    is_none = unquoted(value).lower() in taking.NO_PLOT
    plot = None if is_none else finding.require_gm(call, finding.find(call, value))
    if record.plot == (plot.id if plot else None):
        raise Refusal(f"It is already in {plot.name}." if plot else "It is in no plot.")
    if record.ended is None:
        filing.file_under_way(call.in_room(call.world.place_numbered(record.room)), plot)
        return
    filing.file_ended(call, record, plot)
    if plot:
        call.tell(f"Scene {record.id} is in {plot.name}, for its log. The cast stands as it did.")
    else:
        call.tell(f"Scene {record.id} is in no plot.")


def _set_recap(call: Call, record: SceneRecord, value: str) -> None:
    if (plot := call.world.plots.get(record.plot)) is None:
        raise Refusal(f"A recap is for a plot's page. First: +scene/set {record.id}/plot=<name>")
    old, text = recaps.recap_of(call.world, record.id), value * (value.lower() != "none")
    recaps.keep_recap(call.world, record.id, call.actor.id, text)
    call.tell(*[f"That replaces the recap: {old}"] * bool(old))
    if text:
        call.tell(f"Whoever may read scene {record.id} sees that in: +plot {plot.name}")


def _set_for_rules(context: SystemContext[Any, Any], name: str, value: str) -> None:
    setting = context.system.settings[name]
    context.example = setting_help(name, context.system)[0]
    setting(context, value)


def setting_help(name: str, system: System[Any, Any]) -> tuple[str, str]:
    """A correct use of one of a system's fields, and what it is for."""
    if isinstance(setting := system.settings[name], Setting):
        return f"+scene/set {name}={setting.example}", setting.help
    return f"+scene/set {name}=<value>", f"A setting of {system.title}."


def _set_title(call: Call, value: str) -> None:
    title = _title(value)
    change(call, evolve(call.the_scene(), title=title), "changed the title")
    call.emit(Said.RETITLED, title=title)


def _set_rules(call: Call, value: str) -> None:
    scene, registry, name = call.the_scene(), call.world.registry, unquoted(value).lower()
    if (unspaced := re.sub("[ -]", "", name)) != name and not registry.system(name):
        name = name if name in registry.problems else unspaced  # As in "on-foot".
    played = {system.name: system for system in registry.played_in(call.actor.realm)}
    call.usage = f"+scene/set rules={next(iter(played), '<name>')}"
    if why := registry.problems.get(name):
        raise Refusal(f"{name} cannot be played until staff mend it: {why.rstrip('.')}.")
    if name not in played:
        raise BadValue(f"This game has no rules called {quoted(value)}. It has {listed(played)}.")
    system = played[name]
    if scene.system and scene.system is not system and not scene.is_unplayed:
        raise Refusal(
            f"This scene has already played {scene.system.title}. Undo that, or start a new scene."
        )
    scene = scene.with_common(chosen_rules=name, rules_are_secret=False)
    change(call, scene, "chose the rules", system=system, state=scene.state_under(system))
    call.emit(Said.CHOSE_RULES, rules=system.title)


def _set_output(call: Call, value: str) -> None:
    output = value.lower()
    if output not in ("compact", "full"):
        call.usage = "+scene/set output=compact"
        raise BadValue(f"The output is compact or full, not {quoted(value)}.")
    change_common(call, f"set the output to {output}", compact=output == "compact")
    call.tell(f"The output is now {output}.")
