"""Drawing the view: a system's board for one viewer, with what the core knows added."""

import logging

from attrs import evolve, frozen

from .system_viewer import SystemViewer
from .values import LOCAL
from .view import Board, Link, Member, Thing, View
from .viewing import SceneReader

log = logging.getLogger(__name__)

POSED = "posed"
_BROKEN = "The rule system could not draw its part of the board. Staff have the details."


@frozen
class Posed:
    """The scene note of someone's last pose."""

    at: float
    beat: int


def view_of(reader: SceneReader) -> View:
    scene = reader.scene
    ended = scene.record.ended is not None
    board = _board(reader)
    if not reader.sees_secrets:
        board = evolve(board, brief=(), chart=None)
    rows = {thing.id: thing for thing in board.party if thing.id in scene.roster}
    rows |= {person: Thing(person) for person in scene.roster if person not in rows}
    if ended:
        rows = {person: evolve(row, awaited=None, buttons=()) for person, row in rows.items()}
        board = _at_rest(board)
    involved = {*scene.roster, *scene.gms}
    present = reader.place.present.values() if board.lists_onlookers else ()
    return View(
        scene=scene.id,
        title=scene.name,
        system=scene.system.name if scene.system and _knows_the_rules(reader) else "",
        gms=tuple(map(reader.name, scene.gms)),
        ended=ended,
        for_gm=reader.sees_secrets,
        hears_poses=reader.place.recorded,
        party=tuple(_member(reader, board, row) for row in rows.values()),
        onlookers=tuple(actor.name for actor in present if actor.id not in involved),
        board=evolve(board, party=()),
    )


def _knows_the_rules(reader: SceneReader) -> bool:
    return reader.sees_secrets or not reader.scene.common.rules_are_secret


def _board(reader: SceneReader) -> Board:
    scene = reader.scene
    if scene.fault:
        return Board(notes=(scene.fault,))
    if scene.system is None or not _knows_the_rules(reader):
        return Board(lists_onlookers=True)
    viewer = SystemViewer(scene.system, reader.world, reader.place, scene, reader.viewer or "")
    try:
        return scene.system.board(viewer)
    except Exception:  # Or nobody in the scene could log in.
        log.exception("The system %s could not draw scene %d.", scene.system.name, scene.id)
        return Board(notes=(_BROKEN,))


def _at_rest(board: Board) -> Board:
    """An ended scene waits for nobody, and offers nothing to do."""
    sections = tuple(
        evolve(section, things=tuple(evolve(thing, buttons=()) for thing in section.things))
        for section in board.sections
    )
    return evolve(
        board, sections=sections, buttons=(), prompt="", chart=None, lists_onlookers=False
    )


def _member(reader: SceneReader, board: Board, row: Thing) -> Member:
    scene, person = reader.scene, row.id
    posed = reader.world.scenes.note(scene.id, POSED, person, Posed)
    character = scene.common.character(person)
    away = person in scene.away
    in_play = reader.place.recorded and bool(board.round) and not (row.out or away or character)
    return Member(
        thing=evolve(row, name=reader.name(person)),
        link=Link.HERE if character else _link(reader, person),
        away=away,
        run_by=(reader.name(character.runner) if character.runner else "GM") if character else "",
        posed_at=posed.at if posed else None,
        owes_pose=in_play and (posed is None or posed.beat != scene.beat),
    )


def _link(reader: SceneReader, person: str) -> Link:
    place = reader.place
    if person in place.present or reader.scene.record.ended is not None:
        return Link.HERE
    if place.realm != LOCAL:
        # A host names who is present only with a command, so after a restart nobody is.
        return Link.ELSEWHERE if place.present else Link.HERE
    return Link.ELSEWHERE if person in reader.world.online else Link.DEAD
