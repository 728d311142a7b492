"""A scene gives its characters back to its plot as it ends, and has them again if it reopens."""

from collections.abc import Set
from functools import partial

from attrs import evolve, frozen

from mushgm.core.model.scene import Scene, Traveller
from mushgm.core.model.values import CLOCK, Refusal
from mushgm.core.scene import homes
from mushgm.core.state.call import Call
from mushgm.core.state.world import World
from mushgm.store.plots import Held, Plot
from mushgm.text.names import FOE, name_key
from mushgm.text.phrases import listed

from . import holding, taking
from .holding import MOST_FIGURES, holder, key_of, name_of
from .standing import by_itself, standing_in

LEFT = "left to the plot"
SCENES_RECALLED = 12  # A player is shown the cast of this many of their latest.


@frozen
class Left:
    """A scene note lists these: how each stood at the end, as far as the room could tell."""

    key: str
    name: str = ""
    standing: str = ""
    known: bool = True
    lasts: bool = True  # False for one that fell, or a clock that stopped.


def put_back(world: World, scene: Scene) -> list[str]:
    """Call this as a scene ends, however it ends. It gives what its GMs should be told."""
    record = scene.record
    if (plot := world.plots.get(record.plot)) is None:
        return []
    world.plots.add_people(plot.id, record.readers)
    rows = {each.key: each for each in world.plots.cast(plot.id)}
    with world.scenes.read_once():
        mine = _rows_of(world, plot, scene, rows)
    if scene.fault:  # The plot still has them as they came.
        return []
    place, left, unkept = world.place_numbered(record.room), [], []
    travellers = {key_of(each): each for each in holding.everyone_in(world, scene)}
    # Another system's wounds are handed on, though this scene never seated their player.
    unseen = [
        k for k, held in mine.items() if held.traveller and not (held.name or k in travellers)
    ]
    travellers |= {each.id: each for each in homes.pack(world, scene, unseen)}
    lasting = {k: kept for k, each in travellers.items() if (kept := _what_lasts(world, each))}
    for key, held in mine.items():
        if key not in lasting:
            world.plots.drop(plot.id, key)
            left.append(Left(key, held.name, known=False, lasts=False))
            del rows[key]
    movable = scene.movable
    room = MOST_FIGURES - sum(bool(each.name) for each in rows.values())
    for key, traveller in lasting.items():
        name = name_of(traveller)
        if key not in mine and (key in rows or (name and room <= 0)):
            unkept += [name] * bool(name)
            continue
        room -= bool(name and key not in mine)
        makers = mine[key].makers if key in mine else record.gms * bool(name)
        stands = partial(
            standing_in, world, place, by_itself(world, place, traveller), traveller.id
        )
        world.plots.put(plot.id, holding.row_for(traveller, scene.id, stands(True), makers))
        figure = movable.get(traveller.id)
        known = figure.known if figure else traveller.id in scene.roster
        known |= travellers[key].offstage and travellers[key].was_known
        left.append(Left(key, name, stands(False) if known else "", known))
    world.scenes.keep_note(scene.id, LEFT, "", left)
    if scene.common.chosen_rules not in ("", plot.rules):
        world.plots.update(evolve(plot, rules=scene.common.chosen_rules), name_key(plot.name))
    return _advice(plot, scene, unkept)


def take_back(call: Call, plot: Plot, left: list[Left]) -> None:
    """A scene has reopened. Whoever has been played or rested since comes as they are now."""
    world, scene = call.world, call.the_scene()
    world.scenes.erase_note(scene.id, LEFT, "")
    handed = {each.key for each in left if each.lasts}
    here = {key_of(each): each for each in holding.everyone_in(world, scene)}
    here |= {key: Traveller(key) for key in handed - here.keys() if key in scene.record.readers}
    lost = []
    for key, was in here.items():
        held = world.plots.held(plot.id, key)
        if (held and holding.is_held_by(world, held, scene.record)) or (
            key not in handed and (name_of(was) or not held)
        ):
            continue
        if not (held and _has_again(call, plot, held, was)):
            lost += [name_of(was) or call.name(was.id)] * was.in_play
            taking.forget(call, was.id)
    if lost:
        call.tell(f"Gone elsewhere in {plot.name} since, and so no longer here: {listed(lost)}.")


def drop(world: World, plot: Plot, key: str) -> None:
    """Forget one of the cast, on the players' page too."""
    world.plots.drop(plot.id, key)
    for scene in world.plots.scene_ids(plot.id, None, limit=10 * SCENES_RECALLED):
        left = world.scenes.note(scene, LEFT, "", list[Left]) or []
        if any(each.key == key and each.known for each in left):
            left = [evolve(each, known=False) if each.key == key else each for each in left]
            world.scenes.keep_note(scene, LEFT, "", left)


def strike_out(world: World, scene: int, keys: Set[str]) -> None:
    """For an erasure."""
    left = world.scenes.note(scene, LEFT, "", list[Left]) or []
    if any(each.key in keys for each in left):
        world.scenes.keep_note(scene, LEFT, "", [each for each in left if each.key not in keys])


def _has_again(call: Call, plot: Plot, held: Held, was: Traveller) -> bool:
    home = holder(call.world, held)
    if home and taking.is_busy(call, held, home):
        return False
    if held.name:
        taking.forget(call, was.id)
    traveller = taking.take(call, plot, held)
    if traveller and held.name and not was.offstage:
        homes.arrive(call, [evolve(traveller, in_play=True)])
    return True


def _rows_of(world: World, plot: Plot, scene: Scene, rows: dict[str, Held]) -> dict[str, Held]:
    """Those that the scene holds. Any that it has passed to its party's other rooms follow them."""
    record, mine = scene.record, {}
    party = {record.id, *(each.id for each in world.scenes.party(record))}
    for key, held in rows.items():
        last = world.scenes.record(held.scene) if held.scene in party - {record.id} else record
        if held.scene not in party or last is None:
            continue
        home = world.scenes.home_of(last, held.id, record)
        if home and home.id == record.id:
            mine[key] = held
        elif home and held.scene == record.id:
            world.plots.put(plot.id, evolve(held, scene=home.id))
    return mine


def _what_lasts(world: World, traveller: Traveller) -> Traveller | None:
    if traveller.id.startswith(CLOCK):
        return (
            evolve(traveller, offstage=False) if traveller.clock and traveller.clock.left else None
        )
    try:
        kept = holding.overnight(world, traveller)
    except Refusal:  # A newer version of its rules stored it.
        kept = evolve(traveller, offstage=False)
    is_gone = traveller.id.startswith(FOE) or (traveller.character and traveller.states)
    return None if is_gone and not kept.states else kept


def _advice(plot: Plot, scene: Scene, unkept: list[str]) -> list[str]:
    told = [f"{plot.name} keeps its cast. For a recap: +scene/set {scene.id}/recap=<text>"]
    told *= scene.record.split_from is None  # The party's story goes on in its first room.
    if unkept:
        told.append(
            f"Not kept, as {plot.name} has another of that name or holds {MOST_FIGURES} already:"
            f" {listed(unkept)}. To mend that: +round/undo, then +npc/rename or +plot/drop."
        )
    return told
