"""An answer that is sent piece by piece, to a reader who may be slow or gone."""

import logging
from collections.abc import Callable, Iterator

from twisted.internet.interfaces import IPushProducer
from zope.interface import implementer

from mushgm.settings import exceeds

from .exchange import Exchange

log = logging.getLogger(__name__)


@implementer(IPushProducer)
class Stream:
    def __init__(
        self, exchange: Exchange, content_type: str, on_closed: Callable[["Stream"], None]
    ) -> None:
        self.is_open = True
        self._exchange = exchange
        self._on_closed = on_closed
        self._backlog: int | None = None  # Bytes written since the socket filled, while it is full.
        self._when_drained: Callable[[], None] | None = None
        # Without the second header, nginx holds events back to fill its buffer.
        exchange.set_headers({"Content-Type": content_type, "X-Accel-Buffering": "no"})
        exchange.request.registerProducer(self, True)
        exchange.when_closed(self._closed)

    def send(self, data: bytes, unsent_limit: int = 0) -> None:
        """Send now, or drop a reader who has fallen too far behind."""
        if self._backlog is not None:
            self._backlog += len(data)
            if exceeds(self._backlog, unsent_limit):
                log.info("Dropped a web page that was %d bytes behind.", self._backlog)
                self.cut()
        if self.is_open:
            self._exchange.request.write(data)

    def pour(self, pieces: Iterator[bytes], then: Callable[[], None]) -> None:
        """Send one piece a turn, no faster than the reader takes them."""

        def step() -> None:
            if not self.is_open:
                return
            piece = next(pieces, None)
            if piece is None:
                then()
                return
            self.send(piece)
            if self._backlog is None:
                self._exchange.soon(step)
            else:
                self._when_drained = step

        step()

    def end(self) -> None:
        if self.is_open:
            self._exchange.request.unregisterProducer()
            self._exchange.finish()

    def cut(self) -> None:
        self._exchange.connection.cut()
        self._closed()

    def pauseProducing(self) -> None:
        if self._backlog is None:
            self._backlog = 0

    def resumeProducing(self) -> None:
        self._backlog = None
        step, self._when_drained = self._when_drained, None
        if step:
            self._exchange.soon(step)

    def stopProducing(self) -> None:
        self._closed()

    def _closed(self) -> None:
        if self.is_open:
            self.is_open = False
            self._on_closed(self)
