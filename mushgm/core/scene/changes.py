"""What a command may do to the scene in its room."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from mushgm.core.model.events import Events
from mushgm.core.model.scene import Scene
from mushgm.core.model.system import version_of
from mushgm.core.model.values import MUSH, Refusal
from mushgm.core.state.call import Call, Change
from mushgm.core.state.command_names import RECORDER
from mushgm.core.state.world import World
from mushgm.store.json_values import edit_between, to_json
from mushgm.store.snapshots import Snapshot
from mushgm.text.phrases import listed

from .credits import credit
from .quotas import address_of, require_share

MINUTES_TO_REOPEN = 15
_MOST_EDITS = 25
_LARGEST_EDIT = 700  # characters, so that its row fits in SQLite's page of the table


class Said(Events):
    STARTED = "{who} starts a scene{titled}.{remark}"


def require_gm(call: Call) -> None:
    scene = call.the_scene()
    if not call.is_gm:
        takeover = " As staff, you can take over with: +scene/gm me" if call.actor.staff else ""
        gms = listed(map(call.name, scene.gms), "or")
        raise Refusal(f"Only the scene's GM can do that. Ask {gms}.{takeover}")


def open_scene(call: Call, title: str = "", remark: str = "", *, quietly: bool = False) -> Scene:
    """The room's scene. If there is none, the typist starts one as its GM."""
    if call.scene:
        return call.scene
    require_share(call)
    world, actor, room = call.world, call.actor, call.place.number
    if previous := world.scenes.latest_in(room):
        drop_history(world, previous)
    for ended in past_reopening(world, call.now, 1):  # Not every program runs the server's upkeep.
        drop_history(world, ended)
    record = world.scenes.create(room, call.now, call.seq, actor.id, address_of(call))
    world.attendance.add(record.id, call.place.present)
    call.scene = Scene(record, title=title)
    _write_snapshot(call, "started the scene")
    amend(call, gms=(actor.id,), took_part=frozenset((actor.id,)))
    add_to_cast(call, [actor.id])
    if not quietly:
        call.emit(Said.STARTED, titled=title and f', "{title}"', remark=remark and f" {remark}")
    credit(call, actor.id)
    if not call.place.recorded and _has_a_recorder(world, actor.realm):
        call.tell("Poses here are not being logged, only rolls. To log them too: +log/on")
    return call.scene


def _has_a_recorder(world: World, realm: str) -> bool:
    """A MUSH has +log unless it leaves it out, and another program only if it names it."""
    return bool(world.host_names.get(realm, {}).get(RECORDER, realm.startswith(MUSH)))


def change(call: Call, scene: Scene, label: str, *, secret: bool = False, **fields: Any) -> None:
    """Replace what undo can bring back. The room may see the label, unless it is `secret`."""
    present, earlier = call.the_scene(), call.change
    if present.fault:
        raise Refusal(present.fault)
    if earlier and secret and not earlier.secret:
        label, secret = earlier.label, False
    before = earlier.before if earlier else present
    call.change = Change(before, label or (earlier.label if earlier else ""), secret)
    fields.update(record=present.record, change=before.change + 1, secrets=before.secrets + secret)
    call.scene = scene.but(**fields)


def change_common(call: Call, label: str, **fields: Any) -> None:
    change(call, call.the_scene().with_common(**fields), label)


def amend(call: Call, **fields: Any) -> None:
    """Change fields of the scene's record, which undo leaves alone."""
    scene = call.the_scene()
    replace_record(call, evolve(scene, record=evolve(scene.record, **fields)))


def replace_record(call: Call, scene: Scene) -> None:
    """Make this the scene. It differs only in its record, and in what follows from that."""
    call.world.scenes.update(call.the_scene().record, scene.record)
    call.scene = scene


def set_elsewhere(call: Call, people: Iterable[str]) -> None:
    """Say who is in another room. That is a fact, which undo leaves alone."""
    amend(call, elsewhere=tuple(people))
    call.scene = call.the_scene().refitted()


