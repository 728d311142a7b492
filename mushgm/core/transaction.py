"""Commit, then announce. A command's writes, its lines and its snapshot are kept all or none."""

from attrs import evolve

from mushgm.rules.sliced import Sliced
from mushgm.settings import exceeds
from mushgm.store.journal import APPEND, audience_column

from . import deadlines
from .call import Call, Change
from .clocks import count_down
from .events import stored_form
from .scene import Scene
from .scenes import write_snapshot
from .system_context import SystemContext
from .values import Recorder, Reply


def commit(call: Call, record: Recorder | None, job: Sliced[Reply] | None) -> Reply:
    """Memory changes only once the data is safe."""
    change = _keep_change(call, call.change) if call.change else 0
    place, scene = call.place, call.scene
    if scene is not place.scene and any(s and s.common.deadline for s in (scene, place.scene)):
        deadlines.set_timers(call)
    reply = Reply(
        place.realm,
        place.room.id,
        tuple(call.messages),
        tuple(call.signals),
        scene.record.id if scene else None,
        scene_changed=scene is not place.scene,
        scene_ended=scene is not None and scene.record.ended is not None,
        job=job,
    )
    if record:
        record(reply)
    rows = [
        (place.number, seq, call.now, call.actor.id, str(line.kind), line.text, line.detail,
         None if readers is None else audience_column(readers), stored_form(line, change))
        for seq, (line, readers) in enumerate(call.logged, place.last_seq + 1)
    ]  # fmt: skip
    call.world.database.write_and_commit(APPEND, rows)
    place.last_seq += len(rows)
    place.scene = scene if scene and scene.record.ended is None else None
    for change_memory in call.once_committed:
        change_memory()
    return reply


def _keep_change(call: Call, change: Change) -> int:
    """Write the snapshot and return its number, or 0 if the scene is as it was."""
    scene, before = call.the_scene(), change.before
    system = scene.system
    state_before = before.state
    if system and before.system is not system:
        state_before = before.blank_state(system)
    if (scene.state, scene.title, scene.common) == (state_before, before.title, before.common):
        call.scene = evolve(before, record=scene.record)
        return 0
    if system:
        system.on_change(SystemContext(system, call), state_before)
    if call.rounds_passed:
        count_down(call)
        deadlines.end_with_the_round(call)
    if scene.common.notice:
        _tell_notice_to_arrivals(call, before)
    change = call.change or change
    write_snapshot(call, change.label, secret=change.secret)
    depth = call.world.limits.undo_depth
    if exceeds(scene.change, depth):
        call.world.scenes.forget_before(scene.id, scene.change - depth)
    return scene.change


def _tell_notice_to_arrivals(call: Call, before: Scene) -> None:
    scene = call.the_scene()
    playing, played = ({*each.roster} - each.away for each in (scene, before))
    if arrivals := [each for each in playing - played if not scene.common.character(each)]:
        call.tell(f"Notice: {scene.common.notice}", to=arrivals)
