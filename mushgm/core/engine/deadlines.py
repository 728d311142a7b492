"""The time that those awaited have left, and what happens when it runs out."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from mushgm.core.model.deadlines import DUE, Deadline, Due
from mushgm.core.model.events import Events
from mushgm.core.model.values import Reply, Room
from mushgm.core.scene.changes import change_common
from mushgm.core.scene.visibility import SceneReader
from mushgm.core.state.call import Call, Handler
from mushgm.core.state.world import World
from mushgm.core.view.drawing import view_of
from mushgm.text.phrases import duration

from .system_context import SystemContext

_REST = 60  # Seconds until a deadline that failed is tried again.
_ROOMS_IN_A_TICK = 10  # So that many deadlines at once hold nobody up.
_SECONDS_LATE = 60  # A deadline that is found later than this passed while the server was down.


class Said(Events):
    DEADLINE_NEAR = "{left} left for {whom}."
    DEADLINE_PASSED = "Time is up for {whom}."
    DEADLINE_LAPSED = "The deadline has run a whole round, so it is off until a GM sets it again."


class Watch:
    """Finds the rooms whose deadlines are due."""

    def __init__(self) -> None:
        self._rested: dict[int, float] = {}  # By room: when its deadline last failed.

    def tick(self, world: World, narrate: Callable[[str, Room, Handler], Reply]) -> list[Reply]:
        now, replies = world.clock(), []
        self._rested = {room: at for room, at in self._rested.items() if 0 <= now - at < _REST}
        with suppress(sqlite3.Error):  # The next tick tries again.
            due = [room for room in world.scenes.rooms_to_wake(now) if room not in self._rested]
            for room in map(world.rooms.numbered, due[:_ROOMS_IN_A_TICK]):
                reply = narrate(room.realm, Room(room.id, room.name), _attend)
                if reply.refused:
                    self._rested[room.number] = now
                else:
                    replies.append(reply)
        return replies


def set_timers(call: Call, *, afresh: bool = False) -> None:
    """Start the time of whoever has just come to be awaited, and stop it for the rest."""
    scene, store = call.the_scene(), call.world.scenes
    deadline, before = scene.common.deadline, _timers(call)
    timers = {}
    if deadline and scene.record.ended is None:
        with store.read_once():
            view = view_of(SceneReader(call.world, call.place, scene, None), controls=False)
        for thing in (member.thing for member in view.party if member.thing.awaited):
            step = f"{view.board.round} {view.board.phase} {thing.awaited} {deadline.seconds}"
            old = before.get(thing.id)
            goes_on = old and old.step == step and not afresh
            timers[thing.id] = (
                old if old and goes_on else Due(step, deadline.for_someone_awaited(call.now))
            )
    if timers != before:
        store.keep_note(scene.id, DUE, "", timers)
    wakes = (_next_wake(due, deadline) for due in timers.values() if deadline and not due.spent)
    store.set_waking(scene.id, min(wakes, default=None))


def end_with_the_round(call: Call) -> None:
    """A deadline outlasts its round only if a GM asked for that, and a person ended the round."""
    deadline = call.the_scene().common.deadline
    if deadline and not (deadline.every_round and call.me):
        change_common(call, "", deadline=None)
        if deadline.every_round:
            call.emit(Said.DEADLINE_LAPSED)


def _attend(call: Call) -> None:
    """Remind those whose time is short, and act for those whose time is up."""
    scene, timers = call.the_scene(), _timers(call)
    deadline, system = scene.common.deadline, scene.system
    if deadline is None or system is None:
        call.world.scenes.set_waking(scene.id, None)
        return
    running = {person: due for person, due in timers.items() if not due.spent}
    woken = [person for person, due in running.items() if _next_wake(due, deadline) <= call.now]
    caught = [person for person in woken if _has_had_warning(timers[person], call.now)]
    if warned := [person for person in woken if person not in caught]:
        grace = deadline.grace
        for person in warned:
            due = timers[person]
            at = due.at if due.at > call.now + grace / 2 else call.now + grace
            timers[person] = evolve(due, at=at, warnings=due.warnings + 1)
        left = min(timers[person].at for person in warned) - call.now
        call.emit(Said.DEADLINE_NEAR, *warned, left=duration(left).capitalize())
    if caught:
        call.emit(Said.DEADLINE_PASSED, *caught)
        system.on_deadline(SystemContext(system, call), caught)
    # Anyone whom the rules still await has had their deadline, and is left to the GM.
    timers |= {person: evolve(timers[person], spent=True) for person in caught}
    call.world.scenes.keep_note(scene.id, DUE, "", timers)
    set_timers(call)


def _timers(call: Call) -> dict[str, Due]:
    return call.world.scenes.note(call.the_scene().id, DUE, "", dict[str, Due]) or {}


def _next_wake(due: Due, deadline: Deadline) -> float:
    return due.at if due.warnings else due.at - deadline.seconds / 4


def _has_had_warning(due: Due, now: float) -> bool:
    """Nobody could act while the server was down, so they are then warned once more."""
    return due.warnings > (now - due.at > _SECONDS_LATE)
