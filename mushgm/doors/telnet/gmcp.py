"""Scene state as GMCP, for clients that draw gauges. `docs/clients.md` promises these fields."""

import json
from collections.abc import Iterable, Iterator

from mushgm.core.board import Board
from mushgm.core.values import LOCAL, Actor, Room
from mushgm.core.viewing import SceneReader
from mushgm.core.world import World
from mushgm.doors.telnet.wire import GMCP, Subnegotiation

_SCENE_FIELDS = ("title", "gms", "round", "phase", "morale", "full_morale")
_CHALLENGE_FIELDS = ("name", "stats", "tn", "successes", "needed", "hp", "full_hp", "fate")
_PLAYER_FIELDS = ("name", "hp", "full_hp", "awaited", "away")


def scene_states(world: World, viewers: Iterable[tuple[Actor, Room]]) -> Iterator[bytes]:
    """What to send each viewer. All in a room but its GMs see one board, which is drawn once."""
    drawn: dict[tuple[str, str | None], tuple[Board, bytes]] = {}
    for actor, room in viewers:
        place = world.place(LOCAL, room)
        if place.scene is None:
            yield _message("Scene.Board", {}) + _message("Char.Vitals", {})
            continue
        gm = actor.id if actor.id in place.scene.gms else None
        if (room.id, gm) not in drawn:
            board = SceneReader(world, place, place.scene, gm).board()
            drawn[room.id, gm] = board, _message("Scene.Board", _summary(board))
        board, summary = drawn[room.id, gm]
        yield summary + _message("Char.Vitals", _vitals(board, actor))


def _summary(board: Board) -> dict[str, object]:
    return {
        **_fields(board, _SCENE_FIELDS),
        "challenges": [_fields(each, _CHALLENGE_FIELDS) for each in board.challenges],
        "players": [_fields(each, _PLAYER_FIELDS) for each in board.players],
    }


def _vitals(board: Board, actor: Actor) -> dict[str, object]:
    for player in board.players:
        if player.name == actor.name and player.hp is not None:
            return {"hp": player.hp, "maxhp": player.full_hp}  # the names that MUD scripts expect
    return {}


def _fields(view: object, names: tuple[str, ...]) -> dict[str, object]:
    """What is empty is left out, since null and "" are true values in Mudlet's Lua."""
    return {name: value for name in names if (value := getattr(view, name)) not in (None, "")}


def _message(name: str, data: dict[str, object]) -> bytes:
    return bytes(Subnegotiation(GMCP, f"{name} {json.dumps(data, separators=(',', ':'))}".encode()))
