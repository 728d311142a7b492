"""One client's link. Its lines run in the order typed, at a fair pace, and none is skipped."""

import logging
import re
import sqlite3
from collections.abc import Coroutine
from time import monotonic
from typing import TYPE_CHECKING, Any, cast

from twisted.internet import tcp
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import (
    IDelayedCall,
    IHalfCloseableProtocol,
    IProtocol,
    ITCPTransport,
    ITransport,
)
from twisted.python.failure import Failure
from zope.interface import implementer

from mushgm.core.game import APOLOGY, CANNOT_SAVE, LINE_TOO_LONG
from mushgm.core.values import PasswordChange, Prefs, Quit, Refusal
from mushgm.doors.telnet.audience import Player, Screen
from mushgm.doors.telnet.options import OPENING, mssp_subnegotiation
from mushgm.doors.telnet.outlet import Outlet, watch_for_dead_link
from mushgm.doors.telnet.throttles import Pace
from mushgm.doors.telnet.wire import (
    GMCP,
    IAC,
    MSSP,
    Event,
    Negotiation,
    Parser,
    Subnegotiation,
    TooLong,
)
from mushgm.text.messages import Kind, Line, note
from mushgm.text.phrases import counted
from mushgm.text.typed import cleaned

if TYPE_CHECKING:
    from mushgm.doors.telnet.door import TelnetDoor

log = logging.getLogger(__name__)

# These two bound what one client can do before everyone else has had a turn.
_BYTES_IN_A_TURN = 4096
_SECONDS_IN_A_TURN = 0.001
# So much of each counts as one command, since it all costs work.
_CHARACTERS_IN_A_COMMAND = 1_000
_BYTES_IN_A_COMMAND = 65_536
_NEGOTIATIONS_IN_A_COMMAND = 50

# Reading goes on during a login, so that the first screen suits a client that logs in by itself.
_LINES_BEHIND_A_HASH = 20
_SECONDS_TO_HANG_UP = 2
# Capitals only before text, or a pose that lost its colon would seem to have been shown.
_KEEP_ALIVE = re.compile(r"\s*(?:(?i:idle)|@@.*|IDLE\s(?P<echo>.*))?\s*", re.DOTALL)


