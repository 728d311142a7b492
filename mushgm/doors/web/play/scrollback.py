"""What one browser has been told, kept so that it can catch up after a tunnel or a reload.

An event's id is the time of its lines, in microseconds. Unlike a journal number, that gives away
no hidden line, and unlike a count, it still means something after a restart. What memory no longer
holds, or never did, is a gap, which is filled from the journal. Pages and the answers to commands
are stored nowhere, so a gap has none.
"""

from collections import deque
from collections.abc import Callable, Sequence

from attrs import frozen

from mushgm.store.journal import Entry

from ..sse import event

BYTES_KEPT = 64 * 1024


@frozen
class _Stretch:
    """From the end of the stretch before it, up to and including `until`."""

    until: int
    html: bytes | None  # None is a gap.


def micros(seconds: float) -> int:
    return int(seconds * 1_000_000)


class Scrollback:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._stretches: deque[_Stretch] = deque()
        self._bytes = 0

    def add(self, html: bytes) -> bytes:
        """Return the event for pages that are listening now."""
        stretch = _Stretch(self._now(), html)
        self._stretches.append(stretch)
        self._bytes += len(html)
        while self._bytes - len(html) > BYTES_KEPT:
            self._forget_oldest()
        return event("lines", html.decode(), stretch.until)

    def add_gap(self) -> None:
        """Nothing has been heard from the last line until now."""
        if self._stretches and self._stretches[-1].html is None:
            self._stretches.pop()
        self._stretches.append(_Stretch(self._now(), None))

    def after(self, seen: int, fill: Callable[[int, int], str]) -> bytes:
        """One event with all that followed. `fill` renders the journal between two times."""
        pieces = []
        for stretch in self._stretches:
            if stretch.until > seen:
                html = stretch.html
                pieces.append(fill(seen, stretch.until) if html is None else html.decode())
                seen = stretch.until
        return event("lines", "".join(pieces), seen) if pieces else b""

    def _now(self) -> int:
        now = micros(self._clock())
        return max(now, self._stretches[-1].until + 1) if self._stretches else now

    def _forget_oldest(self) -> None:
        while (oldest := self._stretches.popleft()).html is None:
            pass
        self._bytes -= len(oldest.html)
        self._stretches.appendleft(_Stretch(oldest.until, None))


def between(entries: Sequence[Entry], after: int, until: int) -> list[Entry]:
    return [entry for entry in entries if after < micros(entry.at) <= until]
