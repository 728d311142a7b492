"""How a character stands, in a few words. They are taken from the system's own board."""

import logging
from typing import Any

from attrs import evolve

from mushgm.core.model.scene import Scene, Traveller
from mushgm.core.model.travellers import put_in
from mushgm.core.model.values import CLOCK
from mushgm.core.model.view import Board, Meter, Thing, Tone
from mushgm.core.state.world import Place, World
from mushgm.core.view.system_viewer import SystemViewer
from mushgm.store.scenes import NOBODY, SceneRecord
from mushgm.text.names import FOE

log = logging.getLogger(__name__)


def standing(world: World, place: Place, traveller: Traveller, *, for_gm: bool) -> str:
    """Empty if the rules have nothing to say of them."""
    return standing_in(world, place, by_itself(world, place, traveller), traveller.id, for_gm)


def standing_in(world: World, place: Place, scene: Scene, person: str, for_gm: bool) -> str:
    return standings(world, place, scene, NOBODY * for_gm).get(person, "")


def by_itself(world: World, place: Place, traveller: Traveller) -> Scene:
    """A scene that holds nothing else."""
    record = SceneRecord(id=0, room=place.number, started=0, after_seq=0, gms=(NOBODY,))
    seated = traveller.seated or not (traveller.character or traveller.id.startswith((FOE, CLOCK)))
    alone = evolve(traveller, in_play=True, seated=seated, away=False, rules_are_secret=False)
    return put_in(Scene(record), alone, world.registry.system)


def standings(world: World, place: Place, scene: Scene, viewer: str) -> dict[str, str]:
    """Of all that a scene holds and this viewer may know of, by id."""
    is_gm, board = viewer in scene.gms, _board(world, place, scene, viewer)
    things = [*board.party, *(thing for section in board.sections for thing in section.things)]
    rows = {FOE + each.name: each for each in things if not each.out}
    rows |= {each.id: each for each in things}
    known = (each.id for each in scene.movable.values() if each.known or is_gm)
    found = {each: _words(rows[each]) if each in rows else "" for each in (*scene.roster, *known)}
    for clock in scene.common.clocks:
        if CLOCK + clock.name in found:
            hidden = ", hidden" * clock.hidden
            found[CLOCK + clock.name] = f"clock {clock.left}/{clock.full}{hidden}"
    return found


def _board(world: World, place: Place, scene: Scene, viewer: str) -> Board:
    system = scene.system
    if system is None or (scene.common.rules_are_secret and viewer not in scene.gms):
        return Board()
    eyes: SystemViewer[Any, Any] = SystemViewer(system, world, place, scene, viewer)
    eyes.sees_buttons = False
    try:
        return system.board(eyes)
    except Exception:  # Or the scene could not end.
        log.exception("The system %s could not draw a plot's character.", system.name)
        return Board()


def _words(thing: Thing) -> str:
    # Progress that has not begun, such as a round's successes, says nothing of them.
    meters = [each for each in thing.meters if each.value or each.tone is not Tone.GOOD]
    others = [each for each in thing.details if not isinstance(each, Meter)]
    told = (f"{each.label} {each.text}" for each in meters or others if each.text)
    return ", ".join((*told, *(tag.text for tag in thing.tags)))
