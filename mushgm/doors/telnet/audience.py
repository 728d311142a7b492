"""Who is listening in each room, and sending them what the game says. This is the hot path."""

import functools
import logging
from collections.abc import Iterable, Sequence, Set

from attrs import define, evolve, field

from mushgm.core.values import LOBBY, Actor, Moved, Prefs, PrefsChanged, Reply, Room
from mushgm.core.world import World
from mushgm.doors.telnet import gmcp
from mushgm.doors.telnet.options import Options
from mushgm.doors.telnet.outlet import Outlet
from mushgm.doors.telnet.wire import GMCP, encode
from mushgm.text.messages import Block, Line, Message
from mushgm.text.terminal import DEFAULT_WIDTH, Style, render

log = logging.getLogger(__name__)

_NO_PREFS = Prefs()
_NOBODY: Set[str] = frozenset()


class Screen:
    """One client's display."""

    __slots__ = ("options", "outlet", "prose_style", "style", "viewer")

    def __init__(self, outlet: Outlet) -> None:
        self.outlet = outlet
        self.options = Options()
        self.viewer = ""  # The actor's id, once logged in.
        self.restyle()

    def restyle(self, chosen: Prefs = _NO_PREFS) -> None:
        """What the player has chosen outranks what their client says."""
        told = self.options
        self.style, self.prose_style = _shared_styles(
            Style(
                width=chosen.width or told.width or DEFAULT_WIDTH,
                colour=told.colour if chosen.colour is None else chosen.colour,
                screen_reader=(
                    told.screen_reader if chosen.screen_reader is None else chosen.screen_reader
                ),
                dice=chosen.dice,
                encoding=chosen.encoding or told.encoding,
            )
        )

    def show(self, *blocks: Block) -> None:
        self.outlet.send(_as_bytes(blocks, self.style))


@functools.lru_cache(maxsize=1024)
def _shared_styles(style: Style) -> tuple[Style, Style]:
    """Clients wrap prose themselves, so for prose, readers of any width are one kind."""
    if style.width == DEFAULT_WIDTH:
        return style, style
    return style, _shared_styles(evolve(style, width=DEFAULT_WIDTH))[0]


def _as_bytes(blocks: Iterable[Block], style: Style) -> bytes:
    lines = render(blocks, style)
    return encode("\n".join(lines), style.encoding) if lines else b""


@define
class Player:
    """Someone logged in, on one screen or several."""

    actor: Actor
    room: Room = LOBBY
    prefs: Prefs = _NO_PREFS
    screens: list[Screen] = field(factory=list)


class Audience:
    def __init__(self, world: World) -> None:
        self.players: dict[str, Player] = {}
        self._world = world
        self._rooms: dict[str, list[Screen]] = {}

    def add(self, actor: Actor, screen: Screen) -> Player:
        player = self.players.setdefault(actor.id, Player(actor))
        player.actor, screen.viewer = actor, actor.id
        player.screens.append(screen)
        self._rooms.setdefault(player.room.id, []).append(screen)
        return player

    def remove(self, player: Player, screen: Screen) -> None:
        self._leave(player.room, screen)
        player.screens.remove(screen)
        if not player.screens:
            del self.players[player.actor.id]

    def deliver(self, reply: Reply) -> None:
        """Render once for each kind of reader, and write once to each socket."""
        for signal in reply.signals:
            if isinstance(signal, PrefsChanged) and signal.actor in self.players:
                self._restyle(self.players[signal.actor], signal.prefs)
        boards = self.boards(self._rooms.get(reply.room, ())) if reply.scene_changed else {}
        self._send_messages(reply.messages, boards)
        for signal in reply.signals:  # Last, as whoever is sent out hears the room say so.
            if isinstance(signal, Moved) and signal.actor in self.players:
                boards |= self._move(self.players[signal.actor], signal.room)
        for screen, board in boards.items():
            screen.outlet.send(board)

    def boards(self, screens: Iterable[Screen]) -> dict[Screen, bytes]:
        """The state of their scene, for those of the screens that asked for GMCP."""
        asking = [screen for screen in screens if screen.options.wants(GMCP)]
        players = [self.players[screen.viewer] for screen in asking]
        try:
            states = gmcp.scene_states(self._world, [(each.actor, each.room) for each in players])
            return dict(zip(asking, states, strict=True))
        except Exception:  # The words must go out even so.
            log.exception("A scene could not be put into GMCP.")
            return {}

    def _send_messages(self, messages: Sequence[Message], boards: dict[Screen, bytes]) -> None:
        singled_out: set[str] = set()
        public: dict[str, list[Block]] = {}
        for message in messages:
            if message.to is not None:
                singled_out |= message.to
                continue
            if message.unless is not None:
                singled_out.add(message.unless)
            for room in self._rooms if message.room is None else (message.room,):
                public.setdefault(room, []).append(message.block)
        for room, blocks in public.items():
            _send(blocks, self._rooms.get(room, ()), boards, singled_out)
        for person in singled_out:
            if player := self.players.get(person):
                _send(_meant_for(player, messages), player.screens, boards, _NOBODY)

    def _restyle(self, player: Player, prefs: Prefs) -> None:
        player.prefs = prefs
        for screen in player.screens:
            screen.restyle(prefs)

    def _move(self, player: Player, room: Room) -> dict[Screen, bytes]:
        """Return the new room's boards."""
        for screen in player.screens:
            self._leave(player.room, screen)
            self._rooms.setdefault(room.id, []).append(screen)
        player.room = room
        return self.boards(player.screens)

    def _leave(self, room: Room, screen: Screen) -> None:
        self._rooms[room.id].remove(screen)
        if not self._rooms[room.id]:
            del self._rooms[room.id]


def _meant_for(player: Player, messages: Iterable[Message]) -> list[Block]:
    return [each.block for each in messages if each.reaches(player.actor.id, player.room.id)]


def _is_prose(block: Block) -> bool:
    return isinstance(block, Line) and block.hang is None


def _send(
    blocks: Sequence[Block], screens: Iterable[Screen], boards: dict[Screen, bytes], skip: Set[str]
) -> None:
    """A screen's board goes out in the same write, and is taken from `boards`."""
    is_prose = all(map(_is_prose, blocks))
    rendered: dict[Style, bytes] = {}
    last_style, data = None, b""
    for screen in screens:
        if screen.viewer in skip:
            continue
        style = screen.prose_style if is_prose else screen.style
        if style is not last_style:
            data = rendered.get(style) or rendered.setdefault(style, _as_bytes(blocks, style))
            last_style = style
        screen.outlet.send(data + boards.pop(screen, b"") if boards else data)
