"""One signed-in browser's place in the game, which its tabs share."""

import sqlite3
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial

from attrs import frozen
from twisted.internet.interfaces import IReactorTime

from mushgm.core.model.values import LOCAL, Actor, Quit, Recorder, Reply, Struck
from mushgm.core.people.presence import MOST_RECALLED
from mushgm.core.scene.visibility import SceneReader
from mushgm.core.state.world import Place, World
from mushgm.core.view.drawing import Drawn, view_of
from mushgm.rules.sliced import Sliced
from mushgm.sessions.audience import Passage
from mushgm.sessions.sessions import Sessions
from mushgm.sessions.throttles import Pace
from mushgm.store.journal import Entry
from mushgm.store.sign_ins import SignIn, SignIns
from mushgm.store.strikes import Strikes
from mushgm.text.messages import Block, Kind, Line

from ..charts import Charts
from ..exchange import Exchange
from ..rendering import CHARACTERS_ON_A_PAGE, LINES_ON_A_PAGE, lines
from ..sse import PING_SECONDS, OpenPages, Timer, event
from ..stream import Stream
from . import screens
from .redraws import Redraws
from .scrollback import Scrollback, between

LINGER_SECONDS = 120  # A player whose page has gone quiet stays in the room for this long.
MOST_TABS = 6  # As many as a browser can open. Its pages share fewer among themselves.
_COMMANDS_REMEMBERED = 50
_CHARACTERS_CAUGHT_UP = 500_000
_NO_END = 2**62
SIGNED_OUT = "Your sign-in has ended."


@frozen
class Surroundings:
    """What every seat works with."""

    clock: IReactorTime
    sessions: Sessions
    sign_ins: SignIns
    charts: Charts
    open_pages: OpenPages
    redraws: Redraws
    on_leaving: Callable[["Seat"], None]

    @property
    def world(self) -> World:
        return self.sessions.switchboard.game.world


