"""Putting a scene in a plot, or taking it out."""

from collections.abc import Iterator

from attrs import evolve

from mushgm.core.model.events import Events
from mushgm.core.model.scene import Traveller
from mushgm.core.model.values import CHARACTER, CLOCK, Refusal
from mushgm.core.scene import homes
from mushgm.core.scene.changes import amend, overwrite
from mushgm.core.state.call import Call
from mushgm.store.plots import Held, Plot
from mushgm.store.scenes import SceneRecord

from . import holding, taking
from .ending import LEFT, Left, take_back
from .finding import require_open
from .holding import holder, key_of, name_of
from .standing import standing

MOST_SCENES = 2_000


class Said(Events):
    FILED = "{who} puts this scene in the plot {plot}."
    UNFILED = "{who} takes this scene out of the plot {plot}."


def file_under_way(call: Call, plot: Plot | None) -> None:
    """A split party is in one plot, so every room of it goes."""
    rooms = homes.party(call)
    for part in rooms:
        if not part.is_gm:
            raise Refusal(f"Only a GM of the scene in {part.place.room.name} can do that.")
        if fault := part.the_scene().fault:
            raise Refusal(fault)
    if old := taking.plot_of(call):
        _take_out(rooms, old)
    if plot is None:
        return
    require_open(plot)
    for part in rooms:
        enter(part, plot)
        part.emit(Said.FILED, plot=plot.name)
    _choose_its_rules(call, plot)
    for part in rooms:
        _meet_the_cast(part, plot)
    clocks = (each for each in call.world.plots.cast(plot.id) if each.id.startswith(CLOCK))
    taken = taking.take_all(call, plot, [e for e in clocks if holder(call.world, e) is None])
    if taken:
        homes.arrive(call, [evolve(clock, in_play=True) for clock in taken])
    for clock in taken:
        taking.announce(call, plot, clock)


def file_ended(call: Call, record: SceneRecord, plot: Plot | None) -> None:
    """For its log alone, unless it is then reopened."""
    world = call.world
    if plot:
        _require_room(call, plot)
        world.plots.add_people(plot.id, record.readers)
    for held in world.plots.cast(record.plot) if record.plot else ():
        if held.scene == record.id and record.plot:
            world.plots.put(record.plot, evolve(held, scene=None))
    world.scenes.erase_note(record.id, LEFT, "")
    world.scenes.update(record, evolve(record, plot=plot.id if plot else None))


def resume(call: Call) -> None:
    """A scene has been reopened. If it left its plot nothing, it was filed there after its end."""
    scene = call.the_scene()
    if (plot := taking.plot_of(call)) is None or scene.fault:
        return
    left = call.world.scenes.note(scene.id, LEFT, "", list[Left])
    if left is None:
        _meet_the_cast(call, plot)
    else:
        take_back(call, plot, left)


def enter(call: Call, plot: Plot) -> None:
    _require_room(call, plot)
    amend(call, plot=plot.id, plot_gms=frozenset(plot.gms))
    call.world.plots.add_people(plot.id, call.the_scene().record.readers)


def _require_room(call: Call, plot: Plot) -> None:
    if call.world.plots.scene_count(plot.id) >= MOST_SCENES:
        raise Refusal(f"A plot holds {MOST_SCENES:,} scenes. +plot/start makes another.")


def _choose_its_rules(call: Call, plot: Plot) -> None:
    scene = call.the_scene()
    played = {each.name: each for each in call.world.registry.played_in(plot.realm)}
    if (system := played.get(plot.rules)) and scene.is_blank:
        scene = scene.with_common(chosen_rules=system.name, rules_are_secret=False)
        overwrite(call, evolve(scene, system=system, state=scene.state_under(system)))
        call.tell(f"It plays {system.title}, as {plot.name} last did.")


def _meet_the_cast(call: Call, plot: Plot) -> None:
    """Two sets of wounds cannot be added up, so what has happened tonight stands."""
    world, scene = call.world, call.the_scene()
    here = {key_of(each): each for each in holding.everyone_in(world, scene)}
    # Undo could seat any of these again.
    past = scene.record.readers.union(scene.record.cast) - scene.record.gone_ids
    here |= {each: Traveller(each, in_play=False) for each in sorted(past - here.keys())}
    for key, tonight in here.items():
        held = world.plots.held(plot.id, key)
        if held is None:
            taking.claim(
                call, plot, [key] * (not key.startswith(CHARACTER) and key not in scene.gms)
            )
            continue
        home, is_new = holder(world, held), _is_untouched(call, tonight)
        if home and home.id == scene.id:
            continue
        if home and taking.is_busy(call, held, home) and tonight.in_play:
            raise taking.busy(call, plot, held, home)
        if not tonight.in_play and (home or is_new):
            taking.forget(call, tonight.id)
        elif is_new:
            taking.announce(call, plot, taking.take(call, plot, held))
        else:
            _replace(call, plot, held, home, tonight)


def _replace(
    call: Call, plot: Plot, held: Held, home: SceneRecord | None, tonight: Traveller
) -> None:
    if home:
        taking.forget(call.in_room(call.world.place_numbered(home.room)), held.id)
    call.world.plots.put(plot.id, evolve(held, id=tonight.id, scene=call.the_scene().id))
    if held.standing or held.name:
        name, was = held.name or call.name(held.id), held.standing and f" ({held.standing})"
        call.tell(
            f"{plot.name} had {name} from an earlier scene{was}. What has happened here stands in"
            " its place. To go back on that: +scene/set plot=none"
        )


def _is_untouched(call: Call, traveller: Traveller) -> bool:
    """Whether nothing that would last has happened to a player."""
    if name_of(traveller):
        return False
    world, scene = call.world, call.the_scene()
    system = scene.system
    blank = (
        evolve(scene, state=system.without(scene.state, traveller.id)).refitted()
        if system
        else scene
    )
    (as_new,) = homes.pack(world, blank, [traveller.id])
    return standing(
        world, call.place, holding.overnight(world, traveller), for_gm=True
    ) == standing(world, call.place, holding.overnight(world, as_new), for_gm=True)


def _take_out(rooms: list[Call], plot: Plot) -> None:
    """The plot has them as they came. The scene keeps only those whom it has changed."""
    world = rooms[0].world
    parts = {part.the_scene().id: part for part in rooms}
    lent: dict[int, list[Held]] = {number: [] for number in parts}
    with world.scenes.read_once():
        cast = [
            (e, holder(world, e, rooms[0].the_scene().record)) for e in world.plots.cast(plot.id)
        ]
    for held, home in cast:
        if home is None or home.id not in parts:
            continue
        if held.traveller:
            world.plots.put(plot.id, evolve(held, scene=None))
            lent[home.id].append(held)
        else:
            world.plots.drop(plot.id, held.key)
    for number, part in parts.items():
        gone = [Traveller(each.id, in_play=False) for each in part.the_scene().common.offstage]
        if blanks := {each.id: each for each in (*_unchanged(part, lent[number]), *gone)}:
            homes.arrive(part, list(blanks.values()))
        amend(part, plot=None, plot_gms=frozenset())
        part.emit(Said.UNFILED, plot=plot.name)


def _unchanged(call: Call, cast: list[Held]) -> Iterator[Traveller]:
    """A blank in the place of each whom the scene has not changed."""
    world = call.world
    travellers = homes.pack(world, call.the_scene(), [each.id for each in cast])
    for held, now in zip(cast, travellers, strict=True):
        if standing(world, call.place, holding.overnight(world, now), for_gm=True) == held.standing:
            seated = now.seated and not held.name
            yield Traveller(held.id, in_play=seated, seated=seated, away=now.away)
