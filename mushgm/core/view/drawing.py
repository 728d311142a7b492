"""Drawing the view: a system's board for one viewer, with what the core knows added."""

import logging
from typing import Any

from attrs import Factory, define, evolve

from mushgm.core.model.deadlines import DUE, Deadline, Due
from mushgm.core.model.scene import Scene
from mushgm.core.model.scene_notes import POSED, Posed
from mushgm.core.model.system import System
from mushgm.core.model.values import LOCAL
from mushgm.core.model.view import Board, Link, Member, Meter, Section, Tag, Thing, Tone, View
from mushgm.core.scene.player_data import stored_prefs
from mushgm.core.scene.visibility import SceneReader, has_taken_part
from mushgm.reuse import reused

from .buttons import buttons_for, clock_buttons, core_buttons
from .system_viewer import SystemViewer

log = logging.getLogger(__name__)

_BROKEN = 'The rule system "{}" could not draw its part of the board. Staff have the details.'


@define
class Drawn:
    """What one viewer's drawing leaves for the next. It is good for one moment of one room."""

    boards: dict[bool, Board] = Factory(dict)  # By whether it holds secrets.
    members: dict[str, tuple[Thing, Member]] = Factory(dict)


def has_one_board(scene: Scene) -> bool:
    """Whether viewers with the same secrets differ only in their controls."""
    return bool(scene.system and scene.system.controls)


def view_of(reader: SceneReader, drawn: Drawn | None = None, *, controls: bool = True) -> View:
    """Without `controls`, it may lack buttons, the prompt, the brief and the chart."""
    scene, drawn = reader.scene, drawn or Drawn()
    ended = scene.record.ended is not None
    board = _board(reader, drawn, controls)
    if not reader.sees_secrets and (board.brief or board.chart):
        board = evolve(board, brief=(), chart=None)
    if clocks := clock_rows(reader):
        board = evolve(board, sections=(*board.sections, Section("clocks", "Clock", clocks)))
    if scene.common.deadline and not ended:
        board = evolve(board, notes=(*board.notes, deadline_note(reader, scene.common.deadline)))
    roster = scene.roster
    rows = {thing.id: thing for thing in board.party if thing.id in roster}
    rows |= {person: Thing(person) for person in roster if person not in rows}
    if scene.record.gone:
        shown = {*rows, *scene.record.readers, *(g.id for g in scene.record.gone if g.name)}
        rows = {each: rows.get(each) or Thing(each) for each in scene.party if each in shown}
    if ended:
        rows = {person: evolve(row, awaited=None, buttons=()) for person, row in rows.items()}
        board = _at_rest(board)
    elif controls and reader.viewer and not scene.fault:
        board = evolve(board, buttons=(*board.buttons, *core_buttons(reader)))
        for each in scene.common.characters:
            if each.id in rows:
                rows[each.id] = _with_its_buttons(reader, rows[each.id], drawn)
    for person, row in rows.items():
        if person not in drawn.members or drawn.members[person][0] is not row:
            drawn.members[person] = row, _member(reader, board, row)
    involved = {*rows, *scene.gms}
    present = reader.place.present.values() if board.lists_onlookers else ()
    return View(
        scene=scene.id,
        title=scene.name,
        system=scene.system.name if scene.system and _knows_the_rules(reader) else "",
        gms=tuple(map(reader.name, scene.gms)),
        ended=ended,
        for_gm=reader.sees_secrets,
        hears_poses=reader.place.recorded,
        party=tuple(drawn.members[person][1] for person in rows),
        onlookers=tuple(actor.name for actor in present if actor.id not in involved),
        notice=scene.common.notice,
        board=board,
    )


def deadline_note(reader: SceneReader, deadline: Deadline) -> str:
    world = reader.world
    timers = world.scenes.note(reader.scene.id, DUE, "", dict[str, Due]) or {}
    prefs = stored_prefs(world, reader.place.realm, reader.viewer or "")
    return deadline.in_words(timers.values(), prefs.timezone)


def clock_rows(reader: SceneReader) -> list[Thing]:
    rows = []
    for clock in reader.scene.common.clocks:
        if reader.sees_secrets or not clock.hidden:
            tags = (
                Tag("run out" * (not clock.left), Tone.BAD),
                Tag("by hand" * clock.by_hand),
                Tag("hidden" * clock.hidden, Tone.SECRET),
            )
            row = Thing(
                f"clock:{clock.name}",
                clock.name,
                (Meter("Left", clock.left, clock.full),),
                [tag for tag in tags if tag.text],
                clock_buttons(clock) if reader.sees_secrets else (),
                out=not clock.left,
            )
            rows.append(row)
    return rows