class Seat(ABC):
    def __init__(self, around: Surroundings, sign_in: SignIn) -> None:
        limits = around.world.limits
        self.id = sign_in.id
        self.holder = sign_in.holder
        self.pace = Pace(limits.commands_per_second, limits.command_burst)
        self.next_command_at = 0.0
        self.has_ended = False
        self._around = around
        self._address: str | None = None  # Set while it is in the game.
        self._scrollback = Scrollback(around.world.clock)
        self._streams: list[Stream] = []
        self._commands: deque[str] = deque(maxlen=_COMMANDS_REMEMBERED)  # Even those not stored.
        self._last_heard: Sequence[Block] = ()
        self._has_quit = False
        self._board = ""
        self._ping = Timer(around.clock, self._send_ping)
        self._linger = Timer(around.clock, self.leave)

    @property
    @abstractmethod
    def actor(self) -> Actor: ...

    @property
    @abstractmethod
    def place(self) -> Place: ...

    @property
    def is_busy(self) -> bool:
        return False

    @property
    def is_listening(self) -> bool:
        return bool(self._streams)

    @property
    def linger_seconds(self) -> int:
        return LINGER_SECONDS

    @abstractmethod
    def run(self, line: str, record: Recorder) -> Reply: ...

    @abstractmethod
    def _enter(self, address: str) -> None:
        """Or raise `Refusal`."""

    @abstractmethod
    def _exit(self) -> None: ...

    @abstractmethod
    def _recall(self, place: Place, wanted: int, characters: int) -> list[Entry]: ...

    def _places_since(self, seen: int) -> list[Place]:
        """Where the lines that followed the event `seen` may be. The present room is last."""
        return [self.place]

    def knows(self, sign_in: SignIn, command: str) -> bool:
        """Whether a command of this id has been taken."""
        return command in sign_in.commands or command in self._commands

    def run_once(self, command: str, line: str) -> Reply:
        """Its id is stored in its own transaction, unless it is a question, which needs no disk."""
        world, asker = self._around.world, frozenset((self.holder.person,))

        def record(reply: Reply) -> None:
            self._has_quit = any(isinstance(signal, Quit) for signal in reply.signals)
            is_a_question = not (world.database.is_writing or reply.later) and all(
                message.to == asker and not message.secret for message in reply.messages
            )
            if not is_a_question:
                self._around.sign_ins.note_command(self.id, command)

        reply = self.run(line, record)
        if not reply.refused:
            self._commands.append(command)
        return reply

    def remember(self, command: str) -> None:
        self._commands.append(command)
        note = partial(self._around.sign_ins.note_command, self.id, command)
        self._around.world.database.write_soon(("withdrawn", self.id), note)

    def prove_alive(self) -> None:
        """A page that gets an answer, but not this, knows that its stream is dead."""
        self._send(event("ping"))

    def arrive(self, address: str) -> None:
        """Be in the game, or raise `Refusal`."""
        if self._address is None:
            connections = self._around.sessions.connections
            connections.admit(address)
            try:
                self._scrollback.add_gap()
                self._enter(address)
            except BaseException:
                connections.release(address)
                raise
            self._address = address
        if not self._streams:
            self._linger.stop()
            self._linger.start(self.linger_seconds)

    def leave(self) -> None:
        """Step out of the game. The sign-in stays good."""
        self._linger.stop()
        if self._address is not None:
            self._around.sessions.connections.release(self._address)
            self._address = None
            self._exit()
        self._around.on_leaving(self)

    def hang_up(self, goodbye: str = "") -> None:
        """End the sign-in for good. With no goodbye, what it has just been told is the reason."""
        self.has_ended = True
        goodbye = goodbye or " ".join(b.text for b in self._last_heard if isinstance(b, Line))
        for stream in list(self._streams):
            stream.send(event("left" if self._has_quit else "gone", goodbye))
            stream.end()
        self.leave()
        with suppress(sqlite3.Error):  # A ban or a new password still refuses the cookie.
            if not self._is_barred():
                self._around.sign_ins.end(self.id)

    def sign_out(self) -> None:
        self._has_quit = True
        self.hang_up("You have signed out.")

    def _is_barred(self) -> bool:
        """If so, the sign-in is no use, and is kept to say why to a page that was away."""
        return False

    def hear(self, passage: Passage) -> None:
        html = passage.rendered.get("html")
        if html is None:
            now = self._around.world.clock()
            html = passage.rendered["html"] = screens.blocks(passage, now).encode()
        self._last_heard = blocks = passage.blocks
        is_page = any(isinstance(each, Line) and each.kind is Kind.PAGE for each in blocks)
        said = (b.text for b in blocks if isinstance(b, Line) and b.kind in (Kind.POSE, Kind.OOC))
        self._send(self._scrollback.add(html, is_page=is_page, said=said))

    def drop(self, struck: Struck) -> None:
        """Each open page is drawn again, and takes its turn with other work."""

        def draw() -> Sliced[None]:
            yield from ()
            if self._streams and self._may_show_a_line_struck_since(struck.since):
                self._send(self._scrollback.afresh(self._filler(0)))

        self._scrollback.forget(struck, is_own=struck.author == self.holder.person)
        if self._streams:
            self._around.sessions.switchboard.work(draw())

    def watch(self, exchange: Exchange, seen: int) -> None:
        """Send a page all that followed the event `seen`, and from then on the news."""
        if seen and self._may_show_a_line_struck_since(seen / 1_000_000):
            missed = self._scrollback.afresh(self._filler(0))
        else:
            missed = self._scrollback.after(seen, self._filler(seen))
        self._send_board(Drawn())
        if len(self._streams) == MOST_TABS:
            oldest = self._streams[0]
            oldest.send(event("crowded"))
            oldest.end()
        stream = self._around.open_pages.stream(exchange, self._forget)
        self._streams.append(stream)
        self._linger.stop()
        self._ping.start(PING_SECONDS)
        stream.send(missed + event("board", self._board))

    def work_out_chart(self) -> None:
        world, place = self._around.world, self.place
        if place.scene:
            view = view_of(SceneReader(world, place, place.scene, self.actor.id))
            self._around.charts.work_out(view, (place.realm, place.room.id))

    def wake(self, drawn: Drawn | None = None) -> None:
        """The board may have changed. The seats of one room can share what is `drawn` of it."""
        if self._streams:
            self._around.redraws.ask(self._redraw, drawn)

    def _may_show_a_line_struck_since(self, time: float) -> bool:
        world, person = self._around.world, self.holder.person
        visits = world.rooms.visits(person) if self.holder.realm == LOCAL else []
        stays = [(v.room, [(v.after_seq, v.last_seq or _NO_END)]) for v in visits]
        legs = stays or [(self.place.number, [(0, _NO_END)])]
        has_read_one = self._scrollback.struck_at >= time
        return has_read_one or Strikes(world.database).count(person, legs, time) > 0

    def _filler(self, seen: int) -> Callable[[int, int], str]:
        wanted = MOST_RECALLED if seen else LINES_ON_A_PAGE
        characters = _CHARACTERS_CAUGHT_UP if seen else CHARACTERS_ON_A_PAGE

        @cache
        def by_room() -> list[list[Entry]]:
            places = self._places_since(seen) if seen else [self.place]
            return [self._recall(place, wanted, characters) for place in places]

        def fill(after: int, until: int) -> str:
            missed: list[Entry] = []
            is_cut = False
            for recalled in by_room():
                here = between(recalled, after, until)
                room_left = characters - sum(len(entry.text) for entry in recalled)
                is_full = (
                    len(recalled) == wanted or room_left < self._around.world.limits.line_length
                )
                is_cut |= is_full and bool(here) and here[0] is recalled[0]
                missed += here
            return lines(sorted(missed, key=lambda entry: entry.at), is_cut=is_cut)

        return fill

    def _forget(self, stream: Stream) -> None:
        self._streams.remove(stream)
        if not self._streams:
            self._ping.stop()
            if not self.has_ended:
                self._linger.start(self.linger_seconds)

    def _send(self, data: bytes) -> None:
        for stream in list(self._streams):
            stream.send(data, self._around.world.limits.unsent_bytes)

    def _send_ping(self) -> None:
        self._ping.start(PING_SECONDS)
        self._send(event("ping"))
        self.wake()  # which also finds a sign-in that has run out

    def _redraw(self, drawn: Drawn) -> None:
        if not self._streams:
            return
        if self._around.sign_ins.is_good(self.id, self._around.world.clock()):
            self._send_board(drawn)
        else:
            self.hang_up(SIGNED_OUT)

    def _send_board(self, drawn: Drawn) -> None:
        around = self._around
        board = screens.board(around.world, self.place, self.actor, around.charts, drawn)
        if board != self._board:
            self._board = board
            self._send(event("board", board))
