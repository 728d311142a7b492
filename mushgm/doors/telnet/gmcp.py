"""Scene state as GMCP, for clients that draw gauges. `docs/clients.md` promises these fields."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from mushgm.core.model.values import LOCAL, Actor, Room
from mushgm.core.model.view import Member, Meter, Thing, View
from mushgm.core.scene.visibility import SceneReader
from mushgm.core.state.world import World
from mushgm.core.view.drawing import Drawn, has_one_board, view_of
from mushgm.doors.telnet.wire import GMCP, Subnegotiation
from mushgm.reuse import reused

_json = json.JSONEncoder(separators=(",", ":")).encode


def scene_states(world: World, viewers: Iterable[tuple[Actor, Room]]) -> Iterator[bytes]:
    """What to send each viewer. Those who see the same board share one drawing of it."""
    drawn: dict[tuple[str, object], tuple[bytes, dict[str, tuple[str, bytes]]]] = {}
    rooms: defaultdict[str, Drawn] = defaultdict(Drawn)
    for actor, room in viewers:
        place = world.place(LOCAL, room)
        if (scene := place.scene) is None:
            yield _message("Scene.Board") + _NO_VITALS
            continue
        viewer = actor.id if actor.id in scene.gms or actor.id in scene.roster else None
        key = room.id, actor.id in scene.gms if has_one_board(scene) else viewer
        if key not in drawn:
            reader = SceneReader(world, place, scene, viewer)
            view = view_of(reader, rooms[room.id], controls=False)
            rows = {each.thing.id: reused(_member, each.thing.id, each) for each in view.party}
            drawn[key] = _board(view, (row for row, _ in rows.values())), rows
        board, rows = drawn[key]
        yield board + (rows[actor.id][1] if actor.id in rows else _NO_VITALS)


def _board(view: View, players: Iterable[str]) -> bytes:
    board = view.board
    facts = {"title": view.title, "gms": view.gms, "round": board.round, "phase": board.phase}
    facts["notice"] = view.notice
    fields = {
        **_filled(facts | _gauges(board.meters)),
        "challenges": [],
        **{s.id: list(map(_thing, s.things)) for s in board.sections if s.on_text_board},
    }
    fields.pop("players", None)
    return _message("Scene.Board", f'{_json(fields)[:-1]},"players":[{",".join(players)}]}}')


def _member(member: Member) -> tuple[str, bytes]:
    """Their entry in the board, and the vitals that they alone are sent."""
    entry = _json(_thing(member.thing, away=member.away, run_by=member.run_by))
    if not (meters := member.thing.meters):
        return entry, _NO_VITALS
    health = {"hp": meters[0].value, "maxhp": meters[0].most}  # as MUD scripts expect
    return entry, _message("Char.Vitals", _json(health))


def _thing(thing: Thing, **more: object) -> dict[str, object]:
    numbers = thing.data or _gauges(thing.meters)
    return _filled({"name": thing.name, "awaited": thing.awaited, **numbers, **more})


def _gauges(meters: Iterable[Meter]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for meter in meters:
        name = "_".join(meter.label.lower().split())
        fields |= {name: meter.value, f"full_{name}": meter.most}
    return fields


def _filled(fields: Mapping[str, object]) -> dict[str, object]:
    """What is empty is left out, since null and "" are true values in Mudlet's Lua."""
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _message(name: str, data: str = "{}") -> bytes:
    return bytes(Subnegotiation(GMCP, f"{name} {data}".encode()))


_NO_VITALS = _message("Char.Vitals")
