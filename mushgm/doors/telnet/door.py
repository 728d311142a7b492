"""The telnet ports: who may come in, and joining them to the game."""

import errno
import logging
import time
from typing import Any

from twisted.internet.defer import Deferred, succeed
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import (
    IListeningPort,
    IOpenSSLServerConnectionCreator,
    IProtocolFactory,
)
from zope.interface import implementer

from mushgm.config import lacks_tls
from mushgm.core.values import LOCAL, Actor, Booted, Quit, Reply
from mushgm.doors.telnet.audience import Audience, Player, Screen
from mushgm.doors.telnet.connection import Connection
from mushgm.doors.telnet.login import BANNED, Login, actor_of
from mushgm.doors.telnet.outlet import Mailbag
from mushgm.doors.telnet.throttles import address_of
from mushgm.settings import Settings, exceeds
from mushgm.switchboard import Switchboard
from mushgm.text.messages import note

log = logging.getLogger(__name__)

_BACKLOG = 4096  # After a restart, everyone's client calls at once.


class CannotOpen(Exception):
    """Its text is one line for staff."""


@implementer(IProtocolFactory)
class TelnetDoor:
    def __init__(self, reactor: Any, settings: Settings, switchboard: Switchboard) -> None:
        self.reactor = reactor
        self.settings = settings
        self.switchboard = switchboard
        self.audience = Audience(switchboard.game.world)
        self.mailbag = Mailbag()
        self.login = Login(self)
        self._ports: list[IListeningPort] = []
        self._started = int(time.time())
        self._connections: set[Connection] = set()
        self._by_address: dict[str, int] = {}
        self._emptied: Deferred[None] | None = None  # Set once the door is closing.

    def open(self) -> list[str]:
        """Listen, and return the addresses as URLs."""
        self.mailbag.empty_each_turn(self.reactor)
        settings = self.settings
        wanted: list[tuple[str, str, int, object]] = [("telnet", "port", settings.port, self)]
        if settings.tls_port is not None:
            wanted.append(("telnets", "tls_port", settings.tls_port, self._behind_tls()))
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        urls = []
        for scheme, setting, number, factory in wanted:
            try:
                port = self.reactor.listenTCP(number, factory, _BACKLOG, settings.host)
            except CannotListenError as error:
                self._stop_listening()
                cause = _why_not(error.socketError, setting)
                raise CannotOpen(f"Cannot listen on {host}:{number}: {cause}") from None
            self._ports.append(port)
            urls.append(f"{scheme}://{host}:{port.getHost().port}")
        self.switchboard.doors.append(self._deliver)
        return urls

    def close(self, goodbye: str) -> Deferred[None]:
        """Tell everyone and hang up. It fires when they have gone, which is within seconds."""
        self._stop_listening()
        self._emptied = Deferred()
        for connection in list(self._connections):
            connection.hang_up(goodbye)
        self.login.close()
        return self._emptied if self._connections else succeed(None)

    def recheck_accounts(self) -> None:
        """Catch up with what `mushgm user` has done to players who are connected."""
        for connection in list(self._connections):
            player = connection.player
            if player is None or player.actor.guest:
                continue
            account = self.login.accounts.get(int(player.actor.id))
            if account is None:
                connection.hang_up("Staff have deleted this account.")
            elif account.banned:
                connection.hang_up(BANNED)
            elif actor_of(account) != player.actor:
                player.actor = actor_of(account)

    # What Twisted calls.

    def buildProtocol(self, addr: Any) -> Connection:
        return Connection(self, address_of(addr.host))

    def doStart(self) -> None:  # noqa: N802
        pass

    def doStop(self) -> None:  # noqa: N802
        pass

    # What connections call.

    def admit(self, connection: Connection) -> str | None:
        """Count a new connection, or say why it cannot stay."""
        limits = self.settings.limits
        from_there = self._by_address.get(connection.address, 0) + 1
        if exceeds(len(self._connections) + 1, limits.connections):
            return f"This server is at its limit of {limits.connections:,} connections. Try later."
        if exceeds(from_there, limits.connections_per_address):
            return (
                f"Your address is at the limit of {limits.connections_per_address:,} connections."
                " Close one and try again."
            )
        self._connections.add(connection)
        self._by_address[connection.address] = from_there
        return None

    def forget(self, connection: Connection) -> None:
        if connection not in self._connections:
            return
        self._connections.remove(connection)
        self._by_address[connection.address] -= 1
        if not self._by_address[connection.address]:
            del self._by_address[connection.address]
        if self._emptied and not self._connections:
            self._emptied.callback(None)

    def log_in(self, connection: Connection, actor: Actor) -> None:
        notice = self.login.accounts.message_of_the_day()
        reply = self.switchboard.game.connect(actor)
        if reply.refused:
            connection.screen.show(*(message.block for message in reply.messages))
            return
        log.info("%s connected from %s.", actor.name, connection.address)
        connection.seat(self.audience.add(actor, connection.screen))
        if notice:
            connection.screen.show(note(notice))
        self.switchboard.deliver(reply)

    def log_out(self, player: Player, screen: Screen, *, quit_typed: bool) -> None:
        self.audience.remove(player, screen)
        if not player.screens and self._emptied is None:
            log.info("%s disconnected.", player.actor.name)
            game = self.switchboard.game
            self.switchboard.deliver(game.disconnect(player.actor, quit_typed=quit_typed))

    def listing(self) -> dict[str, str]:
        """What MSSP tells the crawlers of game listings."""
        return {
            "NAME": " ".join(self.settings.name.split()),
            "PLAYERS": str(len(self.audience.players)),
            "UPTIME": str(self._started),
            "CODEBASE": "mushgm",
        }

    def _deliver(self, reply: Reply) -> None:
        if reply.realm != LOCAL:
            return
        if reply.signals and isinstance(reply.signals[-1], Quit):
            return  # The connection that typed it says goodbye. The player's others stay.
        self.audience.deliver(reply)
        for signal in reply.signals:
            if isinstance(signal, Booted):
                for connection in list(self._connections):
                    if connection.screen.viewer == signal.actor:
                        connection.hang_up()

    def _behind_tls(self) -> object:
        certificate = load_certificate(self.settings)
        from twisted.protocols.tls import TLSMemoryBIOFactory

        return TLSMemoryBIOFactory(certificate, False, self)

    def _stop_listening(self) -> None:
        while self._ports:
            self._ports.pop().stopListening()


def load_certificate(settings: Settings) -> IOpenSSLServerConnectionCreator:
    """The TLS port's certificate, or else `CannotOpen`."""
    chain, key = settings.tls_certificate, settings.tls_key
    if chain is None or key is None:
        raise CannotOpen("tls_port needs both tls_certificate and tls_key to be set.")
    try:
        from mushgm.doors.telnet.tls import BadCertificate, Certificate
    except ImportError:
        raise CannotOpen(lacks_tls("tls_port")) from None
    try:
        return Certificate(chain, key)
    except BadCertificate as fault:
        raise CannotOpen(str(fault)) from None


def _why_not(error: OSError, setting: str) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"that port is in use. Stop the other program, or choose another {setting}."
    if error.errno == errno.EACCES:
        return f"this user may not use that port. Choose a {setting} above 1023."
    return f"{error.strerror}. Check that host is an address of this machine."
