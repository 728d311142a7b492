"""Reading back: a room's recent lines, and scenes' logs."""

from collections.abc import Iterable

from attrs import evolve

from mushgm.core.arguments import number
from mushgm.core.call import Call
from mushgm.core.command import Doors, Role, Topic
from mushgm.core.events import Events, line_of
from mushgm.core.player_data import prefs_of
from mushgm.core.presence import MOST_RECALLED
from mushgm.core.scenes import amend
from mushgm.core.values import LOCAL, Refusal
from mushgm.core.viewing import SceneReader, may_read, recalled
from mushgm.store.journal import Entry
from mushgm.text.messages import Heading, Table
from mushgm.text.phrases import counted, listed
from mushgm.text.times import date, utc_day

TOPIC = Topic(
    "logs",
    "Logs",
    """Every scene is logged. Those who took part can read it, and so can staff. Others can once its
GM publishes it. Pages and drafts are never logged, and a private roll is shown only to those who
saw it fall.""",
)

_LARGEST_ID = 999_999_999
_RECALLED_BY_DEFAULT = 20
_SCENES_LISTED = 20
_LINES_AND_CHARACTERS = (500, 100_000)
_LINES_AND_CHARACTERS_ON_A_HOST = (100, 12_000)  # More would use up the bot's quota.


class Said(Events):
    PUBLISHED = "{who} publishes the scene."
    UNPUBLISHED = "{who} unpublishes the scene."


@TOPIC.command(
    Role.ANYONE,
    {
        "+recall": "The room's recent lines, from while you were in it.",
        "+recall <count>": "That many.",
    },
    example="+recall 50",
    doors=Doors.OWN_PORT,
)
def recall(call: Call) -> None:
    wanted = number(call.args, "The count", 1, MOST_RECALLED) if call.args else _RECALLED_BY_DEFAULT
    entries = recalled(call.world, call.place, call.actor.id, wanted)
    entries = _as_many_as_fit(call, reversed(entries))[::-1]
    if entries:
        call.tell(Heading(f"The last {counted(len(entries), 'line')}"), *map(line_of, entries))
        call.tell(Heading("End of recall"))
    else:
        call.tell("Nothing has happened here since you came in.")


@TOPIC.command(
    Role.ANYONE,
    {"+scenes": "The scenes that you may read.", "+scenes <number>": "Those before that one."},
    example="+scenes 40",
)
def list_scenes(call: Call) -> None:
    world, actor = call.world, call.actor
    before = _scene_number(call.args) if call.args else _LARGEST_ID
    ids = world.scenes.open_to(
        actor.realm, None if actor.staff else actor.id, before, _SCENES_LISTED + 1
    )
    views = [
        view for each in ids[:_SCENES_LISTED] if (view := SceneReader.of(world, each, actor.id))
    ]
    if not views:
        call.tell("There are no scenes that you took part in, and none is published.")
        return
    head = ("Number", "Date", "Title", "GM", "State")
    zone = prefs_of(call).timezone
    call.tell(Heading("Scenes"), Table(head, tuple(_scene_row(view, zone) for view in views)))
    call.tell(f"To read one: +scene/log {ids[0]}")
    if len(ids) > _SCENES_LISTED:
        call.tell(f"For older ones: +scenes {ids[-2]}")


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/log": "The log of this room's scene, or of its last one.",
        "+scene/log <number>": "The log of that scene.",
        "+scene/log <number>=<line>": "The same, from that line on.",
    },
    example="+scene/log 12",
)
def show_log(call: Call) -> None:
    typed, _, line = call.args.partition("=")
    view = readable_scene(call, typed)
    scene = view.scene
    skipped = number(line, "The line", 1, _LARGEST_ID) - 1 if line else 0
    entries = _as_many_as_fit(call, view.entries_after(0, _budget(call)[0], skipped))
    started, zone = scene.record.started, prefs_of(call).timezone
    call.tell(Heading(f"{scene.name}, {date(started, zone) if zone else utc_day(started)}"))
    if not skipped:
        call.tell(f"Cast: {listed(map(view.name, scene.record.cast))}.")
    call.tell(*map(line_of, entries))
    if entries and view.entries_after(entries[-1].seq, 1):
        call.tell(f"For more: +scene/log {scene.id}={skipped + len(entries) + 1}")
    else:
        call.tell(Heading("End of log"))


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/publish": "As its GM, let everyone read this room's scene.",
        "+scene/publish <number>": "The same for a past scene.",
    },
    example="+scene/publish 12",
)
def publish(call: Call) -> None:
    _set_published(call, True)


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/unpublish": "Take that back.",
        "+scene/unpublish <number>": "The same for a past scene.",
    },
    example="+scene/unpublish 12",
)
def unpublish(call: Call) -> None:
    _set_published(call, False)


def readable_scene(call: Call, typed: str) -> SceneReader:
    """The scene of this number, or with none typed the room's latest, if the typist may read it."""
    typed = typed.strip()
    scene_id = _scene_number(typed) if typed else call.world.scenes.latest_in(call.place.number)
    if scene_id is None:
        raise Refusal("This room has had no scene. +scenes lists the ones that you may read.")
    view = SceneReader.of(call.world, scene_id, call.actor.id)
    if (
        view is None
        or view.place.realm != call.actor.realm
        or not may_read(view.scene.record, call.actor)
    ):
        which = f"Scene {scene_id} is not one" if typed else "This room's scene is not one"
        raise Refusal(f"{which} that you may read. +scenes lists those.")
    return view


def governed_scene(call: Call, typed: str) -> SceneReader:
    """The same, if the typist is its GM or staff."""
    view = readable_scene(call, typed)
    if not (view.sees_secrets or call.actor.staff):
        gms = listed(map(view.name, view.scene.gms), "or")
        raise Refusal(f"Only its GM can do that. Ask {gms}.")
    return view


def _set_published(call: Call, published: bool) -> None:
    view = governed_scene(call, call.args)
    scene = view.scene
    if call.scene and call.scene.id == scene.id:
        amend(call, published=published)
        call.emit(Said.PUBLISHED if published else Said.UNPUBLISHED)
    elif scene.record.ended is None:
        raise Refusal(f"That scene is under way, so do that in its room, {view.place.room.name}.")
    else:
        call.world.scenes.update(scene.record, evolve(scene.record, published=published))
    readers = "Everyone" if published else "Only staff and those who took part"
    call.tell(f"{readers} can now read it with: +scene/log {scene.id}")


def _scene_number(typed: str) -> int:
    return number(typed.lstrip("#"), "A scene's number", 1, _LARGEST_ID)


def _scene_row(view: SceneReader, zone: str) -> tuple[str, ...]:
    scene, record = view.scene, view.scene.record
    state = "under way" if record.ended is None else "ended"
    return (
        str(scene.id),
        date(record.started, zone),
        scene.title or f"{scene.name}, in {view.place.room.name}",
        listed(map(view.name, scene.gms)),
        f"{state}, published" if record.published else state,
    )


def _budget(call: Call) -> tuple[int, int]:
    return _LINES_AND_CHARACTERS if call.actor.realm == LOCAL else _LINES_AND_CHARACTERS_ON_A_HOST


def _as_many_as_fit(call: Call, entries: Iterable[Entry]) -> list[Entry]:
    kept: list[Entry] = []
    room = _budget(call)[1]
    for entry in entries:
        room -= len(entry.text)
        if kept and room < 0:
            break
        kept.append(entry)
    return kept