@implementer(IProtocol, IHalfCloseableProtocol)
class Connection:
    __slots__ = (
        "_closed", "_deadline", "_door", "_lines", "_link", "_pace", "_parser", "_paused",
        "_waiting_for", "address", "player", "screen",
    )  # fmt: skip

    def __init__(self, door: "TelnetDoor", address: str) -> None:
        limits = door.settings.limits
        self.address = address
        self.player: Player | None = None
        self._door = door
        self._parser = Parser(limits.line_length)
        self._pace = Pace(limits.commands_per_second, limits.command_burst)
        self._lines: list[str | TooLong] = []
        self._waiting_for: IDelayedCall | Deferred[None] | None = None
        self._deadline: IDelayedCall | None = None
        self._paused = self._closed = False

    # What Twisted calls.

    def makeConnection(self, transport: ITransport) -> None:  # noqa: N802
        limits = self._door.settings.limits
        self._link = cast(tcp.Server, getattr(transport, "transport", transport))  # under any TLS
        self._link.bufferSize = _BYTES_IN_A_TURN
        self._link.setTcpNoDelay(True)
        self.screen = Screen(
            Outlet(
                cast(ITCPTransport, transport), self._link, self._door.mailbag, limits.unsent_bytes
            )
        )
        self.connectionMade()

    def connectionMade(self) -> None:
        if reason := self._door.admit(self):
            self.hang_up(reason)
            return
        watch_for_dead_link(self._link.getHandle())
        if seconds := self._door.settings.limits.login_seconds:
            too_slow = f"You did not log in within {counted(seconds, 'second')}. Goodbye."
            self._deadline = self._door.reactor.callLater(seconds, self.hang_up, too_slow)
        self.screen.outlet.send(OPENING + b"\r\n")  # netcat shows the opening as junk
        self._door.login.greet(self)

    def dataReceived(self, data: bytes) -> None:
        if self._closed:
            return
        events = self._parser.feed(data)
        if len(events) == 1 and isinstance(events[0], str) and IAC not in data:
            self._lines.append(events[0])
            wait = 0.0
        else:
            self._sort(events)
            cost = len(data) / _BYTES_IN_A_COMMAND + data.count(IAC) / _NEGOTIATIONS_IN_A_COMMAND
            wait = self._pace.spend(cost, monotonic())
        if self._waiting_for is None:
            self._take_turn(wait)
        elif wait or len(self._lines) > _LINES_BEHIND_A_HASH:
            self._pause()

    def readConnectionLost(self) -> None:
        """The client has sent its last line, and may still be listening for the answers."""
        if self._waiting_for is None:
            self.hang_up()
        else:
            self._pause()  # Reading on will find the end again.

    def writeConnectionLost(self) -> None:
        self.hang_up()

    def connectionLost(self, reason: Failure) -> None:
        self._stop(quit_typed=False)
        self._cancel_deadline()
        self.screen.outlet.stopProducing()
        self._door.forget(self)

    # What the door and the login screen call.

    def seat(self, player: Player) -> None:
        self.player = player
        self._cancel_deadline()

    def refuse(self, reason: str) -> None:
        self.screen.show(Line(Kind.REFUSAL, reason))

    def hang_up(self, goodbye: str = "", *, quit_typed: bool = False) -> None:
        if self._closed:
            return
        if goodbye:
            self.screen.show(note(goodbye))
        self._stop(quit_typed)
        self._cancel_deadline()
        self._deadline = self._door.reactor.callLater(_SECONDS_TO_HANG_UP, self.screen.outlet.abort)
        self._link.resumeProducing()  # TLS says goodbye too, and must hear the answer.
        self.screen.outlet.close()

    # Taking turns.

    def _take_turn(self, wait: float = 0.0) -> None:
        """While lines wait, nothing more is read, so a flood backs up in its sender's machine."""
        self._waiting_for = None
        began = now = monotonic()
        while self._lines and not wait and self._waiting_for is None:
            line = self._lines.pop(0)
            length = len(line) if isinstance(line, str) else 0
            wait = self._pace.spend(length // _CHARACTERS_IN_A_COMMAND or 1, now)
            self._run(line)
            if self._lines and (now := monotonic()) - began > _SECONDS_IN_A_TURN:
                break
        if self._closed:
            return
        if self._waiting_for is None and (self._lines or wait):
            self._pause()
            self._waiting_for = self._door.reactor.callLater(wait, self._take_turn)
        elif self._paused and len(self._lines) <= _LINES_BEHIND_A_HASH:
            self._paused = False
            self._link.resumeProducing()

    def _pause(self) -> None:
        if not self._paused:
            self._paused = True
            self._link.pauseProducing()

    def _run(self, line: str | TooLong) -> None:
        if isinstance(line, TooLong):
            self.refuse(LINE_TOO_LONG.format(self._door.settings.limits.line_length))
        elif keep_alive := _KEEP_ALIVE.fullmatch(line):
            if keep_alive["echo"]:
                self.screen.show(note(cleaned(keep_alive["echo"])))
        elif self.player is None:
            self._wait_for(self._door.login.run(self, line))
        else:
            reply = self._door.switchboard.run(self.player.actor, self.player.room, line)
            for signal in reply.signals:
                if isinstance(signal, Quit):
                    self.screen.show(*(message.block for message in reply.messages))
                    self.hang_up(quit_typed=True)
                elif isinstance(signal, PasswordChange):
                    self._wait_for(self._door.login.change_password(self, signal))

    def _wait_for(self, work: Coroutine[Deferred[Any], Any, None]) -> None:
        """Hold later lines back until this is done, which may take a password hash."""
        done = Deferred.fromCoroutine(self._guarded(work))
        if not done.called:
            self._waiting_for = done
            done.addCallback(lambda _: self._take_turn(self._pace.spend(0, monotonic())))

    async def _guarded(self, work: Coroutine[Deferred[Any], Any, None]) -> None:
        try:
            await work
        except CancelledError:
            pass
        except Refusal as refusal:
            self.refuse(str(refusal))
        except sqlite3.OperationalError as error:
            self.refuse(CANNOT_SAVE.format(error))
        except Exception:
            log.exception("A login from %s failed.", self.address)
            self.refuse(APOLOGY)

    def _sort(self, events: list[Event]) -> None:
        """Lines join the queue. Negotiation is answered at once, in one write."""
        options, answers = self.screen.options, []
        had_mssp, had_gmcp = options.wants(MSSP), options.wants(GMCP)
        for event in events:
            if isinstance(event, Negotiation):
                answers.append(options.hear(event))
            elif isinstance(event, Subnegotiation):
                answers.append(options.learn(event))
            else:
                self._lines.append(event)
        if not answers:
            return
        self.screen.restyle(self.player.prefs if self.player else Prefs())
        if options.wants(MSSP) and not had_mssp:
            answers.append(mssp_subnegotiation(self._door.listing()))
        if self.player and not had_gmcp:
            answers += self._door.audience.boards([self.screen]).values()
        if answer := b"".join(answers):
            self.screen.outlet.send(answer)

    def _stop(self, quit_typed: bool) -> None:
        self._closed = True
        self._lines.clear()
        waiting_for, self._waiting_for = self._waiting_for, None
        if waiting_for is not None:
            waiting_for.cancel()
        player, self.player = self.player, None
        if player is not None:
            self._door.log_out(player, self.screen, quit_typed=quit_typed)

    def _cancel_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None
