"""HTTP connections, with bounds on their number and on a request's size and time.

A connection serves one request. That gives each a single deadline, and nobody can queue a
thousand requests in one packet.
"""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime
from twisted.internet.protocol import ServerFactory, connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel, Request

from mushgm.rules.sliced import Sliced
from mushgm.settings import exceeds

from .exchange import TEXT, Exchange

REQUEST_BYTES = 256 * 1024  # Room for the longest line, with every character escaped in JSON.
REQUEST_SECONDS = 30
STALL_SECONDS = 60

_TOO_LARGE = (
    "HTTP/1.1 413 Content Too Large\r\n"
    f"Content-Type: {TEXT}\r\nConnection: close\r\n\r\n"
    f"A request may hold at most {REQUEST_BYTES:,} bytes.\n"
).encode()


class Connection(HTTPChannel):
    def __init__(self, listener: "Listener") -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.listener = listener
        self.requestFactory = Exchange  # type: ignore[assignment]
        self.callLater = listener.clock.callLater  # type: ignore[method-assign, assignment]
        self.timeOut = REQUEST_SECONDS
        self._received = 0
        self._too_large = False

    def cut(self) -> None:
        self.listener.idle.pop(self, None)
        self.transport.abortConnection()  # type: ignore[union-attr]

    def cut_after(self, seconds: int | None) -> None:
        self.setTimeout(seconds)  # type: ignore[no-untyped-call]

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.listener.connections.add(self)
        self.listener.idle[self] = None

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)  # type: ignore[no-untyped-call]
        self.listener.connections.discard(self)
        self.listener.idle.pop(self, None)

    def dataReceived(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > REQUEST_BYTES:
            self._refuse_as_too_large()
        if not self._too_large:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:  # noqa: N802
        if (self.length or 0) > REQUEST_BYTES:
            self._refuse_as_too_large()
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def allContentReceived(self) -> None:  # noqa: N802
        self.listener.idle.pop(self, None)
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def checkPersistence(self, request: Request, version: bytes) -> bool:  # noqa: N802
        return False

    def requestDone(self, request: Request) -> None:  # noqa: N802
        super().requestDone(request)  # type: ignore[no-untyped-call]
        self.cut_after(STALL_SECONDS)

    def resetTimeout(self) -> None:  # noqa: N802
        """A trickle of bytes buys no more time."""

    def timeoutConnection(self) -> None:  # noqa: N802
        self.cut()

    def _refuse_as_too_large(self) -> None:
        if not self._too_large:
            self._too_large = True
            self.write(_TOO_LARGE)  # type: ignore[no-untyped-call]
            # Hanging up on a client that is still sending would lose it the answer.
            self.cut_after(2)
            self.transport.loseWriteConnection()  # type: ignore[union-attr]


class Listener(ServerFactory[Connection]):
    def __init__(
        self,
        clock: IReactorTime,
        handle: Callable[[Exchange], None],
        take_turns: Callable[[Sliced[None]], object],
        limit: int,
    ) -> None:
        self.clock = clock
        self.take_turns = take_turns
        self.handle = handle
        self.connections: set[Connection] = set()
        self.idle: dict[Connection, None] = {}  # yet to send a whole request, oldest first
        self._limit = limit

    def buildProtocol(self, addr: object) -> Connection | None:
        if exceeds(len(self.connections) + 1, self._limit):
            if not self.idle:
                return None
            next(iter(self.idle)).cut()
        return Connection(self)