def _knows_the_rules(reader: SceneReader) -> bool:
    return reader.sees_secrets or not reader.scene.common.rules_are_secret


def _board(reader: SceneReader, drawn: Drawn, controls: bool) -> Board:
    scene = reader.scene
    if scene.fault:
        return Board(notes=(scene.fault,))
    if scene.system is None or not _knows_the_rules(reader):
        return ways_to_begin(reader)
    return _drawn_by(scene.system, reader, drawn, controls)


def _drawn_by(
    system: System[Any, Any], reader: SceneReader, drawn: Drawn, controls: bool = True
) -> Board:
    viewer: SystemViewer[Any, Any] = SystemViewer(
        system, reader.world, reader.place, reader.scene, reader.viewer or ""
    )
    try:
        if system.controls is None:
            viewer.sees_buttons = controls
            return system.board(viewer)
        if (board := drawn.boards.get(viewer.is_gm)) is None:
            board = drawn.boards[viewer.is_gm] = system.board(viewer)
        return system.controls(viewer, board) if controls and viewer.me else board
    except Exception:  # Or nobody in the scene could log in.
        log.exception("The system %s could not draw scene %d.", system.name, reader.scene.id)
        return Board(notes=(_BROKEN.format(system.name),))


def ways_to_begin(reader: SceneReader) -> Board:
    """Before any rules are played: all that the first system offers, and the others' main steps."""
    blank = evolve(reader, scene=evolve(reader.scene, system=None, state=None))
    table = reader.world.registry.table(reader.place.realm)
    systems = table.systems if reader.viewer else ()
    first, *others = [_drawn_by(system, blank, Drawn()) for system in systems] or [Board()]
    main_steps = (
        evolve(button, main=False)
        for system, board in zip(systems[1:], others, strict=True)
        for button in board.buttons
        if button.main
        and button not in first.buttons
        # Or it would run another system's command of that name.
        and all(table.owner(c) in (None, system) for c in table.named(button.command.split()[0]))
    )
    return Board(
        lists_onlookers=True,
        buttons=(*first.buttons, *main_steps),
        sections=[section for section in first.sections if not section.on_text_board],
        chart=first.chart,
    )


def _with_its_buttons(reader: SceneReader, row: Thing, drawn: Drawn) -> Thing:
    """Whoever runs a character that is awaited is offered what its own player would be."""
    scene = reader.scene
    character = scene.common.character(row.id)
    if not (character and row.awaited and scene.system):
        return row
    runner = scene.runner_of(character)
    if reader.viewer not in ((runner,) if runner else scene.gms):
        return row
    board = _drawn_by(scene.system, evolve(reader, viewer=row.id), drawn)
    return evolve(row, buttons=(*buttons_for(character, board), *row.buttons))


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
    runner = scene.runner_of(character) if character else None
    has_gone = person not in scene.roster
    is_out_of_the_room = has_gone or person in scene.record.elsewhere
    away = is_out_of_the_room or person in scene.common.away
    elsewhere = is_out_of_the_room and scene.record.ended is None
    in_play = reader.place.recorded and bool(board.round) and not (row.out or away or character)
    return reused(
        _as_member,
        person,
        row,
        reader.name(person),
        Link.ELSEWHERE if elsewhere else Link.HERE if character else _link(reader, person),
        away,
        where_is(reader, person) if elsewhere else "",
        (reader.name(runner) if runner else "GM") if character else "",
        posed.at if posed else None,
        in_play and (posed is None or posed.beat != scene.beat),
    )


def _as_member(row: Thing, name: str, *facts: Any) -> Member:
    return Member(evolve(row, name=name), *facts)


def where_is(reader: SceneReader, person: str) -> str:
    """The room that someone has gone to. A host's rooms are named only if the party split there."""
    world, realm = reader.world, reader.place.realm
    home = reader.scene.record
    if person in home.gone_ids and (other := world.scenes.home_of(home, person)):
        return world.rooms.numbered(other.room).name
    if not (person in world.online or has_taken_part(home, person)):  # WHO would not tell.
        return ""
    room = world.whereabouts.room_of(realm, person)
    return world.rooms.numbered(room).name if realm == LOCAL and room is not None else ""


def _link(reader: SceneReader, person: str) -> Link:
    place = reader.place
    if person in place.present or reader.scene.record.ended is not None:
        return Link.HERE
    if place.realm != LOCAL:
        # A host names who is present only with a command, so after a restart nobody is.
        return Link.DEAD if place.present else Link.HERE
    return Link.ELSEWHERE if person in reader.world.online else Link.DEAD
