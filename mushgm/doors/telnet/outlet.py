"""The sending side of a connection.

Twisted queues each write and polls before it sends, which doubles the cost of telling a room about
a roll. So when nothing is queued, bytes go straight to the socket at the end of the reactor's turn.
"""

import logging
import socket
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IPullProducer, ITCPTransport
from zope.interface import implementer

from mushgm.settings import exceeds

log = logging.getLogger(__name__)

_CHUNK = 65_536


class Mailbag:
    """Output held to the end of a turn. Running commands and sending apart keeps each in cache."""

    def __init__(self) -> None:
        self.held: list[tuple[Outlet, bytes]] = []

    def empty(self) -> None:
        held, self.held = self.held, []
        for outlet, data in held:
            outlet.send_now(data)

    def empty_each_turn(self, reactor: Any) -> None:
        serve_sockets = reactor.doIteration

        # A timer would do as well, but costs as much as it saves.
        def turn(longest_wait: float | None) -> None:
            self.empty()  # What timers and threads have sent.
            serve_sockets(longest_wait)
            self.empty()

        reactor.doIteration = turn


@implementer(IPullProducer)
class Outlet:
    """Bytes leave in order. A client that falls more than `most_unsent` behind is dropped."""

    __slots__ = (
        "_backlog",
        "_closing",
        "_link",
        "_mailbag",
        "_most_unsent",
        "_socket",
        "_transport",
    )

    def __init__(
        self, transport: ITCPTransport, link: tcp.Server, mailbag: Mailbag, most_unsent: int
    ) -> None:
        """`transport` is either `link` itself or the TLS layer on top of it."""
        self._transport = transport
        self._link = link
        self._mailbag = mailbag
        self._socket = link.getHandle() if transport is link else None
        self._most_unsent = most_unsent
        self._backlog: bytearray | None = None  # None while Twisted's queue is empty too
        self._closing = False

    def send(self, data: bytes) -> None:
        self._mailbag.held.append((self, data))

    def send_now(self, data: bytes) -> None:
        if self._backlog is None and self._socket is not None:
            try:
                sent = self._socket.send(data)
            except OSError:  # full or broken: Twisted deals with both
                sent = 0
            if sent == len(data):
                return
            data = data[sent:]
        self._queue(data)

    def close(self) -> None:
        """Hang up once all that was sent has left."""
        self._mailbag.empty()
        if self._socket is not None:
            with suppress(OSError):  # Closing on unread input resets the link, goodbye and all.
                self._socket.recv(_CHUNK)
        self._socket = None
        self._closing = True
        if not self._backlog:
            self._transport.loseConnection()

    def abort(self) -> None:
        self.stopProducing()
        self._link.abortConnection()

    def _queue(self, data: bytes) -> None:
        if self._closing or not data:
            return
        if self._backlog is None:
            self._backlog = bytearray(data)
            self._link.registerProducer(self, streaming=False)
        elif exceeds(len(self._backlog), self._most_unsent):
            log.info("Dropped %s, which had stopped reading.", self._link.hostname)
            self.abort()
        else:
            self._backlog += data

    def resumeProducing(self) -> None:
        """Twisted's queue is empty."""
        if self._backlog:
            self._transport.write(bytes(self._backlog[:_CHUNK]))
            del self._backlog[:_CHUNK]
            if self._closing and not self._backlog:
                self._transport.loseConnection()
        else:
            self._backlog = None
            self._link.unregisterProducer()

    def stopProducing(self) -> None:
        self._socket = self._backlog = None
        self._closing = True


def watch_for_dead_link(link: socket.socket, *, probe_every: int = 60, probes: int = 4) -> None:
    """Have the kernel probe a silent peer. Telnet's own NOP shows as junk in some clients."""
    link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    for name, value in [
        ("TCP_KEEPIDLE", probe_every),
        ("TCP_KEEPALIVE", probe_every),  # macOS's name for the same
        ("TCP_KEEPINTVL", probe_every),
        ("TCP_KEEPCNT", probes),
        # No probe is sent while output awaits acknowledgement, as it does in a busy room.
        ("TCP_USER_TIMEOUT", probe_every * (probes + 1) * 1000),
    ]:
        if hasattr(socket, name):
            link.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
