"""A character on the move: taken out of one holder whole, and put into another.

These are pure. `scene/homes.py` says when they happen, and keeps the record of it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from attrs import evolve, frozen

from mushgm.store.json_values import Stored, to_json
from mushgm.text.names import FOE

from .scene import Common, Scene, Traveller
from .system import System, upgraded, version_of
from .values import CHARACTER, CLOCK

ARRIVED = "arrived"
_NOBODY_YET = Common()
SystemNamed = Callable[[str], System[Any, Any] | None]


@frozen
class Arrival:
    """The scene note of how someone last came, for any snapshot that was taken before then."""

    number: int
    traveller: Traveller
    seat: int | None = None  # Their old place on the roster, if they have come back.


def packed(scene: Scene, person: str, as_they_came: Traveller | None) -> Traveller:
    if scene.fault:
        return as_they_came or Traveller(person)
    common, system = scene.common, scene.system
    if waiting := next((each for each in common.offstage if each.id == person), None):
        return waiting
    states = as_they_came.states if as_they_came else {}
    if system and system.carry and not person.startswith(CLOCK):
        alone = system.with_roster(system.state(), _with_rows([person]), frozenset())
        state = to_json(system.carry(scene.state, alone, person))
        states = states | {system.name: Stored(state, version_of(system))}
    character, seated = common.character(person), person in scene.roster
    clock = next((each for each in common.clocks if CLOCK + each.name == person), None)
    in_play = bool(seated or character or clock or person in scene.foes)
    away = person in common.away
    return Traveller(
        person, in_play, seated, away, character, clock, states, common.rules_are_secret
    )


def without(scene: Scene, people: Collection[str]) -> Scene:
    common, system = scene.common, scene.system
    scene = scene.with_common(
        roster=tuple(each for each in common.roster if each not in people),
        away=tuple(each for each in common.away if each not in people),
        characters=tuple(each for each in common.characters if each.id not in people),
        clocks=tuple(each for each in common.clocks if CLOCK + each.name not in people),
        offstage=tuple(each for each in common.offstage if each.id not in people),
    )
    if system is None or system.carry is None:  # What cannot travel waits here.
        return scene
    state = scene.state
    for person in people:
        state = system.without(state, person)
    return evolve(scene, state=state)


def settled(scene: Scene, arrivals: Iterable[Arrival], system_named: SystemNamed) -> Scene:
    """A snapshot, with those who have come since and without those who have gone.

    Every snapshot is read through this, so undo, restore, repair and a restart all agree.
    """
    record = scene.record
    if scene.fault:
        return scene
    if record.arrivals != scene.common.arrivals:
        new = sorted(
            (each for each in arrivals if each.number > scene.common.arrivals),
            key=lambda each: each.number,
        )
        scene = _with(scene, new, system_named)
        scene = scene.with_common(arrivals=record.arrivals)
    # An ended scene's board is a record of how it ended.
    gone = {each.id for each in record.gone if not each.at_end}
    return without(scene, gone) if gone else scene


def put_in(scene: Scene, traveller: Traveller, system_named: SystemNamed) -> Scene:
    """In this one snapshot, which is no move."""
    return _with(scene, [Arrival(0, traveller)], system_named)


def _with(scene: Scene, arrivals: Sequence[Arrival], system_named: SystemNamed) -> Scene:
    travellers = [each.traveller for each in arrivals]
    if scene.system or scene.common != _NOBODY_YET:
        scene = without(scene, {each.id for each in travellers})
    common, roster = scene.common, list(scene.roster)
    offstage = (*common.offstage, *(each for each in travellers if each.offstage))
    travellers = [each for each in travellers if not each.offstage]
    for each in arrivals:
        if each.traveller.seated and not each.traveller.offstage:
            roster.insert(len(roster) if each.seat is None else each.seat, each.traveller.id)
    scene = scene.with_common(
        roster=tuple(roster),
        offstage=offstage,
        away=(*common.away, *(each.id for each in travellers if each.seated and each.away)),
        characters=(*common.characters, *(each.character for each in travellers if each.character)),
        clocks=(*common.clocks, *(each.clock for each in travellers if each.clock)),
    )
    for name in dict.fromkeys(name for each in travellers for name in each.states):
        system = system_named(name)
        if system and (scene.system is system or scene.is_blank):
            scene = _carried_in(scene, system, travellers)
    return scene


def _carried_in(scene: Scene, system: System[Any, Any], travellers: Sequence[Traveller]) -> Scene:
    coming = [
        each
        for each in travellers
        if system.name in each.states and (each.in_play or not each.id.startswith(CHARACTER))
    ]
    # A player who has left the roster is carried too, so that joining again restores nothing.
    rows = tuple(dict.fromkeys((*scene.roster, *_with_rows(each.id for each in coming))))
    state = start = system.with_roster(scene.state_under(system), rows, scene.away)
    for each in coming:
        source = upgraded(system, "state", each.states[system.name], system.state)
        state = system.carry(source, state, each.id) if system.carry else state
    if state == start:
        return scene
    was_unknown = scene.system is not system or scene.common.rules_are_secret
    unknown = was_unknown and all(each.rules_are_secret for each in coming)
    if unknown != scene.common.rules_are_secret:
        scene = scene.with_common(rules_are_secret=unknown)
    return scene.but(system=system, state=state).refitted()


def _with_rows(people: Iterable[str]) -> list[str]:
    return [person for person in people if not person.startswith(FOE)]
