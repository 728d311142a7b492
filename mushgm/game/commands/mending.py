"""Putting a mistake right: skip, redo, count and undo."""

from attrs import evolve

from mushgm.game.arguments import assignment, number
from mushgm.game.call import NO_SCENE, Call
from mushgm.game.command import Role, Topic, require_gm
from mushgm.game.matching import nearby, person_among
from mushgm.game.onfoot import counting
from mushgm.game.onfoot.bout import Bout, fight_in, on_foot
from mushgm.game.onfoot.narration import challenge_lines
from mushgm.game.values import Refusal
from mushgm.rules.onfoot import actions, defences
from mushgm.store.scenes import Snapshot
from mushgm.text.messages import Heading, Table
from mushgm.text.phrases import span

TOPIC = Topic(
    "mending",
    "Mending mistakes",
    """Every change to a scene has a number, and can be taken back. The room is told what was
undone. Dice stay in the log, and poses, drafts and GM rights are never touched.""",
)

MINUTES_TO_REOPEN = 15
_CHANGES_LISTED = 20
_MOST_CHANGES_LISTED = 200
_CHANGES_NAMED = 5


@TOPIC.command(
    Role.GM,
    {"+round/skip <player>": "Pass for them, or roll the defence that they owe."},
    example="+round/skip Ann",
)
@on_foot
def skip(bout: Bout) -> None:
    call, player = bout.call, bout.player(bout.call.args)
    name = call.name(player.id)
    if player.owes_defence:
        fight, events = defences.roll_owed(bout.fight, [player], bout.sheets, bout.dice)
        bout.keep(fight, f"rolled {name}'s defence", events)
        return
    # Being passed for does not bring a player back.
    bout.keep(actions.pass_turn(bout.fight, player.id).with_player(player), f"passed for {name}")
    call.announce(f"{call.actor.name} passes for {name}.")


@TOPIC.command(
    Role.GM, {"+round/redo <player>": "Give them their action back."}, example="+round/redo Ann"
)
@on_foot
def redo(bout: Bout) -> None:
    call, player = bout.call, bout.player(bout.call.args)
    name = call.name(player.id)
    bout.keep(actions.give_back(bout.fight, player.id), f"gave {name} their action back")
    call.announce(f"{call.actor.name} gives {name} their action back.")


@TOPIC.command(
    Role.GM,
    {
        "+round/count <player>=<challenge>": "Move their action, or else their last free 2d6 roll,"
        " to this challenge. The dice stay."
    },
    example="+round/count Ann=Jimmy",
)
@on_foot
def count(bout: Bout) -> None:
    call = bout.call
    typed_player, typed_challenge = assignment(call)
    players = [person for person in nearby(call) if person not in call.the_scene().gms]
    person = person_among(call, typed_player, players, "player here")
    challenge = bout.challenge(typed_challenge)
    intent = counting.intent_of(call, bout.fight, person)
    call.make_room_for([person])
    fight, events = actions.count(
        bout.fight, person, challenge, intent.free_throw, intent.words, bout.sheets
    )
    throw = fight.actions[-1].throw
    roll = f"{call.name(person)}'s roll of {throw.total if throw else 0} against {challenge.name}"
    call.announce(f"{call.actor.name} counts {roll}.")
    bout.keep(fight, f"counted {roll}", events)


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
        (str(change.number), span(call.now - change.at), _described(call, change))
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


def _undo(call: Call, first: int) -> None:
    scene, scenes = call.the_scene(), call.world.scenes
    earlier = scenes.snapshots(scene.id, 1, before=first)
    if not earlier:
        depth = call.world.limits.undo_depth
        raise Refusal(f"Only the last {depth} changes can be undone. +round/history lists them.")
    undone = scenes.snapshots(scene.id, min(scene.change - first + 1, _CHANGES_NAMED))
    named = [_described(call, change) for change in undone]
    if (unnamed := scene.change - first + 1 - len(named)) > 0:
        named.append(f"{unnamed} more before those")
    which = f"change {first}" if first == scene.change else f"changes {first} to {scene.change}"
    call.announce(f"{call.actor.name} undoes {which}: {'; '.join(named)}.")

    before = fight_in(call)
    restored = call.world.restored(scene.record, earlier[0])
    for gm in set(scene.gms).intersection(restored.roster):
        restored = evolve(restored, state=restored.system.unseat(restored.state, gm))
    call.rewind(restored, earlier[0])
    if fight := fight_in(call):
        shown = list(challenge_lines(before.standing)) if before else []
        for challenge in fight.standing:
            lines = list(challenge_lines([challenge]))
            for line in lines if lines[0] not in shown else ():
                call.show(line)


def _reopen(call: Call) -> None:
    latest = call.world.scenes.latest_in(call.place.number)
    scene = call.world.scene(latest) if latest else None
    ended = scene.record.ended if scene and call.actor.id in scene.gms else None
    if ended is None or call.now - ended > MINUTES_TO_REOPEN * 60:
        raise Refusal(NO_SCENE)
    call.scene = scene
    call.amend(ended=None, last_seq=None)
    call.announce(f"{call.actor.name} reopens the scene.")


def _described(call: Call, change: Snapshot) -> str:
    return f"{call.name(change.author)} {change.label}"