def add_to_cast(call: Call, people: Iterable[str]) -> None:
    """Put these players in the cast, and let them read the log."""
    scene = call.the_scene()
    record = scene.record
    players = [person for person in people if scene.common.character(person) is None]
    newcomers = [person for person in players if person not in record.cast]
    if newcomers or not record.readers.issuperset(players):
        amend(call, cast=(*record.cast, *newcomers), readers=record.readers.union(players))


def let_read(call: Call, people: Iterable[str]) -> None:
    """Let these players read the log, though the room must not learn that they took part."""
    readers = call.the_scene().record.readers
    if not readers.issuperset(people):
        amend(call, readers=readers.union(people))


def rewind(call: Call, scene: Scene, snapshot: Snapshot) -> None:
    """Make this earlier scene the present one."""
    call.scene, call.change = scene, None
    call.world.snapshots.forget_after(scene.id, scene.change)
    call.world.snapshots.put(scene.id, evolve(snapshot, **contents(scene)))
    call.world.scenes.require_current(scene.record)


def overwrite(call: Call, scene: Scene) -> None:
    """Alter the scene as it stands, with no change of its own for undo to take back."""
    if scene.fault:
        return
    if call.change:
        call.scene = scene
    else:
        rewind(call, scene, call.world.snapshots.latest(scene.id, 1)[0])


def write_change(call: Call, change: Change) -> None:
    """Store the scene as an edit of the one before, if that is safe and small, or else whole."""
    scene, before, world = call.the_scene(), change.before, call.world
    written, edits = call.place.written
    depth = world.limits.undo_depth
    if (
        written is before
        # Old changes are dropped a snapshot at a time, so edits must be few beside the depth.
        and edits < (min(_MOST_EDITS, depth // 8) if depth else _MOST_EDITS)
        and not change.secret
        and scene.system is before.system is not None
        and scene.common is before.common
        and scene.title == before.title
        and len(steps := edit_between(before.state, scene.state)) <= _LARGEST_EDIT
    ):
        row = (scene.change, call.now, call.actor.id, change.label, steps)
        world.snapshots.put_edit(scene.record, *row)
        call.place.written = (scene, edits + 1)
        return
    _write_snapshot(call, change.label, secret=change.secret)
    oldest = scene.change - depth if depth else 0
    if most_bytes := world.limits.undo_bytes:
        fitting = world.snapshots.first_within(scene.id, scene.change, most_bytes)
        oldest = max(oldest, min(fitting, scene.change - 1))  # The latest can always be undone.
    if oldest > 0:
        world.snapshots.forget_before(scene.id, oldest)
    call.place.written = (scene, 0)


def _write_snapshot(call: Call, label: str, *, secret: bool = False) -> None:
    scene = call.the_scene()
    snapshot = Snapshot(
        scene.change, call.now, call.actor.id, label, anonymous=secret, **contents(scene)
    )
    call.world.snapshots.put(scene.id, snapshot)
    call.world.scenes.require_current(scene.record)


def past_reopening(world: World, now: float, most: int) -> list[int]:
    """Scenes that still keep an undo history which nobody can use."""
    return world.scenes.with_history(now - MINUTES_TO_REOPEN * 60, most)


def drop_history(world: World, scene_id: int) -> None:
    """A damaged scene keeps its snapshots, since a repair needs them."""
    if scene := world.scene(scene_id):
        if not scene.is_damaged:
            world.snapshots.put(scene_id, world.snapshots.latest(scene_id, 1)[0])  # Whole.
            world.snapshots.forget_before(scene_id, scene.change)
        world.scenes.mark_history_dropped(scene_id)


def contents(scene: Scene) -> dict[str, Any]:
    """The fields of a snapshot that hold the scene."""
    system = scene.system
    return {
        "title": scene.title,
        "system": system.name if system else "",
        "state": to_json(scene.state) if system else "{}",
        "version": version_of(system) if system else 1,
        "common": to_json(scene.common),
        "secrets": scene.secrets,
    }
