"""What a plot holds, and who has each of them now.

A row names the scene that last took its character. That scene is the home while it is under way,
and the plot is once it has ended. So reopening a scene takes them back with no further word.
"""

from collections.abc import Iterator

from attrs import evolve

from mushgm.core.model.scene import Scene, Traveller
from mushgm.core.model.system import System, upgraded, version_of
from mushgm.core.model.values import CHARACTER, CLOCK
from mushgm.core.scene import homes
from mushgm.core.state.world import Place, World
from mushgm.store.json_values import Stored, from_json_if_sound, to_json
from mushgm.store.plots import Held
from mushgm.store.scenes import SceneRecord
from mushgm.text.names import FOE, name_key

from .standing import standing

MOST_FIGURES = 200  # NPCs, foes and clocks together.
MOST_PLAYERS = 200


def key_for(name: str, *, is_clock: bool = False) -> str:
    """An NPC's id is good for one scene, and a foe may not share its name."""
    return (CLOCK if is_clock else CHARACTER) + name_key(name)


def name_of(traveller: Traveller) -> str:
    """Empty for a player."""
    if traveller.character:
        return traveller.character.name
    return traveller.id.split(":", 2)[2] if traveller.id.startswith((FOE, CLOCK)) else ""


def key_of(traveller: Traveller) -> str:
    return key_by_id(traveller.id, name_of(traveller))


def key_by_id(person: str, name: str) -> str:
    is_a_player = not person.startswith(CHARACTER)
    return person if is_a_player else key_for(name, is_clock=person.startswith(CLOCK))


def holder(world: World, held: Held, known: SceneRecord | None = None) -> SceneRecord | None:
    """The scene that has them, or None if the plot has."""
    if held.scene is None:
        return None
    last = known if known and known.id == held.scene else world.scenes.record(held.scene)
    home = last and world.scenes.home_of(last, held.id, known)
    return home if home and home.ended is None and home.plot == (last and last.plot) else None


def is_held_by(world: World, held: Held, record: SceneRecord) -> bool:
    home = holder(world, held, record)
    return home is not None and home.id == record.id


def traveller_in(held: Held) -> Traveller:
    """Damage to a row costs its character's wounds, and stops no scene."""
    what = f"What a plot holds of {held.id}"
    kept = from_json_if_sound(held.traveller, Traveller, what) if held.traveller else None
    return kept or Traveller(held.id, in_play=False)


def row_for(traveller: Traveller, scene: int | None, words: str, makers: tuple[str, ...]) -> Held:
    name, text = name_of(traveller), to_json(traveller)
    return Held(key_of(traveller), traveller.id, name, scene, text, words, makers)


def as_others_see(world: World, place: Place, held: Held) -> str:
    return standing(world, place, traveller_in(held), for_gm=False)


def everyone_in(world: World, scene: Scene) -> Iterator[Traveller]:
    """On stage or off, and any player whom its rules remember."""
    record, system = scene.record, scene.system
    others = (each for each in sorted(record.readers) if each not in scene.roster)
    remembered = [p for p in others if system and system.without(scene.state, p) != scene.state]
    offstage = (each.id for each in scene.common.offstage)
    people = dict.fromkeys((*scene.roster, *remembered, *scene.movable, *offstage))
    return iter(homes.pack(world, scene, (each for each in people if each not in record.gone_ids)))


def overnight(world: World, traveller: Traveller, *, rested: bool = False) -> Traveller:
    """With only what lasts to another scene. Rules that are not installed keep theirs as it is."""
    states = dict(traveller.states)
    for name, stored in traveller.states.items():
        if (system := world.registry.system(name)) is None:
            continue
        state = _lasting(system, stored, traveller.id, rested)
        if state is None:
            del states[name]
        else:
            states[name] = Stored(to_json(state), version_of(system))
    return evolve(traveller, states=states, away=False, offstage=False)


def _lasting(system: System[object, object], stored: Stored, person: str, rested: bool) -> object:
    state = upgraded(system, "state", stored, system.state)
    if rested and system.rested:
        state = system.rested(state, person)
    elif rested and not person.startswith(FOE):  # A foe is nothing but its state.
        return None
    return system.lasting(state, person) if system.lasting else state
