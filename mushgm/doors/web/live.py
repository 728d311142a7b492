"""Server-sent events for open pages.

A command only marks its room as changed. A moment later each link to that room reads the
journal, renders once, and sends the same bytes to all of its pages. The journal is the only
source, so a page that was away gets its lines just as one that stayed.
"""

import logging
from collections.abc import Iterator
from http import HTTPStatus

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from mushgm.core.values import Moved, Reply
from mushgm.core.viewing import SceneReader
from mushgm.settings import exceeds
from mushgm.store.journal import Entry
from mushgm.switchboard import Switchboard

from . import pages
from .exchange import Exchange, Refused
from .odds import Pictures
from .stream import Stream

PING_SECONDS = 20
# Long enough for players' clients to be served first, and for a burst to be rendered once.
GATHER_SECONDS = 0.015
_LINES_IN_AN_EVENT = 50

log = logging.getLogger(__name__)


class Feed:
    """The open pages of one link."""

    def __init__(self, live: "Live", key: str, view: SceneReader) -> None:
        self.streams: set[Stream] = set()
        self._live = live
        self._key = key
        self._caught_up: set[Stream] = set()
        self._seen = view.last_seq
        self._board = b""
        self._ended = False
        self._timer: IDelayedCall | None = None

    def add(self, stream: Stream, after: int) -> None:
        self.streams.add(stream)
        if not self._board or after > self._seen:
            self._refresh()
        stream.pour(self._missed(after), then=lambda: self._join(stream))

    def remove(self, stream: Stream) -> None:
        self.streams.discard(stream)
        self._caught_up.discard(stream)
        if not self.streams:
            self._refresh_in(None)

    def wake(self) -> None:
        due = self._live.clock.seconds() + GATHER_SECONDS
        if self._timer is None or self._timer.getTime() > due:
            self._refresh_in(GATHER_SECONDS)

    def _missed(self, after: int) -> Iterator[bytes]:
        while after < self._seen and (view := self._view()):
            page = view.entries_after(after, _LINES_IN_AN_EVENT)
            entries = [entry for entry in page if entry.seq <= self._seen]
            if not entries:
                return
            after = entries[-1].seq
            yield _lines_event(entries)

    def _join(self, stream: Stream) -> None:
        self._caught_up.add(stream)
        stream.send(self._board)
        if self._ended:
            self.wake()

    def _refresh(self) -> None:
        try:
            self._send_news()
        except Exception:
            log.exception("A web page could not be updated.")
            for stream in list(self.streams):
                stream.cut()  # It will come back, and catch up.

    def _send_news(self) -> None:
        view = self._view()
        if view is None:
            self._say_last(self.streams, "gone")
            return
        entries = view.entries_after(self._seen, _LINES_IN_AN_EVENT)
        more = len(entries) == _LINES_IN_AN_EVENT
        self._seen = entries[-1].seq if more else view.last_seq
        self._ended = view.scene.record.ended is not None and not more
        self._refresh_in(0 if more else PING_SECONDS)
        board = _event("board", pages.board(view, self._live.pictures.of(view)))
        news = (_lines_event(entries) if entries else b"") + (
            board if board != self._board else b""
        )
        self._board = board
        for stream in list(self._caught_up):
            stream.send(news or _event("ping"), view.world.limits.unsent_bytes)
        if self._ended:
            self._say_last(self._caught_up, "ended")

    def _say_last(self, streams: set[Stream], name: str) -> None:
        for stream in list(streams):
            stream.send(_event(name))
            stream.end()

    def _view(self) -> SceneReader | None:
        return pages.view_through(self._live.world, self._key)

    def _refresh_in(self, seconds: float | None) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
        clock = self._live.clock
        self._timer = None if seconds is None else clock.callLater(seconds, self._refresh)


class Live:
    def __init__(self, clock: IReactorTime, switchboard: Switchboard) -> None:
        self.clock = clock
        self.world = switchboard.game.world
        self.pictures = Pictures(switchboard, self._wake)
        self._feeds: dict[tuple[str, str], dict[str, Feed]] = {}  # by realm and room, then key
        self._viewers = 0

    def hear(self, reply: Reply) -> None:
        if self._feeds and not reply.refused:
            self._wake(reply.realm, reply.room)
            for signal in reply.signals:
                if isinstance(signal, Moved):
                    self._wake(reply.realm, signal.room.id)

    def watch(self, exchange: Exchange, key: str, view: SceneReader, after: int) -> None:
        if exceeds(self._viewers + 1, self.world.limits.web_viewers):
            text = "Too many pages are open. Try again shortly."
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, text, Retry_After="5")
        room = view.place.realm, view.place.room.id
        feeds = self._feeds.setdefault(room, {})
        feed = feeds.setdefault(key, Feed(self, key, view))

        def forget(stream: Stream) -> None:
            self._viewers -= 1
            feed.remove(stream)
            if not feed.streams:
                del feeds[key]
            if not feeds:
                del self._feeds[room]

        self._viewers += 1
        feed.add(Stream(exchange, "text/event-stream", forget), after)

    def _wake(self, realm: str, room: str) -> None:
        for feed in self._feeds.get((realm, room), {}).values():
            feed.wake()


def _lines_event(entries: list[Entry]) -> bytes:
    return b"id: %d\n" % entries[-1].seq + _event("lines", pages.lines(entries))


def _event(name: str, data: str = "") -> bytes:
    # A carriage return ends a field too, so it must not reach the stream as it is.
    fields = data.replace("\r", "&#13;").replace("\n", "\ndata: ")
    return f"event: {name}\ndata: {fields}\n\n".encode()
