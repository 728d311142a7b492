"""A scene's history: undoing changes, and undoing the undo."""

from attrs import evolve, frozen

from mushgm.core import presence
from mushgm.core.arguments import number
from mushgm.core.call import NO_SCENE, Call
from mushgm.core.command import Role, Topic, require_gm
from mushgm.core.scene import Scene
from mushgm.core.values import Refusal
from mushgm.store.scenes import Snapshot
from mushgm.text.messages import Heading, Table
from mushgm.text.phrases import span

TOPIC = Topic(
    "undo",
    "Undo",
    """Every change to a scene has a number, and can be taken back. The room is told what was
undone. Dice stay in the log, and poses, drafts and GM rights are never touched.""",
)

MINUTES_TO_REOPEN = 15
_CHANGES_LISTED = 20
_MOST_CHANGES_LISTED = 200
_CHANGES_NAMED = 5
_LINES_CHECKED = 1_000


@frozen
class Undone:
    """The scene as it was before the latest run of undos, and the change that they stopped at."""

    before: Snapshot
    stopped_at: int


@TOPIC.command(
    Role.GM,
    {"+round/history": "The latest changes, numbered.", "+round/history <count>": "That many."},
    example="+round/history 50",
)
def show_history(call: Call) -> None:
    wanted = (
        number(call.args, "The count", 1, _MOST_CHANGES_LISTED) if call.args else _CHANGES_LISTED
    )
    # The oldest snapshot is where undo stops, and is no change that could be taken back.
    changes = call.world.scenes.snapshots(call.the_scene().id, wanted + 1)[:-1]
    if not changes:
        call.tell("Nothing has changed yet.")
        return
    rows = tuple(
        (
            str(change.number),
            span(call.now - change.at),
            f"{call.name(change.author)} {change.label}",
        )
        for change in reversed(changes)
    )
    call.tell(Heading("Changes"), Table(("Number", "Ago", "What"), rows))
    call.tell(f"To go back to before one of them: +round/undo {changes[0].number}")


@TOPIC.command(
    Role.ANYONE,
    {
        "+round/undo": "As GM, take back the last change if it was yours, or else list the changes."
        f" Within {MINUTES_TO_REOPEN} minutes of +scene/end, reopen the scene."
    },
)
def undo_last(call: Call) -> None:
    if call.scene is None:
        _reopen(call)
        return
    require_gm(call)
    last, *earlier = call.world.scenes.snapshots(call.scene.id, 2)
    if not earlier:
        raise Refusal("There is nothing left to undo.")
    if last.author == call.actor.id:
        _undo(call, last.number)
    else:
        call.tell(f"The last change was {call.name(last.author)}'s, so nothing is undone yet.")
        show_history(call)


@TOPIC.command(
    Role.GM, {"+round/undo <number>": "Go back to before that change."}, example="+round/undo 12"
)
def undo_numbered(call: Call) -> None:
    latest = call.the_scene().change
    if latest == 0:
        raise Refusal("There is nothing left to undo.")
    _undo(call, number(call.args.lstrip("#"), "The change", 1, latest))


@TOPIC.command(Role.GM, {"+round/restore": "Put the scene back as it was before the undoing."})
def restore(call: Call) -> None:
    scene, undone = call.the_scene(), _undone(call)
    if undone is None:
        raise Refusal("There is no undo to take back. +round/history lists the changes.")
    call.world.scenes.erase_jotting(scene.id, "undone", "")
    restored = _with_todays_people(call.world.restored(scene.record, undone.before))
    call.announce(f"{call.actor.name} restores the scene as it was before the undo.")
    call.change(restored.system, restored.state, "took back an undo", restored.title)
    restored.system.after_undo(call, scene)


def _undo(call: Call, first: int) -> None:
    scene, scenes = call.the_scene(), call.world.scenes
    earlier = scenes.snapshots(scene.id, 1, before=first)
    if not earlier:
        depth = call.world.limits.undo_depth
        raise Refusal(f"Only the last {depth} changes can be undone. +round/history lists them.")
    count = scene.change - first + 1
    changes = scenes.snapshots(scene.id, min(count, _CHANGES_NAMED))
    named = [f"{'someone' if c.anonymous else call.name(c.author)} {c.label}" for c in changes]
    if count > len(named):
        named.append(f"{count - len(named)} more before those")
    which = f"change {first}" if count == 1 else f"changes {first} to {scene.change}"
    call.announce(f"{call.actor.name} undoes {which}: {'; '.join(named)}.")

    last = _undone(call)
    before = last.before if last and last.stopped_at == scene.change else changes[0]
    scenes.jot(scene.id, "undone", "", Undone(before, earlier[0].number))
    restored = _with_todays_people(call.world.restored(scene.record, earlier[0]))
    call.rewind(restored, earlier[0])
    restored.system.after_undo(call, scene)
    if count > 1:
        call.tell("If that went too far: +round/restore")


def _undone(call: Call) -> Undone | None:
    return call.world.scenes.jotting(call.the_scene().id, "undone", "", Undone)


def _with_todays_people(scene: Scene) -> Scene:
    """Whoever has since been made a GM, or sent out of the room, stays off the roster."""
    for person in scene.roster:
        if person in scene.gms or person not in scene.record.cast:
            scene = evolve(scene, state=scene.system.unseat(scene.state, person))
    return scene


def _reopen(call: Call) -> None:
    world, place = call.world, call.place
    latest = world.scenes.latest_in(place.number)
    scene = world.scene(latest) if latest else None
    ended = scene.record.ended if scene and call.actor.id in scene.gms else None
    if scene is None or ended is None or call.now - ended > MINUTES_TO_REOPEN * 60:
        raise Refusal(NO_SCENE)
    # What was said since would join its log, and whoever has come in would be inside its lock.
    since = scene.record.last_seq or 0
    lines = world.journal.first(place.number, None, since, call.seq, _LINES_CHECKED)
    outsiders = [line.author for line in lines if line.author not in scene.record.cast]
    outsiders += [actor.id for actor in place.present.values() if not scene.admits(actor)]
    if outsiders:
        raise Refusal(
            f"{call.name(outsiders[0])} has used the room since, so the scene stays ended."
            " +scene/start begins another."
        )
    call.scene = scene
    call.amend(ended=None, last_seq=None)
    if scene.record.admitted is not None:
        presence.shut_out_the_absent(call)
    call.announce(f"{call.actor.name} reopens the scene.")
